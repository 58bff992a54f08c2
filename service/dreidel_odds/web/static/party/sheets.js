// A plan on paper: a sheet for the organiser, and then one for each table.

import { facts, html, note, strong } from "../dom.js";
import { duration, number } from "../format.js";
import { guideTo } from "../guide.js";
import { planName, shoppingLine, stageHeading, stageInBrief, stageName } from "./words.js";

const MOST_DOUBLINGS = 6; // as many as fit across the page

/** A stage's tables one by one, where the API counts those that are alike. */
const eachTable = ({ tables }) => tables.flatMap((table) => Array(table.count).fill(table));

export const sheetsOf = (plan, breakMinutes) => [
  organisersSheet(plan, breakMinutes),
  ...plan.stages.flatMap((stage, stageIndex) =>
    eachTable(stage).map((table, index) => tableSheet(plan, stageIndex, table, index)),
  ),
];

const sheet = (title, ...content) =>
  html("article", { class: "sheet" }, html("h2", {}, title), content);

/** A line to write on. */
const blank = (label) => html("p", { class: "blank" }, label);

const blanks = (labels) => html("div", { class: "blanks" }, labels.map(blank));

function organisersSheet(plan, breakMinutes) {
  const winnerOf = (_, index, all) => (all.length > 1 ? `Table ${index + 1}` : "Winner");
  return sheet(
    `Our party: ${planName(plan)}`,
    html("p", { class: "shopping" }, "To buy: ", strong(shoppingLine(plan)), "."),
    html("p", {}, "Every table has gelt of its own. Write down each table’s winner here."),
    plan.stages.map((stage, index) => [
      html("h3", {}, stageHeading(plan, index)),
      html("p", {}, stageInBrief(plan, stage)),
      blank(index ? `After a break of ${breakMinutes} min, starts at` : "Starts at"),
      blanks(eachTable(stage).map(winnerOf)),
    ]),
  );
}

function tableSheet(plan, stageIndex, table, index) {
  const { variant } = table;
  const { players, pieces, opening_pot: fromTheHouse } = variant;
  const { minutes } = plan.stages[stageIndex];
  const next = nextTable(plan, stageIndex, index);
  return sheet(
    tableName(plan, stageIndex, index),
    facts([
      ["Players", players],
      ["Pieces each", number(pieces)],
      ["Gelt for this table", number(players * pieces + (fromTheHouse ?? 0))],
      ["Time", duration(minutes)],
    ]),
    guideTo(table),
    table.finish_chance.value < 1 && note("If the game outlasts its time, stop there."),
    doublings(variant.double_stakes_minutes, minutes),
    html("h3", {}, variant.play === "turns" ? "Draw lots for the seats" : "Who is playing"),
    blanks(Array.from({ length: players }, (_, seat) => `Seat ${seat + 1}`)),
    html("footer", {}, blank("Winner"), next && html("p", {}, `Plays next: ${next}`)),
  );
}

function tableName(plan, stageIndex, index) {
  if (plan.stages.length === 1) return `Table ${index + 1}`;
  const stage = stageName(plan, stageIndex);
  return stageIndex === plan.stages.length - 1 ? stage : `${stage}, table ${index + 1}`;
}

/** Winners fill the next stage's tables in order. */
function nextTable(plan, stageIndex, index) {
  const stage = plan.stages[stageIndex + 1];
  if (!stage) return null;
  const places = eachTable(stage).flatMap(({ variant }, at) => Array(variant.players).fill(at));
  return tableName(plan, stageIndex + 1, places[index]);
}

function doublings(period, minutes) {
  const count = period ? Math.ceil(minutes / period) - 1 : 0;
  if (!count) return null;
  const step = (_, index) => [
    index ? duration(index * period) : "Start",
    `×${2 ** index}`,
    blank("at"),
  ];
  return html(
    "section",
    { class: "doublings" },
    html("h3", {}, "When the stakes double"),
    note("As you start, write in the times by the clock."),
    facts(Array.from({ length: 1 + Math.min(count, MOST_DOUBLINGS) }, step)),
    count > MOST_DOUBLINGS && html("p", {}, `And so on, every ${duration(period)}.`),
  );
}
