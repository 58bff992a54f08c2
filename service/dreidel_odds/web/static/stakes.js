// What each amount of gelt does at each size of table: how long a game takes or, if a timer
// settles that, how often everyone plays to the end.

import { get, send } from "./api.js";
import { about } from "./dom.js";
import { counted, number, share } from "./format.js";
import { ruleSpec } from "./rules.js";
import { firstOutRequest, minutesASpin, oddsIfTimed, spinsAllowed } from "./timed.js";

const USUAL_TABLES = [2, 3, 4, 5, 6];
const USUAL_STAKES = [3, 5, 8, 10, 15];
const ROUND_STAKES = [
  2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300, 400, 500,
  600, 800, 1000,
];
const SAFE_CHANCE = 0.895; // what the table shows as 90%
// Enough for a whole percent. `precision=display` would work on win chances, which are not shown.
const TO_A_PERCENT = { method: "simulate", games: 10_000 };
const AT_A_GLANCE = { method: "simulate", games: 300, precision: null, target_margin: null };

/** The table for `rules`, which are of a new and even game. `isTimed` says which kind it is. */
export async function askStakes(rules, signal) {
  const ask = async (fields) => (await send(get("table", rules.for("table", fields)), signal)).cells;
  const timed = await oddsIfTimed(rules, signal);
  const ours = Number(rules.value("pieces"));
  const { least, most } = ruleSpec("pieces");
  const isValid = (count) => Number.isInteger(count) && count >= least && count <= most;
  const stakes = timed ? await timedStakes(ask, timed.variant, rules.seats) : USUAL_STAKES;
  const tables = ascending([...USUAL_TABLES, rules.seats ?? USUAL_TABLES[0]]);
  const columns = { piece_counts: ascending([...stakes, ours].filter(isValid)) };
  const marked = (cell) => ({ ...cell, isOurs: cell.players === rules.seats && cell.pieces === ours });
  if (!timed) {
    return { isTimed: false, cells: (await ask({ player_counts: tables, ...columns })).map(marked) };
  }
  const cells = [];
  const precision = rules.namesItsPrecision ? {} : TO_A_PERCENT;
  // A limit in rounds is a different number of spins at each size of table.
  for (const sizes of timed.variant.round_limit ? tables.map((size) => [size]) : [tables]) {
    const stop = untilSomeoneIsOut(timed.variant, sizes[0]);
    cells.push(...(await ask({ player_counts: sizes, ...columns, ...stop, ...precision })));
  }
  const firstOut = await send(firstOutRequest(rules, timed), signal);
  return { isTimed: true, cells: cells.map((cell) => timedCell(marked(cell), firstOut)) };
}

const ascending = (counts) => [...new Set(counts)].sort((one, other) => one - other);

/** Five round stakes, about the smallest safe one. Every rule moves that, so a few games find it. */
async function timedStakes(ask, variant, seats) {
  const fields = { player_counts: seats, piece_counts: ROUND_STAKES, ...AT_A_GLANCE };
  const cells = cellsFor(await ask({ ...fields, ...untilSomeoneIsOut(variant, seats) }), seats);
  const chances = cells.map(({ finish_chance: lost }) => 1 - lost);
  // Against the best, since under some rules no amount is safe and more stops helping.
  const safe = chances.findIndex((chance) => chance >= SAFE_CHANCE * Math.max(...chances));
  const start = Math.max(0, Math.min(safe - 3, cells.length - 5));
  return cells.slice(start, start + 5).map(({ pieces }) => pieces);
}

/** With the limit one spin later, a game that is over by the real limit has lost a player. */
function untilSomeoneIsOut(variant, seats) {
  const spins = spinsAllowed(variant, seats);
  return {
    end_at: "first_out",
    time_limit_minutes: null,
    round_limit: null,
    spin_limit: spins + 1,
    within_minutes: ((spins + 0.5) * minutesASpin(variant)).toFixed(6),
  };
}

/** The family's own square has the figure that the other cards give for their game. */
function timedCell({ players, pieces, status, isOurs, games, finish_chance: lost }, firstOut) {
  const cell = { players, pieces, status, isOurs, games };
  if (isOurs) {
    const { simulation, length } = firstOut;
    const { value, margin } = length.limit_chance;
    return { ...cell, status: "ok", games: simulation?.games, all_in_chance: { value, margin } };
  }
  if (status !== "ok") return cell;
  // A table gives this chance no margin. This is a share's, with room for what was never seen.
  const margin = games ? 2 * Math.sqrt((lost * (1 - lost)) / games) + 3 / games : 0;
  return { ...cell, all_in_chance: { value: 1 - lost, margin } };
}

export const cellsFor = (cells, seats) =>
  cells.filter(({ players, status }) => players === seats && status === "ok");

/** Of a timed table: the smallest stake that is safe for these seats, or else the largest tried. */
export function safeStake(cells, seats) {
  const row = cellsFor(cells, seats);
  const cell = row.find((each) => each.all_in_chance.value >= SAFE_CHANCE) ?? row.at(-1);
  return (
    cell && {
      ...cell,
      isSafe: cell.all_in_chance.value >= SAFE_CHANCE,
      amount: `${counted(cell.pieces, "piece")} each`,
      often: [about(share, cell.all_in_chance), " of games"],
    }
  );
}

export const inAll = ({ players, pieces }, rules) =>
  `${number(players * pieces + Number(rules.value("opening_pot")))} in all`;
