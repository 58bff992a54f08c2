// The rules as a guest needs them: each letter beside its name and meaning, and then the rest.

import { html } from "./dom.js";
import { FACES, hebrew } from "./faces.js";
import { counted, sentences } from "./format.js";
import { respelled } from "./last-letter.js";
import { valueIn } from "./rules.js";

const MEANINGS = {
  nothing: () => "Nothing happens",
  take_all: () => "Take the whole pot",
  take_half: (_, way) => `Take half the pot, rounded ${way}`,
  take: (pieces) => `Take ${pieces} from the pot`,
  pay: (pieces) => `Put ${pieces} in the pot`,
  match_pot: () => "Put in as many as the pot holds",
  lose_all: () => "Put in all that you have",
  everyone_pays: (pieces) => `Everyone puts in ${pieces}`,
};

const MEANINGS_AT_ONCE = {
  nun: MEANINGS.nothing,
  gimel: () => "Last, share what is left in whole pieces",
  hey: () => "Next, take 1 piece, if every hey can",
  shin: (pieces) => `First, put ${pieces} in the pot`,
};

/** What each letter of a `variant` tells the spinner to do. */
export function lettersOf(variant) {
  const isAtOnce = variant.play === "simultaneous";
  const inOrderOfPlay = isAtOnce ? [...FACES].reverse() : FACES;
  return inOrderOfPlay.map(({ name, title, letter, amountField }) => {
    const say = isAtOnce ? MEANINGS_AT_ONCE[name] : MEANINGS[valueIn(variant, `${name}_does`)];
    const pieces = counted(Number(valueIn(variant, amountField)), "piece");
    const meaning = say(pieces, variant.hey_rounding);
    return { letter: respelled(letter), title: respelled(title), meaning };
  });
}

/** The API's sentences but for the one on the letters. A tie always has a way to be settled. */
export function otherRulesOf({ variant, rules_text: text }) {
  const rules = sentences(text).filter((rule) => !rule.startsWith("Nun "));
  if (rules.some((rule) => rule.startsWith("If there is a tie"))) return rules;
  const canSpinForIt = FACES.every(({ name }) => variant[`${name}_weight`] > 0);
  const tieBreak = canSpinForIt ? "all spin until just one throws gimel" : "draw lots";
  return [...rules, `If you stop early, whoever holds the most wins. Those tied ${tieBreak}.`];
}

/** For anything of the API's that has a `variant` and its `rules_text`. */
export function guideTo(game) {
  const key = ({ letter, title, meaning }) =>
    html("div", {}, html("dt", {}, hebrew(letter), " ", title), " ", html("dd", {}, meaning));
  const rules = otherRulesOf(game).map((rule) => html("li", {}, rule));
  return html(
    "div",
    { class: "guide" },
    html("dl", {}, lettersOf(game.variant).map(key)),
    html("ul", { class: rules.length > 10 && "many" }, rules),
  );
}
