// What needs a question answered first: who lends, joins or leaves, names, and which tap to remove.

import { button, byId, html, note, show } from "../dom.js";
import { counted } from "../format.js";
import { board } from "./board.js";
import { add, remove } from "./changes.js";
import { gameRules, seatCount } from "./game.js";
import { isReading, readLog, tellsTime } from "./log.js";
import { called, givenName, LONGEST_NAME, seatsUpTo, setNames } from "./names.js";
import { tapInWords } from "./words.js";

const THE_BAG = "";
const MOST_PIECES = 1000;
const USUAL_PIECES = 10;

/** What a seat holds, or undefined while the board is behind: then only the service can object. */
const holding = (seat) => board.feed.current?.stacks[seat - 1];
const isOut = (seat) => Boolean(board.feed.current?.out.includes(seat));
const everyone = () => seatsUpTo(seatCount());

export function askForLoan() {
  const byWealth = everyone().sort((one, other) => holding(one) - holding(other) || 0);
  const lenders = everyone().filter((seat) => holding(seat) !== 0);
  open("Lend some gelt", "Lend", {
    fields: [
      seatMenu("From", "from", [...lenders, THE_BAG], byWealth.at(-1)),
      seatMenu("To", "seat", everyone(), byWealth[0]),
      piecesBox(1),
      note("A player who is out comes back in."),
    ],
    objection: (answers) =>
      answers.from === answers.seat ? "Choose two different players." : shortfall(answers),
    accept: (answers) => add({ kind: "give", seat: Number(answers.seat), ...gift(answers) }),
  });
}

export function askForNewcomer() {
  const seat = seatCount() + 1;
  const lenders = everyone().filter((other) => holding(other) !== 0);
  open("Someone joins", "Join", {
    fields: [
      nameBox("Name", seat),
      piecesBox(gameRules().value("pieces") || USUAL_PIECES),
      seatMenu("From", "from", [THE_BAG, ...lenders], THE_BAG),
      note(`They sit after ${called(seat - 1)}.`),
    ],
    objection: shortfall,
    accept(answers) {
      setNames({ [seat]: answers[seat] });
      add({ kind: "join", seat, ...gift(answers) });
    },
  });
}

export function askForLeaver() {
  const seats = everyone().filter((seat) => !isOut(seat));
  open("Someone leaves", "Leave", {
    fields: [
      seatMenu("Who", "seat", seats, board.feed.current?.throwers[0]),
      note("They take their gelt with them. To leave it behind, lend it first."),
    ],
    accept: ({ seat }) => add({ kind: "leave", seat: Number(seat) }),
  });
}

export const askForNames = () =>
  open("Who is playing?", "Save", {
    fields: [
      everyone().map((seat) => nameBox(`Seat ${seat}`, seat)),
      note("Names stay in this page’s link. They are never sent to the service."),
    ],
    accept: setNames,
  });

/** Lists the taps, newest first, so that a wrong one can be taken out from among good ones. */
export function showTaps() {
  const item = (tap, place) => {
    const words = tapInWords(tap);
    const takeOut = () => {
      byId("table-dialog").close();
      remove([place]);
    };
    const remover = button("Remove", takeOut, { "aria-label": `Remove: ${words}` });
    return html("li", {}, html("span", {}, words), !tellsTime(tap) && remover);
  };
  const items = readLog().flatMap((tap, place) => (isReading(tap) ? [] : item(tap, place)));
  const list = html("ol", { class: "tap-list", reversed: "" }, items.reverse());
  open("Every tap, newest first", null, { fields: list });
}

const gift = ({ pieces, from }) => ({ pieces: Number(pieces), from: Number(from) || undefined });

const shortfall = ({ from, pieces }) =>
  Number(pieces) > holding(from) && `${called(from)} has only ${counted(holding(from), "piece")}.`;

/** `objection` may give a reason not to `accept` the answers, which are by the name of each box. */
function open(title, action, contents) {
  const { fields, accept, objection } = contents;
  const dialog = byId("table-dialog");
  const error = html("p", { class: "error", role: "alert" });
  const onsubmit = (event) => {
    event.preventDefault();
    const answers = Object.fromEntries(new FormData(event.target));
    error.textContent = objection?.(answers) || "";
    if (error.textContent) return;
    dialog.close();
    accept(answers);
  };
  const form = html(
    "form",
    { onsubmit },
    html("h2", { id: "table-dialog-title", class: "title" }, title),
    html("div", { class: "main-fields" }, fields),
    error,
    html(
      "div",
      { class: "actions" },
      action && html("button", { class: "primary" }, action),
      button(action ? "Cancel" : "Close", () => dialog.close()),
    ),
  );
  show(dialog, form).showModal();
}

function labelled(label, tag, attributes, ...children) {
  const id = `answer-${attributes.name}`;
  const control = html(tag, { id, ...attributes }, children);
  return html("div", {}, html("label", { for: id }, label), control);
}

function seatMenu(label, name, seats, chosen) {
  const words = (seat) => {
    if (seat === THE_BAG) return "The bag";
    const held = isOut(seat) ? "out" : holding(seat);
    return held === undefined ? called(seat) : `${called(seat)} (${held})`;
  };
  const option = (seat) =>
    html("option", { value: seat, selected: seat === chosen && "" }, words(seat));
  return labelled(label, "select", { name }, seats.map(option));
}

const piecesBox = (value) =>
  labelled("Pieces", "input", {
    name: "pieces",
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: MOST_PIECES,
    required: "",
    value,
  });

const nameBox = (label, seat) =>
  labelled(label, "input", {
    name: seat,
    value: givenName(seat),
    maxlength: LONGEST_NAME,
    dir: "auto",
    autocomplete: "off",
    autocapitalize: "words",
  });
