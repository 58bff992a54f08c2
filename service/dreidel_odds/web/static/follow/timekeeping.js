// Runs the game's clock, and writes its readings in the log. Each reading is one more step for the
// service to work out, so there is one only where the game needs it, and now and then with a tap.

import { writeClock } from "./clock.js";
import { gameClock, record, save } from "./game.js";
import { lastTime, readLog, upToLastTap } from "./log.js";

const SECONDS_BETWEEN_READINGS = 15;

const withReading = (log, { seconds }) => [
  ...upToLastTap(log),
  { kind: "reading", seconds: Math.floor(seconds) },
];

/** Notes the bell, or that the stakes have doubled, if the log does not have it yet. */
export function keepTime() {
  const clock = gameClock();
  if (!clock.isInUse) return;
  const log = readLog();
  if (clock.isUp) {
    const bell =
      lastTime(log) < clock.limit ? [{ kind: "bell", seconds: Math.ceil(clock.limit) }] : [];
    save([...log, ...bell], { clock: writeClock("held", Math.max(lastTime(log), clock.limit)) });
  } else if (clock.hasDoubledSince(lastTime(log))) {
    save(withReading(log, clock));
  }
}

/** The log with the present time in it, ready for a tap. */
export function timedLog() {
  keepTime();
  const [log, clock] = [readLog(), gameClock()];
  const isDue = clock.isInUse && clock.seconds - lastTime(log) >= SECONDS_BETWEEN_READINGS;
  return isDue ? withReading(log, clock) : log;
}

/** Starts the clock, pauses it or lets it run again. */
export function pressClock() {
  keepTime();
  const { state, seconds } = gameClock();
  if (state === "held") return;
  const clock = writeClock(state === "running" ? "paused" : "running", seconds);
  save(state ? readLog() : [...readLog(), { kind: "start", seconds: 0 }], { clock });
}

/** The clock stands while the game is over, and runs on if an Undo or a loan brings the game back. */
export function holdClock(isOver) {
  const { state, seconds, isUp } = gameClock();
  if (isOver && state === "running") record({ clock: writeClock("held", seconds) });
  if (!isOver && state === "held" && !isUp) record({ clock: writeClock("running", seconds) });
}
