// Helpers for a `variant`: the API's complete set of rules, with null for what does not apply.

import { GAME_NAMES, HOUSE_FIELDS, POSITION } from "./fields.js";
import { counted, shift } from "./format.js";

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

/** The controls under "House rules" whose values are not the preset's. */
export const houseRules = (variant, preset) =>
  HOUSE_FIELDS.filter(({ name }) => {
    const usual = preset[name] ?? { turn: 1, spins_since_ante: 0 }[name];
    return String(variant[name] ?? "") !== "" && variant[name] !== usual;
  });

/** Such as "Speed Dreidel, 4 players with 8 pieces each". `spelledOut` lists the house rules. */
export function title(variant, presets, { spelledOut = false } = {}) {
  const changesFrom = (name) =>
    houseRules(variant, presets[name]).filter((field) => !POSITION.includes(field.name));
  const [nearest] = Object.keys(GAME_NAMES).sort(
    (a, b) => changesFrom(a).length - changesFrom(b).length,
  );
  const changes = changesFrom(nearest).map(({ name, label, choices, percent }) => {
    const value = percent ? shift(variant[name], 100) : variant[name];
    return `${label}: ${choices?.[value] ?? value}`.toLowerCase();
  });
  const table = variant.stacks
    ? `${variant.pot === null ? "starting" : "under way"} with ${variant.stacks.join(", ")}`
    : `${variant.players} players with ${counted(variant.pieces, "piece")} each`;
  const extras = spelledOut ? ` (${changes.join("; ")})` : ", and house rules";
  return `${GAME_NAMES[nearest]}, ${table}${changes.length ? extras : ""}`;
}
