// The sheet as it was read: what was not counted is grey, and each dreidel has a tick.

import { change, entry } from "../address.js";
import { byId, html, note, show, table } from "../dom.js";
import { onFeedChange } from "../feed.js";

const FIRST_ROWS = 100; // beyond these, only the rows with a tick or a bad cell are shown

const isCounted = ({ state }) => state === "counted";

export const leftOut = () => entry("leave_out")?.split("\n") ?? [];

export function startSheetTable(feed) {
  let shown;
  onFeedChange(() => {
    const reply = feed.problem ?? feed.current;
    if (feed.state === "waiting" || reply === shown) return;
    shown = reply;
    const element = byId("sheet-table");
    show(element, reply?.grid && draw(reply.grid, reply.errors ?? [])).hidden = !reply?.grid;
    const bad = element.querySelector("mark")?.parentElement;
    if (bad) element.scrollTo(bad.offsetLeft - 150, bad.offsetTop - 100);
  });
}

function draw({ cells, parts }, errors) {
  const width = cells.reduce((widest, row) => Math.max(widest, row.length), 0);
  const columns = Array.from({ length: width }, (_, index) => index + 1);
  const dreidels = parts.filter(({ state }) => state !== "set_aside");
  const counted = new Set(dreidels.filter(isCounted).map(({ name }) => name.toLowerCase()));
  const tickAt = (side, number) =>
    dreidels.filter((part) => part[side][0] === number).map((part) => tick(part, counted.size));
  const uncounted = parts.filter((part) => !isCounted(part));
  const greyRows = new Set(uncounted.flatMap((part) => part.rows));
  const greyColumns = new Set(uncounted.flatMap((part) => part.columns));
  const cell = (row, column) => {
    const isBad = errors.some((error) => error.row === row && error.column === column);
    const tag = isBad ? "mark" : greyRows.has(row) || greyColumns.has(column) ? "s" : "span";
    return html(tag, { dir: "auto" }, cells[row - 1][column - 1]);
  };
  const marked = [...dreidels.map(({ rows }) => rows[0]), ...errors.map(({ row }) => row)];
  const rows = cells
    .map((_, index) => index + 1)
    .filter((row) => row <= FIRST_ROWS || marked.includes(row));
  return [
    parts.length > 0 && note("What is grey was not counted. Untick a dreidel to leave it out."),
    table(
      ["Row", ...columns.map((column) => [tickAt("columns", column), columnName(column)])],
      rows.map((row) => [[tickAt("rows", row), row], ...columns.map((each) => cell(row, each))]),
    ),
    rows.length < cells.length && note(`${cells.length - rows.length} more rows are not shown.`),
  ];
}

function columnName(number) {
  const [before, last] = [Math.floor((number - 1) / 26), (number - 1) % 26];
  return (before ? columnName(before) : "") + String.fromCharCode(65 + last);
}

function tick({ name, state, rows, columns }, stillCounted) {
  const onchange = ({ target }) => {
    const others = leftOut().filter((each) => each !== name);
    change({ leave_out: (target.checked ? others : [...others, name]).join("\n") }, { minor: true });
  };
  const id = `count-${rows[0] ?? `column-${columns[0]}`}`;
  const checked = isCounted({ state });
  const states = { checked, disabled: checked && stillCounted === 1 };
  return html("input", { type: "checkbox", id, onchange, ...states, "aria-label": `Count ${name}` });
}
