// What another site can take from a card: the card itself in an iframe, its picture and its data.

import { entry, givenRules, isEmbedded, linkTo, withFields } from "../address.js";
import { button, html } from "../dom.js";
import { onFeedChange } from "../feed.js";
import { ourTitle } from "../questions.js";
import { csvFile } from "./csv.js";
import { showEmbedCode } from "./embed.js";
import { fileName, publicHost } from "./naming.js";
import { pictureFile } from "./picture.js";

const CREDIT = "Dreidel: odds and luck";

const titleOf = (section) =>
  section.getAttribute("aria-label") ?? section.querySelector(".title").textContent;

/** Adds the buttons, and for a card that stands alone, the words that say which game it is about. */
export function offerSharing(section, card) {
  const { feed, beside, subject = ourTitle } = card;
  const named = (text, onclick, what) =>
    button(text, onclick, { "aria-label": `${what}: ${titleOf(section)}` });
  const saver = (extension, file) => async () =>
    save(`${fileName(section.id, subject())}.${extension}`, await file());
  const picture = () => pictureFile(standalone(section, card.draw(feed.current), subject()));
  const data = () => csvFile(card.rows(feed.current), subject());
  const downloads = [
    named("Picture", saver("png", picture), "Save a picture"),
    named("CSV", saver("csv", data), "Save as CSV"),
  ];
  const about = html("p", { class: "subject" });
  const home = html("a", { target: "_blank", rel: "noopener" }, CREDIT);
  const embed = named(
    "Embed",
    () => showEmbedCode(section, titleOf(section), queryOf(card), card.embedLeavesOut),
    "Embed",
  );
  section.append(about, html("div", { class: "sharing" }, isEmbedded ? home : embed, downloads));
  onFeedChange(() => {
    for (const each of downloads) each.disabled = !feed.current || beside?.state === "waiting";
    embed.disabled = feed.state !== "current"; // the code gives the height of the finished card
    about.textContent = feed.current ? subject() : null;
    if (isEmbedded) home.href = `${linkTo(queryOf(card))}#${section.id}`;
  });
}

const queryOf = ({ entries = [] }) =>
  withFields(givenRules(), Object.fromEntries(entries.map((name) => [name, entry(name)])));

function standalone(section, drawn, subject) {
  const heading = [...section.querySelectorAll(":scope > :is(.title, .lede)")];
  return html(
    "div",
    { class: `${section.className} picture` },
    heading.map((element) => element.cloneNode(true)),
    html("div", { class: "panel-body" }, drawn),
    html("p", { class: "subject" }, subject),
    html("p", { class: "credit" }, [CREDIT, publicHost()].filter(Boolean).join(" · ")),
  );
}

function save(name, file) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
