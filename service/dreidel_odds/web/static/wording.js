// The API's names and messages, in the words and units that the page is using for them.

import { takes } from "./contract.js";
import { ACTIONS, ADVICE_FIELDS, PARTY_FIELDS, RULE_FIELDS, TALLY_FIELDS } from "./fields.js";
import { inPercent } from "./format.js";
import { respelled } from "./last-letter.js";
import { Rules, ruleSpec } from "./rules.js";

const FIELDS = [...RULE_FIELDS, ...ADVICE_FIELDS, ...PARTY_FIELDS, ...TALLY_FIELDS];

// A field's name, perhaps with a choice. `pot` and `stacks` are also plain words, so those two count
// only where a message asks for them.
const SETTING = /(\w+)=(\w+)|\w+_\w+|\bpot(?= and stacks| for one)|\bstacks(?=[:;]|, which)/g;
const TYPED = /("[^"]*")/; // a message quotes what it was given, and that stays as it is

const fieldOf = (name) => FIELDS.find((field) => field.name === name);

export const labelOf = (name) => (fieldOf(name) ? new Rules().label(fieldOf(name)) : name);

function setting(written, name = written, value = "") {
  if (!fieldOf(name)) return written;
  const choice = fieldOf(name).choices?.[value];
  return choice ? `“${labelOf(name)}: ${choice}”` : written.replace(name, `“${labelOf(name)}”`);
}

const reworded = (words) =>
  respelled(words.replace(SETTING, setting))
    .replace(/Index (\d+)/g, (_, index) => `Number ${Number(index) + 1}`)
    .replace("Choose pay for", `Choose “${ACTIONS.pay}” for`)
    .replace(", use “", ", choose “")
    .replace("”: what each seat holds", "”")
    .replace("its stack must be 0", "it must hold 0");

/** An API message, about the field `name` if it has one, as the form would put it. */
export function inOurWords(message, name) {
  if (name && !fieldOf(name)) return message; // it is only in the address, under the API's names
  const { isChance, choices, least, most } = takes("odds", name) ? ruleSpec(name) : {};
  if (isChance) return `Must be from ${inPercent(least)}% to ${inPercent(most)}%.`;
  const refused = choices && message.match(/^Must be one of .*?, not ("[^"]*")/)?.[1];
  if (refused) return `There is no choice called ${refused}. Pick one from the menu.`;
  return message
    .split(TYPED)
    .map((part, index) => (index % 2 ? part : reworded(part)))
    .join("");
}
