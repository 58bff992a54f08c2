// The ways of making a game fit the time, by the API's `kind`.

import { duration } from "./format.js";
import { respelled } from "./last-letter.js";

const NAMES = {
  stake: "Your rules",
  dearer_shin: "A dearer shin",
  extra_ante: "Extra antes",
  rising_stakes: "Rising stakes",
  speed: "Speed Dreidel",
  timer: "Set a timer",
};

const TWISTS = {
  dearer_shin: ({ shin_cost }) => respelled(`Shin costs ${shin_cost}`),
  extra_ante: ({ extra_ante }) => `An ante every ${extra_ante === "each_spin" ? "spin" : "round"}`,
  rising_stakes: ({ double_stakes_minutes: minutes }) => `Stakes double every ${duration(minutes)}`,
};

export const kindName = (kind) => respelled(NAMES[kind]);

/** How far one game takes its kind, where the name alone does not say. */
export const twistOf = (kind, variant) => TWISTS[kind]?.(variant);
