// The game being followed, as the address holds it. A tap is written there before anything is asked,
// so no reload or outage can lose it. What the taps mean (whose they were, when a spin is whole, when
// the game is over) is for /v1/live to say.

import { change, entry, givenRules, withFields, without } from "../address.js";
import { Rules } from "../rules.js";
import { Clock } from "./clock.js";
import { isReading, logFields, readLog } from "./log.js";

export const GAME_ENTRIES = ["faces", "eaten", "events", "clock", "faces_rules"];

const CLASSIC = "preset=classic"; // since an empty field would be left out of the address

export const record = (fields) => change(fields, { minor: true });

export const pageRules = () => String(givenRules()) || CLASSIC;

export const gameRules = () => new Rules(entry("faces_rules") ?? undefined);

export const hasOtherRules = () => gameRules().differences(new Rules()).length > 0;

export const gameClock = () => new Clock(entry("clock"), gameRules());

export const taps = () => readLog().filter((tap) => !isReading(tap));

/** Whether the family or the bell has ended the game, which the page knows without asking. */
export const isStopped = (log = taps()) =>
  gameClock().isUp || log.some(({ kind }) => kind === "stop");

/** Those who began, and those who joined. */
export const seatCount = () =>
  taps().reduce(
    (count, { kind, seat }) => (kind === "join" && seat === count + 1 ? seat : count),
    gameRules().seats ?? 0,
  );

/** A game keeps the rules that it began under, for as long as it has a tap. */
export function save(log, fields = {}) {
  if (log.every(isReading)) return record(without(GAME_ENTRIES));
  record({ ...logFields(log), faces_rules: entry("faces_rules") ?? pageRules(), ...fields });
}

/** Writes out in full a game that came in a link with only its taps. */
export function takeUp() {
  // Release 1.0 put commas between the spins, and followed a game past any limit.
  const isFirstFormat = !entry("faces_rules") && entry("faces")?.includes(",");
  const unlimited = String(withFields(givenRules(), without(["spin_limit", "time_limit_minutes"])));
  if (taps().length) save(readLog(), isFirstFormat && { faces_rules: unlimited || CLASSIC });
}
