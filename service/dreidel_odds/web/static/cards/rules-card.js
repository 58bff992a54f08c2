// The rules in words, to print for the table.

import { byId, html } from "../dom.js";
import { onFeedChange } from "../feed.js";
import { sentences } from "../format.js";
import { keepRespelled } from "../last-letter.js";
import { odds as feed } from "../questions.js";

export const rulesCard = {
  feed,
  start,
  subject: () => null,
  draw: ({ rules_text }) =>
    html(
      "ul",
      { id: "rules-text" },
      sentences(rules_text).map((text) => html("li", {}, text)),
    ),
  rows: ({ rules_text }) => sentences(rules_text).map((rule) => ({ rule })),
};

function start() {
  keepRespelled(byId("rules_card").querySelector(".letters"));
  offerPrinting();
}

/** Print waits for the rules that are on their way. */
function offerPrinting() {
  let isWanted = false;
  const printIfReady = () => {
    byId("print").disabled = feed.state === "failed";
    if (!isWanted || feed.state === "waiting") return;
    isWanted = false;
    if (feed.current) print();
  };
  byId("print").addEventListener("click", () => {
    isWanted = true;
    printIfReady();
  });
  onFeedChange(printIfReady);
  feed.setWatching("the printer", true);
}
