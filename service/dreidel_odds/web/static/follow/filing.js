// Turns a log of taps into what /v1/live takes, where an event comes after a number of whole spins.
//
// Taking turns, that is the number of letters before it. When all spin at once, only the service can
// count the spins, and a tap may come in the middle of one. It then counts from before that spin,
// which is the table that the family was looking at. But if it would not fit there, or would hand the
// letters already tapped to other seats, it waits until the spin is complete.

import { isBite, isLetter, isReading, tellsTime } from "./log.js";

/** Where the service's answers placed an event, by the rules and the taps up to and including it. */
const placements = new Map();

/**
 * Gives `{ letters, bites, events, waiting }`. The events, and those that are still waiting for the
 * end of a spin, are `{ tap, afterSpin }`. `positionOf` asks the service about such a filing.
 */
export async function file(taps, { rules, hasClock, stakesRise, isSimultaneous }, positionOf) {
  const movesPieces = (tap) =>
    isReading(tap) ? stakesRise : !tellsTime(tap) && tap.kind !== "stop";
  const filed = { letters: [], bites: [], events: [], waiting: [] };
  const { letters, bites, events, waiting } = filed;
  let story = JSON.stringify([rules, hasClock]);
  for (const tap of taps) {
    story += tap.initial ?? JSON.stringify(tap);
    if (isLetter(tap)) {
      letters.push(tap);
      if (letters.length === waiting[0]?.dueAt) events.push(...waiting.splice(0));
    } else if (isBite(tap)) {
      bites.push(tap);
    } else if (!isSimultaneous) {
      events.push({ tap, afterSpin: letters.length });
    } else if (waiting.length && movesPieces(tap)) {
      waiting.push({ ...waiting[0], tap });
    } else {
      const placement =
        placements.get(story) ?? (await place(tap, movesPieces(tap), filed, positionOf));
      placements.set(story, placement);
      (placement.dueAt ? waiting : events).push({ ...placement, tap });
    }
  }
  return filed;
}

/** An event that must wait also has `dueAt`: the number of letters at which its spin is complete. */
async function place(tap, movesPieces, filed, positionOf) {
  const { spin, stacks, out, throwers, over } = await positionOf(filed);
  const seats = stacks.map((_, index) => index + 1);
  const thrown = seats.filter((seat) => !over && !out.includes(seat) && !throwers.includes(seat));
  const before = { afterSpin: spin };
  if (!thrown.length || !movesPieces) return before;
  const after = { afterSpin: spin + 1, dueAt: filed.letters.length + throwers.length };
  try {
    const trial = await positionOf({
      ...filed,
      letters: filed.letters.slice(0, -thrown.length),
      events: [...filed.events, { ...before, tap }],
    });
    const keepsLetters = thrown.every((seat, index) => trial.throwers[index] === seat);
    return trial.over || keepsLetters ? before : after;
  } catch (problem) {
    if (problem.tap !== tap) throw problem;
    return after;
  }
}
