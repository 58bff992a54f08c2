// Taps, endings and luck, in a family's words.

import { FACES } from "../faces.js";
import { counted } from "../format.js";
import { respelled } from "../last-letter.js";
import { gameClock, gameRules } from "./game.js";
import { called, givenName } from "./names.js";

export const faceOf = ({ initial }) => FACES.find(({ name }) => name[0] === initial);

const ateOne = ({ seat }) => `${called(seat)} ate one`;

const TAPS = {
  letter: (tap) => respelled(faceOf(tap)?.title ?? tap.initial),
  eat: ateOne,
  bite: ateOne,
  give: ({ seat, pieces, from }) =>
    from
      ? `${called(from)} lent ${called(seat)} ${counted(pieces, "piece")}`
      : `${called(seat)} got ${counted(pieces, "piece")} from the bag`,
  join: ({ seat, pieces, from }) =>
    `${called(seat)} joined with ${counted(pieces, "piece")}${from ? ` from ${called(from)}` : ""}`,
  leave: ({ seat }) => `${called(seat)} left`,
  stop: () => "Stopped the game",
  start: () => "Started the clock",
  bell: () => "The bell rang",
  unreadable: () => "A tap that cannot be read",
};

export const tapInWords = (tap) => TAPS[tap.kind](tap);

/** The service marks each seat in a message with backticks, and a family has names for them. */
export const withNames = (message) =>
  message.replace(/`([Ss]eat (\d+))`/g, (_, words, seat) => (givenName(seat) ? called(seat) : words));

export const whatNext = (game) =>
  game.over ? whoWon(game) : `${called(game.throwers[0])} to spin`;

export function whoWon({ winners }) {
  const list = (items) => new Intl.ListFormat("en").format(items);
  if (winners.length === 1) return `${called(winners[0])} wins!`;
  const areNamed = winners.some(givenName);
  return `${areNamed ? list(winners.map(called)) : `Seats ${list(winners.map(String))}`} share the win!`;
}

/** The service says only that a game is over, so the reason is read from its taps and its rules. */
export function whyOver({ stacks, out, spin, taps }) {
  const [rules, clock] = [gameRules(), gameClock()];
  const lastLetter = taps.count.findLast(({ initial }) => initial);
  const endAt = rules.value("end_at");
  if (stacks.length - out.length === 1) return "Everyone else is out.";
  if (taps.count.some(({ kind }) => kind === "stop")) return "You stopped, so the richest wins.";
  if (endAt === "first_gimel" && lastLetter?.initial === "g") return "The first gimel ends it.";
  if (endAt === "first_out" && out.length) return "Someone is out, so the richest wins.";
  if (clock.isInUse && clock.isUp) return "Time is up, so the richest wins.";
  if (spin === Number(rules.value("spin_limit")))
    return "That was the last spin: the richest wins.";
  if (clock.isInUse || clock.limit === Infinity)
    return "That was the last round: the richest wins.";
  return "The spins ran out, so the richest wins.";
}

/** Such as "Luckier than 9 in 10". It counts in hundreds only where tens would say "10 in 10". */
export function luckInWords(luckierThan) {
  const share = Math.max(luckierThan, 1 - luckierThan);
  if (share < 0.55) return "Average luck";
  const odds =
    share < 0.95
      ? `${Math.round(10 * share)} in 10`
      : `${Math.min(99, Math.round(100 * share))} in 100`;
  return `${luckierThan > 0.5 ? "Luckier" : "Unluckier"} than ${odds.replaceAll(" ", "\u00a0")}`;
}
