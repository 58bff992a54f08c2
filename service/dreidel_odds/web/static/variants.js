// Helpers for a `variant`: the API's complete set of rules, with null for what does not apply.

import { RULE_FIELDS } from "./fields.js";
import { counted } from "./format.js";

export const seatCount = (variant) => variant.players ?? variant.stacks.length;

export const seatsIn = (variant) =>
  Array.from({ length: seatCount(variant) }, (_, index) => index + 1).filter(
    (seat) => !variant.out?.includes(seat),
  );

export const throwers = (position) => (position.turn ? [position.turn] : seatsIn(position));

export const omit = (variant, names) =>
  Object.fromEntries(
    Object.entries(variant).filter(([name, value]) => value !== null && !names.includes(name)),
  );

export const differences = (variant, base) =>
  omit(
    variant,
    Object.keys(variant).filter((name) => variant[name] === base[name]),
  );

/** Such as "Speed Dreidel, 4 players with 8 pieces each". */
export function title(variant, presets) {
  const names = RULE_FIELDS.find(({ name }) => name === "preset").choices;
  const rules = omit(variant, ["players", "pieces", "stacks", "pot", "out", "spins_since_ante"]);
  const preset = Object.keys(names).find(
    (name) => Object.keys(differences(rules, presets[name])).length === 0,
  );
  const table = variant.stacks
    ? `${variant.pot === null ? "starting" : "under way"} with ${variant.stacks.join(", ")}`
    : `${variant.players} players with ${counted(variant.pieces, "piece")} each`;
  return `${names[preset] ?? "House rules"}, ${table}`;
}
