// The questions that several cards share.

import { get } from "./api.js";
import { Feed } from "./feed.js";
import { isSameGame, PRECISION, Rules } from "./rules.js";

export const oddsRequest = (rules, changes = {}) =>
  get("odds", rules.for("odds", { include: "margins", ...changes }));

function sharperOdds({ simulation }) {
  const rules = new Rules();
  const isRough = simulation && !PRECISION.some((name) => rules.given.has(name));
  return isRough ? oddsRequest(rules, { precision: "standard" }) : null;
}

export const odds = new Feed(() => oddsRequest(new Rules()), { sharper: sharperOdds });

/**
 * A row of a table or a comparison, with the headline's figures if it is the headline's game.
 * Those are the better ones, as a table shares its time among its rows, and the two must agree.
 */
export function withHeadline(row, isAbout = (variant) => isSameGame(variant, row.variant)) {
  if (!odds.current || !isAbout(odds.current.variant)) return row;
  const { length, simulation, seat_gap: gap, first_player_advantage: edge } = odds.current;
  return {
    ...row,
    status: "ok",
    games: simulation?.games,
    median_minutes: length.minutes.median,
    median_minutes_margin: length.minutes.margins?.median,
    seat_gap: gap.value,
    seat_gap_margin: gap.margin,
    first_player_advantage: edge?.value,
    first_player_advantage_margin: edge?.margin,
  };
}

export const LEADER_MINUTES = 10;

export const luck = new Feed(
  () => get("luck", new Rules().for("luck", { leader_minutes: LEADER_MINUTES })),
  { heavy: true },
);
