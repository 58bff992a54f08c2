// A game in one line, for a card, a picture or a file that is seen away from the form.

import { FACES } from "./faces.js";
import { GAME_NAMES } from "./fields.js";
import { counted, fairShare, inPercent, joined } from "./format.js";
import { respelled } from "./last-letter.js";

const LETTER_DOES = {
  nothing: () => "does nothing",
  take_all: () => "takes the pot",
  take_half: () => "takes half",
  take: (amount) => `takes ${amount}`,
  pay: (amount) => `costs ${amount}`,
  match_pot: () => "matches the pot",
  lose_all: () => "costs all you have",
  everyone_pays: (amount) => `costs everyone ${amount}`,
};

const letterPhrases = ({ name, amountField }) => {
  const phrase = (_, rules) =>
    `${name} ${LETTER_DOES[rules.actionFor(amountField)](rules.value(amountField))}`;
  return [
    [`${name}_does`, phrase],
    [amountField, phrase],
    [`${name}_weight`, (_, rules) => lopsided(rules)],
  ];
};

function lopsided(rules) {
  const weights = FACES.map(({ name }) => Number(rules.value(`${name}_weight`)));
  const total = weights.reduce((sum, weight) => sum + weight);
  const shares = FACES.map(({ name }, index) => `${name} ${fairShare(weights[index] / total)}`);
  return `a dreidel that lands ${joined(shares)}`;
}

const amountOf = (text, noun) => `${text} ${noun}${Number(text) === 1 ? "" : "s"}`;

/** A house rule in words, by its choice or from its value. One that is not here reads as its label. */
const PHRASES = {
  play: { turns: "taking turns", simultaneous: "everyone spins at once" },
  ante: (pieces) => `an ante of ${pieces}`,
  out_when: { cannot_pay: "out when you can’t pay", broke: "out when you have nothing" },
  double_stakes_minutes: (minutes) => `stakes double every ${amountOf(minutes, "minute")}`,
  eat_chance: (chance) => `a piece eaten after ${inPercent(chance)}% of spins`,
  ...Object.fromEntries(FACES.flatMap(letterPhrases)),
  hey_rounding: (way) => `half a pot rounds ${way}`,
  refill: { when_low: "a low pot is refilled", never: "the pot is never refilled" },
  refill_at: (pieces) => `an ante when the pot is down to ${pieces}`,
  opening_pot: (pieces) => `a first pot of ${pieces} from the house`,
  extra_ante: {
    each_round: "an ante every round",
    after_last_seat: "an ante after the last seat",
    each_spin: "an ante every spin",
    own_turn: "an ante before your own spin",
  },
  end_at: { first_out: "ends when someone is out", first_gimel: "ends on the first gimel" },
  time_limit_minutes: (minutes, rules) =>
    rules.value("pot") ? `${amountOf(minutes, "minute")} left` : `a ${minutes}-minute timer`,
  round_limit: (rounds) => `at most ${amountOf(rounds, "round")}`,
  spin_limit: (spins) => `at most ${amountOf(spins, "spin")}`,
  seconds_per_spin: (seconds) => `${amountOf(seconds, "second")} a spin`,
  bad_spin_chance: (chance) => `${inPercent(chance)}% do-overs`,
};

/** Such as "Classic, 5 players with 10 pieces each · a 20-minute timer · 8 seconds a spin". */
export function captionOf(rules, table) {
  const inWords = (field) => {
    const [phrase, value] = [PHRASES[field.name], rules.value(field.name)];
    const words = typeof phrase === "function" ? phrase(value, rules) : phrase?.[value];
    return words ?? rules.describe(field);
  };
  const pace = inWords({ name: "seconds_per_spin" });
  const game = [GAME_NAMES[rules.preset], table].filter(Boolean).join(", ");
  return respelled([...new Set([game, ...rules.houseRules.map(inWords), pace])].join(" · "));
}

/** Who holds what, and how far the game has got. Only an answer can show that some are over. */
export function tableOf(rules, isKnownOver = false) {
  const [pot, out] = [rules.value("pot"), rules.list("out")];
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
  ];
  return parts.filter(Boolean).join(", ");
}
