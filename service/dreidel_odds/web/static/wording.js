// The API's names and messages, in the words that the page is using for them.

import { ACTIONS, ADVICE_FIELDS, PARTY_FIELDS, RULE_FIELDS, TALLY_FIELDS } from "./fields.js";
import { respelled } from "./last-letter.js";
import { Rules } from "./rules.js";

const FIELDS = [...RULE_FIELDS, ...ADVICE_FIELDS, ...PARTY_FIELDS, ...TALLY_FIELDS];

const fieldOf = (name) => FIELDS.find((field) => field.name === name);

export const labelOf = (name) => (fieldOf(name) ? new Rules().label(fieldOf(name)) : name);

function setting(written, name, value) {
  if (!fieldOf(name)) return written;
  const choice = fieldOf(name).choices?.[value];
  return choice ? `“${labelOf(name)}: ${choice}”` : written.replace(name, `“${labelOf(name)}”`);
}

/** An API message with each field_name, or field_name=choice, put in the page's words. */
export const inOurWords = (message) =>
  respelled(message)
    .replace(/Index (\d+)/g, (_, index) => `Number ${Number(index) + 1}`)
    .replace("Choose pay for", `Choose “${ACTIONS.pay}” for`)
    .replace(/(\w+_\w+)(?:=(\w+))?/g, setting);
