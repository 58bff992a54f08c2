// The answer in plain words.

import { byId, facts, html, strong } from "../dom.js";
import { onFeedChange } from "../feed.js";
import {
  counted,
  duration,
  estimateIn,
  fairShare,
  number,
  percent,
  percentile,
  points,
  sparing,
  timeMargin,
} from "../format.js";
import { progress, reason } from "../panel.js";
import { isOver, odds, ourTitle } from "../questions.js";
import { seatsIn } from "../rules.js";
import { supply } from "../supply.js";
import { isTimed, nextOut } from "../timed.js";
import { timedBody, timedFacts, timedFigures, timedLead, timedMargin } from "./answer-timed.js";

const FIGURES = [
  ...["median_minutes", "p90_minutes", "mean_minutes", "mean_spins", "first_out_median_minutes"],
  ...["first_player_advantage", "seat_gap", "all_in_chance"],
];

export const answer = {
  feed: odds,
  beside: timedFacts,
  alsoShows: () => [timedFacts.state, supply()],
  draw,
  rows,
  start,
};

/** One line, for a screen reader and for a phone whose answer has scrolled away. */
function start() {
  onFeedChange(() => {
    const { current, problem } = odds;
    const text = current ? gist(current) : problem ? reason(problem) : progress(odds);
    if (byId("gist").textContent !== text) byId("gist").textContent = text;
  });
}

function draw(found) {
  const heading = html("p", { class: "game" }, ourTitle(), " ", certainty(found));
  if (isOver(found)) return [heading, html("p", { class: "headline" }, gist(found))];
  const [words, figure] = lead(found);
  return [
    heading,
    html("p", { class: "headline" }, `${words} `, html("strong", { "data-words": !/\d/.test(figure) }, figure)),
    isTimed(found) ? timedBody(found, goingFirst(found)) : body(found),
  ];
}

function lead(found) {
  if (isTimed(found)) return timedLead(found);
  const isNew = found.variant.pot === null;
  const words = isNew ? "A typical game lasts" : "From here, it typically takes";
  return [words, percentile(found.length.minutes, "median")];
}

function body(found) {
  const { spins, minutes } = found.length;
  const { value, margin } = spins.mean;
  const average = [
    "On average",
    `${number(value, sparing(value, margin), value < 100 ? 0.1 : 1)} spins`,
    `in ${duration(minutes.mean.value, minutes.mean.margin)}`,
  ];
  return [
    html("p", { class: "unlucky" }, unlucky(found, strong(percentile(minutes, "p90")))),
    facts([average, firstOut(found), goingFirst(found)]),
  ];
}

function rows(found) {
  const { row, length } = found;
  const figures = {
    ...Object.fromEntries(FIGURES.map((name) => [name, estimateIn(row, name)])),
    best_win_chance: bestPlaced(found.seats).win_chance,
    limit_chance: length.limit_chance,
    ...(isTimed(found) && timedFigures(found)),
  };
  return Object.entries(figures).map(([figure, estimate]) => ({
    figure,
    value: estimate?.value,
    margin: estimate?.margin,
  }));
}

function gist(found) {
  if (!isOver(found)) return `${lead(found).join(" ")}.`;
  const winners = found.seats.filter(({ win_chance: chance }) => chance.value > 0);
  const who = winners.length > 1 ? "it is a tie" : `seat ${winners[0].seat} has won`;
  return `This game is over: ${who}.`;
}

function certainty(found) {
  const { simulation, length } = found;
  const margin = isTimed(found) ? timedMargin(found) : timeMargin(length.minutes.margins.median);
  const text = simulation ? ["simulated", margin].filter(Boolean).join(", ") : "exact";
  const source = margin ? "The headline’s 95% margin, from" : "From";
  const how = simulation && `${source} ${counted(simulation.games, "game")}`;
  return html("span", { id: "certainty", class: "badge", title: how }, text);
}

function unlucky({ variant, length: { limit_chance: limit } }, time) {
  if (!limit || limit.value < 0.1) return ["An unlucky one, 1 in 10, lasts ", time, " or more."];
  const share = percent(limit.value, limit.margin, 1);
  // Rounds get shorter as players leave, so a limit on them is no one length of time.
  if (variant.round_limit)
    return [`${share} of games reach your limit. A long one lasts `, time, "."];
  return [`${share} of games go the full `, time, "."];
}

function firstOut({ variant, first_out, all_in_chance: allIn }) {
  if (allIn.value > 0.5) {
    return ["In a typical game", "everyone plays", "until the end"];
  }
  const term = `The ${nextOut(variant)} one out leaves`;
  return [term, `after ${percentile(first_out.minutes, "median")}`, "in a typical game"];
}

const bestPlaced = (seats) =>
  seats.reduce((best, each) => (each.win_chance.value > best.win_chance.value ? each : best));

function goingFirst({ variant, seats, first_player_advantage: edge }) {
  if (!edge) {
    const { seat, win_chance: chance } = bestPlaced(seats);
    return ["Best placed", `seat ${seat}`, `wins ${percent(chance.value, chance.margin)} of games`];
  }
  const term = "Going first is worth";
  if (variant.play === "simultaneous") return [term, "nothing", "as everyone spins at once"];
  const fair = 1 / seatsIn(variant).length;
  const chance = percent(fair + edge.value, edge.margin);
  const remark = `for a ${chance} chance of winning, against a fair ${fairShare(fair)}`;
  const isTiny = Math.abs(edge.value) <= Math.max(edge.margin, 0.0005);
  return [term, isTiny ? "too little to see" : points(edge.value, edge.margin), remark];
}
