// The ways of making a game fit the time, by the API's `kind`.

import { filled } from "./caption.js";
import { choiceOf, fieldOf } from "./fields.js";
import { capitalised, duration } from "./format.js";
import { respelled } from "./last-letter.js";

const NAMES = {
  stake: "Your rules",
  dearer_shin: "A dearer shin",
  extra_ante: "Extra antes",
  rising_stakes: "Rising stakes",
  speed: "Speed Dreidel",
  timer: "Set a timer",
  lending: "Lending",
};

const TWISTS = {
  dearer_shin: ({ shin_cost: value }) => filled(choiceOf("shin_does", "pay").phrase, { value }),
  extra_ante: ({ extra_ante: when }) => choiceOf("extra_ante", when).phrase,
  rising_stakes: ({ double_stakes_minutes: minutes }) =>
    filled(fieldOf("double_stakes_minutes").phrase, { amount: duration(minutes) }),
  lending: ({ loan }) => `${filled(fieldOf("loan").phrase, { amount: loan })} to whoever runs out`,
};

/** No timer is set where the family's own limit ends every game in time. */
export const kindName = (kind, { time_limit_minutes: timer }) =>
  respelled(NAMES[kind === "timer" && !timer ? "stake" : kind]);

/** How far one game takes its kind, where the name alone does not say. */
export const twistOf = (kind, variant) => TWISTS[kind] && capitalised(TWISTS[kind](variant));
