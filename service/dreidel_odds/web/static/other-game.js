// A card that can only be about new games says so at its top, when the reader's is not one.

import { html, strong } from "./dom.js";
import { isOursOver } from "./questions.js";
import { Rules, ruleSpec } from "./rules.js";

/** The reader's rules from a fresh start, with equal stacks: as given, or their gelt shared out. */
export function newGame() {
  const rules = new Rules();
  const total = rules.list("stacks").reduce((sum, held) => sum + Number(held), Number(rules.value("pot")));
  const share = Math.max(Number(rules.value("ante")) + 1, Math.floor(total / rules.seats));
  const isShared = rules.isUneven && !rules.given.has("pieces") && share <= ruleSpec("pieces").most;
  return rules.changedBy({ ...(isShared && { pieces: share }), ...rules.evenStart });
}

/** What the reader's game is, if it is not `newGame()`. */
export function departure() {
  const rules = new Rules();
  if (rules.value("pot")) return isOursOver() ? "your finished game" : "your game under way";
  if (new Set(rules.list("stacks").map(Number)).size > 1) return "your uneven start";
  const turn = Number(rules.value("turn"));
  return turn > 1 && !rules.isSimultaneous ? `your game that seat ${turn} starts` : null;
}

/** `shown` is what the card has in its place, such as "a new game with 10 pieces each". */
export const otherGameNotice = (shown) =>
  departure() &&
  html("p", { class: "other-game" }, strong(`Not ${departure()}.`), ` This card shows ${shown}.`);
