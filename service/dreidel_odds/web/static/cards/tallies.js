// "Are the class's dreidels fair?": a verdict for each dreidel on a sheet.
// The names, the summary and the errors hold people's own text, so none of them is reworded.

import { post, Problem, send } from "../api.js";
import { html, note, strong, table } from "../dom.js";
import { FACES } from "../faces.js";
import { Feed } from "../feed.js";
import { counted, number } from "../format.js";
import { respelled } from "../last-letter.js";
import { sharesOf } from "../tally/shares.js";
import { MOST_BYTES, sheet, startSheetBox } from "../tally/sheet-box.js";
import { leftOut, startSheetTable } from "../tally/sheet-table.js";

const VERDICTS = {
  biased: "Biased",
  no_evidence_of_bias: "No sign",
  too_few_spins: "Too few spins",
};
const TOO_LARGE = "A sheet may be up to 1 MB. Give each dreidel’s totals instead of every spin.";
const RIGHT_TO_LEFT_WORDS = /([\u0590-\u08ff]+(?:[ -][\u0590-\u08ff]+)*)/;

/** A feed tells questions apart as JSON, in which all files look alike, so a file is also named. */
function request() {
  const body = sheet();
  if (leftOut().length) return post("tallies?with_grid=true", { sheet: body, leave_out: leftOut() });
  const file = body instanceof File && [body.name, body.size, body.lastModified];
  const headers = { "Content-Type": "application/octet-stream" };
  return body && { url: "v1/tallies?with_grid=true", method: "POST", headers, body, file };
}

function ask(question, signal) {
  if (new Blob([question.body]).size <= MOST_BYTES) return send(question, signal);
  throw new Problem({ code: "too_large", detail: TOO_LARGE });
}

const feed = new Feed(request, { ask, heavy: true });

export const tallies = {
  embedLeavesOut: "Your sheet and its names stay here: each reader starts with an empty box.",
  feed,
  subject: () => null,
  start() {
    startSheetBox(feed);
    startSheetTable(feed);
  },
  draw,
  explain,
  rows: ({ dreidels }) =>
    dreidels.map(({ name, counts, weights, ...figures }) => ({ name, ...counts, ...figures })),
};

function draw({ summary, dreidels, pooled }) {
  const headings = ["Dreidel", ...FACES.map(({ title }) => respelled(title)), "Verdict"];
  const row = ({ name, counts, verdict }) => [
    html("bdi", {}, name),
    ...FACES.map((face) => number(counts[face.name])),
    verdict === "biased" ? strong(VERDICTS[verdict]) : VERDICTS[verdict],
  ];
  const why = note(
    strong("One-look test. "),
    "A sheet counts as finished. ",
    dreidels.length > 1 &&
      "Among many fair dreidels some look lopsided by luck, so each needs more evidence here " +
        "than it would alone.",
  );
  return [
    html("p", { class: "summary", role: "status" }, isolated(summary)),
    html(
      "div",
      { class: "halves" },
      html("div", {}, table(headings, dreidels.map(row), { class: "verdicts" }), why),
      html("div", {}, html("h4", {}, `All ${counted(pooled.spins, "spin")}`), sharesOf(pooled)),
    ),
  ];
}

/** A list of names in Hebrew would otherwise read backwards. */
const isolated = (text) =>
  text.split(RIGHT_TO_LEFT_WORDS).map((part, index) => (index % 2 ? html("bdi", {}, part) : part));

function explain({ isPassing, errors, message }) {
  if (isPassing) return null;
  const faults = errors.length ? errors.map((error) => error.message) : [message];
  const source = sheet() instanceof File ? `${sheet().name}: ` : "";
  const lines = faults.map((fault) => html("p", {}, isolated(source + fault)));
  return html("div", { id: "sheet-error", role: "alert" }, lines);
}
