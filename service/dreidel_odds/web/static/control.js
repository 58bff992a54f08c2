// A labelled input or menu for one field, with a place beside it for its error.

import { button, html } from "./dom.js";
import { inOurWords } from "./fields.js";
import { shift } from "./format.js";

const TYPING_PAUSE = 350;

export class Control {
  #timer = null;
  #isEmptied = false;
  #fault = "";
  #wanted = "";

  /** `onChange` gets the value as the API takes it, and "" when it is cleared. */
  constructor(field, onChange) {
    this.field = field;
    this.onChange = onChange;
    const id = `field-${field.name}`;
    const shared = { id, name: field.name, "aria-describedby": `${id}-error` };
    this.input = field.choices ? menu(field, shared) : box(field, shared);
    this.input.addEventListener("change", () => this.commit());
    this.input.addEventListener("input", () => {
      this.#isEmptied = this.input.value === "";
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.commit(), TYPING_PAUSE);
    });
    this.input.addEventListener("blur", () => {
      this.#isEmptied = false;
      if (this.input.value === "" && !this.input.validity.badInput) this.value = this.#wanted;
    });
    addEventListener("popstate", () => (this.#isEmptied = false));
    this.error = html("p", { id: `${id}-error`, class: "error", role: "alert" });
    this.element = html(
      "div",
      { class: field.half || field.stepsFrom ? "field half" : "field" },
      html("label", { for: id }, field.label),
      field.stepsFrom ? this.#withSteps() : this.input,
      this.error,
    );
  }

  #withSteps() {
    const step = (sign, word, method) => {
      const press = () => {
        if (this.input.value) this.input[method]();
        else this.input.value = this.field.stepsFrom;
        this.commit();
      };
      return button(sign, press, { "aria-label": `${word} ${this.field.name}` });
    };
    const [fewer, more] = [step("−", "Fewer", "stepDown"), step("+", "More", "stepUp")];
    return html("div", { class: "stepper" }, fewer, this.input, more);
  }

  commit() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.showError(this.#fault);
    if (!this.input.validity.badInput) this.onChange(this.#value);
  }

  get #value() {
    const text = this.input.value.trim();
    if (this.field.list)
      return text
        .split(/\s*,\s*|\s+/)
        .filter(Boolean)
        .join(",");
    return this.field.percent && text ? String(shift(text, 0.01)) : text;
  }

  /** Shows a value, but never under the fingers of someone who is typing. */
  set value(value) {
    const text = (this.#wanted = String(value ?? ""));
    if (this.#timer !== null || this.#isEmptied || text === this.#value) return;
    if (this.field.list) this.input.value = text.replaceAll(",", ", ");
    else this.input.value = this.field.percent && text ? shift(text, 100) : text;
  }

  showError(fault) {
    this.#fault = fault;
    // A number box reports text that is not a number as empty, which would mean the default.
    const message = this.input.validity.badInput ? "Must be a number." : fault;
    const { percent, max } = this.field;
    const shown = percent && message ? `Must be from 0 to ${max}%.` : inOurWords(message);
    if (this.error.textContent !== shown) this.error.textContent = shown;
    this.input.setAttribute("aria-invalid", Boolean(message));
    if (message) this.element.closest("details")?.setAttribute("open", "");
  }
}

function menu({ choices }, shared) {
  const options = Object.entries(choices).map(([value, text]) => html("option", { value }, text));
  return html("select", shared, options);
}

function box({ list, percent, min = 0, max, step = percent ? "any" : 1, blank }, shared) {
  const inputmode = step === 1 ? "numeric" : "decimal";
  const kind = list ? { type: "text" } : { type: "number", min, max, step, inputmode };
  return html("input", { ...shared, ...kind, placeholder: blank, autocomplete: "off" });
}

/** Puts each of a problem's errors beside its control, and clears the others. */
export function showErrors(controls, problem) {
  for (const control of controls) {
    const error = problem?.errors.find(({ field }) => field === control.field.name);
    control.showError(error?.message ?? "");
  }
}
