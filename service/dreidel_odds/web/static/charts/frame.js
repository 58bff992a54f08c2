// What the charts share: sizing, scales and the table that says the same.

import { html, show, svg, table } from "../dom.js";

/** A chart drawn at its real width, so that its text is the same size on any screen. */
export function chart(description, height, draw) {
  const picture = svg("svg", { role: "img", "aria-label": description, height, width: "100%" });
  const frame = html("div", { class: "chart" }, picture);
  const observer = new ResizeObserver(([{ contentRect }]) => {
    if (!frame.isConnected) observer.disconnect();
    else if (contentRect.width) show(picture, draw(contentRect.width));
  });
  observer.observe(frame);
  return frame;
}

export const scale = (low, high, from, to) => (value) =>
  from + ((value - low) / (high - low)) * (to - from);

/** About `count` round values from 0 to `most`, spaced by one of `steps` if any is wide enough. */
export function ticks(most, count, steps = []) {
  const least = most / count;
  const power = 10 ** Math.floor(Math.log10(least));
  const decimal = [1, 2, 5, 10].map((digit) => digit * power);
  const step = [...(least > 1 ? steps : []), ...decimal].find((each) => each >= least);
  const length = Math.floor(most / step + 1e-9) + 1;
  return Array.from({ length }, (_, index) => Number((index * step).toPrecision(6)));
}

export const line = (x1, y1, x2, y2, kind) => svg("line", { x1, y1, x2, y2, class: kind });

export const label = (x, y, text, kind = "middle") => svg("text", { x, y, class: kind }, text);

export const polyline = (points, kind) =>
  svg("polyline", { points: points.join(" "), class: kind });

/** Lines at each quarter of a chance, across the plot. */
export const chanceGrid = (left, right, y, chances = [0, 0.25, 0.5, 0.75, 1]) =>
  chances.map((chance) => [
    line(left, y(chance), right, y(chance), "grid"),
    label(left - 8, y(chance), `${chance * 100}%`, "end"),
  ]);

/** `rows` is called when the fold opens, since a long game has thousands. */
export function asTable(headings, rows) {
  const place = html("div", {});
  const ontoggle = () => show(place, table(headings, rows()));
  const summary = html("summary", {}, "Show as a table");
  return html("details", { class: "as-table", ontoggle }, summary, place);
}

/** A figure over a bar that fills `share` of the width, or runs off it. */
export const meter = (share, text, series = "", attributes = {}) =>
  html(
    "span",
    { class: `meter ${series}`, "--share": share, "data-beyond": share > 1, ...attributes },
    html("span", {}, text),
  );
