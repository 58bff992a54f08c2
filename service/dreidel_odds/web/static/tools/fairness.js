// "Is my dreidel fair?": a tally, its verdict, and the odds with that dreidel.

import { change, entry, without } from "../address.js";
import { get } from "../api.js";
import { asTable } from "../charts/frame.js";
import { sharesChart } from "../charts/shares.js";
import { Control, showErrors } from "../control.js";
import { button, byId, html, scrollToAnswer, show } from "../dom.js";
import { faceButton, FACES } from "../faces.js";
import { counted, percent } from "../format.js";
import { besideControls, Panel } from "../panel.js";

const FIELDS = FACES.map(({ name, title }) => ({
  name: `${name}_count`,
  label: `${title} total`,
  blank: "0",
}));
const COUNTS = FIELDS.map(({ name }) => name);

const VERDICTS = {
  biased: "This dreidel is lopsided.",
  no_evidence_of_bias: "No sign that it is lopsided.",
  too_few_spins: "Too few spins to say. Keep going!",
};

export class FairnessTool {
  constructor(retry) {
    this.panel = new Panel("fairness-panel", { explain: besideControls(FIELDS), retry });
    const set = (name, count) => change({ [name]: count }, { minor: true });
    this.controls = FIELDS.map((field) => new Control(field, (count) => set(field.name, count)));
    const column = (name, index) => {
      const addOne = () => set(name, (Number(entry(name)) || 0) + 1);
      const named = { "aria-label": `Count one ${FACES[index].title}` };
      return html("div", {}, faceButton(FACES[index], addOne, named), this.controls[index].element);
    };
    show(byId("tally"), COUNTS.map(column));
    byId("clear-tally").addEventListener("click", () => change(without(COUNTS)));
  }

  async update() {
    for (const control of this.controls) control.value = entry(control.field.name);
    const counts = COUNTS.map((name) => [name, entry(name) || "0"]);
    const isStarted = counts.some(([, count]) => Number(count) !== 0);
    const { answer, problem } = await this.panel.ask(
      isStarted ? get("dreidel-check", counts) : null,
    );
    showErrors(this.controls, problem);
    if (answer) show(this.panel.body, verdict(answer));
  }
}

function verdict(check) {
  const rows = check.faces.map(({ share, low, high }, index) => {
    const [name, text] = [FACES[index].title, percent(share, 0, 1)];
    return { name, value: share, low, high, text };
  });
  const howOften =
    check.p_value < 0.001
      ? "less than 0.1%"
      : percent(check.p_value, 0, check.p_value < 0.1 ? 0.1 : 1);
  const load = () => {
    change(check.weights);
    scrollToAnswer();
  };
  return [
    html("p", { class: "prompt", role: "status" }, VERDICTS[check.verdict]),
    html(
      "p",
      {},
      `In ${counted(check.spins, "spin")}, a fair dreidel is this uneven ${howOften} of the time.`,
    ),
    sharesChart(rows, 1 / FACES.length),
    html("p", { class: "note" }, "The thin lines show where each side’s true share may lie."),
    asTable(
      ["Side", "Share", "May be"],
      rows.map(({ name, text, low, high }) => [
        name,
        text,
        `${percent(low, 0, 1)} to ${percent(high, 0, 1)}`,
      ]),
    ),
    button("See the odds with this dreidel", load, { id: "load-dreidel", class: "primary" }),
  ];
}
