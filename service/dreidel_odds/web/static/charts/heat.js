// Minutes by players and pieces. It is a real table of buttons, so it is its own text equivalent.

import { change, without } from "../address.js";
import { get } from "../api.js";
import { button, html, scrollToAnswer, table } from "../dom.js";
import { POSITION } from "../fields.js";
import { medianMargin, number } from "../format.js";
import { omit } from "../variants.js";

const SHADES = [10, 20, 45, 90, 180]; // minutes at which the next shade begins

export const tableRequest = (variant) =>
  get("table", omit(variant, ["players", "pieces", ...POSITION]));

export function heatMap({ cells }, variant) {
  const distinct = (name) => [...new Set(cells.map((cell) => cell[name]))];
  const row = (players) => [
    `${players} players`,
    ...cells.filter((cell) => cell.players === players).map((cell) => square(cell, variant)),
  ];
  return table(["Pieces", ...distinct("pieces")], distinct("players").map(row), {
    class: "heat",
    "aria-label": "Minutes in a typical game, by players and pieces each",
  });
}

function square(cell, variant) {
  const { players, pieces, median_minutes: minutes } = cell;
  if (cell.status !== "ok") {
    const why = cell.status === "over_budget" ? "too long" : "too few";
    return html("span", { class: "note" }, why);
  }
  const text = number(minutes, medianMargin(cell), minutes < 10 ? 0.1 : 1);
  const load = () => {
    change({ ...without(POSITION), players, pieces });
    scrollToAnswer();
  };
  return button(text, load, {
    id: `cell-${players}-${pieces}`,
    class: `shade-${SHADES.filter((start) => minutes >= start).length}`,
    "aria-label": `${text} minutes: ${players} players with ${pieces} pieces`,
    "aria-current": players === variant.players && pieces === variant.pieces,
  });
}
