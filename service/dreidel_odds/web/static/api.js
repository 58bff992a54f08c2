// Calls to the public API. Addresses are relative, so the page works under any path prefix.

const RETRIES = 3;
const USUAL_PATIENCE = 35_000; // by default the service itself gives up after 30 seconds

/** The problems that are no fault of the rules, and may be gone at the next try. */
export const PASSING = {
  busy: "Lots of people are asking right now.",
  rate_limited: "That was a lot of questions. Give it a minute.",
  unreachable: "The service could not be reached.",
  timed_out: "The service took too long to answer.",
  internal_error: "Something went wrong on our side.",
};

export class Problem extends Error {
  constructor({ code = "unreachable", detail, errors = [], ...more }) {
    super(PASSING[code] ?? detail);
    const { face_index: faceIndex, event_index: eventIndex } = more;
    Object.assign(this, { code, errors, faceIndex, eventIndex, isPassing: code in PASSING });
  }
}

export const get = (route, fields) => ({ url: `v1/${route}?${new URLSearchParams(fields)}` });

export const post = (route, fields) => ({
  url: `v1/${route}`,
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(fields),
});

/** The answer to a request, waiting out a busy service. Throws a Problem. */
export async function send(request, signal, patience = USUAL_PATIENCE) {
  for (let attempt = 0; ; attempt++) {
    const [response, body] = await exchange(request, signal, patience);
    if (response.ok) return body;
    if (body.code !== "busy" || attempt === RETRIES) throw new Problem(body);
    await pause(1000 * Number(response.headers.get("Retry-After")));
  }
}

async function exchange({ url, ...options }, signal, patience) {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), patience);
  try {
    const either = AbortSignal.any([signal, late.signal]);
    const response = await fetch(url, { ...options, signal: either });
    return [response, await response.json()];
  } catch {
    throw new Problem({ code: late.signal.aborted ? "timed_out" : "unreachable" });
  } finally {
    clearTimeout(timer);
  }
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
