// "Your table": the controls for the rules.

import { change, givenRules, without } from "./address.js";
import { Control, showErrors } from "./control.js";
import { byId, html, show } from "./dom.js";
import { HOUSE_FIELDS, HOUSE_RULES, MAIN_FIELDS, POSITION, TURNS_ONLY, WEIGHTS } from "./fields.js";
import { differences, houseRules, omit, seatCount } from "./variants.js";

export class RulesForm {
  #controls = [];
  #shown = {};

  constructor(presets) {
    this.presets = presets;
    const controls = (fields) => fields.map((field) => this.#add(field));
    const group = ([legend, fields]) =>
      html("fieldset", {}, html("legend", {}, legend), controls(fields));
    show(byId("main-fields"), controls(MAIN_FIELDS));
    show(byId("house-fields"), Object.entries(HOUSE_RULES).map(group));
    byId("rules").addEventListener("submit", (event) => event.preventDefault());
    byId("reset-rules").addEventListener("click", () =>
      change(without(HOUSE_FIELDS.map(({ name }) => name))),
    );
  }

  #add(field) {
    const control = new Control(field, (value) => this.#change(field.name, value));
    this.#controls.push(control);
    return control.element;
  }

  /** Makes a change, and drops what it would contradict. */
  #change(name, value) {
    const given = givenRules();
    if (name === "preset") return this.#changePreset(value);
    if (value === String(this.#shown[name] ?? "")) return;
    const changes = {};
    if (name === "play" && value === "simultaneous") Object.assign(changes, without(TURNS_ONLY));
    if (name === "stacks" && value) Object.assign(changes, without(["players", "pieces"]));
    if (["players", "pieces"].includes(name) && given.has("stacks")) {
      Object.assign(changes, without(POSITION), { players: this.#shown.players });
    }
    const isUsual = value === String(this.#preset[name]);
    change({ ...changes, [name]: isUsual ? null : value });
  }

  /** The table and its house rules stay, apart from those that make this game what it is. */
  #changePreset(name) {
    const preset = this.presets[name];
    const own = Object.keys(omit(differences(preset, this.presets.classic), ["players", "pieces"]));
    if (own.some((field) => WEIGHTS.includes(field))) own.push(...WEIGHTS);
    if (preset.play === "simultaneous") own.push(...TURNS_ONLY);
    change({ ...without(["play", ...own]), preset: name === "classic" ? null : name });
  }

  get #presetName() {
    const name = givenRules()
      .get("preset")
      ?.trim()
      .toLowerCase()
      .replace(/[\s-]+/g, "_");
    return Object.hasOwn(this.presets, name) ? name : "classic";
  }

  get #preset() {
    return this.presets[this.#presetName];
  }

  /** Shows the address as it stands, before the API has read it. */
  showGiven() {
    const given = givenRules();
    const values = [...given.keys()].map((name) => [name, given.getAll(name).join(",")]);
    const uneven = given.get("stacks") && { players: this.#shown.players, pieces: null };
    this.#show({ ...this.#preset, ...uneven, ...Object.fromEntries(values) });
  }

  showOutcome({ answer, problem }) {
    showErrors(this.#controls, problem);
    if (!answer) return;
    this.#show({ ...answer.variant, players: seatCount(answer.variant) });
    const count = houseRules(answer.variant, this.#preset).length;
    Object.assign(byId("changed-count"), { textContent: `${count} changed`, hidden: !count });
  }

  #show(rules) {
    const given = givenRules();
    this.#shown = { ...rules, preset: this.#presetName };
    for (const control of this.#controls) {
      const { name } = control.field;
      control.value = this.#shown[name];
      // One that the address gives stays in view, so that its error can be seen.
      control.element.hidden =
        rules.play === "simultaneous" && TURNS_ONLY.includes(name) && !given.has(name);
    }
  }
}
