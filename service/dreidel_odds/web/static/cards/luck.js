// What happens to the gelt: what each letter is worth, what everyone takes home, and comebacks.

import { meter } from "../charts/frame.js";
import { facts, finding, html, note, strong, table } from "../dom.js";
import { FACES, hebrew } from "../faces.js";
import { counted, duration, fairShare, number, ordinal, percent, signed } from "../format.js";
import { respelled } from "../last-letter.js";
import { LEADER_MINUTES, luck } from "../questions.js";
import { seatsIn, valueIn } from "../rules.js";

const pieces = ({ value, margin }) => number(value, margin, Number.isInteger(value) ? 1 : 0.1);
const isNearAnEnd = (value) => value < 0.1 || (value > 0.99 && value < 1);
const chance = ({ value, margin }) => percent(value, margin, isNearAnEnd(value) ? 0.1 : 1);
const source = ({ simulation }) => note(`From ${counted(simulation.games, "simulated game")}.`);

export const letters = {
  feed: luck,
  rows: ({ faces }) => faces,
  draw(found) {
    const most = Math.max(...found.faces.map(({ mean_gain: gain }) => Math.abs(gain?.value ?? 0)));
    const tile = ({ chance: share, mean_gain: gain }, index) =>
      html(
        "li",
        { class: gain?.value < 0 ? "series-0" : "series-1" },
        hebrew(respelled(FACES[index].letter), { "aria-hidden": "true" }),
        html("span", {}, respelled(FACES[index].title)),
        meter(
          Math.abs(gain?.value ?? 0) / (most || 1),
          gain ? signed(gain.value, gain.margin) : "–",
        ),
        html("small", {}, `${fairShare(share)} of spins`),
      );
    const { mean, peak } = found.pot;
    return [
      html("ul", { class: "letter-tiles" }, found.faces.map(tile)),
      mean &&
        finding(
          "On average a spin finds ",
          strong(`${pieces(mean)} pieces`),
          " in the pot, and a game’s biggest pot holds ",
          strong(pieces(peak)),
          ".",
        ),
      source(found),
    ];
  },
};

export const takeHome = {
  feed: luck,
  rows: ({ seats, ranks }) => [
    ...seats.map(({ seat, ...figures }) => ({ who: `seat ${seat}`, ...figures })),
    ...ranks.map(({ rank, ...figures }) => ({ who: `rank ${rank}`, ...figures })),
  ],
  draw(found) {
    const { seats, ranks, waiting, someone_empty_handed_chance: emptyHanded } = found;
    const most = Math.max(...seats.map(({ final_pieces: held }) => held.value)) || 1;
    const row = ({ seat, final_pieces: held, empty_handed_chance: nothing }) => [
      `Seat ${seat}`,
      meter(held.value / most, pieces(held), "series-1"),
      chance(nothing),
    ];
    const wait = waiting?.minutes.mean;
    return [
      table(["Seat", "Pieces", "Gets nothing"], seats.map(row), { class: "bars" }),
      finding(shareOut(ranks)),
      facts([
        wait?.value > 0
          ? ["The first one out waits", duration(wait.value, wait.margin), "on average"]
          : ["Waiting for the end", "no one", "sits and watches"],
        ["Someone gets nothing", `in ${chance(emptyHanded)}`, "of games"],
        ...ties(found.tie_chance),
      ]),
      source(found),
    ];
  },
};

function ties(tie) {
  if (tie.value === 0) return [];
  return [["The win is a tie", `in ${tie.value < 0.001 ? "under 0.1%" : chance(tie)}`, "of games"]];
}

function shareOut([first, ...others]) {
  const winner = ["The winner takes ", strong(`${pieces(first.final_pieces)} pieces`)];
  if (others[0].final_pieces.value === 0) return [winner, ", and the others get nothing."];
  const shown = others.length > 3 ? [...others.slice(0, 2), others.at(-1)] : others;
  const place = ({ rank, final_pieces: held }) =>
    `${rank > 4 ? "last" : ordinal(rank)} place ${pieces(held)}`;
  return [winner, ` on average; ${shown.map(place).join(", ")}.`];
}

const COSTLY = ["pay", "match_pot", "lose_all", "everyone_pays"];

/** The figure counts those who had just spun a shin, whether or not that is what put them out. */
function howTheyFall(variant) {
  const actions = FACES.map(({ name }) => valueIn(variant, `${name}_does`));
  const onlyShinPays = actions.pop() === "pay" && !actions.some((each) => COSTLY.includes(each));
  return onlyShinPays ? "fall to their own shin, the rest to an ante" : "have just spun a shin";
}

const COMEBACK_FIGURES = ["comeback_chance", "leader_win_chance", "first_out_by_shin_chance"];

export const comebacks = {
  feed: luck,
  rows: (found) =>
    COMEBACK_FIGURES.map((figure) => {
      const { value, margin } = found[figure] ?? {};
      return { figure, value, margin };
    }),
  draw(found) {
    const fair = fairShare(1 / seatsIn(found.variant).length);
    const stories = [
      ["Down to nothing, but still in", "go on to win", "It never happens under these rules."],
      [
        `In the lead after ${LEADER_MINUTES} minutes`,
        `go on to win, against a fair ${fair}`,
        "The game is over by then.",
      ],
      ["First to go out", respelled(howTheyFall(found.variant)), "No one goes out."],
    ];
    const story = ([term, remark, never], index) => {
      const figure = found[COMEBACK_FIGURES[index]];
      if (!figure) return [term, "–", never];
      return [term, meter(figure.value, chance(figure), "series-1"), remark];
    };
    return [facts(stories.map(story)), source(found)];
  },
};
