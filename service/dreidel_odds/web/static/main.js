// Draws the page from its address, each time that changes.

import { change, givenRules, onAddressChange, without } from "./address.js";
import { answerInWords, gist, showRulesCard } from "./answer.js";
import { get } from "./api.js";
import { heatMap, tableRequest } from "./charts/heat.js";
import { seatsChart } from "./charts/shares.js";
import { Comparison } from "./compare.js";
import { button, byId, show } from "./dom.js";
import { RULE_FIELDS } from "./fields.js";
import { RulesForm } from "./form.js";
import { besideControls, listErrors, Panel } from "./panel.js";
import { AdviceTool } from "./tools/advice.js";
import { FairnessTool } from "./tools/fairness.js";
import { FollowTool } from "./tools/follow.js";

/** A bad field in the address that has no control, such as a misspelt one. */
const explainStrays = (errors) => [
  listErrors(errors),
  button("Leave that out", () => change(without(errors.map(({ field }) => field)))),
];

function start(presets) {
  const explain = besideControls(RULE_FIELDS, explainStrays);
  const headline = new Panel("answer-panel", { explain, retry: update });
  const gelt = new Panel("gelt-panel", { heavy: true, retry: update });
  const form = new RulesForm(presets);
  const comparison = new Comparison(presets, update);
  const advice = new AdviceTool(presets, update);
  const follow = new FollowTool(update);
  const fairness = new FairnessTool(update);
  let shown;

  async function update() {
    fairness.update();
    form.showGiven();
    // The rest waits for the headline, which has the service to itself and resolves the rules.
    const outcome = await headline.ask(get("odds", givenRules()));
    const odds = outcome.answer;
    form.showOutcome(outcome);
    comparison.update(odds);
    advice.update(odds?.variant);
    follow.update(odds?.variant);
    if (outcome !== shown) showOdds(odds);
    shown = outcome;
    const { answer: table } = await gelt.ask(odds ? tableRequest(odds.variant) : null);
    if (table) show(gelt.body, heatMap(table, odds.variant));
  }

  function showOdds(odds) {
    document.body.classList.toggle("unanswered", !odds);
    byId("gist").textContent = odds ? gist(odds) : "No answer for these rules.";
    if (!odds) return;
    show(headline.body, answerInWords(odds, presets));
    show(byId("seats-chart"), seatsChart(odds));
    showRulesCard(odds);
  }

  byId("print").addEventListener("click", () => print());
  onAddressChange(update);
}

const loading = new Panel("answer-panel", { retry: () => location.reload() });
const { answer } = await loading.ask(get("presets"));
if (answer) start(Object.fromEntries(answer.presets.map(({ name, variant }) => [name, variant])));
