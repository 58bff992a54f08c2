// The table as it stands: whose spin it is, the stacks and the pot.

import { seatColour } from "../charts/fortunes.js";
import { button, html, note } from "../dom.js";
import { Feed } from "../feed.js";
import { counted } from "../format.js";
import { askLive, bites, gameRules, liveFields, setBite, taps } from "./game.js";

/** Where pieces get eaten, the position before the last tap says who could have eaten one. */
function request() {
  const mayEat = Number(gameRules().value("eat_chance")) !== 0 && taps().length > 0;
  return (mayEat ? [0, 1] : [0]).map((back) => liveFields("position", back));
}

async function ask(requests, signal) {
  const [now, before] = await Promise.all(requests.map((fields) => askLive(fields, signal)));
  return { ...now, before, at: requests[0].faces.length };
}

// With the newest request and that for the chances, these fill a browser's six connections.
export const board = { feed: new Feed(request, { ask, live: true, overlap: 4 }), draw };

function draw(game) {
  const { stacks, pot, out, throwers, over, winners, spare } = game;
  const isUp = (seat) => (over ? winners.includes(seat) : seat === throwers[0]);
  const tile = (held, index) =>
    html(
      "li",
      { ...seatColour(index + 1, stacks.length), "aria-current": isUp(index + 1) && "true" },
      html("span", { class: "seat" }, `Seat ${index + 1}`),
      out.includes(index + 1) ? html("em", {}, "out") : html("strong", {}, held),
    );
  const potTile = html("li", { class: "pot" }, html("span", {}, "Pot"), html("strong", {}, pot));
  return [
    html("p", { id: "follow-prompt", class: "prompt", role: "status" }, prompt(game)),
    html("ul", { class: "stacks" }, stacks.map(tile), potTile),
    biteButtons(game),
    note(progress(game), spare > 0 && ` ${counted(spare, "tap")} came after the end.`),
  ];
}

function prompt({ over, winners, throwers }) {
  if (!over) return `Seat ${throwers[0]} to spin`;
  if (winners.length === 1) return `Seat ${winners[0]} wins!`;
  return `Seats ${new Intl.ListFormat("en").format(winners.map(String))} share the win!`;
}

function progress({ spin, position }) {
  const left = [
    position?.spin_limit && counted(position.spin_limit, "spin"),
    position?.round_limit && counted(position.round_limit, "round"),
  ].filter(Boolean);
  const limit = left.length ? `, and at most ${left.join(" or ")} to go` : "";
  return `${counted(spin, "spin")} played${limit}.`;
}

/** A switch for each player who threw in the spin that has just ended. */
function biteButtons({ before, spin, at, stacks, out, over }) {
  if (over || !before || before.spin === spin) return null;
  const everyone = stacks.map((_, index) => index + 1);
  const threw = gameRules().isSimultaneous ? everyone : before.throwers;
  const offer = (seat) => {
    const hasEaten = bites().some((bite) => bite.spin === spin && bite.seat === seat);
    const attributes = { id: `bite-${seat}`, "aria-pressed": String(hasEaten) };
    const flip = () => setBite({ spin, seat, at }, !hasEaten);
    return (hasEaten || !out.includes(seat)) && button(`Seat ${seat} ate one`, flip, attributes);
  };
  return html("div", { class: "actions" }, threw.map(offer));
}
