// One question that the page keeps asking as its address changes, and the newest reply to it.
// A feed stops being current the moment that its question changes, whether or not it asks yet.

import { pause, Problem, send } from "./api.js";

const SETTLE = 250; // a burst of keys should cost one computation, and scrolling past none
const LONGEST_TURN = 5000; // a request that hangs must not hold up the others
const RETRY_PAUSE = 2000;

const feeds = [];
const events = new EventTarget(); // which lets the other listeners run when one of them throws
let queue = Promise.resolve();

export const onFeedChange = (listener) => events.addEventListener("change", listener);

const announce = () => events.dispatchEvent(new Event("change"));

export function refreshFeeds() {
  for (const feed of feeds) feed.refresh();
  announce();
}

export function retryFeeds() {
  for (const feed of feeds) feed.retry();
  announce();
}

addEventListener("online", retryFeeds);

/** The service finishes even an abandoned request, so heavy ones go one at a time. */
function inTurn(work) {
  const done = queue.then(work);
  queue = queue.then(() => Promise.race([done.catch(() => {}), pause(LONGEST_TURN)]));
  return done;
}

export class Feed {
  /** The newest answer. Unless `state` is "current", it is to an older question. */
  answer;
  problem;
  state = "waiting";
  /** Those who can be seen showing this feed. While there are none, it asks nothing. */
  #audience = new Set();
  #question = { number: 0 };
  #answered = 0;
  #inFlight = [];

  /**
   * `request` gives what to ask now, or null for nothing, and `ask` sends it.
   * A `live` feed follows taps: it asks at once, and keeps trying through an outage.
   * `overlap` older requests may finish, so that some do when taps come faster than replies.
   */
  constructor(request, { ask = send, heavy = false, live = false, overlap = Number(heavy) } = {}) {
    Object.assign(this, { request, ask, heavy, live, overlap });
    feeds.push(this);
  }

  get current() {
    return this.state === "current" ? this.answer : undefined;
  }

  setWatching(watcher, isWatching) {
    this.#audience[isWatching ? "add" : "delete"](watcher);
    this.#start();
  }

  refresh() {
    const request = this.request();
    if (JSON.stringify(request) !== JSON.stringify(this.#question.request)) this.#pose(request);
  }

  retry() {
    if (this.problem?.isPassing) this.#pose(this.#question.request);
  }

  #pose(request) {
    this.#question = { request, number: this.#question.number + 1 };
    this.problem = undefined;
    this.state = request ? "waiting" : "current";
    if (!request) [this.answer, this.#answered] = [undefined, this.#question.number];
    for (const flight of this.#inFlight.splice(this.overlap)) flight.abort();
    this.#start();
  }

  async #start() {
    const question = this.#question;
    const isWanted = () => question === this.#question && this.#audience.size > 0;
    const askOnce = () => isWanted() && !question.isSent && this.#send(question);
    if (!question.request || !isWanted()) return;
    const isUrgent = this.live || (question.number === 1 && !this.heavy);
    if (!isUrgent) await pause(SETTLE);
    await (this.heavy ? inTurn(askOnce) : askOnce());
  }

  async #send(question) {
    const flight = new AbortController();
    question.isSent = true;
    this.#inFlight.push(flight);
    try {
      const answer = await this.ask(question.request, flight.signal);
      const isNewest = question.number > this.#answered;
      if (isNewest) [this.answer, this.#answered] = [answer, question.number];
      if (question === this.#question) [this.state, this.problem] = ["current", undefined];
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (question === this.#question) this.#fail(question, problem);
    }
    this.#inFlight = this.#inFlight.filter((other) => other !== flight);
    announce();
  }

  /** A live feed's problem stays on show until one of its tries gets through. */
  async #fail(question, problem) {
    [this.state, this.problem] = ["failed", problem];
    if (!this.live || !problem.isPassing) return;
    await pause(RETRY_PAUSE);
    question.isSent = false;
    if (question === this.#question) this.#start();
  }
}
