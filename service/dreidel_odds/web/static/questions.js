// The questions that several cards share.

import { get } from "./api.js";
import { tableOf } from "./caption.js";
import { Feed } from "./feed.js";
import { isSameGame, Rules } from "./rules.js";

export const oddsRequest = (rules, changes = {}) =>
  get("odds", rules.for("odds", { include: "margins,ties", ...changes }));

const MOST_SEATS_SOLVED = 4; // with more, the standard answer is seldom exact
const DISPLAY_MARGIN = 0.0005; // a display that missed it has done all of the standard's work
const IN_THE_BACKGROUND = { headers: { Priority: "u=7" } }; // a busy service drops these first

const widestMargin = ({ seats }) => Math.max(...seats.map(({ win_chance }) => win_chance.margin));

function sharperOdds(rough) {
  const rules = new Rules();
  const mayBeExact = rough.seats.length <= MOST_SEATS_SOLVED && !rules.namesItsPrecision;
  if (!rough.simulation || !mayBeExact || widestMargin(rough) > DISPLAY_MARGIN) return null;
  return { ...oddsRequest(rules, { precision: "standard" }), ...IN_THE_BACKGROUND };
}

export const odds = new Feed(() => oddsRequest(new Rules()), { sharper: sharperOdds });

/**
 * A row of a table or a comparison, with the headline's figures if it is the headline's game.
 * Those are the better ones, as a table shares its time among its rows, and the two must agree.
 */
export function withHeadline(row, isAbout = (variant) => isSameGame(variant, row.variant)) {
  if (!odds.current || !isAbout(odds.current.variant)) return row;
  const { length, first_out, method, simulation } = odds.current;
  const time = ({ minutes }, name) => ({ value: minutes[name], margin: minutes.margins?.[name] });
  const figures = {
    mean_spins: length.spins.mean,
    mean_minutes: length.minutes.mean,
    median_spins: { value: length.spins.median },
    median_minutes: time(length, "median"),
    p90_minutes: time(length, "p90"),
    first_out_median_minutes: time(first_out, "median"),
    seat_gap: odds.current.seat_gap,
    first_player_advantage: odds.current.first_player_advantage,
  };
  const widest = widestMargin(odds.current);
  const cells = Object.entries(figures).flatMap(([name, figure]) => [
    [name, figure?.value],
    [`${name}_margin`, figure?.margin],
  ]);
  const { games, seed } = simulation ?? {};
  const better = [...cells, ["win_chance_margin", widest], ["detail", null]].filter(
    ([name]) => name in row || name === "median_minutes_margin",
  );
  return { ...row, status: "ok", method, games, seed, ...Object.fromEntries(better) };
}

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
