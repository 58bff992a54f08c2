// "Plan a party": the tables, the gelt to buy, and a sheet to print for each table.

import { ownTitle, searchRequest, setAsideNotes } from "../advised.js";
import { button, byId, html } from "../dom.js";
import { Feed } from "../feed.js";
import { namesOf, PARTY_FIELDS as fields } from "../fields.js";
import { askedIn, startQuestion } from "../form/question.js";
import { duration, share } from "../format.js";
import { respelled } from "../last-letter.js";
import { printSheets } from "../party/printing.js";
import { sheetsOf } from "../party/sheets.js";
import { planName, shoppingLine, stageHeading, stageInBrief } from "../party/words.js";

function request() {
  const asked = askedIn(fields);
  return asked && searchRequest("party", asked);
}

const feed = new Feed(request, { heavy: true });
const question = { route: "party", fields, feed, action: "Plan the party" };

export const party = {
  feed,
  fields,
  entries: [...namesOf(fields), "advised"],
  subject: ownTitle,
  start: () => startQuestion(byId("party-form"), question),
  draw: ({ summary, plans }) => [
    html("p", { role: "status" }, respelled(summary)),
    setAsideNotes(askedIn(fields), "Pieces to hand"),
    plans.length > 0 && html("ol", { class: "options plans" }, plans.map(planCard)),
  ],
  rows: ({ summary, plans }) => (plans.length ? plans.flatMap(planRows) : [{ summary }]),
};

function breakMinutes() {
  const { blank } = fields.find(({ name }) => name === "changeover_minutes");
  return askedIn(fields).changeover_minutes ?? blank;
}

function planCard(plan, index, plans) {
  const name = planName(plan);
  const isBest = index === 0 && plans.length > 1;
  const stages = plan.stages.map((stage, at) => [
    html("dt", {}, stageHeading(plan, at)),
    html("dd", {}, stageInBrief(plan, stage)),
  ]);
  return html(
    "li",
    {},
    html("h4", {}, name, " ", isBest && html("span", { class: "badge" }, "Our pick")),
    html("p", { class: "stake" }, shoppingLine(plan)),
    html("dl", {}, stages),
    [timekeeping(plan), firstExit(plan), ties(plan)].map((text) => text && html("p", {}, text)),
    button("Print the sheets", () => printSheets(sheetsOf(plan, breakMinutes())), {
      id: `print-${plan.kind}`,
      "aria-label": `Print the sheets: ${name}`,
    }),
  );
}

/** The low end of the estimate, since a large party's has a wide margin. */
function timekeeping({ finish_chance: { value, margin } }) {
  const least = Math.floor(100 * (value - margin));
  if (least === 100) return "Every table ends on time.";
  return `The chance that every table ends in time is ${least}% or better.`;
}

function firstExit({ stages: [{ tables }] }) {
  if (tables[0].variant.out_when === "never") return "No one is ever out.";
  const losing = tables.filter(({ all_in_chance: allIn }) => allIn.value <= 0.5);
  if (!losing.length) return "Everyone usually plays their first game to the end.";
  const soonest = Math.min(...losing.map((table) => table.first_out_median_minutes));
  const wait = duration(soonest < 1 ? soonest : Math.round(soonest));
  return `At a table, the first one out typically plays for about ${wait}.`;
}

const ties = ({ tie_chance: tie }) =>
  tie.value >= 0.005 &&
  `There is a tie somewhere at ${share(tie)} of parties. The sheets say how to settle it.`;

/** A row for each size of table in each stage. */
const planRows = ({ stages, finish_chance, tie_chance, ...plan }, planIndex) =>
  stages.flatMap(({ minutes, tables }, stageIndex) =>
    tables.map(({ count, variant: { players, pieces }, rules_card, ...figures }) => ({
      plan: planIndex + 1,
      ...plan,
      plan_finish_chance: finish_chance,
      plan_tie_chance: tie_chance,
      stage: stageIndex + 1,
      minutes,
      count,
      players,
      pieces,
      ...figures,
    })),
  );
