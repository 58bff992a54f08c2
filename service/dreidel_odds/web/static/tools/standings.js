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

/** A switch for each player who could have eaten after the last spin. */
function biteButtons(steps, eaten, eat) {
  if (steps.length < 2) return null;
  const [{ position: before }, { position: after, spin }] = steps.slice(-2);
  const offer = (seat) => {
    const hasEaten = eaten.some((bite) => bite.spin === spin && bite.seat === seat);
    const hasPaid = (held, index) => index !== seat - 1 && after.stacks[index] < held;
    const hasAnted = !before.turn || before.stacks.some(hasPaid);
    const heldAPiece = !after.out.includes(seat) && (after.stacks[seat - 1] > 0 || hasAnted);
    const attributes = { id: `bite-${seat}`, "aria-pressed": String(hasEaten) };
    const flip = () => eat([spin, seat], !hasEaten);
    return (hasEaten || heldAPiece) && button(`Seat ${seat} ate one`, flip, attributes);
  };
  return html("div", { class: "actions" }, throwers(before).map(offer));
}
