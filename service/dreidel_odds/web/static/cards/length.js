// "When will it be over?", with a second set of rules pinned beside the first.

import { change, entry, givenRules, withFields } from "../address.js";
import { send } from "../api.js";
import { lengthChart } from "../charts/length.js";
import { about, byId, finding, html, strong } from "../dom.js";
import { Feed, onFeedChange } from "../feed.js";
import { duration, number, percentile, share } from "../format.js";
import { Panel, reason } from "../panel.js";
import { isOver, odds, oddsRequest } from "../questions.js";
import { Rules } from "../rules.js";
import { firstOutRequest, hasLimit, isTimed, limitName, nextOut, oddsIfTimed } from "../timed.js";

const SPEED = "speed";
const PACE = ["seconds_per_spin", "bad_spin_chance"];

/** Speed Dreidel is played by this table, at its pace, however those change. */
function pinnedRules() {
  if (entry("compare") !== SPEED) return new Rules(entry("compare"));
  const ours = new Rules();
  const table = ["players", ...PACE].map((name) => [name, ours.value(name)]);
  return new Rules(withFields("preset=speed", Object.fromEntries(table)));
}

function request() {
  if (entry("compare")) return { pinned: oddsRequest(pinnedRules()) };
  return hasLimit(new Rules()) ? { rules: String(givenRules()) } : null;
}

async function ask({ pinned, rules: query }, signal) {
  if (pinned) return { pinned: await send(pinned, signal) };
  const rules = new Rules(query);
  const timed = await oddsIfTimed(rules, signal);
  const mayLeave = timed && timed.variant.out_when !== "never";
  return mayLeave ? { firstOut: await send(firstOutRequest(rules, timed), signal) } : {};
}

/** The chart's other game: the pinned one, or under a timer ours until someone is out. */
const other = new Feed(request, { ask });

export const length = {
  feed: odds,
  beside: other,
  alsoShows: () => other.state,
  entries: ["compare"],
  start,
  draw,
  rows: (ours) =>
    curves(ours).flatMap(({ name, distribution }) =>
      distribution.map((point) => ({ rules: name, ...point })),
    ),
};

const firstOutBeside = (ours) => isTimed(ours) && other.current?.firstOut;

function draw(ours) {
  const [pinned, firstOut] = [other.current?.pinned, firstOutBeside(ours)];
  const lede = (text) => html("p", { class: "lede" }, text);
  if (isOver(ours) && !pinned) return finding("This game is over already.");
  if (isTimed(ours) && !entry("compare") && ours.variant.out_when === "never") {
    const time = strong(percentile(ours.length.minutes, "median"));
    return finding(`No one is ever out, so it runs until ${limitName(ours.variant)}, at `, time, ".");
  }
  if (isTimed(ours) && !entry("compare") && other.state === "waiting") {
    return html("p", { class: "note awaited" }, "Working out how soon someone is out…");
  }
  if (firstOut) {
    const who = nextOut(ours.variant) === "next" ? "someone else" : "someone";
    return [
      whoIsOut(ours),
      lede(`The chance that ${who} is out by each minute.`),
      lengthChart(curves(ours), { heading: "Someone is out", happened: "have lost a player" }),
    ];
  }
  return [
    lede("The chance that the game has ended by each minute. Half of all games end by the dot."),
    pinned && difference(ours, pinned),
    lengthChart(curves(ours), { heading: "Games over", happened: "are over" }),
  ];
}

const whoIsOut = ({ variant, length, all_in_chance: allIn }) =>
  finding(
    `It runs until ${limitName(variant)}, at ${percentile(length.minutes, "median")}, `,
    `in ${share(length.limit_chance)} of games. Everyone plays to the end in `,
    strong(about(share, allIn)),
    ".",
  );

function start() {
  const explain = (problem) =>
    problem.isPassing || !entry("compare")
      ? null
      : `The pinned rules have no answer. ${reason(problem)}`;
  new Panel(byId("pinned-panel"), { feed: other, draw: () => null, explain });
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

function curves(ours) {
  const name = new Rules().title();
  const [pinned, firstOut] = [other.current?.pinned, firstOutBeside(ours)];
  if (firstOut) return [firstOutCurve(name, ours, firstOut)];
  const theirs = pinned && lengthCurve(`Pinned: ${pinnedRules().title()}`, pinned);
  return [lengthCurve(name, ours), theirs].filter(Boolean);
}

/** The axis ends at the 99th percentile. The point at a limit may lie far beyond it. */
const lengthCurve = (name, { length: { distribution, minutes }, simulation }) => ({
  name,
  distribution,
  games: simulation?.games,
  end: minutes.p99,
  percentiles: minutes,
  chanceOf: (point) => point.finished_chance,
});

/** The games that the limit ends with everyone in are no part of this curve. */
function firstOutCurve(name, ours, { length, simulation }) {
  const most = 1 - length.limit_chance.value;
  const point = ({ spins, minutes, finished_chance: chance }) => ({
    spins,
    minutes,
    someone_out_chance: Math.min(most, chance),
  });
  return {
    name,
    distribution: length.distribution.map(point),
    games: simulation?.games,
    end: ours.length.minutes.p99,
    percentiles: ours.first_out.minutes,
    most,
    chanceOf: (each) => each.someone_out_chance,
  };
}

function difference(...both) {
  const [ours, theirs] = both.map(({ length }) => length.minutes);
  const margin = Math.hypot(ours.margins.median, theirs.margins.median);
  // Of the two times as the chart shows them, so that the reader's own subtraction agrees.
  const shown = ({ median }) =>
    Math.min(ours.median, theirs.median) < 3 ? median : Math.round(median);
  const gap = Math.abs(shown(ours) - shown(theirs));
  const rival = entry("compare") === SPEED ? "Speed Dreidel at your pace" : "the pinned game";
  if (gap <= margin) return finding(`Your game typically takes about as long as ${rival}.`);
  const size = strong(
    `${duration(gap, margin)} ${ours.median > theirs.median ? "longer" : "shorter"}`,
  );
  const ratio = ours.median / theirs.median;
  const times = ratio >= 2 && theirs.median > 0 && `: about ${number(ratio)} times as long`;
  return finding("Your game is typically ", size, ` than ${rival}`, times, ".");
}
