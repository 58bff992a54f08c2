// What each amount of gelt does at each size of table: how long a game takes or, if a timer
// settles that, how often everyone plays to the end.

import { entry } from "./address.js";
import { get, send } from "./api.js";
import { about, button, finding, html, strong } from "./dom.js";
import { Feed } from "./feed.js";
import { takes } from "./fields.js";
import { counted, estimateIn, number, share } from "./format.js";
import { load } from "./load.js";
import { departure, hasLimit, luckRequest, oddsIfTimed, oddsRequest } from "./questions.js";
import { Rules, ruleSpec } from "./rules.js";

const USUAL_TABLES = [2, 3, 4, 5, 6];
const USUAL_STAKES = [3, 5, 8, 10, 15];
const SAFE_CHANCE = 0.895; // what the table shows as 90%
// Enough for a whole percent. `precision=display` would work on win chances, which are not shown.
const TO_A_PERCENT = { method: "simulate", games: 10_000 };

/**
 * The table for `given`, which are rules of a new and even game. `isTimed` says which kind it is.
 * If `noOneLeaves` under them, it is of the same game with players who do.
 */
export async function askStakes(given, signal) {
  // A table has no `players` or `pieces` to suggest, so the odds refuse a misspelt name for it.
  if ([...given.given.keys()].some((name) => !takes("odds", name))) await send(oddsRequest(given), signal);
  const ours = await oddsIfTimed(given, signal);
  const noOneLeaves = ours?.variant.out_when === "never";
  const rules = noOneLeaves ? given.changedBy({ out_when: null, loan: null }) : given;
  const timed = noOneLeaves ? await oddsIfTimed(rules, signal) : ours;
  const { cells } = await send(get("table", rules.for("table", tableFields(rules, timed))), signal);
  const isOurs = ({ players, pieces }) =>
    players === rules.seats && pieces === Number(rules.value("pieces"));
  const marked = cells.map((cell) => ({ ...cell, isOurs: isOurs(cell) }));
  marked.sort((one, other) => one.players - other.players);
  const shown = timed ? marked.map((cell) => timedCell(cell, timed)) : marked;
  return { isTimed: Boolean(timed), noOneLeaves, cells: shown };
}

function tableFields(rules, isTimed) {
  const { least, most } = ruleSpec("pieces");
  const isValid = (count) => Number.isInteger(count) && count >= least && count <= most;
  const ours = [Number(rules.value("pieces"))].filter(isValid);
  const tables = [...new Set([rules.seats ?? USUAL_TABLES[0], ...USUAL_TABLES])];
  if (!isTimed) {
    return { player_counts: ascending(tables), piece_counts: ascending([...USUAL_STAKES, ...ours]) };
  }
  return {
    player_counts: tables, // the service seeks the stakes for the first of these
    piece_counts: ours,
    min_all_in_chance: SAFE_CHANCE,
    end_at: "first_out", // what comes after that is not shown, so it need not be played
    ...(!rules.namesItsPrecision && TO_A_PERCENT),
  };
}

const ascending = (counts) => [...new Set(counts)].sort((one, other) => one - other);

/** The family's own square has the figure that the other cards give for their game. */
function timedCell(found, ours) {
  const row = found.isOurs ? { ...found, status: "ok", ...ours.row } : found;
  const { players, pieces, status, isOurs, games } = row;
  return { players, pieces, status, isOurs, games, all_in_chance: estimateIn(row, "all_in_chance") };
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

/** These are the other cards' own requests, so the figures agree and each is worked out once. */
async function askTimedFacts(request, signal) {
  const rules = new Rules(request.rules);
  const timed = await oddsIfTimed(rules, signal);
  if (!timed) return null;
  const { ranks } = await send(luckRequest(rules), signal);
  const needsGelt = request.isNew && timed.variant.out_when !== "never";
  const stakes = needsGelt && (await askStakes(rules.changedBy(rules.evenStart), signal));
  return {
    winnerHolds: ranks[0].final_pieces,
    stake: stakes?.isTimed ? safeStake(stakes.cells, rules.seats) : null,
  };
}

function timedFactsRequest() {
  const rules = new Rules();
  return hasLimit(rules) ? { rules: String(rules.given), isNew: !departure() } : null;
}

/** What a timed headline lacks. It is shown as it comes, and the rest does not wait. */
export const timedFacts = new Feed(timedFactsRequest, { ask: askTimedFacts, heavy: true });

export const piecesFor = ({ players, pieces, stacks = null }, rules) =>
  (stacks?.reduce((sum, stack) => sum + stack) ?? players * pieces) +
  Number(rules.value("opening_pot"));

export const inAll = (game, rules) => `${number(piecesFor(game, rules))} in all`;

/** The advice's "Pieces in all", or else as many as the reader has dealt out on the form. */
export function supply() {
  const rules = new Rules();
  const dealt = { players: rules.seats, pieces: Number(rules.value("pieces")) };
  const isDealt = rules.given.has("pieces") && !rules.isUneven;
  return Number(entry("max_total_pieces")) || (isDealt ? piecesFor(dealt, rules) : Infinity);
}

/** For a timed game whose safe `stake` is more than there is: how to keep everyone in even so. */
export function makingDo(stake, rules) {
  const { players } = stake;
  const pieces = Math.floor((supply() - Number(rules.value("opening_pot"))) / players);
  if (pieces >= stake.pieces || pieces < Number(rules.value("ante"))) return null;
  const [how, label, rule] = rules.isSimultaneous
    ? ["whoever runs out plays on", "Let everyone play on", { out_when: "never" }]
    : ["the richest lends 1 to whoever runs out", "Play with lending", { out_when: null, loan: 1 }];
  const ending = rules.value("end_at") === "first_out" && { end_at: null };
  const words = [strong(`${counted(pieces, "piece")} each`), `, ${inAll({ players, pieces }, rules)}`];
  return offer(
    ["With only ", words, `, no one is out if ${how}.`],
    button(label, () => load({ pieces, ...rule, ...ending })),
  );
}

export const offer = (words, action) => html("div", { class: "offer" }, finding(words), action);
