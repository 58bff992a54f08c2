// "We only have so long": rules that fit, each loadable with a click.

import { change, entry, replaceRules } from "../address.js";
import { get } from "../api.js";
import { Control, showErrors } from "../control.js";
import { button, byId, html, scrollToAnswer, show } from "../dom.js";
import { LIMITS, POSITION } from "../fields.js";
import { counted, duration, medianMargin, percent } from "../format.js";
import { besideControls, Panel } from "../panel.js";
import { differences, omit, seatCount } from "../variants.js";

const USUAL_MINUTES = 20;
const FIELDS = [
  { name: "minutes", label: "Minutes we have", step: "any", blank: USUAL_MINUTES },
  { name: "dreidels", label: "Dreidels we have", min: 1 },
  { name: "max_total_pieces", label: "Pieces in all", min: 1, blank: "plenty" },
];
// The search chooses these. Held fixed, loading one option would change the others.
const SEARCHED = ["pieces", "play", "shin_cost", "extra_ante", ...LIMITS, ...POSITION];

const HEADINGS = {
  stake: () => "The usual rules",
  dearer_shin: ({ shin_cost }) => `Shin costs ${shin_cost}`,
  extra_ante: ({ extra_ante }) => `An ante every ${extra_ante === "each_spin" ? "spin" : "round"}`,
  speed: () => "Speed Dreidel",
  timer: () => "Set a timer",
};

export class AdviceTool {
  constructor(presets, retry) {
    this.presets = presets;
    this.panel = new Panel("advice-panel", {
      explain: besideControls(FIELDS),
      heavy: true,
      retry,
    });
    this.controls = FIELDS.map(
      (field) => new Control(field, (value) => change({ [field.name]: value }, { minor: true })),
    );
    const submit = html("button", { class: "primary" }, "Find rules that fit");
    show(
      byId("advice-form"),
      this.controls.map(({ element }) => element),
      submit,
    );
    byId("advice-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (!entry("minutes")) change({ minutes: USUAL_MINUTES }, { minor: true });
    });
  }

  async update(variant) {
    for (const control of this.controls) control.value = entry(control.field.name);
    const given = FIELDS.map(({ name }) => [name, entry(name)]).filter(([, value]) => value);
    const dreidels = variant?.play === "simultaneous" ? seatCount(variant) : 1;
    byId("field-dreidels").placeholder = dreidels;
    const rules = variant && {
      ...omit(differences(variant, this.presets.classic), SEARCHED),
      dreidels,
      players: seatCount(variant),
    };
    const request =
      rules && entry("minutes") && get("advice", { ...rules, ...Object.fromEntries(given) });
    const { answer, problem } = await this.panel.ask(request || null);
    showErrors(this.controls, problem);
    if (!answer) return;
    show(
      this.panel.body,
      html("p", { role: "status" }, `For ${answer.assumptions.players} players: ${answer.summary}`),
      html(
        "ol",
        { class: "options" },
        answer.options.map((option) => this.#card(option)),
      ),
    );
  }

  #card(option) {
    const { kind, variant } = option;
    const time = (minutes) => duration(minutes, medianMargin(option));
    const chance = (value) => percent(value, option.finish_chance_margin, 1);
    const heading = HEADINGS[kind](variant);
    const points = [
      kind === "timer"
        ? `Stop after ${duration(variant.time_limit_minutes)}: the richest wins.`
        : `Ends in time in ${chance(option.finish_chance)} of games ` +
          `(${chance(option.finish_chance_if_slow)} if you dawdle), ` +
          `typically after ${time(option.median_minutes)}.`,
      option.first_out_median_minutes < option.median_minutes
        ? `Someone is out after about ${time(option.first_out_median_minutes)}.`
        : "Everyone usually plays to the end.",
    ];
    const load = () => {
      const preset = kind === "speed" ? "speed" : null;
      const base = this.presets[preset ?? "classic"];
      replaceRules({ preset, ...differences(variant, base), pieces: variant.pieces });
      scrollToAnswer();
    };
    return html(
      "li",
      {},
      html("h3", {}, heading),
      html("p", { class: "stake" }, `${counted(variant.pieces, "piece")} each`),
      points.map((text) => html("p", {}, text)),
      button("Play this way", load, {
        id: `load-${kind}`,
        "aria-label": `Play this way: ${heading}`,
      }),
    );
  }
}
