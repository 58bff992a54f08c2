// What each amount of gelt does at each size of table: how long a game takes or, if a timer
// settles that, how often everyone plays to the end.

import { get, send } from "./api.js";
import { about } from "./dom.js";
import { counted, number, share } from "./format.js";
import { PRECISION, ruleSpec } from "./rules.js";
import { firstOutRequest, oddsIfTimed } from "./timed.js";

const USUAL_TABLES = [2, 3, 4, 5, 6];
const USUAL_STAKES = [3, 5, 8, 10, 15];
// A stack wanders by about the square root of the spins. These multiples of it take a classic
// table from someone usually going out to everyone usually staying in.
const TIMED_STAKES = [0.8, 1.2, 1.6, 2, 2.5, 3.3];
const SAFE_CHANCE = 0.895; // what the table shows as 90%
// Enough for a whole percent. `precision=display` would work on win chances, which are not shown.
const TO_A_PERCENT = { method: "simulate", games: 10_000 };

/** The table for `rules`, which are of a new and even game. `isTimed` says which kind it is. */
export async function askStakes(rules, signal) {
  const timed = await oddsIfTimed(rules, signal);
  // A limit in rounds is a different time at each size of table, so there the minutes still tell.
  const isTimed = Boolean(timed) && !timed.variant.round_limit;
  const ours = Number(rules.value("pieces"));
  const { least, most } = ruleSpec("pieces");
  const isValid = (count) => Number.isInteger(count) && count >= least && count <= most;
  const stakes = isTimed ? timedStakes(timed, ours) : [...USUAL_STAKES, ours];
  const fields = {
    player_counts: ascending([...USUAL_TABLES, rules.seats ?? USUAL_TABLES[0]]),
    piece_counts: ascending(stakes.filter(isValid)),
    ...(isTimed && untilSomeoneIsOut(timed)),
    ...(isTimed && !["method", ...PRECISION].some((name) => rules.given.has(name)) && TO_A_PERCENT),
  };
  const { cells } = await send(get("table", rules.for("table", fields)), signal);
  const isOurs = ({ players, pieces }) => players === rules.seats && pieces === ours;
  const marked = cells.map((cell) => ({ ...cell, isOurs: isOurs(cell) }));
  if (!isTimed) return { isTimed, cells: marked };
  const firstOut = await send(firstOutRequest(rules), signal);
  return { isTimed, cells: marked.map((cell) => timedCell(cell, firstOut)) };
}

const ascending = (counts) => [...new Set(counts)].sort((one, other) => one - other);

/** Round numbers, with the family's own in place of the nearest. */
function timedStakes({ variant, length }, ours) {
  const unit = Math.sqrt(length.spins.median) * ((variant.ante + variant.shin_cost) / 2);
  const stakes = TIMED_STAKES.map((multiple) => {
    const count = Math.max(variant.ante + 1, multiple * unit);
    const step = count < 9 ? 1 : count < 60 ? 5 : count < 200 ? 10 : 50;
    return Math.min(ruleSpec("pieces").most, step * Math.round(count / step));
  });
  const away = (count) => Math.abs(count - ours);
  const nearest = stakes.reduce((best, count) => (away(count) < away(best) ? count : best));
  return [...stakes.filter((count) => count !== nearest), ours];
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
