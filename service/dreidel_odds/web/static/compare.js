// The length chart, with a second set of rules pinned beside the first.

import { change, entry, givenRules } from "./address.js";
import { get } from "./api.js";
import { lengthChart } from "./charts/length.js";
import { byId, show } from "./dom.js";
import { Panel } from "./panel.js";
import { seatCount, title } from "./variants.js";

export class Comparison {
  #odds;
  #pinned;

  constructor(presets, retry) {
    this.presets = presets;
    this.panel = new Panel("compare-panel", { retry });
    const pin = (id, rules, next) =>
      byId(id).addEventListener("click", () => {
        change({ compare: rules() });
        this.#showButtons();
        byId(next).focus();
      });
    const players = () => (this.#odds ? seatCount(this.#odds.variant) : "");
    pin("pin", () => String(givenRules()) || "preset=classic", "unpin");
    pin("pin-speed", () => `preset=speed&players=${players()}`, "unpin");
    pin("unpin", () => null, "pin");
  }

  async update(odds) {
    this.#showButtons();
    if (odds && odds !== this.#odds) this.#draw(odds, this.#pinned);
    const rules = entry("compare") && givenRules(new URLSearchParams(entry("compare")));
    const { answer } = await this.panel.ask(rules ? get("odds", rules) : null);
    if (this.#odds && answer !== this.#pinned) this.#draw(this.#odds, answer);
  }

  #showButtons() {
    byId("unpin").hidden = !entry("compare");
    byId("pin-speed").hidden = Boolean(entry("compare"));
  }

  #draw(odds, pinned) {
    [this.#odds, this.#pinned] = [odds, pinned];
    const name = ({ variant }) => title(variant, this.presets, { spelledOut: true });
    const games = [{ odds, name: name(odds) }];
    if (pinned) games.push({ odds: pinned, name: `Pinned: ${name(pinned)}` });
    show(byId("length-chart"), lengthChart(games));
  }
}
