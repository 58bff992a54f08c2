// Every rule, in a family's words. `name` is the API's field.

import { FACES } from "./faces.js";

export const MAIN_FIELDS = [
  { name: "players", label: "Players", min: 2, max: 64, stepsFrom: 4 },
  { name: "pieces", label: "Pieces each", min: 1, max: 1000, stepsFrom: 10, blank: "–" },
  {
    name: "preset",
    label: "Game",
    choices: {
      classic: "Classic",
      speed: "Speed Dreidel",
      zeilberger: "Mathematicians’ duel",
      gimel_shin: "Gimel and shin only",
    },
  },
];

export const HOUSE_RULES = {
  "Spinning and paying": [
    {
      name: "play",
      label: "Who spins",
      choices: { turns: "One at a time", simultaneous: "Everyone at once" },
    },
    { name: "ante", label: "The ante", min: 1, max: 100, half: true },
    { name: "shin_cost", label: "A shin costs", min: 1, max: 100, half: true },
    {
      name: "hey_rounding",
      label: "Hey on an odd pot",
      choices: { up: "Round up: 4 of 7", down: "Round down: 3 of 7" },
    },
    {
      name: "refill_at",
      label: "Everyone antes when the pot",
      choices: { 0: "Is empty", 1: "Is down to one piece" },
    },
    {
      name: "extra_ante",
      label: "Extra antes",
      choices: {
        never: "None",
        each_round: "Once everyone has had a turn",
        after_last_seat: "After the last seat spins",
        each_spin: "After every spin",
      },
    },
    {
      name: "out_when",
      label: "You are out when",
      choices: { cannot_pay: "You owe and can’t pay", broke: "You have nothing left" },
    },
    { name: "eat_chance", label: "Spins that end in eating a piece (%)", max: 100, percent: true },
  ],
  "The clock": [
    { name: "seconds_per_spin", label: "Seconds a spin", step: "any", half: true },
    { name: "bad_spin_chance", label: "Do-overs (%)", max: 90, percent: true, half: true },
    {
      name: "time_limit_minutes",
      label: "Timer (minutes)",
      step: "any",
      half: true,
      blank: "none",
    },
    { name: "spin_limit", label: "Most spins", min: 1, half: true, blank: "no limit" },
  ],
  "How often each side lands": FACES.map(({ name, title }) => ({
    name: `${name}_weight`,
    label: `${title} weight`,
    step: "any",
    half: true,
  })),
  "An uneven start, or a game under way": [
    { name: "stacks", label: "What each seat holds", list: true, blank: "such as 9, 4, 12" },
    { name: "pot", label: "In the pot now", half: true, blank: "new game" },
    { name: "out", label: "Seats that are out", list: true, half: true, blank: "none" },
    { name: "turn", label: "Seat to spin", min: 1, half: true },
    { name: "spins_since_ante", label: "Spins since the ante", half: true },
  ],
};

export const GAME_NAMES = MAIN_FIELDS.at(-1).choices;
export const HOUSE_FIELDS = Object.values(HOUSE_RULES).flat();
export const RULE_FIELDS = [...MAIN_FIELDS, ...HOUSE_FIELDS];

export const WEIGHTS = FACES.map(({ name }) => `${name}_weight`);
export const POSITION = ["stacks", "pot", "out", "turn", "spins_since_ante"];
export const LIMITS = ["spin_limit", "time_limit_minutes"];
export const TURNS_ONLY = ["hey_rounding", "refill_at", "extra_ante", "turn", "spins_since_ante"];

/** An API message with each field_name in it put in the page's words. */
export const inOurWords = (message) =>
  message
    .replace(/Index (\d+)/g, (_, index) => `Number ${Number(index) + 1}`)
    .replace(/\w+_\w+/g, (name) => {
      const field = RULE_FIELDS.find((each) => each.name === name);
      return field ? `“${field.label}”` : name;
    });
