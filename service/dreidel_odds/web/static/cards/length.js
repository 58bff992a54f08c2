// "When will it be over?", with a second set of rules pinned beside the first.

import { change, entry, givenRules, withFields } from "../address.js";
import { lengthChart } from "../charts/length.js";
import { byId, finding, strong } from "../dom.js";
import { Feed, onFeedChange } from "../feed.js";
import { duration, number } from "../format.js";
import { Panel, reason } from "../panel.js";
import { odds, oddsRequest } from "../questions.js";
import { Rules } from "../rules.js";

const SPEED = "speed";
const PACE = ["seconds_per_spin", "bad_spin_chance"];

/** Speed Dreidel is played by this table, at its pace, however those change. */
function pinnedRules() {
  if (entry("compare") !== SPEED) return new Rules(entry("compare"));
  const ours = new Rules();
  const table = ["players", ...PACE].map((name) => [name, ours.value(name)]);
  return new Rules(withFields("preset=speed", Object.fromEntries(table)));
}

const pinned = new Feed(() => (entry("compare") ? oddsRequest(pinnedRules()) : null));

export const length = {
  feed: odds,
  beside: pinned,
  entries: ["compare"],
  subject: () => null,
  start,
  draw: (ours) => [pinned.current && difference(ours, pinned.current), lengthChart(games(ours))],
  rows: (ours) =>
    games(ours).flatMap(({ name, odds }) =>
      odds.length.distribution.map((point) => ({ rules: name, ...point })),
    ),
};

function start() {
  const explain = (problem) =>
    problem.isPassing ? null : `The pinned rules have no answer. ${reason(problem)}`;
  new Panel(byId("pinned-panel"), { feed: pinned, draw: () => null, explain });
  const pin = (id, rules, next) =>
    byId(id).addEventListener("click", () => {
      change({ compare: rules() });
      byId(next).focus();
    });
  pin("pin", () => String(givenRules()) || "preset=classic", "unpin");
  pin("pin-speed", () => SPEED, "unpin");
  pin("unpin", () => null, "pin");
  onFeedChange(() => {
    byId("unpin").hidden = !entry("compare");
    byId("pin-speed").hidden = Boolean(entry("compare"));
  });
}

function games(ours) {
  const name = (rules) => rules.title({ spelledOut: true });
  const theirs = pinned.current && { odds: pinned.current, name: `Pinned: ${name(pinnedRules())}` };
  return [{ odds: ours, name: name(new Rules()) }, theirs].filter(Boolean);
}

function difference(...both) {
  const [ours, theirs] = both.map(({ length }) => length.minutes);
  const margin = Math.hypot(ours.margins?.median ?? 0, theirs.margins?.median ?? 0);
  // Of the two times as the chart shows them, so that the reader's own subtraction agrees.
  const shown = ({ median }) =>
    Math.min(ours.median, theirs.median) < 3 ? median : Math.round(median);
  const gap = Math.abs(shown(ours) - shown(theirs));
  const other = entry("compare") === SPEED ? "Speed Dreidel at your pace" : "the pinned game";
  if (gap <= margin) return finding(`Your game typically takes about as long as ${other}.`);
  const size = strong(
    `${duration(gap, margin)} ${ours.median > theirs.median ? "longer" : "shorter"}`,
  );
  const ratio = ours.median / theirs.median;
  const times = ratio >= 2 && theirs.median > 0 && `: about ${number(ratio)} times as long`;
  return finding("Your game is typically ", size, ` than ${other}`, times, ".");
}
