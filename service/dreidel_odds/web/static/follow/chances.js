// Who is likely to win a followed game, how long it has to go, and who has been lucky.

import { fortunesChart, seatColour } from "../charts/fortunes.js";
import { meter } from "../charts/frame.js";
import { finding, html, note, strong, table } from "../dom.js";
import { Feed } from "../feed.js";
import { duration, percent, plusOrMinus, signed } from "../format.js";
import { respelled } from "../last-letter.js";
import { askLive, liveFields } from "./game.js";

export const chances = {
  feed: new Feed(() => liveFields("full"), { ask: askLive, live: true, heavy: true }),
  draw,
  rows: ({ history, win_chances: now, spin }) =>
    (history ?? [now?.map(({ value }) => value) ?? []]).map((row, index) => ({
      spin: history ? index : spin,
      ...Object.fromEntries(row.map((chance, seat) => [`seat_${seat + 1}_win_chance`, chance])),
    })),
};

function draw(game) {
  const { win_chances: wins, luck, history, biggest_swing: swing, spin } = game;
  if (!wins) return note("This game is too large for chances, but the board keeps count.");
  const margin = Math.max(...wins.map(({ margin }) => margin));
  const inPoints = (estimate) =>
    estimate ? signed(100 * estimate.value, 100 * estimate.margin) : "–";
  const row = (chance, index) => {
    const colour = seatColour(index + 1, wins.length);
    return [
      html("span", { class: "seat", ...colour }, `Seat ${index + 1}`),
      meter(chance.value, percent(chance.value, chance.margin), "", colour),
      [inPoints(luck?.[index]), doubt(luck?.[index])],
    ];
  };
  const when = spin ? `Chance after spin ${spin}` : "Chance of winning";
  return [
    table(["Seat", when, "Luck"], wins.map(row), { class: "bars standings" }),
    !game.over && outlook(game),
    history?.length > 1 && fortunesChart(history, margin),
    note(
      luck ? "Luck is the points of chance that a seat’s own spins have won or lost it. " : "",
      !luck && "This game is too long to work out everyone’s luck. ",
      swing &&
        `The biggest swing: ${inPoints({ value: swing.change, margin })} for seat ${swing.seat} ` +
          `on spin ${swing.spin}. `,
      margin > 0.0001 && `The chances are simulated, to ${plusOrMinus(100 * margin)} points.`,
    ),
  ];
}

/** Luck adds up the errors of many spins, so its margin may be as large as it is. */
const doubt = (luck) =>
  luck?.margin >= 0.01 && html("small", { class: "note" }, ` ${plusOrMinus(100 * luck.margin)}`);

function outlook({ minutes_left: left, if_next: next, throwers }) {
  const after = ({ face, win_chance: chance }) =>
    chance && `${percent(chance.value, chance.margin, 1)} on ${respelled(face)}`;
  const outcomes = next?.map(after).filter(Boolean).join(", ");
  return [
    finding("About ", strong(duration(left.value, left.margin)), " to go, on average."),
    outcomes && note(`Seat ${throwers[0]}’s chance would be ${outcomes}.`),
  ];
}
