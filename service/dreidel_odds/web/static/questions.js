// The questions that several cards share.

import { entry, isEmbedded } from "./address.js";
import { get } from "./api.js";
import { tableOf } from "./caption.js";
import { Feed } from "./feed.js";
import { isSameGame, Rules } from "./rules.js";

// On the whole page, one answer serves the curve and every other card.
const DETAIL = isEmbedded && entry("embed") !== "length" ? "figures" : "full";

export const oddsRequest = (rules, changes = {}) =>
  get("odds", rules.for("odds", { detail: DETAIL, include: "ties,row,rules_card", ...changes }));

const MOST_SEATS_SOLVED = 4; // with more, the standard answer is seldom exact
const DISPLAY_MARGIN = 0.0005; // a display that missed it has done all of the standard's work
const IN_THE_BACKGROUND = { headers: { Priority: "u=7" } }; // a busy service drops these first

function sharperOdds(rough) {
  const rules = new Rules();
  const mayBeExact = rough.seats.length <= MOST_SEATS_SOLVED && !rules.namesItsPrecision;
  if (!rough.simulation || !mayBeExact || rough.row.win_chance_margin > DISPLAY_MARGIN) return null;
  return { ...oddsRequest(rules, { precision: "standard" }), ...IN_THE_BACKGROUND };
}

export const odds = new Feed(() => oddsRequest(new Rules()), { sharper: sharperOdds });

/**
 * A row of a table or a comparison, with the headline's figures if it is the headline's game.
 * Those are the better ones, as a table shares its time among its rows, and the two must agree.
 */
export function withHeadline(row, isAbout = (variant) => isSameGame(variant, row.variant)) {
  if (!odds.current || !isAbout(odds.current.variant)) return row;
  return { ...row, status: "ok", ...("detail" in row && { detail: null }), ...odds.current.row };
}

/** The statuses of a row whose game would end, but has no figures. */
export const FAILURES = ["over_budget", "invalid_field", "no_convergence"];

export const LEADER_MINUTES = 10;

export const luckRequest = (rules) =>
  get("luck", rules.for("luck", { leader_minutes: LEADER_MINUTES }));

export const luck = new Feed(() => luckRequest(new Rules()), { heavy: true });

/** Takes an answer of `/v1/odds`. */
export const isOver = ({ length }) => length.spins.mean.value === 0;

export const isOursOver = () => Boolean(odds.current) && isOver(odds.current);

/** The reader's game in one line. */
export function ourTitle() {
  const rules = new Rules();
  return rules.title({ table: tableOf(rules, isOursOver()) });
}
