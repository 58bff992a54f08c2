// "Your table": the controls for the rules. A control changes its own field and leaves the rest.

import { change, without } from "../address.js";
import { button, byId, html, show } from "../dom.js";
import { onFeedChange } from "../feed.js";
import {
  FAMILY_GAMES,
  fieldOf,
  HOUSE_FIELDS,
  HOUSE_RULES,
  MAIN_FIELDS,
  namesOf,
  POSITION_FIELDS,
} from "../fields.js";
import { keepRespelled } from "../last-letter.js";
import { changeAndAnnounce, load } from "../load.js";
import { needsTimer, timerButton } from "../panel.js";
import { Rules } from "../rules.js";
import { Control } from "./control.js";
import { holdSteady } from "./steady.js";

/** `odds` is the feed whose problems stand beside the controls. */
export function startForm(odds) {
  const controls = [];
  const add = (field) => {
    controls.push(new Control("odds", field, (value, options) => set(field.name, value, options)));
    return controls.at(-1).element;
  };
  const group = ([legend, fields]) =>
    html("fieldset", {}, html("legend", {}, legend), fields.map(add));
  show(byId("main-fields"), MAIN_FIELDS.map(add));
  show(byId("house-fields"), Object.entries(HOUSE_RULES).map(group));
  show(byId("position-fields"), POSITION_FIELDS.map(add));
  const academic = fieldOf("preset").choices.filter(({ value }) => !FAMILY_GAMES.includes(value));
  const game = ({ value, label }) => button(label, () => load({ play: null, preset: value }));
  show(byId("academic-games"), academic.map(game).map(keepRespelled));
  holdSteady(byId("rules"), byId("answer"));
  byId("rules").addEventListener("submit", (event) => event.preventDefault());
  byId("clear-rules").addEventListener("click", () => change(without(namesOf(HOUSE_FIELDS))));
  byId("clear-position").addEventListener("click", () => change(new Rules().evenStart));
  const offer = byId("field-out_when").parentElement.appendChild(html("p", {}, timerButton()));
  onFeedChange(() => offer.toggleAttribute("hidden", !needsTimer(odds.problem)));
  onFeedChange(() => update(controls, odds.problem));
}

function set(name, value, options) {
  const rules = new Rules();
  const field = { [name]: value === rules.usual(name) ? null : value };
  // Who spins is what tells these games apart, so to choose a game is to choose that.
  if (name === "preset") return change({ play: null, ...field }, options);
  if (name === "out_when") {
    return change(value === "loan" ? { out_when: null, loan: 1 } : { ...field, loan: null }, options);
  }
  if (!rules.isUneven || !["players", "pieces"].includes(name)) return change(field, options);
  return changeAndAnnounce({ ...rules.evenStart, ...field }, options);
}

function update(controls, problem) {
  const rules = new Rules();
  for (const control of controls) {
    const { name, blank } = control.field;
    control.value = rules.value(name);
    control.input.placeholder = (!control.spec.isChance && rules.usual(name)) || blank || "";
    const isIdleLoan = name === "loan" && !rules.given.has(name) && !control.input.matches(":focus");
    control.element.hidden =
      isIdleLoan || rules.isUnused(name) || (rules.isSimultaneous && control.spec.isForTurns);
    control.showError(problem);
  }
  const count = rules.houseRules.length;
  Object.assign(byId("changed-count"), { textContent: `${count} changed`, hidden: !count });
  const idle = rules.setAside.map((field) => rules.describe(field)).join("; ");
  Object.assign(byId("set-aside"), {
    textContent: `Kept for when you take turns again. ${idle}.`,
    hidden: !idle,
  });
}
