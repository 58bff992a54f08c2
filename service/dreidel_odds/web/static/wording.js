// The API's errors, in the words and units that the page is using for its fields.

import { entry } from "./address.js";
import { takes } from "./contract.js";
import { choiceOf, fieldOf } from "./fields.js";
import { inPercent } from "./format.js";
import { respelled } from "./last-letter.js";
import { Rules, ruleSpec } from "./rules.js";

// A message has a field's name in backticks, perhaps with a value, and what was typed in quotes.
const SETTING = /`(\w+)(?:=(\w+))?`/g;
const TYPED = /("[^"]*")/;

export const labelOf = (name) => (fieldOf(name) ? new Rules().label(fieldOf(name)) : name);

function setting(written, name, value) {
  if (!fieldOf(name)) return written;
  return `“${labelOf(name)}${value ? `: ${choiceOf(name, value)?.label ?? value}` : ""}”`;
}

/** One of a problem's `errors`, as the form would put it. `name` is its field in the address. */
export function inOurWords({ field, reason, index, message }, name = field) {
  if (reason === "unknown") return message; // it is only in the address, under the API's names
  const { isChance, least, most } = takes("odds", name) ? ruleSpec(name) : {};
  if (isChance && ["malformed", "out_of_range"].includes(reason)) {
    return `Must be from ${inPercent(least)}% to ${inPercent(most)}%.`;
  }
  if (reason === "not_a_choice" && fieldOf(name) && entry(name) && !choiceOf(name, entry(name))) {
    return `There is no choice called "${entry(name)}". Pick one from the menu.`;
  }
  const reworded = (part, at) => (at % 2 ? part : respelled(part.replace(SETTING, setting)));
  const place = index === null ? "" : `Number ${index + 1}: `;
  return place + message.split(TYPED).map(reworded).join("");
}
