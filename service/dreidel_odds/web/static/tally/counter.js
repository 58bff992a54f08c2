// One dreidel's tally: a letter to tap and a box to type in for each side, with Undo.

import { change, entries, entry, without } from "../address.js";
import { byId, html, show } from "../dom.js";
import { faceButton, FACES } from "../faces.js";
import { onFeedChange } from "../feed.js";
import { namesOf, TALLY_FIELDS } from "../fields.js";
import { Control } from "../form/control.js";
import { keepRespelled } from "../last-letter.js";

const COUNTS = namesOf(TALLY_FIELDS);
const ENTRIES = ["tapped", ...COUNTS];
const IN_THOUSANDS = /^[1-9]\d{0,2}([\s,]\d{3})+$/;
const WHOLE = /^\+?\d+(\.0{0,2})?$/; // not "1.000", which may be one or a thousand

/** A total without its thousands marks. Anything else stays as it is, for the service to judge. */
function plain(typed) {
  const text = typed?.trim() || "0";
  return IN_THOUSANDS.test(text) ? text.replace(/\D/g, "") : text;
}

/** The four totals, or null before the first spin. */
export function totals(typed = entries(COUNTS)) {
  const counts = COUNTS.map((name) => [name, plain(typed[name])]);
  return counts.some(([, count]) => count !== "0") ? Object.fromEntries(counts) : null;
}

/** A tap makes it so until no tapped total is left, as one typed correction undoes no looking. */
export const isTapped = () => entry("tapped") === "true";

/** `feed` is the one whose problems mark the boxes. */
export function startCounter(feed) {
  const [earlier, typedOver] = [[], new Set()];
  const set = (changes, { minor = false } = {}) => {
    if (!minor) earlier.push(entries(ENTRIES));
    if ("tapped" in changes) typedOver.clear();
    const isTyped = !totals({ ...entries(COUNTS), ...changes, ...without(typedOver) });
    change({ ...changes, ...(isTyped && { tapped: null }) }, { minor: true });
    return true;
  };
  const type = (name) => (total, how) => typedOver.add(name) && set({ [name]: total }, how);
  const controls = TALLY_FIELDS.map((field) => new Control("dreidel-check", field, type(field.name)));
  const addOne = ({ field: { name }, input }) => {
    const total = plain(entry(name));
    if (!WHOLE.test(total)) return input.focus(); // it must be mended first, as its error says
    input.blur(); // Safari leaves the focus in the box, which would go on showing what was typed
    set({ tapped: true, [name]: String(Number(total) + 1) });
  };
  const column = (control, index) => {
    const named = { "aria-label": `Count one ${FACES[index].title}` };
    const letter = keepRespelled(faceButton(FACES[index], () => addOne(control), named));
    return html("div", {}, letter, control.element);
  };
  show(byId("tally"), controls.map(column));
  byId("clear-tally").addEventListener("click", () => totals() && set(without(ENTRIES)));
  byId("undo-tally").addEventListener("click", () => set(earlier.pop() ?? {}, { minor: true }));
  onFeedChange(() => {
    byId("undo-tally").setAttribute("aria-disabled", !earlier.length);
    for (const control of controls) {
      control.value = entry(control.field.name);
      control.showError(feed.problem);
    }
  });
}
