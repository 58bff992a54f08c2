// Every change that a family can make to its game, and how Undo takes each one back.

import { entries, entry, keepAside, keptAside } from "../address.js";
import { counted } from "../format.js";
import { Rules } from "../rules.js";
import { Clock, writeClock } from "./clock.js";
import { GAME_ENTRIES, gameClock, pageRules, record, save, taps } from "./game.js";
import { isLetter, lastTime, logFields, readLog, upToLastTap } from "./log.js";
import { holdClock, timedLog } from "./timekeeping.js";

const MOST_REWRITES_KEPT = 20;

const starting = ({ isNeeded, state }) => isNeeded && !state && { clock: writeClock("running", 0) };

/** The first letter of a game also starts its clock. */
export function add(tap) {
  const log = timedLog();
  save([...log, tap], isLetter(tap) && !log.some(isLetter) && starting(gameClock()));
}

export const startAnew = () => rewrite("Began a new game", () => save([]));

/** From now on the taps are read under the page's rules. A timer that is new to them starts now. */
export function adoptRules() {
  const clock = new Clock(entry("clock"), new Rules());
  const log = readLog().filter(({ kind }) => kind !== "bell" || clock.isUp);
  rewrite("Took up the new rules", () =>
    save(log, { faces_rules: pageRules(), ...starting(clock) }),
  );
}

/** Takes out the taps at these places in the log, and leaves those that came after them. */
export function remove(places) {
  const log = readLog().filter((_, place) => !places.includes(place));
  rewrite(`Removed ${counted(places.length, "tap")}`, () => save(log));
}

const rewrites = () => keptAside() ?? [];

const fingerprint = () => JSON.stringify([logFields(taps()), entry("faces_rules")]);

/** Makes a change that is more than one tap added, and keeps the game as it was for Undo. */
function rewrite(words, makeChange) {
  const before = entries(GAME_ENTRIES);
  makeChange();
  if (before.clock === entry("clock")) delete before.clock; // or Undo would lose a later pause
  keepAside([...rewrites(), { words, before, after: fingerprint() }].slice(-MOST_REWRITES_KEPT));
}

/** The last rewrite, unless a tap has come since. */
export const freshRewrite = () =>
  rewrites()
    .slice(-1)
    .find(({ after }) => after === fingerprint());

export const canUndo = () => taps().length > 0 || Boolean(freshRewrite());

export function undo() {
  const { before } = freshRewrite() ?? {};
  if (!before) return takeBackLastTap();
  keepAside(rewrites().slice(0, -1));
  record(before);
}

/** Time does not go back, except from the bell: a table that forgot to pause needs it to. */
function takeBackLastTap() {
  const log = upToLastTap(readLog());
  const { kind } = log.pop();
  const earlier = upToLastTap(log);
  if (kind === "start") return save(earlier, { clock: null });
  if (kind === "bell") return save(earlier, { clock: writeClock("paused", lastTime(earlier)) });
  save(log);
  if (kind === "stop") holdClock(false);
}
