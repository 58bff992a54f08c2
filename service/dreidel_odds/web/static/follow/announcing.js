// Tells a screen reader what each tap did. The board is drawn afresh for every reply, and only an
// element that stays on the page is reliably read out when it changes.

import { byId } from "../dom.js";
import { onFeedChange } from "../feed.js";
import { board } from "./board.js";
import { freshRewrite } from "./changes.js";
import { taps } from "./game.js";
import { tapInWords, whatNext, whyOver } from "./words.js";

export function startAnnouncing() {
  const news = byId("follow-news");
  onFeedChange(() => {
    const [last, game] = [taps().at(-1), board.feed.current];
    const deed = freshRewrite()?.words ?? (last && `Last tap: ${tapInWords(last)}`);
    const isUntouched = !deed && !news.textContent;
    if (isUntouched || board.feed.state === "waiting") return;
    const outcome = game && `${game.over ? whyOver(game) : `Pot ${game.pot}.`} ${whatNext(game)}`;
    const words = [deed, outcome].filter(Boolean).join(". ");
    if (news.textContent !== words) news.textContent = words;
  });
}
