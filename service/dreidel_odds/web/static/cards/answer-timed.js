// The answer for a game that typically runs to its limit, which leads with what is still open.

import { send } from "../api.js";
import { about, facts, html, strong } from "../dom.js";
import { Feed } from "../feed.js";
import { capitalised, percentile, pieces, share, timeMargin } from "../format.js";
import { departure } from "../other-game.js";
import { explanation } from "../panel.js";
import { luckRequest } from "../questions.js";
import { Rules } from "../rules.js";
import { askStakes, safeStake } from "../stakes.js";
import { makingDo } from "../supply.js";
import { hasLimit, limitName, nextOut, oddsIfTimed } from "../timed.js";

/** These are the other cards' own requests, so the figures agree and each is worked out once. */
async function ask(request, signal) {
  const rules = new Rules(request.rules);
  const timed = await oddsIfTimed(rules, signal);
  if (!timed) return null;
  const { ranks } = await send(luckRequest(rules), signal);
  const needsGelt = request.isNew && timed.variant.out_when !== "never";
  const stakes = needsGelt && (await askStakes(rules.changedBy(rules.evenStart), signal));
  return {
    winnerHolds: ranks[0].final_pieces,
    stake: stakes?.isTimed ? safeStake(stakes.cells, rules.seats) : null,
  };
}

function request() {
  const rules = new Rules();
  return hasLimit(rules) ? { rules: String(rules.given), isNew: !departure() } : null;
}

/** What the headline's own answer lacks. It is shown as it comes, and the rest does not wait. */
export const timedFacts = new Feed(request, { ask, heavy: true });

const losesSomeone = ({ all_in_chance: allIn }) => allIn.value <= 0.5;

/** The headline, as its opening words and its figure. */
export function timedLead(found) {
  if (found.variant.out_when === "never") return ["Under these rules, everyone", "plays to the end"];
  if (!losesSomeone(found)) return ["In a typical game, everyone", "plays to the end"];
  const time = percentile(found.first_out.minutes, "median");
  const opening = found.variant.pot === null ? "The" : "From here, the";
  return [`${opening} ${nextOut(found.variant)} one is typically out after`, time];
}

export const timedMargin = (found) =>
  losesSomeone(found) && timeMargin(found.first_out.minutes.margins.median);

const MISSING = "What the winner holds and the gelt to give are missing. ";
const TO_KEEP_EVERYONE = "To keep everyone in, give";

const stakeFact = ({ isSafe, amount, often }) =>
  isSafe
    ? [TO_KEEP_EVERYONE, amount, ["which works in ", often]]
    : ["With as many as", amount, ["everyone stays in for ", often]];

/** `seatFact` is the one fact that every game has. */
export function timedBody(found, seatFact) {
  const { variant, length, tie_chance: tie, all_in_chance: allIn } = found;
  const { winnerHolds, stake } = timedFacts.current ?? {};
  const isComing = timedFacts.state === "waiting";
  const later = (term, remark) => isComing && [term, "…", remark];
  const winner = winnerHolds
    ? ["The winner holds", about(pieces, winnerHolds), "on average"]
    : later("The winner holds", "on average");
  const mayLeave = !departure() && variant.out_when !== "never";
  const gelt = stake ? stakeFact(stake) : mayLeave && later(TO_KEEP_EVERYONE, "");
  const ties = ["The win is a tie", ["in ", about(share, tie)], "of games"];
  const isByTheClock = !variant.spin_limit && !variant.round_limit;
  return [
    html(
      "p",
      { class: "unlucky" },
      `${capitalised(share(length.limit_chance))} of games last until ${limitName(variant)}`,
      !isByTheClock && `, typically after ${percentile(length.minutes, "median")}`,
      variant.out_when === "never"
        ? "."
        : [". Everyone plays to the end in ", strong(about(share, allIn)), " of games."],
    ),
    facts([winner, ties, gelt, seatFact].filter(Boolean)),
    stake && makingDo(stake, new Rules()),
    timedFacts.state === "failed" &&
      html("div", { class: "notice" }, explanation(timedFacts.problem, { lead: MISSING })),
  ];
}

export function timedFigures({ tie_chance }) {
  const { winnerHolds, stake } = timedFacts.current ?? {};
  return {
    winner_final_pieces: winnerHolds,
    tie_chance,
    ...(stake && {
      suggested_pieces: { value: stake.pieces },
      suggested_all_in_chance: stake.all_in_chance,
    }),
  };
}
