// Where a followed game stands: the stacks, the chances and who has been lucky.

import { fortunesChart, seatColour } from "../charts/fortunes.js";
import { button, html, table } from "../dom.js";
import { LIMITS } from "../fields.js";
import { counted, percent, plusOrMinus, signed } from "../format.js";
import { throwers } from "../variants.js";

export function standings(replay, variant, eaten, eat) {
  const { steps, margin, biggest_swing: swing } = replay;
  const { position, win_chances: chances } = steps.at(-1);
  const points = (change) => signed(100 * change, 100 * margin);
  const row = (chance, index) => [
    html("span", { class: `seat ${seatColour(index + 1)}` }, `Seat ${index + 1}`),
    position.out.includes(index + 1) ? "out" : position.stacks[index],
    html(
      "span",
      { class: `meter ${seatColour(index + 1)}`, "--share": chance },
      percent(chance, margin),
    ),
    points(replay.own_spin_luck[index]),
  ];
  const notes = [
    "Luck is the points of chance that a seat’s own spins have won or lost it.",
    swing &&
      `The biggest swing: ${points(swing.change)} for seat ${swing.seat} on spin ${swing.spin}.`,
    replay.simulation && `Simulated, ${plusOrMinus(100 * margin)} points.`,
    LIMITS.some((name) => variant[name]) && "These chances are for playing on past the limit.",
  ];
  return [
    variant.eat_chance > 0 && biteButtons(steps, eaten, eat),
    html("p", { class: "pot" }, "In the pot: ", html("strong", {}, counted(position.pot, "piece"))),
    table(["Seat", "Pieces", "Chance", "Luck"], chances.map(row), { class: "standings" }),
    html("p", { class: "note" }, notes.filter(Boolean).join(" ")),
    steps.length > 1 && fortunesChart(replay),
  ];
}

function biteButtons(steps, eaten, eat) {
  if (steps.length < 2) return null;
  const [{ position: before }, { spin }] = steps.slice(-2);
  const hasEaten = (seat) => eaten.some((bite) => bite.spin === spin && bite.seat === seat);
  const offer = (seat) => button(`Seat ${seat} ate one`, () => eat(spin, seat));
  return html(
    "div",
    { class: "actions" },
    throwers(before)
      .filter((seat) => !hasEaten(seat))
      .map(offer),
  );
}
