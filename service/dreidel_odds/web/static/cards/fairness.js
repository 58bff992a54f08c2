// "Is my dreidel fair?": the verdict on a tally, and the odds with that dreidel.

import { goTo } from "../address.js";
import { get } from "../api.js";
import { button, finding, html, note, strong } from "../dom.js";
import { Feed } from "../feed.js";
import { counted, number } from "../format.js";
import { respelled } from "../last-letter.js";
import { load } from "../load.js";
import { isTapped, startCounter, totals } from "../tally/counter.js";
import { range, sharesOf } from "../tally/shares.js";

const VERDICTS = {
  biased: "This dreidel is lopsided.",
  no_evidence_of_bias: "No sign that it is lopsided.",
  too_few_spins: "Too few spins to say. Keep going!",
};

const ONE_LOOK = [
  "One-look test. ",
  "Typed totals count as a finished tally, judged once. " +
    "If you mean to spin until the verdict changes, tap the letters instead.",
];
const SEQUENTIAL = [
  "Sequential test. ",
  "A tapped tally is judged after every spin, and each look is a chance of a false alarm, " +
    "so this test asks for more evidence than typed totals need.",
];

const request = () => totals() && get("dreidel-check", { ...totals(), sequential: isTapped() });

const feed = new Feed(request);

export const fairness = {
  embedLeavesOut: "Your tally stays here: each reader starts with an empty one.",
  feed,
  subject: () => null,
  start: () => startCounter(feed),
  draw,
  rows: ({ faces }) => faces,
};

function draw(check) {
  if (!check.spins) return null;
  const { verdict, test, weights } = check;
  const [testName, why] = test === "sequential" ? SEQUENTIAL : ONE_LOOK;
  return [
    html("p", { class: "prompt", role: "status" }, VERDICTS[verdict]),
    verdict === "biased" && finding(biasFound(check)),
    verdict === "no_evidence_of_bias" && finding(roomForBias(check)),
    note(strong(testName), why),
    sharesOf(check),
    button("See the odds with this dreidel", () => seeOdds(weights), { id: "load-dreidel" }),
    note("Its weights are one above the counts, so that a side that has not yet fallen still can."),
  ];
}

function seeOdds(weights) {
  goTo("answer");
  load(weights);
}

/** Names the side furthest from its fair share, above or below. One that never fell wins a tie. */
function biasFound({ spins, faces }) {
  const gap = ({ count, expected }) => Math.abs(count - expected);
  const fallen = ({ count }) => Math.sign(count);
  const [side] = [...faces].sort((a, b) => gap(b) - gap(a) || fallen(a) - fallen(b));
  const fell = side.count ? `come up ${counted(side.count, "time")}` : "never come up";
  const fairShare = side.expected / spins;
  const telling =
    side.low <= fairShare && fairShare <= side.high
      ? "No one side proves it, but the four counts together are too uneven for luck."
      : `Its true share may be ${range(side)}.`;
  return (
    `After ${counted(spins, "spin")}, ${respelled(side.face)} has ${fell}, where a fair dreidel ` +
    `gives about ${number(side.expected)}. ${telling}`
  );
}

function roomForBias({ spins, faces }) {
  const low = Math.min(...faces.map((side) => side.low));
  const high = Math.max(...faces.map((side) => side.high));
  const [after, span] = [counted(spins, "spin"), range({ low, high })];
  return `After ${after}, a side’s true share could still be anything from ${span}.`;
}
