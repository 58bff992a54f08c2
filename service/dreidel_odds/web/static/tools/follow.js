// "Follow a game". The address keeps the spins, so a phone that reloads loses nothing.

import { change, entry } from "../address.js";
import { post } from "../api.js";
import { byId, show } from "../dom.js";
import { faceButton, FACES, hebrew } from "../faces.js";
import { LIMITS } from "../fields.js";
import { Panel } from "../panel.js";
import { omit, throwers } from "../variants.js";
import { standings } from "./standings.js";

const RECENT = 6;

const listed = (name) => entry(name)?.split(",").filter(Boolean) ?? [];
/** One string of initials for each spin: "g" when taking turns, "gnh" when all throw. */
const spins = () => listed("faces");
const bites = () => listed("eaten").map((pair) => pair.split("-").map(Number));

function record(played, eaten = bites()) {
  const kept = eaten.filter(([spin]) => spin <= played.length).map((bite) => bite.join("-"));
  change({ faces: played, eaten: kept }, { minor: true });
}

const prompt = (text) => void show(byId("follow-prompt"), text);

export class FollowTool {
  /** Faces tapped that do not yet make a whole spin. */
  #pending = [];
  #replay;
  #variant;
  #tappedUnder = null;
  #isMisfit = false;

  constructor(retry) {
    this.panel = new Panel("follow-panel", { heavy: true, explain: () => null, retry });
    this.buttons = FACES.map((face) => faceButton(face, () => this.#tap(face)));
    show(byId("follow-faces"), this.buttons);
    byId("undo").addEventListener("click", () => this.#undo());
    byId("new-game").addEventListener("click", () => {
      this.#pending = [];
      change({ faces: null, eaten: null });
      this.#advance();
    });
  }

  async update(variant) {
    [this.#variant, this.#replay] = [variant, undefined];
    this.#showProgress();
    const faces = [...spins().join("")];
    const eaten = bites().map(([spin, seat]) => ({ spin, seat }));
    const request = variant ? post("replay", { ...omit(variant, LIMITS), faces, eaten }) : null;
    const { answer, problem } = await this.panel.ask(request);
    const pastTheEnd = problem?.message.match(/Index (\d+) comes after the end/);
    const wasTapped = this.#tappedUnder === variant;
    this.#tappedUnder = null;
    if (pastTheEnd && wasTapped) return record(faces.slice(0, Number(pastTheEnd[1])));
    // Under other rules, the same faces may run past the end or group into different spins.
    this.#isMisfit = answer
      ? answer.steps.length !== spins().length + 1
      : problem?.code === "invalid_field";
    if (!answer || this.#isMisfit) {
      this.#pending = [];
      this.#showProgress();
      show(this.panel.body);
      return prompt(this.#isMisfit && "These spins do not fit these rules. Undo, or start anew.");
    }
    this.#replay = answer;
    const eat = (bite, hasEaten) => {
      const others = bites().filter((each) => String(each) !== String(bite));
      record(spins(), hasEaten ? [...others, bite] : others);
    };
    show(this.panel.body, standings(answer, variant, eaten, eat));
    this.#advance();
  }

  #canFall(face) {
    return this.#variant?.[`${face.name}_weight`] > 0 && !this.#isMisfit && !this.#replay?.winner;
  }

  #tap(face) {
    if (!this.#canFall(face)) return;
    if (this.#variant.turn) {
      this.#tappedUnder = this.#variant;
      return record([...spins(), face.name[0]]);
    }
    this.#pending.push(face.name[0]);
    this.#advance();
  }

  #undo() {
    const played = spins();
    if (this.#pending.length) this.#pending.pop();
    else if (played.length) {
      const last = [...played.pop()];
      this.#pending = this.#isMisfit ? [] : last.slice(0, -1);
      this.#replay = undefined;
      record(played);
    }
    this.#advance();
  }

  /** When all throw together, only the last reply says how many faces make the next spin. */
  #advance() {
    const { winner, steps } = this.#replay ?? {};
    const seats = steps && throwers(steps.at(-1).position);
    if (winner) {
      this.#pending = [];
      prompt(`Seat ${winner} wins!`);
    } else if (seats && this.#pending.length >= seats.length) {
      this.#replay = undefined;
      record([...spins(), this.#pending.splice(0, seats.length).join("")]);
    } else if (seats) prompt(`Seat ${seats[this.#pending.length]} to spin`);
    this.#showProgress();
  }

  #showProgress() {
    FACES.forEach((face, i) => this.buttons[i].setAttribute("aria-disabled", !this.#canFall(face)));
    const letter = (initial) => hebrew(FACES.find(({ name }) => name[0] === initial)?.letter);
    show(byId("recent"), [...spins().join(""), ...this.#pending].slice(-RECENT).map(letter));
  }
}
