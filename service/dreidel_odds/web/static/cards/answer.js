// The answer in plain words.

import { byId, facts, html, strong } from "../dom.js";
import { onFeedChange } from "../feed.js";
import {
  counted,
  fairShare,
  number,
  percent,
  percentile,
  points,
  sparing,
  timeMargin,
} from "../format.js";
import { progress, reason } from "../panel.js";
import { odds } from "../questions.js";
import { Rules, seatsIn } from "../rules.js";

export const answer = { feed: odds, draw, rows, start, subject: () => null };

/** One line, for a screen reader and for a phone whose answer has scrolled away. */
function start() {
  onFeedChange(() => {
    const { current, problem } = odds;
    const text = current ? gist(current) : problem ? reason(problem) : progress(odds);
    if (byId("gist").textContent !== text) byId("gist").textContent = text;
  });
}

function draw(found) {
  const { variant, length } = found;
  const [spins, minutes] = [length.spins.mean, length.minutes.mean];
  const time = (name) => strong(percentile(length.minutes, name));
  const heading = html("p", { class: "game" }, new Rules().title(), " ", certainty(found));
  if (spins.value === 0) return [heading, html("p", { class: "headline" }, gist(found))];
  const average = [
    "On average",
    `${number(spins.value, sparing(spins.value, spins.margin), spins.value < 100 ? 0.1 : 1)} spins`,
    `in ${number(minutes.value, sparing(minutes.value, minutes.margin), 0.1)} minutes`,
  ];
  return [
    heading,
    html("p", { class: "headline" }, `${opening(variant)} `, time("median")),
    html("p", { class: "unlucky" }, unlucky(found, time("p90"))),
    facts([average, firstOut(found), goingFirst(found)]),
  ];
}

function rows({ length, first_out, first_player_advantage: edge, seat_gap: gap }) {
  const time = ({ minutes }, name) => ({ value: minutes[name], margin: minutes.margins?.[name] });
  const figures = {
    median_minutes: time(length, "median"),
    p90_minutes: time(length, "p90"),
    mean_minutes: length.minutes.mean,
    mean_spins: length.spins.mean,
    first_out_median_minutes: time(first_out, "median"),
    first_player_advantage: edge,
    seat_gap: gap,
  };
  return Object.entries(figures).map(([figure, found]) => ({
    figure,
    value: found?.value,
    margin: found?.margin,
  }));
}

function gist({ variant, length, seats }) {
  if (length.spins.mean.value > 0) {
    return `${opening(variant)} ${percentile(length.minutes, "median")}.`;
  }
  const winners = seats.filter(({ win_chance: chance }) => chance.value > 0);
  const who = winners.length > 1 ? "it is a tie" : `seat ${winners[0].seat} has won`;
  return `This game is over: ${who}.`;
}

const opening = (variant) =>
  variant.pot === null ? "A typical game lasts" : "From here, it typically takes";

function certainty({ simulation, length }) {
  const text = simulation ? `simulated, ${timeMargin(length.minutes.margins?.median)}` : "exact";
  const how = simulation && `The headline’s 95% margin, from ${counted(simulation.games, "game")}`;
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

function firstOut({ variant, length, first_out }) {
  const stopsEarly = length.limit_chance || variant.end_at;
  if (stopsEarly && first_out.spins.median >= length.spins.median) {
    return ["In a typical game", "everyone plays", "until the end"];
  }
  const term = `The ${variant.pot === null ? "first" : "next"} one out leaves`;
  return [term, `after ${percentile(first_out.minutes, "median")}`, "in a typical game"];
}

function goingFirst({ variant, seats, first_player_advantage: edge }) {
  if (!edge) {
    const [{ seat, win_chance: chance }] = seats.toSorted(
      (one, other) => other.win_chance.value - one.win_chance.value,
    );
    const odds = percent(chance.value, chance.margin);
    return ["Best placed", `seat ${seat}`, `with a ${odds} chance of winning`];
  }
  const term = "Going first is worth";
  if (variant.play === "simultaneous") return [term, "nothing", "as everyone spins at once"];
  const fair = 1 / seatsIn(variant).length;
  const chance = percent(fair + edge.value, edge.margin);
  const remark = `for a ${chance} chance of winning, against a fair ${fairShare(fair)}`;
  const isTiny = Math.abs(edge.value) <= Math.max(edge.margin, 0.0005);
  return [term, isTiny ? "too little to see" : points(edge.value, edge.margin), remark];
}
