// "What is going first worth?", at tables of each size.

import { without } from "../address.js";
import { get } from "../api.js";
import { columnsChart } from "../charts/columns.js";
import { asTable } from "../charts/frame.js";
import { finding, note, strong } from "../dom.js";
import { Feed } from "../feed.js";
import { POSITION } from "../fields.js";
import { counted, fairShare, number, percent, plusOrMinus, signed } from "../format.js";
import { odds, withHeadline } from "../questions.js";
import { Rules } from "../rules.js";
import { inOurWords } from "../wording.js";

const TABLES = { vary: "players", values: "2-12" };

function request() {
  const rules = new Rules();
  if (rules.isSimultaneous) return { known: { rows: [{ first_player_advantage: 0 }] } };
  return get("compare", rules.for("compare", { ...without(["players", ...POSITION]), ...TABLES }));
}

export const goingFirst = {
  feed: new Feed(request, { heavy: true }),
  beside: odds,
  subject() {
    const rules = new Rules();
    const pieces = Number(rules.given.get("pieces") || rules.usual("pieces"));
    return rules.title({ spelledOut: true, table: `${counted(pieces, "piece")} each` });
  },
  draw,
  rows: ({ rows }) => rows.map(({ variant, ...figures }) => figures),
};

function draw(compared) {
  const rules = new Rules();
  if (rules.isSimultaneous) {
    return finding("Nothing: when everyone spins at once, no one is first.");
  }
  const rows = compared.rows.map((row) => withHeadline(row));
  const columns = rows.filter(({ status }) => status === "ok").map((row) => column(row, rules));
  if (!columns.length) return note(inOurWords(rows[0].detail));
  const ours = columns.find(({ isOurs }) => isOurs);
  const widest = Math.max(...columns.map(({ margin }) => margin));
  const endless = rows.filter(({ status }) => status === "endless_game");
  const description = columns.map(({ name, text }) => `${name} players ${text}`).join(", ");
  return [
    columnsChart(`${description} points.`, columns, { axis: "players", leastSpan: 0.02 }),
    ours && inWords(ours),
    note(
      rows.some(({ games }) => games) &&
        `Simulated, to ${plusOrMinus(100 * widest)} points or better. `,
      endless.length > 0 && `With ${sizes(endless)} players the game may never end. `,
      columns.length + endless.length < rows.length && "The other tables could not be worked out.",
    ),
    asTable(["Players", "First seat wins", "Fair share", "Points"], () =>
      columns.map(({ name, value, margin }) => [
        name,
        percent(1 / name + value, margin),
        fairShare(1 / name),
        signed(100 * value, 100 * margin),
      ]),
    ),
  ];
}

/** A row with no answer has no variant, but its change reads "players=2". */
const sizes = (rows) =>
  new Intl.ListFormat("en", { type: "disjunction" }).format(
    rows.map(({ change }) => change.split("=")[1]),
  );

function column(row, rules) {
  const { first_player_advantage: value, first_player_advantage_margin: margin } = row;
  const text = signed(100 * value, 100 * margin).replace("+", "");
  const name = row.variant.players;
  return { name, value, margin, text, isOurs: name === rules.seats };
}

function inWords({ name: players, value, margin }) {
  if (Math.abs(value) <= Math.max(margin, 0.0005)) {
    return finding(`With ${players} players, it is too little to see.`);
  }
  const games = strong(`every ${number(1 / Math.abs(value), margin / value ** 2)} games`);
  const effect = value > 0 ? "brings one extra win in " : "costs one win in ";
  return finding(`With ${players} players, going first ${effect}`, games, ".");
}
