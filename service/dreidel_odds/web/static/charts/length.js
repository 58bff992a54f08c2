// The chance that the game is over by each minute, for one or two sets of rules.

import { html, show, svg } from "../dom.js";
import { duration, percent, percentile, PERCENTILES } from "../format.js";
import { asTable, chanceGrid, chart, label, line, polyline, scale, ticks } from "./frame.js";

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [290, 44, 16, 12, 262];
const CLOCK_STEPS = [2, 5, 10, 15, 30, 60, 120, 240];

/** Each of `games` is `{ name, odds }`. */
export function lengthChart(games) {
  const time = ({ odds }, name) => percentile(odds.length.minutes, name);
  const description = games.map(
    (game) => `${game.name}: half are over by ${time(game, "median")}.`,
  );
  const key = ({ name }, index) => html("li", { class: `series-${index}` }, name);
  const row = ([name, share]) => [percent(share, 0, 1), ...games.map((game) => time(game, name))];
  return [
    html("ul", { class: "legend" }, games.map(key)),
    chart(description.join(" "), HEIGHT, (width) => draw(games, width, time)),
    asTable(["Games over", ...games.map(({ name }) => name)], () =>
      Object.entries(PERCENTILES).map(row),
    ),
  ];
}

function draw(games, width, time) {
  const longest = Math.max(...games.map(({ odds }) => odds.length.minutes.p99)) || 1;
  const [x, y] = [scale(0, longest, LEFT, width - RIGHT), scale(0, 1, BOTTOM, TOP)];
  const marks =
    longest > 720
      ? ticks(longest / 60, width / 75).map((hours) => hours * 60)
      : ticks(longest, width / 75, CLOCK_STEPS);
  const [unit, size] = marks[1] % 60 === 0 ? ["h", 60] : ["min", 1];
  const inOneUnit = (minutes) => `${(minutes / size).toLocaleString("en")} ${unit}`;

  const series = games.map((game, index) => {
    const points = outline(charted(game.odds)).map(([at, chance]) => [x(at), y(chance)]);
    const median = x(game.odds.length.minutes.median);
    const side = median > width - 110 ? -1 : 1;
    return svg(
      "g",
      { class: `series-${index}` },
      polyline([[x(0), y(0)], ...points, [points.at(-1)[0], y(0)]], "area"),
      polyline(points, "curve"),
      line(median, y(0.5), median, y(0), "drop"),
      svg("circle", { cx: median, cy: y(0.5), r: 6, class: "dot" }),
      label(
        median + 11 * side,
        y(0.5) + (index ? -16 : 16),
        time(game, "median"),
        side > 0 ? "mark start" : "mark end",
      ),
    );
  });
  return [
    chanceGrid(LEFT, width - RIGHT, y),
    marks.map((minutes) => label(x(minutes), BOTTOM + 18, minutes ? inOneUnit(minutes) : "0")),
    series,
    readout(games[0].odds, x, y, width),
  ];
}

/** Up to the 99th percentile, as the axis is. The point at a limit may lie far beyond it. */
const charted = ({ length }) =>
  length.distribution.filter(({ spins }) => spins <= length.spins.p99);

/** Where the points are one spin apart, the chance really does jump. */
const outline = (distribution) =>
  distribution.flatMap(({ spins, minutes, finished_chance: chance }, index) => {
    const before = distribution[index - 1];
    const corner = before?.spins === spins - 1 ? [[minutes, before.finished_chance]] : [];
    return [...corner, [minutes, chance]];
  });

/** Reads out the point nearest the pointer. */
function readout(odds, x, y, width) {
  const [distribution, { simulation }] = [charted(odds), odds];
  const marker = svg("g", { class: "series-0" });
  const follow = ({ offsetX }) => {
    const away = ({ minutes }) => Math.abs(x(minutes) - offsetX);
    const point = distribution.reduce((best, each) => (away(each) < away(best) ? each : best));
    const chance = percent(point.finished_chance, simulation ? simulation.games ** -0.5 : 0, 1);
    show(
      marker,
      svg("circle", { cx: x(point.minutes), cy: y(point.finished_chance), r: 4, class: "dot" }),
      label(
        width - RIGHT - 6,
        y(0.1),
        `${chance} are over by ${duration(point.minutes)}`,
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
