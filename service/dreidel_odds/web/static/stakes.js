// What each amount of gelt does at each size of table: how long a game takes or, if a timer
// settles that, how often everyone plays to the end.

import { get, send } from "./api.js";
import { about } from "./dom.js";
import { counted, number, share } from "./format.js";
import { ruleSpec } from "./rules.js";
import { firstOutRequest, oddsIfTimed } from "./timed.js";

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
  const timed = await oddsIfTimed(rules, signal);
  // A limit in rounds is a different time at each size of table, so there the minutes still tell.
  const isTimed = Boolean(timed) && !timed.variant.round_limit;
  const ours = Number(rules.value("pieces"));
  const { least, most } = ruleSpec("pieces");
  const isValid = (count) => Number.isInteger(count) && count >= least && count <= most;
  const stakes = isTimed ? await timedStakes(rules, timed, signal) : USUAL_STAKES;
  const fields = {
    player_counts: ascending([...USUAL_TABLES, rules.seats ?? USUAL_TABLES[0]]),
    piece_counts: ascending([...stakes, ours].filter(isValid)),
    ...(isTimed && untilSomeoneIsOut(timed)),
    ...(isTimed && !rules.namesItsPrecision && TO_A_PERCENT),
  };
  const { cells } = await send(get("table", rules.for("table", fields)), signal);
  const isOurs = ({ players, pieces }) => players === rules.seats && pieces === ours;
  const marked = cells.map((cell) => ({ ...cell, isOurs: isOurs(cell) }));
  if (!isTimed) return { isTimed, cells: marked };
  const firstOut = await send(firstOutRequest(rules, timed), signal);
  return { isTimed, cells: marked.map((cell) => timedCell(cell, firstOut)) };
}

const ascending = (counts) => [...new Set(counts)].sort((one, other) => one - other);

/** Five round stakes, about the smallest safe one. Every rule moves that, so a few games find it. */
async function timedStakes(rules, timed, signal) {
  const fields = { player_counts: rules.seats, piece_counts: ROUND_STAKES, ...AT_A_GLANCE };
  const request = get("table", rules.for("table", { ...fields, ...untilSomeoneIsOut(timed) }));
  const cells = cellsFor((await send(request, signal)).cells, rules.seats);
  const chances = cells.map(({ finish_chance: lost }) => 1 - lost);
  // Against the best, since under some rules no amount is safe and more stops helping.
  const safe = chances.findIndex((chance) => chance >= SAFE_CHANCE * Math.max(...chances));
  const start = Math.max(0, Math.min(safe - 3, cells.length - 5));
  return cells.slice(start, start + 5).map(({ pieces }) => pieces);
}

/** With the limit one spin later, a game that is over by the real limit has lost a player. */
function untilSomeoneIsOut({ length: { spins, minutes } }) {
  const halfASpin = minutes.median / spins.median / 2;
  return {
    end_at: "first_out",
    time_limit_minutes: null,
    spin_limit: spins.median + 1,
    within_minutes: (minutes.median + halfASpin).toFixed(6),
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
