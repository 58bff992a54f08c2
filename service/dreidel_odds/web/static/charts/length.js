// The chance that something has happened by each minute, for one or two sets of rules.

import { html, show, svg } from "../dom.js";
import { duration, percent, percentile, PERCENTILES } from "../format.js";
import { asTable, chanceGrid, chart, label, line, polyline, scale, ticks } from "./frame.js";

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [290, 44, 16, 12, 262];
const CLOCK_STEPS = [2, 5, 10, 15, 30, 60, 120, 240];

/**
 * A curve has a `name`, a `distribution` with `chanceOf(point)`, `percentiles` in minutes, the
 * minute at which to `end`, its simulated `games`, and the `most` that it reaches if that is not 1.
 */
export function lengthChart(curves, { heading, happened }) {
  const describe = (curve) =>
    reaches(curve, "median")
      ? `${curve.name}: half ${happened} by ${timeAt(curve, "median")}.`
      : `${curve.name}: fewer than half ${happened} by the end.`;
  const key = ({ name }, index) => html("li", { class: `series-${index}` }, name);
  const row = ([name, share]) => [percent(share, 0, 1), ...curves.map((each) => timeAt(each, name))];
  return [
    html("ul", { class: "legend" }, curves.map(key)),
    chart(curves.map(describe).join(" "), HEIGHT, (width) => draw(curves, width, happened)),
    asTable([heading, ...curves.map(({ name }) => name)], () =>
      Object.entries(PERCENTILES).map(row),
    ),
  ];
}

const reaches = ({ most = 1 }, name) => PERCENTILES[name] <= most;

const timeAt = (curve, name) =>
  reaches(curve, name) ? percentile(curve.percentiles, name) : "not reached";

function draw(curves, width, happened) {
  const longest = Math.max(...curves.map(({ end }) => end)) || 1;
  const [x, y] = [scale(0, longest, LEFT, width - RIGHT), scale(0, 1, BOTTOM, TOP)];
  const marks = timeMarks(longest, width / 75);

  const medianMark = (curve, index) => {
    const median = x(curve.percentiles.median);
    const side = median > width - 110 ? -1 : 1;
    return [
      line(median, y(0.5), median, y(0), "drop"),
      svg("circle", { cx: median, cy: y(0.5), r: 6, class: "dot" }),
      label(
        median + 11 * side,
        y(0.5) + (index ? -16 : 16),
        timeAt(curve, "median"),
        side > 0 ? "mark start" : "mark end",
      ),
    ];
  };
  const series = curves.map((curve, index) => {
    const points = outline(charted(curve)).map(([at, chance]) => [x(at), y(chance)]);
    return svg(
      "g",
      { class: `series-${index}` },
      polyline([[x(0), y(0)], ...points, [points.at(-1)[0], y(0)]], "area"),
      polyline(points, "curve"),
      reaches(curve, "median") && medianMark(curve, index),
    );
  });
  return [
    chanceGrid(LEFT, width - RIGHT, y),
    marks.map((minutes) => label(x(minutes), BOTTOM + 18, inOneUnit(minutes, marks[1]))),
    series,
    readout(curves[0], happened, x, y, width),
  ];
}

/** About `count` round times up to `longest`, in minutes. */
function timeMarks(longest, count) {
  if (longest <= 3) return ticks(longest * 60, count, CLOCK_STEPS).map((seconds) => seconds / 60);
  if (longest > 720) return ticks(longest / 60, count).map((hours) => hours * 60);
  return ticks(longest, Math.min(count, longest), CLOCK_STEPS); // no finer than a minute
}

/** All of an axis's marks are in the unit that suits the `step` between them. */
function inOneUnit(minutes, step) {
  if (!minutes) return "0";
  if (step < 1) return `${(minutes * 60).toLocaleString("en")} sec`;
  return step % 60 ? `${minutes} min` : `${(minutes / 60).toLocaleString("en")} h`;
}

const charted = ({ distribution, end, chanceOf }) =>
  distribution
    .filter(({ minutes }) => minutes <= end * (1 + 1e-9))
    .map((point) => ({ ...point, chance: chanceOf(point) }));

/** Where the points are one spin apart, the chance really does jump. */
const outline = (distribution) =>
  distribution.flatMap(({ spins, minutes, chance }, index) => {
    const before = distribution[index - 1];
    const corner = before?.spins === spins - 1 ? [[minutes, before.chance]] : [];
    return [...corner, [minutes, chance]];
  });

/** Reads out the point nearest the pointer. */
function readout(curve, happened, x, y, width) {
  const distribution = charted(curve);
  const marker = svg("g", { class: "series-0" });
  const follow = ({ offsetX }) => {
    const away = ({ minutes }) => Math.abs(x(minutes) - offsetX);
    const point = distribution.reduce((best, each) => (away(each) < away(best) ? each : best));
    const chance = percent(point.chance, curve.games && point.chance < 1 ? curve.games ** -0.5 : 0, 1);
    show(
      marker,
      svg("circle", { cx: x(point.minutes), cy: y(point.chance), r: 4, class: "dot" }),
      label(
        width - RIGHT - 6,
        y(0.1),
        `${chance} ${happened} by ${duration(point.minutes)}`,
        "mark end",
      ),
    );
  };
  const area = { width, height: HEIGHT, class: "sensor" };
  return [
    marker,
    svg("rect", { ...area, onpointermove: follow, onpointerleave: () => show(marker) }),
  ];
}
