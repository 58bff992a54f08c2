// Asks /v1/live about the game. A tap that the service refuses is left out and reported, so that one
// wrong tap never holds up those after it.

import { post, send } from "../api.js";
import { file } from "./filing.js";
import { gameClock, gameRules } from "./game.js";
import { isLetter, readLog, tellsTime } from "./log.js";

const MANGLED = "The link may have been cut short or changed.";
const POSITION_PATIENCE = 8000; // a position takes the service no time
const CLOCK_STARTS = { tap: { kind: "start", seconds: 0 }, afterSpin: 0 };

/** All that an answer depends on. Each tap has its `place` in the log. */
export function liveQuestion(detail) {
  const query = gameRules().for("live");
  const valueOf = (name) => [name, query.getAll(name).join(",")];
  const hasClock = gameClock().isInUse;
  return {
    detail,
    hasClock,
    stakesRise: gameClock().doubling < Infinity,
    rules: Object.fromEntries([...query.keys()].map(valueOf)),
    isSimultaneous: gameRules().isSimultaneous,
    log: readLog()
      .map((tap, place) => ({ ...tap, place }))
      .filter((tap) => hasClock || !tellsTime(tap)),
  };
}

/**
 * The service's answer, with what became of the taps: those that `count`, those `waiting` for the end
 * of a spin, `spare` letters that outran the end of the game, and `misfits`, as `{ tap, why }`.
 */
export async function askLive(question, signal) {
  const ask = (filed, detail = "position") => askAbout(filed, { ...question, detail }, signal);
  const misfits = question.log
    .filter(({ kind }) => kind === "unreadable")
    .map((tap) => ({ tap, why: MANGLED }));
  const spare = [];
  for (;;) {
    const leftOut = new Set([...spare, ...misfits.map(({ tap }) => tap)]);
    const count = question.log.filter((tap) => !leftOut.has(tap));
    try {
      const filed = await file(count, question, ask);
      const waiting = filed.waiting.map(({ tap }) => tap);
      return { ...(await ask(filed, question.detail)), taps: { count, waiting, spare, misfits } };
    } catch (problem) {
      const { tap, errors } = problem;
      if (!count.includes(tap)) throw problem;
      if (!isLetter(tap)) misfits.push({ tap, why: reasonFor(errors[0]) });
      else if (errors[0].reason === "after_the_end") spare.push(...lettersFrom(tap, count));
      else misfits.push({ tap, why: "This dreidel never lands on that letter." });
    }
  }
}

/** No tap is malformed or out of range, so a refusal for such a reason is the link's fault. */
const reasonFor = ({ reason, message }) => (reason === "impossible" ? message : MANGLED);

/** The letters from `first` on, up to a loan or a newcomer, who might bring the game back. */
function lettersFrom(first, taps) {
  const later = taps.slice(taps.indexOf(first));
  const end = later.findIndex(({ kind }) => kind === "give" || kind === "join");
  return (end < 0 ? later : later.slice(0, end)).filter(isLetter);
}

/** Throws a Problem, which has a `tap` if the service refused just that one. */
async function askAbout({ letters, bites, events: filed }, { rules, detail, hasClock }, signal) {
  const events = hasClock ? [CLOCK_STARTS, ...filed] : filed;
  const request = post("live", {
    ...rules,
    detail,
    faces: letters.map(({ initial }) => initial).join(" "),
    eaten: bites.map(({ spin, seat }) => ({ spin, seat })),
    events: events.map(({ tap, afterSpin }) => ({ after_spin: afterSpin, ...asEvent(tap) })),
  });
  try {
    return await send(request, signal, detail === "position" ? POSITION_PATIENCE : undefined);
  } catch (problem) {
    const { field, index, reason } = problem.errors?.[0] ?? {};
    const sent = { faces: letters, eaten: bites, events: events.map(({ tap }) => tap) };
    // A letter that cannot be read may have put all that follow it out of step.
    const isUnread = field === "faces" && !["impossible", "after_the_end"].includes(reason);
    if (!isUnread) problem.tap = sent[field]?.[index];
    throw problem;
  }
}

function asEvent(tap) {
  const { kind, seat, pieces, from } = tap;
  if (tellsTime(tap)) return { kind: "clock", minutes: tap.seconds / 60 };
  return { kind: kind === "join" ? "give" : kind, seat, pieces, from_seat: from };
}
