// A party's plan in words, for the card and for its printed sheets alike.

import { counted, duration } from "../format.js";
import { kindName, twistOf } from "../kinds.js";

export const planName = ({ kind, stages }) => kindName(kind, stages[0].tables[0].variant);

export const shoppingLine = ({ total_pieces: pieces, dreidels }) =>
  `${counted(pieces, "piece")} of gelt and ${counted(dreidels, "dreidel").replace(" ", "\u00a0")}`;

/** Not "round", which in the rules is one turn each. */
export function stageName({ stages }, index) {
  if (stages.length === 1) return "The game";
  return index === stages.length - 1 ? "Final" : `Stage ${index + 1}`;
}

export const stageHeading = (plan, index) =>
  `${stageName(plan, index)}, ${duration(plan.stages[index].minutes)}`;

/** Tables of one stage differ only in size, so the first speaks for the rules of all. */
export function stageInBrief({ kind }, { tables }) {
  const [{ variant }] = tables;
  const sizes = tables.map((each) => `${counted(each.count, "table")} of ${each.variant.players}`);
  const seating = `${sizes.join(" and ")}, with ${counted(variant.pieces, "piece")} each`;
  return `${[seating, twistOf(kind, variant)].filter(Boolean).join(". ")}.`;
}
