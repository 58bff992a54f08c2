// Chances against a fair share, each with its interval: the seats, or a dreidel's faces.

import { html, svg } from "../dom.js";
import { fairShare, percent, plusOrMinus } from "../format.js";
import { seatsIn } from "../variants.js";
import { asTable, chart, label, line, scale } from "./frame.js";

const [ROW, LEFT, RIGHT, TOP] = [36, 62, 58, 26];
// Five points either way at least: a one-point edge is then plain to see, and plainly small.
const SPANS = [0.05, 0.1, 0.15, 0.25, 0.5, 0.75, 1];

/** Each of `rows` is `{ name, value, low, high, text }`. */
export function sharesChart(rows, fair) {
  const furthest = Math.max(...rows.flatMap(({ low, high }) => [fair - low, high - fair]));
  const span = SPANS.find((each) => each >= furthest) ?? 1;
  const [least, most] = [Math.max(0, fair - span), Math.min(1, fair + span)];
  const bottom = TOP + ROW * rows.length;
  const description = rows.map(({ name, text }) => `${name} ${text}`).join(", ");
  return chart(`${description}. A fair share is ${fairShare(fair)}.`, bottom + 24, (width) => {
    const x = scale(least, most, LEFT, width - RIGHT);
    return [
      [least, most].map((end) => [
        line(x(end), TOP, x(end), bottom, "grid"),
        label(x(end), bottom + 14, fairShare(end)),
      ]),
      line(x(fair), TOP - 4, x(fair), bottom, "fair"),
      label(x(fair), 10, `fair: ${fairShare(fair)}`),
      rows.map(({ name, value, low, high, text }, index) => {
        const y = TOP + ROW * (index + 0.5);
        return svg(
          "g",
          { class: value >= fair ? "series-1" : "series-0" },
          label(0, y, name, "start name"),
          line(x(fair), y, x(value), y, "bar"),
          line(x(low), y, x(high), y, "whisker"),
          [low, high].map((end) => line(x(end), y - 5, x(end), y + 5, "whisker")),
          label(width, y, text, "end name"),
        );
      }),
    ];
  });
}

export function seatsChart({ variant, seats, simulation }) {
  const rows = seatsIn(variant).map((seat) => {
    const { value, margin } = seats[seat - 1].win_chance;
    const [low, high] = [Math.max(0, value - margin), Math.min(1, value + margin)];
    return { name: `Seat ${seat}`, value, margin, low, high, text: percent(value, margin) };
  });
  const widest = Math.max(...rows.map(({ margin }) => margin));
  const isSure = !simulation || widest === 0;
  const inPoints = (margin) => (isSure ? "exact" : `${plusOrMinus(100 * margin)} points`);
  const note = isSure
    ? "These chances are exact."
    : `Simulated: the thin lines show margins of up to ${inPoints(widest)}.`;
  return [
    sharesChart(rows, 1 / rows.length),
    html("p", { class: "note" }, note),
    asTable(
      ["Seat", "Chance of winning", "Margin"],
      rows.map(({ name, text, margin }) => [name, text, inPoints(margin)]),
    ),
  ];
}
