// The answer in plain words, and the rules card.

import { byId, html, show } from "./dom.js";
import {
  counted,
  fairShare,
  number,
  percent,
  percentile,
  sentences,
  signed,
  timeMargin,
} from "./format.js";
import { seatsIn, title } from "./variants.js";

export function answerInWords(odds, presets) {
  const { variant, length, simulation } = odds;
  const [spins, minutes] = [length.spins.mean, length.minutes.mean];
  const time = (name, of = length) => percentile(of.minutes, name, simulation);
  const heading = html("p", { class: "subject" }, title(variant, presets), " ", certainty(odds));
  if (spins.value === 0) return [heading, html("p", { class: "headline" }, gist(odds))];
  return [
    heading,
    html("p", { class: "headline" }, `${opening(variant)} `, html("strong", {}, time("median"))),
    html("p", { class: "unlucky" }, unlucky(odds, html("strong", {}, time("p90")))),
    html(
      "dl",
      { class: "facts" },
      fact(
        "On average",
        `${number(spins.value, spins.margin, spins.value < 100 ? 0.1 : 1)} spins`,
        `which take ${number(minutes.value, minutes.margin, 0.1)} minutes`,
      ),
      firstOut(odds, time("median", odds.first_out)),
      goingFirst(odds),
    ),
  ];
}

/** One line, for a screen reader and for a phone whose answer has scrolled away. */
export function gist({ variant, length, simulation, seats }) {
  if (length.spins.mean.value > 0) {
    return `${opening(variant)} ${percentile(length.minutes, "median", simulation)}.`;
  }
  return `This game is over: seat ${favourite(seats).seat} has won.`;
}

export const showRulesCard = ({ rules_text }) =>
  show(
    byId("rules-text"),
    sentences(rules_text).map((text) => html("li", {}, text)),
  );

const opening = (variant) =>
  variant.pot === null ? "A typical game lasts" : "From here, it typically takes";

const favourite = (seats) =>
  seats.reduce((best, seat) => (seat.win_chance.value > best.win_chance.value ? seat : best));

const fact = (term, figure, note) =>
  html("div", {}, html("dt", {}, term), html("dd", {}, html("strong", {}, figure), " ", note));

function certainty({ simulation, length }) {
  const text = simulation ? `simulated, ${timeMargin(length.minutes.mean.margin)}` : "exact";
  const how = simulation && `The 95% margin of the average of ${counted(simulation.games, "game")}`;
  return html("span", { id: "certainty", class: "badge", title: how }, text);
}

function unlucky({ length: { limit_chance: limit } }, time) {
  if (!limit || limit.value < 0.1) return ["An unlucky one, 1 in 10, lasts ", time, " or more."];
  return [`${percent(limit.value, limit.margin, 1)} of games go the full `, time, "."];
}

function firstOut({ variant, length, first_out }, time) {
  if (length.limit_chance && first_out.spins.median === length.spins.p99) {
    return fact("In a typical game", "everyone stays in", "until the end");
  }
  const term = `The ${variant.pot === null ? "first" : "next"} one out leaves`;
  return fact(term, `after ${time}`, "in a typical game");
}

function goingFirst({ variant, seats, first_player_advantage: edge }) {
  if (!edge) {
    const { seat, win_chance: chance } = favourite(seats);
    return fact("Best placed", `seat ${seat}`, `wins ${percent(chance.value, chance.margin)}`);
  }
  const term = "Going first is worth";
  if (variant.play === "simultaneous") return fact(term, "nothing", "as everyone spins at once");
  const fair = 1 / seatsIn(variant).length;
  const note = `${percent(fair + edge.value, edge.margin)}, against a fair ${fairShare(fair)}`;
  if (Math.abs(edge.value) <= Math.max(edge.margin, 0.0005))
    return fact(term, "too little to see", note);
  return fact(term, `${signed(100 * edge.value, 100 * edge.margin)} points`, note);
}
