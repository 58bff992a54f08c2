// The rules as a guest needs them: each letter beside its name and meaning, and then the rest.

import { html } from "./dom.js";
import { FACES, hebrew } from "./faces.js";
import { respelled } from "./last-letter.js";

/** Each letter of a `rules_card`, as the family's dreidel has it. */
export const lettersOf = ({ letters }) =>
  letters.map(({ face, instruction }) => {
    const { letter, title } = FACES.find(({ name }) => name === face);
    return { letter: respelled(letter), title: respelled(title), instruction };
  });

/** For anything of the API's that has a `rules_card`. */
export function guideTo({ rules_card: card }) {
  const key = ({ letter, title, instruction }) =>
    html("div", {}, html("dt", {}, hebrew(letter), " ", title), " ", html("dd", {}, instruction));
  const rules = card.sentences.map((rule) => html("li", {}, rule));
  return html(
    "div",
    { class: "guide" },
    html("dl", {}, lettersOf(card).map(key)),
    html("ul", { class: rules.length > 10 && "many" }, rules),
  );
}
