// A part of the page that shows the answer to one request at a time.

import { pause, Problem, send } from "./api.js";
import { button, byId, html, show } from "./dom.js";
import { inOurWords } from "./fields.js";

const SETTLE = 120; // a burst of clicks should cost one computation

const PASSING = {
  busy: "Lots of people are asking right now.",
  rate_limited: "That was a lot of questions. Give it a minute.",
  unreachable: "The service could not be reached.",
  internal_error: "Something went wrong on our side.",
};
const TOO_LONG = "That is too long to work out here. Try fewer players or pieces.";

export class Panel {
  #key;
  #outcome;
  #controller;
  #lastSent;

  /**
   * `explain` gives what to show for a list of bad fields.
   * The service finishes even an abandoned request, so a `heavy` panel sends one at a time.
   */
  constructor(id, { explain = listErrors, heavy = false, retry }) {
    Object.assign(this, { explain, heavy, retry });
    this.body = html("div", { class: "panel-body" });
    this.notice = html("div", { class: "notice", role: "alert" });
    const working = html("p", { class: "working" }, "Working it out…");
    this.element = show(byId(id), this.body, this.notice, working);
  }

  /**
   * Resolves to `{ answer }` or `{ problem }`, or to `{}` for no request.
   * If another request has taken its place by then, it never resolves: an old reply goes nowhere.
   */
  ask(request) {
    const key = JSON.stringify(request);
    if (key !== this.#key) {
      const delay = this.#controller ? SETTLE : 0;
      this.#controller?.abort();
      this.#controller = new AbortController();
      this.#key = key;
      this.#outcome = this.#fetch(request, this.#controller.signal, delay);
    }
    return this.#outcome;
  }

  async #fetch(request, signal, delay) {
    const outcome = {};
    if (request) {
      this.element.setAttribute("aria-busy", true);
      try {
        await Promise.allSettled([pause(delay), this.heavy && this.#lastSent]);
        if (!signal.aborted) this.#lastSent = send(request, this.heavy ? null : signal);
        outcome.answer = await this.#lastSent;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        outcome.problem = error;
      }
    }
    if (signal.aborted) return new Promise(() => {});
    this.element.setAttribute("aria-busy", false);
    this.element.classList.toggle("failed", Boolean(outcome.problem));
    show(this.notice, outcome.problem && this.#describe(outcome.problem));
    if (!request) show(this.body);
    return outcome;
  }

  #describe({ code, errors, message }) {
    if (code in PASSING) {
      const again = () => {
        this.#key = undefined;
        this.retry();
      };
      return [html("p", {}, PASSING[code]), button("Try again", again)];
    }
    if (code === "over_budget") return html("p", {}, TOO_LONG);
    if (!errors.length) return html("p", {}, message);
    return this.explain(errors);
  }
}

export const listErrors = (errors) =>
  errors.map(({ field, message }) => html("p", {}, inOurWords(`${field}: ${message}`)));

/** For a panel whose errors in these fields stand beside their controls. */
export function besideControls(fields, explainOthers = listErrors) {
  return (errors) => {
    const others = errors.filter((error) => !fields.some(({ name }) => name === error.field));
    return others.length ? explainOthers(others) : html("p", {}, "Fix the marked box to see this.");
  };
}
