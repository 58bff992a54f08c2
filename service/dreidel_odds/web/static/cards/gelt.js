// "How much gelt?": minutes by players and pieces, as a table of buttons.

import { without } from "../address.js";
import { get } from "../api.js";
import { button, html, marked, note, table } from "../dom.js";
import { Feed } from "../feed.js";
import { POSITION } from "../fields.js";
import { number, roughMargin } from "../format.js";
import { load } from "../load.js";
import { odds, withHeadline } from "../questions.js";
import { Rules } from "../rules.js";

const USUAL_TABLES = [2, 3, 4, 5, 6];
const SHADES = [10, 20, 45, 90, 180]; // minutes at which the next shade begins
const NO_ANSWER = {
  over_budget: "too long",
  invalid_field: "too few",
  endless_game: "may not end",
};

function request() {
  const rules = new Rules();
  const counts = new Set([...USUAL_TABLES, rules.seats ?? USUAL_TABLES[0]]);
  return get("table", rules.for("table", { player_counts: [...counts] }));
}

export const gelt = {
  feed: new Feed(request, { heavy: true }),
  beside: odds,
  subject: () => new Rules().title({ spelledOut: true, table: null }),
  draw,
  rows: ({ cells }) => cells,
};

function draw({ cells: rough }) {
  const rules = new Rules();
  const isOurs = ({ players, pieces }) =>
    players === rules.seats && pieces === Number(rules.value("pieces"));
  const isHeadline = (cell) => isOurs(cell) && rules.value("turn") === rules.usual("turn");
  const cells = rough.map((cell) => withHeadline(cell, () => isHeadline(cell)));
  const distinct = (name) => [...new Set(cells.map((cell) => cell[name]))];
  const row = (players) => [
    `${players} players`,
    ...cells.filter((cell) => cell.players === players).map((cell) => square(cell, isOurs(cell))),
  ];
  return [
    table(["Pieces", ...distinct("pieces")], distinct("players").map(row), {
      class: "heat",
      "aria-label": "Minutes in a typical game, by players and pieces each",
    }),
    cells.some(({ games }) => games) && note("≈ marks an estimate, from simulated games."),
  ];
}

function square(cell, isOurs) {
  const { players, pieces, median_minutes: minutes, games } = cell;
  if (cell.status !== "ok") return html("span", { class: "note" }, NO_ANSWER[cell.status]);
  const text = number(
    minutes,
    cell.median_minutes_margin ?? roughMargin(cell),
    minutes < 10 ? 0.1 : 1,
  );
  const choose = () => load({ ...without(POSITION), players, pieces });
  return button(marked(text, games), choose, {
    id: `cell-${players}-${pieces}`,
    class: `shade-${SHADES.filter((start) => minutes >= start).length}`,
    "aria-label": `${games ? "About " : ""}${text} minutes: ${players} players with ${pieces} pieces`,
    "aria-current": isOurs,
  });
}
