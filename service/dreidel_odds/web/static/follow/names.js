// What the family calls each seat. Names outlast a game, and are kept where no server sees them.

import { change, entry } from "../address.js";
import { html } from "../dom.js";

export const LONGEST_NAME = 24;

// Commas part the names, so one inside a name is escaped, as is the sign that escapes it.
const escaped = (name) => name.replace(/[%,]/g, encodeURIComponent);
const unescaped = (text) => text.replace(/%(25|2C)/g, decodeURIComponent);

/** By seat, from 0. A seat with no name has "". */
export const names = () => (entry("names") ?? "").split(",").map(unescaped);

/** `changes` has the new names by seat, from 1. */
export function setNames(changes) {
  const all = names();
  for (const [seat, name] of Object.entries(changes)) all[Number(seat) - 1] = name.trim();
  const text = Array.from(all, (name = "") => escaped(name)).join(",");
  change({ names: text.replace(/,+$/, "") }, { minor: true });
}

export const givenName = (seat) => names()[seat - 1] ?? "";

export const nameOf = (seat) => givenName(seat) || `Seat ${seat}`;

/** A name for a sentence. One in Hebrew is isolated, or it would reorder the words around it. */
export function called(seat) {
  const name = nameOf(seat);
  return /[\u0590-\u08ff\u200f\u202a-\u202e]/.test(name) ? `\u2068${name}\u2069` : name;
}

/** A name after its seat's dot of colour, which it takes from `attributes` or from a parent. */
export const nameTag = (seat, attributes = {}) =>
  html("span", { class: "seat", ...attributes }, called(seat));

export const seatsUpTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
