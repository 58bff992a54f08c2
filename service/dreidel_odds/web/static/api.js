// Calls to the public API. Addresses are relative, so the page works under any path prefix.

const RETRIES = 3;

export class Problem extends Error {
  constructor({ code, detail, errors = [] }) {
    super(detail);
    Object.assign(this, { code, errors });
  }
}

export const get = (route, fields = {}) => ({ url: `v1/${route}?${new URLSearchParams(fields)}` });

export const post = (route, fields) => ({
  url: `v1/${route}`,
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(fields),
});

/** The answer to a request, waiting out a busy service. Throws a Problem. */
export async function send({ url, ...options }, signal) {
  for (let attempt = 0; ; attempt++) {
    const [response, body] = await exchange(url, { ...options, signal });
    if (response.ok) return body;
    if (body.code !== "busy" || attempt === RETRIES) throw new Problem(body);
    await pause(1000 * Number(response.headers.get("Retry-After")));
  }
}

async function exchange(url, options) {
  try {
    const response = await fetch(url, options);
    return [response, await response.json()];
  } catch {
    throw new Problem({ code: "unreachable", detail: "The service could not be reached." });
  }
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
