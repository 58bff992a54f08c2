// A few figures side by side, above or below a line at zero.

import { svg } from "../dom.js";
import { chart, label, line, scale } from "./frame.js";

const [HEIGHT, TOP, FOOT, LABEL_ROOM] = [220, 22, 44, 20];

/**
 * Each of `columns` is `{ name, value, text, isOurs, isApart }`, the last if it does not follow on
 * from the one before. The scale reaches `leastSpan` at least.
 */
export function columnsChart(description, columns, { axis, leastSpan }) {
  const values = columns.map(({ value }) => value);
  const [least, most] = [Math.min(0, ...values), Math.max(leastSpan, ...values)];
  const floor = HEIGHT - FOOT;
  const y = scale(least, most, floor - (least < 0 ? LABEL_ROOM : 0), TOP);
  return chart(description, HEIGHT, (width) => {
    const step = width / columns.length;
    const column = ({ name, value, text, isOurs, isApart }, index) => {
      const [x, top, bottom] = [step * (index + 0.5), y(Math.max(0, value)), y(Math.min(0, value))];
      const box = { x: x - 0.36 * step, y: top, width: 0.72 * step, height: bottom - top, rx: 3 };
      return svg(
        "g",
        { class: isOurs ? "series-1 ours" : "series-0" },
        isApart && line(step * index, TOP, step * index, floor + 22, "fair"),
        svg("rect", { ...box, class: "column" }),
        label(x, value < 0 ? bottom + 11 : top - 10, text, "middle figure"),
        label(x, floor + 14, name),
      );
    };
    return [
      columns.map(column),
      line(0, y(0), width, y(0), "axis"),
      label(width / 2, floor + 34, axis),
    ];
  });
}
