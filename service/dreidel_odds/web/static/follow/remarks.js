// Says what the board does not show: who has just lent to whom, and which taps it is not counting.

import { button, byId, html, show } from "../dom.js";
import { onFeedChange } from "../feed.js";
import { counted } from "../format.js";
import { board } from "./board.js";
import { remove } from "./changes.js";
import { handingOn } from "./controls.js";
import { gameRules } from "./game.js";
import { isReading, readLog } from "./log.js";
import { loansInWords, tapInWords, withNames } from "./words.js";

export function startRemarks() {
  let shown;
  onFeedChange(showLoans);
  onFeedChange(() => {
    const log = readLog();
    // The board's answer may be to an older log, in which another tap had this place.
    const stands = ({ place, ...tap }) => JSON.stringify(log[place]) === JSON.stringify(tap);
    const remarks = remarksOn(board.feed.answer?.taps ?? {}).filter(({ taps }) =>
      taps.every(stands),
    );
    const wanted = JSON.stringify(remarks);
    if (wanted !== shown) show(byId("remarks"), remarks.map(draw));
    shown = wanted;
  });
}

function showLoans() {
  const [place, words] = [byId("loans"), loansInWords(board.feed.answer?.loans ?? [])];
  place.hidden = !gameRules().lends;
  if (place.textContent !== words) place.textContent = words;
}

function remarksOn({ misfits = [], waiting = [], spare = [] }) {
  const quoted = (tap) => `“${tapInWords(tap)}”`;
  const tooLate = `The game ended before ${counted(spare.length, "letter")} could count.`;
  return [
    ...misfits
      .filter(({ tap }) => !isReading(tap))
      .map(({ tap, why }) => ({
        taps: [tap],
        words: `${quoted(tap)} is not counted. ${withNames(why)}`,
      })),
    ...waiting
      .filter((tap) => !isReading(tap))
      .map((tap) => ({
        taps: [tap],
        words: `${quoted(tap)} will count once everyone has spun.`,
      })),
    ...(spare.length ? [{ taps: spare, words: tooLate }] : []),
  ];
}

const draw = ({ taps, words }) =>
  html(
    "div",
    { class: "offer" },
    html("p", {}, words),
    button(taps.length > 1 ? "Remove them" : "Remove it", () =>
      handingOn(() => remove(taps.map(({ place }) => place))),
    ),
  );
