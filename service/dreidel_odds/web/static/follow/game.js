// The game being followed: what was tapped, and the rules that it began under. A tap is written to
// the address before anything is asked, so no reload or outage can lose it. What the taps mean
// (whose they were, when a spin is whole, when the game is over) is for /v1/live to say.

import { change, entry, givenRules, without } from "../address.js";
import { post, send } from "../api.js";
import { listed, Rules } from "../rules.js";

const FIELDS = ["faces", "eaten", "faces_rules"];
const POSITION_PATIENCE = 8000; // a position takes the service no time

let putAway;

const record = (fields) => change(fields, { minor: true });
const pageRules = () => String(givenRules()) || "preset=classic";
const rulesOfRecord = () => entry("faces_rules") ?? pageRules();

/** The initial of each face. */
export const taps = () => [...(entry("faces") ?? "").replaceAll(",", "")];

/** Each is `{ spin, seat, at }`, where `at` counts the taps up to the end of that spin. */
export const bites = () =>
  listed(entry("eaten") ?? "").map((bite) => {
    const [spin, seat, at = tapsInLink(spin)] = bite.split("-").map(Number);
    return { spin, seat, at };
  });

/** A link from release 1.0 has no `at`, but has a comma between spins. */
const tapsInLink = (spins) => (entry("faces") ?? "").split(",", spins).join("").length;

const setBites = (list) =>
  record({ eaten: list.map(({ spin, seat, at }) => `${spin}-${seat}-${at}`) });

export const gameRules = () => new Rules(entry("faces_rules") ?? undefined);

export const hasOtherRules = () => gameRules().differences(new Rules()).length > 0;

/** Writes out in full a game that came in a link with only its faces and bites. */
export function takeUp() {
  setBites(bites());
  if (taps().length) record({ faces_rules: rulesOfRecord() });
}

/** From now on the taps are read under the page's rules. */
export const adoptRules = () => record({ faces_rules: taps().length ? pageRules() : null });

export function tap(face) {
  putAway = undefined;
  record({ faces: [...taps(), face.name[0]].join(""), faces_rules: rulesOfRecord() });
}

export function setBite(bite, hasEaten) {
  const others = bites().filter(({ spin, seat }) => spin !== bite.spin || seat !== bite.seat);
  setBites(hasEaten ? [...others, bite].sort((one, other) => one.at - other.at) : others);
}

export const canUndo = () => taps().length > 0 || Boolean(putAway);

/** Takes back the last bite, face or "New game". */
export function undo() {
  if (!taps().length) return record(putAway ?? {});
  if (bites().at(-1)?.at >= taps().length) return setBites(bites().slice(0, -1));
  const faces = taps().slice(0, -1).join("");
  record(faces ? { faces } : without(FIELDS));
}

export function startAnew() {
  if (taps().length) putAway = Object.fromEntries(FIELDS.map((name) => [name, entry(name)]));
  record(without(FIELDS));
}

/** The body of a request to /v1/live for the game so far, or for it `back` taps ago. */
export function liveFields(detail, back = 0) {
  const query = gameRules().for("live");
  const valueOf = (name) => [name, query.getAll(name).join(",")];
  const fields = Object.fromEntries([...query.keys()].map(valueOf));
  const faces = taps().slice(0, taps().length - back);
  const eaten = bites()
    .filter(({ at }) => at <= faces.length)
    .map(({ spin, seat }) => ({ spin, seat }));
  return { ...fields, detail, faces, eaten };
}

/** Taps may outrun the end of the game. Those are left out here, and counted as `spare`. */
export async function askLive(fields, signal) {
  const patience = fields.detail === "position" ? POSITION_PATIENCE : undefined;
  const ask = (faces) =>
    send(post("live", { ...fields, faces: faces.join(" ") }), signal, patience);
  try {
    return { ...(await ask(fields.faces)), spare: 0 };
  } catch (problem) {
    const end = problem.faceIndex;
    if (end === undefined) throw problem;
    const game = await ask(fields.faces.slice(0, end));
    if (!game.over) throw problem; // a face that this dreidel never shows
    return { ...game, spare: fields.faces.length - end };
  }
}
