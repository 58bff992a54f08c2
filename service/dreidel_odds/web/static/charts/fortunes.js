// Everyone's chance, spin by spin.

import { counted, percent } from "../format.js";
import { asTable, chanceGrid, chart, label, polyline, scale } from "./frame.js";

const [HEIGHT, LEFT, TOP, BOTTOM] = [170, 44, 10, 146];
const COLOURS = 6;

export const seatColour = (seat) => `series-${(seat - 1) % COLOURS}`;

export function fortunesChart({ steps, margin }) {
  const spins = steps.length - 1;
  const seats = steps[0].win_chances.map((_, index) => index + 1);
  const highest = Math.max(...steps.map(({ win_chances }) => Math.max(...win_chances)));
  const top = highest > 0.5 ? 1 : 0.5;
  const draw = (width) => {
    const [x, y] = [scale(0, Math.max(spins, 8), LEFT, width - 4), scale(0, top, BOTTOM, TOP)];
    const path = (seat) => steps.map((step) => [x(step.spin), y(step.win_chances[seat - 1])]);
    return [
      chanceGrid(LEFT, width - 4, y, [0, top / 2, top]),
      label(Math.min(x(spins), width - 34), BOTTOM + 16, `spin ${spins}`),
      seats.map((seat) => polyline(path(seat), `curve ${seatColour(seat)}`)),
    ];
  };
  return [
    chart(`Each seat’s chance of winning over ${counted(spins, "spin")}.`, HEIGHT, draw),
    asTable(
      ["Spin", ...seats.map((seat) => `Seat ${seat}`)],
      steps.map(({ spin, win_chances }) => [spin, ...win_chances.map((p) => percent(p, margin))]),
    ),
  ];
}
