// Chances against a fair share, each with its interval: the seats, or a dreidel's faces.

import { svg } from "../dom.js";
import { fairShare } from "../format.js";
import { chart, label, line, scale } from "./frame.js";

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
          x(high) - x(low) >= 1 && [
            line(x(low), y, x(high), y, "whisker"),
            [low, high].map((end) => line(x(end), y - 5, x(end), y + 5, "whisker")),
          ],
          label(width, y, text, "end name"),
        );
      }),
    ];
  });
}
