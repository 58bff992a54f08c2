// The boxes of a card that searches for rules. It asks nothing until the needed ones are filled.

import { change, entry } from "../address.js";
import { html, show } from "../dom.js";
import { onFeedChange, retryFeeds } from "../feed.js";
import { Control } from "./control.js";

/** The boxes as the route takes them, or null while a needed one is empty. */
export function askedIn(fields, assumed = {}) {
  if (fields.some(({ name, isNeeded }) => isNeeded && !entry(name))) return null;
  return Object.fromEntries(
    fields.map(({ name, sentAs = name }) => [sentAs, entry(name) || assumed[name]]),
  );
}

/** `assumed` gives what empty boxes stand for, where that depends on the rules. */
export function startQuestion(form, { route, fields, feed, action, assumed = () => ({}) }) {
  const set = (values) => change(values, { minor: true });
  const controls = fields.map(
    (field) => new Control(route, field, (value) => set({ [field.name]: value })),
  );
  const submit = html("button", { class: "primary" }, action);
  show(form, ...controls.map(({ element }) => element), submit);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const missing = fields.filter(({ name, isNeeded }) => isNeeded && !entry(name));
    set(Object.fromEntries(missing.map(({ name, blank }) => [name, blank])));
    retryFeeds();
  });
  onFeedChange(() => {
    const blanks = assumed();
    for (const control of controls) {
      const { name, blank = "" } = control.field;
      control.value = entry(name) ?? control.field.choices?.[0].value;
      control.input.placeholder = blanks[name] ?? blank;
      control.showError(feed.problem);
    }
  });
}
