// "What does each rule do?": the length and the fairness of the game with one rule changed.

import { get } from "../api.js";
import { meter } from "../charts/frame.js";
import { button, finding, html, marked, note, strong, table } from "../dom.js";
import { Feed } from "../feed.js";
import { capitalised, duration, number, plusOrMinus } from "../format.js";
import { loadVariant } from "../load.js";
import { odds, withHeadline } from "../questions.js";
import { isSameGame, Rules } from "../rules.js";

function request() {
  const rules = new Rules();
  return get("compare", rules.for("compare", rules.value("pot") ? rules.evenStart : {}));
}

export const houseRules = {
  feed: new Feed(request, { heavy: true }),
  beside: odds,
  draw,
  rows: ({ rows }) => rows.map(({ variant, ...figures }) => figures),
};

const gapOf = (row) => number(100 * row.seat_gap, 100 * row.seat_gap_margin, 0.1);
const timeOf = (row) => duration(row.median_minutes, row.median_minutes_margin);

const nameOf = ({ change, variant }, ours) =>
  variant.stacks && String(variant.stacks) !== String(ours.variant.stacks)
    ? `start with ${variant.stacks.join(", ")} pieces`
    : change;

function draw(compared) {
  const rows = compared.rows.map((row) => withHeadline(row));
  const [ours] = rows;
  const isNew = (row) => row === ours || !isSameGame(row.variant, ours.variant);
  const found = rows.filter((row) => row.status === "ok" && isNew(row));
  if (!found.length) return note("These rules are too long to work out here. Try fewer pieces.");
  const most = (name) => Math.max(...found.map((row) => row[name]));
  // One lopsided rule must not flatten the bars of the rest, so its bar runs off the scale.
  const gaps = found.map(({ seat_gap: gap }) => gap).sort((one, other) => one - other);
  const fullGap = Math.max(0.01, Math.min(gaps.at(-1), 4 * gaps[gaps.length >> 1]));
  const fullTime = most("median_minutes") || 1;
  const choice = (row) => button(capitalised(nameOf(row, ours)), () => loadVariant(row.variant));
  const line = (row) => [
    row === ours ? "Your rules" : choice(row),
    meter(row.median_minutes / fullTime, marked(timeOf(row), row.games), "series-0"),
    meter(
      row.seat_gap / fullGap,
      marked(gapOf(row), row.seat_gap_margin > 0 && row.games),
      "series-1",
    ),
  ];
  const changesWith = (...statuses) =>
    rows.filter(({ status }) => statuses.includes(status)).map(({ change }) => change);
  const endless = changesWith("endless_game");
  const failed = changesWith("over_budget", "invalid_field");
  const widest = 100 * most("seat_gap_margin");
  return [
    ours.status === "ok" && makeItFair(ours, rows[compared.fairest] ?? ours),
    table(["Rule", "Typical game", "Unfairness"], found.map(line), { class: "changes" }),
    note(
      "Unfairness is the best seat’s chance of winning less the worst’s, in points. ",
      found.some(({ games }) => games) && "≈ marks an estimate, from simulated games. ",
      widest > 0.01 && `Unfairness is known to ${plusOrMinus(widest)} or better. `,
      new Rules().value("pot") && "These figures are for a new game. ",
      endless.length > 0 && `Without a limit, these may never end: ${endless.join("; ")}. `,
      failed.length > 0 && `No answer for: ${failed.join("; ")}.`,
    ),
  ];
}

function makeItFair(ours, fairest) {
  const margin = ours.seat_gap_margin + fairest.seat_gap_margin;
  if (ours.seat_gap - fairest.seat_gap <= Math.max(margin, 0.0005)) {
    return finding("None of these changes makes your game noticeably fairer.");
  }
  return html(
    "div",
    { class: "offer" },
    finding(
      "The fairest change: ",
      strong(nameOf(fairest, ours)),
      `. The gap between the seats falls from ${gapOf(ours)} points to ${gapOf(fairest)}, `,
      `and a typical game takes ${timeOf(fairest)}.`,
    ),
    button("Make it fair", () => loadVariant(fairest.variant), { class: "primary" }),
  );
}
