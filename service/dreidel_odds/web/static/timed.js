// A game that typically runs to its limit. Its length is then what the reader typed, so the
// cards turn to what is still open: how soon someone is out, and how much gelt keeps everyone in.

import { send } from "./api.js";
import { oddsRequest } from "./questions.js";

const MOST_GAMES = 40_000; // which give a chance to half a percent
const LIMITS = ["time_limit_minutes", "spin_limit", "round_limit"];

export const hasLimit = (rules) => LIMITS.some((name) => rules.value(name));

/** Takes an answer of `/v1/odds`. A game to the first gimel cannot also stop at the first out. */
export const isTimed = ({ variant, length }) =>
  length.limit_chance?.value > 0.5 && variant.end_at !== "first_gimel";

/** The odds of these rules if they are timed. The headline has asked the same, so this is cheap. */
export async function oddsIfTimed(rules, signal) {
  if (!hasLimit(rules)) return null;
  try {
    const found = await send(oddsRequest(rules), signal);
    return isTimed(found) ? found : null;
  } catch (problem) {
    if (problem.isPassing === false) return null; // the headline says why there is no answer
    throw problem;
  }
}

/** The same game, stopped when someone is out, for the curve of that wait. Takes its odds. */
export function firstOutRequest(rules, { simulation }) {
  // A display would play twenty times as many games for the win chances, which are not shown.
  const games = simulation && !rules.namesItsPrecision && Math.min(simulation.games, MOST_GAMES);
  const precision = games ? { method: "simulate", games } : {};
  return oddsRequest(rules.changedBy({ end_at: "first_out" }), precision);
}

export const limitName = ({ spin_limit: spins, round_limit: rounds }) =>
  spins || rounds ? "your limit" : "the timer";

/** Who goes out next, in a game that some may have left already. */
export const nextOut = ({ out }) => (out?.length ? "next" : "first");
