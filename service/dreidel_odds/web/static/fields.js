// Every field, in a family's words. `name` is the API's, whose contract gives the rest: its range,
// its default, whether it is a number, a chance, a list or a choice, and whether it needs turns.

import { FACES } from "./faces.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} [sentAs] the API's name, where the address has another
 * @property {string} [blank] what an empty box stands for
 * @property {Record<string, string>} [choices] a menu's words, by value
 * @property {Record<string, string>} [unlisted] the choices that it lists only while chosen
 * @property {string} [choiceForTurns] a choice that needs turns, though the field does not
 * @property {string} [amountFor] the menu whose action this is the amount of
 * @property {Record<string, string>} [labels] an amount's label, by that action
 * @property {string} [letter] the Hebrew letter beside a menu
 * @property {boolean} [steps] whether it has buttons for fewer and more
 * @property {boolean} [wide]
 * @property {boolean} [isNeeded] whether its card waits for it
 * @property {boolean} [isOnlyWords] whether it changes no game
 */

/** These are for a reader of the papers, so the menu of games has one only while it is chosen. */
export const ACADEMIC_GAMES = {
  zeilberger: "Mathematicians’ duel",
  gimel_shin: "Gimel and shin only",
  coin_game: "The students’ coin game",
};

export const GAME_NAMES = { classic: "Classic", speed: "Speed Dreidel", ...ACADEMIC_GAMES };

/** @type {Field[]} */
export const MAIN_FIELDS = [
  { name: "players", label: "Players", steps: true },
  { name: "pieces", label: "Pieces each", steps: true, blank: "–" },
  { name: "preset", label: "Game", choices: GAME_NAMES, unlisted: ACADEMIC_GAMES, wide: true },
];

export const ACTIONS = {
  nothing: "Nothing happens",
  take_all: "Take the pot",
  take_half: "Take half the pot",
  take: "Take some pieces",
  pay: "Pay some pieces",
  match_pot: "Match the pot",
  lose_all: "Pay all you have",
  everyone_pays: "Everyone pays",
};

/** A letter's menu, and its amount, which has a label for each action that has an amount. */
const letterFields = ({ name, letter, amountField }) => [
  { name: `${name}_does`, label: `On a ${name}`, letter, choices: ACTIONS },
  {
    name: amountField,
    label: `Pieces for a ${name}`,
    amountFor: `${name}_does`,
    labels: {
      take: `A ${name} wins`,
      pay: `A ${name} costs`,
      everyone_pays: `A ${name} costs everyone`,
    },
    wide: true,
  },
];

/** @type {Record<string, Field[]>} */
export const HOUSE_RULES = {
  "Spinning and paying": [
    {
      name: "play",
      label: "Who spins",
      choices: { turns: "One at a time", simultaneous: "Everyone at once" },
    },
    { name: "ante", label: "The ante" },
    {
      name: "out_when",
      label: "You are out when",
      choices: { cannot_pay: "You owe and can’t pay", broke: "You have nothing left" },
    },
    {
      name: "double_stakes_minutes",
      label: "Minutes until the stakes double",
      blank: "they never do",
      wide: true,
    },
    { name: "eat_chance", label: "Spins that end in eating a piece", wide: true },
  ],
  "The letters": [
    ...FACES.flatMap(letterFields),
    {
      name: "hey_rounding",
      label: "Half of an odd pot",
      choices: { up: "Round up: 4 of 7", down: "Round down: 3 of 7" },
    },
    {
      name: "last_letter",
      label: "Your dreidel’s fourth letter",
      choices: { shin: "Shin", peh: "Peh, as in Israel" },
      isOnlyWords: true,
    },
  ],
  "Filling the pot": [
    {
      name: "refill",
      label: "When the pot is low",
      choices: { when_low: "Everyone antes", never: "It stays low" },
    },
    { name: "refill_at", label: "Low means down to" },
    { name: "opening_pot", label: "The house puts in", blank: "nothing" },
    {
      name: "extra_ante",
      label: "Extra antes",
      choices: {
        never: "None",
        each_round: "Once everyone has had a turn",
        after_last_seat: "After the last seat spins",
        each_spin: "After every spin",
        own_turn: "Each pays before their own spin",
      },
    },
  ],
  "The end": [
    {
      name: "end_at",
      label: "The game ends",
      choices: {
        last_player: "When one player is left",
        first_out: "When someone is out",
        first_gimel: "On the first gimel",
      },
      choiceForTurns: "first_gimel",
    },
    { name: "time_limit_minutes", label: "Timer (minutes)", blank: "none", wide: true },
    { name: "round_limit", label: "Most rounds", blank: "no limit" },
    { name: "spin_limit", label: "Most spins", blank: "no limit" },
  ],
  "The pace": [
    { name: "seconds_per_spin", label: "Seconds a spin" },
    { name: "bad_spin_chance", label: "Do-overs" },
  ],
  "How often each side lands": FACES.map(({ name, title }) => ({
    name: `${name}_weight`,
    label: `${title} weight`,
  })),
};

/** @type {Field[]} */
export const POSITION_FIELDS = [
  { name: "stacks", label: "What each seat holds", blank: "such as 9, 4, 12", wide: true },
  { name: "pot", label: "In the pot now", blank: "new game" },
  { name: "out", label: "Seats that are out", blank: "none" },
  { name: "turn", label: "Seat to spin" },
  { name: "spins_since_ante", label: "Spins since the ante" },
  { name: "spins_played", label: "Spins so far", blank: "0" },
];

/** @type {Field[]} */
export const ADVICE_FIELDS = [
  { name: "advice_players", sentAs: "players", label: "Players we have" },
  { name: "minutes", label: "Minutes we have", blank: "20", isNeeded: true },
  { name: "dreidels", label: "Dreidels we have" },
  { name: "max_total_pieces", label: "Pieces in all", blank: "plenty" },
];

/** @type {Field[]} */
export const PARTY_FIELDS = [
  { name: "people", label: "People playing", blank: "24", isNeeded: true },
  {
    name: "party_minutes",
    sentAs: "minutes",
    label: "Minutes in all",
    blank: "40",
    isNeeded: true,
  },
  { name: "table_size", label: "Most at a table", blank: "6" },
  { name: "party_dreidels", sentAs: "dreidels", label: "Dreidels to hand", blank: "enough" },
  { name: "party_pieces", sentAs: "max_total_pieces", label: "Pieces to hand", blank: "plenty" },
  { name: "changeover_minutes", label: "Minutes per break", blank: "2" },
  { name: "final", label: "Play a final", choices: { true: "Yes", false: "No" } },
];

/** @type {Field[]} */
export const TALLY_FIELDS = FACES.map(({ name, title }) => ({
  name: `${name}_count`,
  label: `${title} total`,
  blank: "0",
}));

const FOLDED_FIELDS = Object.values(HOUSE_RULES).flat();

/** What a letter is called changes no game, so it does not count as a house rule. */
export const HOUSE_FIELDS = FOLDED_FIELDS.filter(({ isOnlyWords }) => !isOnlyWords);
export const AMOUNT_FIELDS = HOUSE_FIELDS.filter(({ amountFor }) => amountFor);
export const RULE_FIELDS = [...MAIN_FIELDS, ...FOLDED_FIELDS, ...POSITION_FIELDS];
export const GAME_FIELDS = [...MAIN_FIELDS, ...HOUSE_FIELDS, ...POSITION_FIELDS];

export const namesOf = (fields) => fields.map(({ name }) => name);
export const POSITION = namesOf(POSITION_FIELDS);
