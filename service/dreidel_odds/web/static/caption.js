// A game in one line, for a card, a picture or a file that is seen away from the form.

import { FACES } from "./faces.js";
import { choiceOf, fieldOf } from "./fields.js";
import { counted, fairShare, inPercent, joined } from "./format.js";
import { respelled } from "./last-letter.js";

const amountOf = (text, noun) => `${text} ${noun}${Number(text) === 1 ? "" : "s"}`;

/** One of the service's phrases, with its `{places}` filled. */
export const filled = (phrase, places) =>
  respelled(phrase.replace(/\{(\w+)\}/g, (_, place) => places[place]));

function faceShares(rules) {
  const weights = FACES.map(({ name }) => Number(rules.value(`${name}_weight`)));
  const total = weights.reduce((sum, weight) => sum + weight);
  return joined(FACES.map(({ name }, index) => `${name} ${fairShare(weights[index] / total)}`));
}

/** A letter's action and its amount make one phrase. A rule that has none reads as its label. */
function phraseOf(field, rules) {
  const isAbout = ({ name, amountField }) => [`${name}_does`, amountField].includes(field.name);
  const face = FACES.find(isAbout);
  const value = rules.value(face?.amountField ?? field.name);
  const choice = face ? rules.actionFor(face.amountField) : choiceOf(field.name, value);
  const phrase = (rules.value("pot") && field.phrase_under_way) || (choice ?? field).phrase;
  if (!phrase) return rules.describe(field);
  const amount = field.unit ? amountOf(value, field.unit) : `${inPercent(value)}%`;
  return filled(phrase, { value, amount, shares: faceShares(rules) });
}

/** Such as "Classic, 5 players with 10 pieces each · stop after 20 minutes · 8 seconds a spin". */
export function captionOf(rules, table) {
  const game = [respelled(choiceOf("preset", rules.preset).label), table].filter(Boolean).join(", ");
  const fields = [...rules.houseRules, fieldOf("seconds_per_spin")];
  return [...new Set([game, ...fields.map((field) => phraseOf(field, rules))])].join(" · ");
}

/** Who holds what, and how far the game has got. Only an answer can show that some are over. */
export function tableOf(rules, isKnownOver = false) {
  const [pot, out, lowPot] = [rules.value("pot"), rules.list("out"), rules.value("low_pot")];
  const seats = rules.list("stacks").map((_, index) => index + 1);
  const stillIn = seats.filter((seat) => !out.map(Number).includes(seat));
  const isWon = isKnownOver || (out.length > 0 && stillIn.length === 1);
  const stage = isWon ? "finished" : "under way";
  // Unless the turn is given, it is that of the first seat that is in.
  const turn = rules.given.has("turn") ? Number(rules.value("turn")) : (stillIn[0] ?? 1);
  const holding = rules.isUneven
    ? `${joined(rules.list("stacks"))} pieces`
    : `${counted(Number(rules.value("pieces")), "piece")} each`;
  const spins = (name, words) =>
    Number(rules.value(name)) > 0 && `${amountOf(rules.value(name), "spin")} ${words}`;
  const parts = [
    `${pot ? stage : `${rules.value("players")} players`} with ${holding}`,
    pot && `${pot} in the pot`,
    out.length > 0 && `${out.length > 1 ? "seats" : "seat"} ${joined(out)} out`,
    !rules.isSimultaneous && !isWon && (pot || turn > 1) && `seat ${turn} to spin`,
    !rules.isSimultaneous && spins("spins_since_ante", "since the ante"),
    spins("spins_played", "so far"),
    !rules.isSimultaneous && lowPot !== rules.usual("low_pot") && choiceOf("low_pot", lowPot)?.phrase,
  ];
  return parts.filter(Boolean).join(", ");
}
