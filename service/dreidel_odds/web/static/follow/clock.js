// The real clock of a game with a timer or rising stakes, as the address holds it.

/**
 * A clock is `running`, `paused` by the family, or `held` for as long as the game is over.
 * A running one is written as the moment at which it showed 0, so it goes on through a reload.
 */
export function writeClock(state, seconds) {
  const elapsed = Math.round(1000 * seconds);
  return `${state}-${state === "running" ? Date.now() - elapsed : elapsed}`;
}

export class Clock {
  /** `text` is from `writeClock`. Without it, the clock has not been started and has no `state`. */
  constructor(text, rules) {
    const [, state, digits = "0"] = /^(running|paused|held)-(\d+)$/.exec(text) ?? [];
    const count = Number(digits);
    this.state = state;
    this.limit = inSeconds(rules.value("time_limit_minutes"));
    this.doubling = inSeconds(rules.value("double_stakes_minutes"));
    this.seconds = Math.max(0, state === "running" ? Date.now() - count : count) / 1000;
  }

  get isNeeded() {
    return Number.isFinite(Math.min(this.limit, this.doubling));
  }

  /** Whether real time counts. A link from release 1.1 has a timer that is counted in spins. */
  get isInUse() {
    return this.isNeeded && this.state !== undefined;
  }

  get isRunning() {
    return this.isNeeded && this.state === "running";
  }

  get isUp() {
    return this.seconds >= this.limit;
  }

  get untilDoubling() {
    return this.doubling - (this.seconds % this.doubling);
  }

  /** A reading is in whole seconds, so this waits until one would show the doubling. */
  hasDoubledSince(earlier) {
    const doublingsAt = (seconds) => Math.floor(Math.floor(seconds) / this.doubling);
    return doublingsAt(this.seconds) > doublingsAt(earlier);
  }
}

/** Infinity for a rule that is not set. Rounding keeps 0.55 minutes from being just over 33 seconds. */
const inSeconds = (minutes) => (minutes > 0 ? Math.round(60_000 * minutes) / 1000 : Infinity);
