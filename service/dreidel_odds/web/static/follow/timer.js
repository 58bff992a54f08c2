// The clock on the card: the time, its one button, and the bell.

import { byId } from "../dom.js";
import { onFeedChange } from "../feed.js";
import { ring, stayAwake, warmUp } from "./alarm.js";
import { board } from "./board.js";
import { gameClock, isStopped } from "./game.js";
import { holdClock, keepTime, pressClock } from "./timekeeping.js";

const TICK = 250;
const BUTTON_LABELS = { running: "Pause", paused: "Resume", held: "Pause" };

export function startTimer() {
  let wasTicking = false;
  const update = () => {
    keepTime();
    const clock = gameClock();
    if (wasTicking && clock.isUp) ring();
    wasTicking = clock.isRunning && !clock.isUp;
    stayAwake(wasTicking && clock.limit < Infinity);
    showClock(clock);
  };
  byId("clock-button").addEventListener("click", () => isOver() || pressClock());
  byId("follow").addEventListener("click", () => gameClock().isRunning && warmUp());
  onFeedChange(() => {
    if (isStopped() || board.feed.current) holdClock(isOver());
    update();
  });
  setInterval(() => gameClock().isRunning && update(), TICK);
}

const isOver = () => isStopped() || Boolean(board.feed.current?.over);

function showClock(clock) {
  const { isNeeded, state, seconds, limit } = clock;
  byId("clock").hidden = !isNeeded;
  if (!isNeeded) return;
  byId("clock").dataset.state = clock.isUp ? "up" : (state ?? "ready");
  byId("clock-time").textContent = asTime(limit < Infinity ? limit - seconds : Math.floor(seconds));
  byId("clock-caption").textContent = caption(clock);
  byId("clock-button").setAttribute("aria-disabled", isOver());
  // Writing the same label again, between a finger's going down and coming up, can lose the tap.
  const label = BUTTON_LABELS[state] ?? "Start";
  if (byId("clock-button").textContent !== label) byId("clock-button").textContent = label;
}

function caption(clock) {
  if (clock.isUp) return "Time is up";
  if (clock.state === "held" || isOver()) return "Game over";
  if (clock.state === "paused") return "Paused";
  if (!clock.state) return board.feed.answer?.spin ? "Not started" : "Starts with the first letter";
  const doubling = clock.untilDoubling;
  if (doubling < clock.limit - clock.seconds) return `Stakes double in ${asTime(doubling)}`;
  return "Left to play";
}

/** Such as 4:05 or 1:04:05. It rounds up, so that 0:00 shows only at the bell. */
function asTime(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}
