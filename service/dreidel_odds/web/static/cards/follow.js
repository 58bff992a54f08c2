// "Follow a game". A tap shows at once, the board one round trip later, and the chances catch up.

import { button, byId, html, show } from "../dom.js";
import { faceButton, FACES, hebrew } from "../faces.js";
import { onFeedChange } from "../feed.js";
import { board } from "../follow/board.js";
import { chances } from "../follow/chances.js";
import * as game from "../follow/game.js";
import { counted } from "../format.js";
import { hasPeh, keepRespelled, respelled } from "../last-letter.js";
import { Panel } from "../panel.js";
import { inOurWords } from "../wording.js";

const RECENT = 8;

export const follow = {
  ...chances,
  start,
  subject: () => game.gameRules().title({ spelledOut: true }),
  explain: (problem) => (board.feed.problem?.code === problem.code ? "" : null),
};

function start() {
  game.takeUp();
  new Panel(byId("board-panel"), { ...board, explain });
  const canFall = ({ name }) =>
    game.gameRules().value(`${name}_weight`) !== "0" && !board.feed.current?.over;
  const buttons = FACES.map((face) => faceButton(face, () => canFall(face) && game.tap(face)));
  show(byId("follow-faces"), buttons.map(keepRespelled));
  byId("undo").addEventListener("click", game.undo);
  byId("new-game").addEventListener("click", game.startAnew);
  byId("adopt-rules").addEventListener("click", game.adoptRules);
  onFeedChange(() => {
    FACES.forEach((face, index) => buttons[index].setAttribute("aria-disabled", !canFall(face)));
    byId("undo").setAttribute("aria-disabled", !game.canUndo());
    byId("peh-hint").hidden = hasPeh();
    byId("other-rules").hidden = !game.hasOtherRules();
    byId("game-rules").textContent = follow.subject();
    showTaps(game.taps());
  });
}

function showTaps(taps) {
  const letter = (initial) =>
    hebrew(respelled(FACES.find(({ name }) => name[0] === initial)?.letter ?? ""));
  const count = html("span", { class: "note" }, counted(taps.length, "tap"));
  show(byId("recent"), taps.length > 0 && [count, taps.slice(-RECENT).map(letter)]);
}

function explain({ isPassing, message, errors }) {
  if (isPassing) return html("p", {}, `${message} Keep tapping: every tap is kept.`);
  const misfit = errors.find(({ field }) => ["faces", "eaten"].includes(field));
  if (!misfit) return null;
  return [
    html("p", {}, `These taps do not fit the rules. ${inOurWords(misfit.message)}`),
    button("Take back the last one", game.undo),
  ];
}
