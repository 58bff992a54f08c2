// The table as it stands: whose spin it is, the stacks and the pot.

import { seatColour } from "../charts/fortunes.js";
import { html } from "../dom.js";
import { Feed } from "../feed.js";
import { counted } from "../format.js";
import { askLive, liveQuestion } from "./asking.js";
import { gameClock } from "./game.js";
import { names, nameTag } from "./names.js";
import { whatNext, whyOver } from "./words.js";

const MOST_COLUMNS = 5;

export const board = {
  // With the newest request and that for the chances, these fill a browser's six connections.
  feed: new Feed(() => liveQuestion("position"), { ask: askLive, live: true, overlap: 4 }),
  draw,
  alsoShows: names,
};

/** The board stands above the buttons, so its size must follow from the taps and never from a reply. */
export function makeRoom(element, seats) {
  const rows = Math.ceil((seats + 1) / MOST_COLUMNS);
  element.style.setProperty("--rows", rows);
  element.style.setProperty("--columns", Math.ceil((seats + 1) / rows));
}

function draw(game) {
  const { stacks, pot, out, throwers, over, winners } = game;
  const isUp = (seat) => (over ? winners.includes(seat) : seat === throwers[0]);
  const tile = (held, index) =>
    html(
      "li",
      { ...seatColour(index + 1, stacks.length), "aria-current": isUp(index + 1) && "true" },
      nameTag(index + 1),
      out.includes(index + 1) ? html("em", {}, "out") : html("strong", {}, held),
    );
  const potTile = html("li", { class: "pot" }, html("span", {}, "Pot"), html("strong", {}, pot));
  return [
    html("p", { id: "follow-prompt", class: "prompt" }, whatNext(game)),
    html("p", { id: "follow-progress", class: "note" }, over ? whyOver(game) : progress(game)),
    html("ul", { class: "stacks" }, stacks.map(tile), potTile),
  ];
}

/** Against a real timer the service's spins to go are only a forecast, so they are not shown. */
function progress({ spin, position }) {
  const { isInUse, limit } = gameClock();
  const isForecast = limit < Infinity && (isInUse || spin === 0);
  const left = [
    !isForecast && position.spin_limit && counted(position.spin_limit, "spin"),
    position.round_limit && counted(position.round_limit, "round"),
  ].filter(Boolean);
  return `${counted(spin, "spin")} played${left.length ? `, at most ${left.join(" or ")} to go` : ""}.`;
}
