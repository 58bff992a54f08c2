// How often each side came up in a dreidel check, and where its true share may lie.

import { asTable } from "../charts/frame.js";
import { sharesChart } from "../charts/shares.js";
import { note } from "../dom.js";
import { FACES } from "../faces.js";
import { percent } from "../format.js";
import { respelled } from "../last-letter.js";

/** The last digit to show, in points: a whole one, unless the two ends would then read alike. */
const stepFor = ({ low, high }) => Math.min(1, 10 ** Math.floor(Math.log10(50 * (high - low))));

export const range = (span) =>
  [span.low, span.high].map((end) => percent(end, 0, stepFor(span))).join(" to ");

export function sharesOf({ faces }) {
  const step = Math.max(...faces.map(stepFor), 0.1);
  const rows = faces.map(({ share, low, high }, index) => {
    const name = respelled(FACES[index].title);
    return { name, value: share, low, high, text: percent(share, 0, step) };
  });
  return [
    sharesChart(rows, 1 / FACES.length),
    note("The thin lines show where each side’s true share may lie. More spins narrow them."),
    asTable(["Side", "Share", "May be"], () => rows.map((row) => [row.name, row.text, range(row)])),
  ];
}
