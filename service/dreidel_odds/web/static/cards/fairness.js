// "Is my dreidel fair?": a tally, its verdict, and the odds with that dreidel.

import { change, entry, without } from "../address.js";
import { get } from "../api.js";
import { asTable } from "../charts/frame.js";
import { sharesChart } from "../charts/shares.js";
import { button, byId, finding, html, note, show } from "../dom.js";
import { faceButton, FACES } from "../faces.js";
import { Feed, onFeedChange } from "../feed.js";
import { namesOf, TALLY_FIELDS } from "../fields.js";
import { Control } from "../form/control.js";
import { counted, number, percent } from "../format.js";
import { keepRespelled, respelled } from "../last-letter.js";
import { load } from "../load.js";

const COUNTS = namesOf(TALLY_FIELDS);

const VERDICTS = {
  biased: "This dreidel is lopsided.",
  no_evidence_of_bias: "No sign that it is lopsided.",
  too_few_spins: "Too few spins to say. Keep going!",
};

/** The verdict is read after every tap, so it must come from the test that allows for that. */
function request() {
  const counts = COUNTS.map((name) => [name, entry(name) || "0"]);
  const isStarted = counts.some(([, count]) => count !== "0");
  return isStarted ? get("dreidel-check", [...counts, ["sequential", true]]) : null;
}

const feed = new Feed(request);

export const fairness = { feed, subject: () => null, start, draw, rows: ({ faces }) => faces };

function start() {
  const earlier = [];
  const set = (counts, { minor = false } = {}) => {
    if (!minor) earlier.push(Object.fromEntries(COUNTS.map((name) => [name, entry(name)])));
    change(counts, { minor: true });
    return true;
  };
  const controls = TALLY_FIELDS.map(
    (field) => new Control("dreidel-check", field, (n, how) => set({ [field.name]: n }, how)),
  );
  const column = (name, index) => {
    const addOne = () => set({ [name]: (Number(entry(name)?.replaceAll(",", "")) || 0) + 1 });
    const named = { "aria-label": `Count one ${FACES[index].title}` };
    const counter = keepRespelled(faceButton(FACES[index], addOne, named));
    return html("div", {}, counter, controls[index].element);
  };
  show(byId("tally"), COUNTS.map(column));
  byId("clear-tally").addEventListener("click", () => request() && set(without(COUNTS)));
  byId("undo-tally").addEventListener("click", () => set(earlier.pop() ?? {}, { minor: true }));
  onFeedChange(() => {
    byId("undo-tally").setAttribute("aria-disabled", !earlier.length);
    for (const control of controls) {
      control.value = entry(control.field.name);
      control.showError(feed.problem);
    }
  });
}

const whole = (share) => percent(share, 0, 1);
const range = ({ low, high }) => `${whole(low)} to ${whole(high)}`;

function draw(check) {
  if (!check.spins) return null;
  const rows = check.faces.map(({ share, low, high }, index) => {
    return { name: respelled(FACES[index].title), value: share, low, high, text: whole(share) };
  });
  return [
    html("p", { class: "prompt", role: "status" }, VERDICTS[check.verdict]),
    check.verdict !== "too_few_spins" && finding(size(check, rows)),
    sharesChart(rows, 1 / FACES.length),
    note("The thin lines show where each side’s true share may lie. More spins narrow them."),
    asTable(["Side", "Share", "May be"], () => rows.map((row) => [row.name, row.text, range(row)])),
    button("See the odds with this dreidel", () => load(check.weights), { id: "load-dreidel" }),
  ];
}

/** How large the bias is, or how large a one could still be hiding. */
function size({ verdict, spins }, rows) {
  const after = `After ${counted(spins, "spin")}, `;
  if (verdict !== "biased") {
    const [low, high] = [rows.map(({ low }) => low), rows.map(({ high }) => high)];
    const span = range({ low: Math.min(...low), high: Math.max(...high) });
    return `${after}a side’s true share could still be anything from ${span}.`;
  }
  const sorted = rows.toSorted((one, other) => other.value - one.value);
  const [most, least] = [sorted[0], sorted.at(-1)];
  const times = `${number(most.value * FACES.length, 0, 0.1)} times as often as it should`;
  const share = (row) => `${row.text} of the time (its true share may be ${range(row)})`;
  return (
    `${after}${most.name.toLowerCase()} has come up ${times}: ${share(most)}. ` +
    `${least.name} has come up only ${least.text} of the time.`
  );
}
