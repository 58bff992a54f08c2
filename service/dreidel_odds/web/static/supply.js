// The pieces that the reader says there are, and how to make do with them.

import { entry } from "./address.js";
import { button, finding, html, strong } from "./dom.js";
import { counted, number } from "./format.js";
import { load } from "./load.js";
import { Rules } from "./rules.js";

export const piecesFor = ({ players, pieces, stacks = null }, rules) =>
  (stacks?.reduce((sum, stack) => sum + stack) ?? players * pieces) +
  Number(rules.value("opening_pot"));

export const inAll = (game, rules) => `${number(piecesFor(game, rules))} in all`;

/** The advice's "Pieces in all", or else as many as the reader has dealt out on the form. */
export function supply() {
  const rules = new Rules();
  const dealt = { players: rules.seats, pieces: Number(rules.value("pieces")) };
  const isDealt = rules.given.has("pieces") && !rules.isUneven;
  return Number(entry("max_total_pieces")) || (isDealt ? piecesFor(dealt, rules) : Infinity);
}

/** For a timed game whose safe `stake` is more than there is: how to keep everyone in even so. */
export function makingDo(stake, rules) {
  const { players } = stake;
  const pieces = Math.floor((supply() - Number(rules.value("opening_pot"))) / players);
  if (pieces >= stake.pieces || pieces < Number(rules.value("ante"))) return null;
  const [how, label, rule] = rules.isSimultaneous
    ? ["whoever runs out plays on", "Let everyone play on", { out_when: "never" }]
    : ["the richest lends 1 to whoever runs out", "Play with lending", { out_when: null, loan: 1 }];
  const ending = rules.value("end_at") === "first_out" && { end_at: null };
  return html(
    "div",
    { class: "offer" },
    finding(
      "With only ",
      strong(`${counted(pieces, "piece")} each`),
      `, ${inAll({ players, pieces }, rules)}, no one is out if ${how}.`,
    ),
    button(label, () => load({ pieces, ...rule, ...ending })),
  );
}
