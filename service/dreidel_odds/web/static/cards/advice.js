// "We only have so long": rules that fit, each loadable with a click.

import { change, entry } from "../address.js";
import { get } from "../api.js";
import { button, byId, html, show } from "../dom.js";
import { Feed, onFeedChange, retryFeeds } from "../feed.js";
import { ADVICE_FIELDS, namesOf } from "../fields.js";
import { Control } from "../form/control.js";
import { counted, duration, percent, roughMargin } from "../format.js";
import { respelled } from "../last-letter.js";
import { loadVariant } from "../load.js";
import { Rules } from "../rules.js";

const USUAL_MINUTES = 20;

const HEADINGS = {
  stake: () => "Your rules",
  dearer_shin: ({ shin_cost }) => respelled(`Shin costs ${shin_cost}`),
  extra_ante: ({ extra_ante }) => `An ante every ${extra_ante === "each_spin" ? "spin" : "round"}`,
  rising_stakes: ({ double_stakes_minutes: minutes }) => `Stakes double every ${duration(minutes)}`,
  speed: () => "Speed Dreidel",
  timer: () => "Set a timer",
};

/** What an empty box stands for. */
function assumed(rules) {
  const players = entry("advice_players") || rules.value("players");
  return { advice_players: players, dreidels: rules.isSimultaneous ? players : "1" };
}

/** The house rules go along, and every option keeps them. The stake and a timer are its to choose. */
function request() {
  if (!entry("minutes")) return null;
  const rules = new Rules();
  const boxes = ADVICE_FIELDS.map(({ name, sentAs = name }) => [
    sentAs,
    entry(name) || assumed(rules)[name],
  ]);
  const chosen = { pieces: null, time_limit_minutes: null, include: "rising_stakes" };
  return get("advice", rules.for("advice", { ...chosen, ...Object.fromEntries(boxes) }));
}

const feed = new Feed(request, { heavy: true });

export const advice = {
  feed,
  entries: namesOf(ADVICE_FIELDS),
  subject: () => new Rules().title({ spelledOut: true, table: null }),
  start,
  draw: ({ assumptions, summary, options }) => [
    html("p", { role: "status" }, `For ${assumptions.players} players: ${respelled(summary)}`),
    html("ol", { class: "options" }, options.map(optionCard)),
  ],
  rows: ({ options }) =>
    options.map(({ variant: { players, pieces }, ...figures }) => ({
      players,
      pieces,
      ...figures,
    })),
};

function start() {
  const set = (name, value) => change({ [name]: value }, { minor: true });
  const controls = ADVICE_FIELDS.map(
    (field) => new Control("advice", field, (value) => set(field.name, value)),
  );
  const submit = html("button", { class: "primary" }, "Find rules that fit");
  show(byId("advice-form"), ...controls.map(({ element }) => element), submit);
  byId("advice-form").addEventListener("submit", (event) => {
    event.preventDefault();
    set("minutes", entry("minutes") || USUAL_MINUTES);
    retryFeeds();
  });
  onFeedChange(() => {
    const blanks = assumed(new Rules());
    for (const control of controls) {
      const { name, blank } = control.field;
      control.value = entry(name);
      control.input.placeholder = blank ?? blanks[name];
      control.showError(feed.problem);
    }
  });
}

function optionCard(option) {
  const { kind, variant } = option;
  const time = (minutes) => duration(minutes, roughMargin(option));
  const chance = (value) => percent(value, option.finish_chance_margin, 1);
  const heading = HEADINGS[kind](variant);
  const remarks = [
    kind === "timer"
      ? `Stop after ${duration(variant.time_limit_minutes)}: the richest wins.`
      : `Ends in time in ${chance(option.finish_chance)} of games ` +
        `(${chance(option.finish_chance_if_slow)} if you dawdle), ` +
        `typically after ${time(option.median_minutes)}.`,
    option.first_out_median_minutes < option.median_minutes
      ? `Someone is typically out after ${time(option.first_out_median_minutes)}.`
      : "Everyone usually plays to the end.",
  ];
  return html(
    "li",
    {},
    html("h4", {}, heading),
    html("p", { class: "stake" }, `${counted(variant.pieces, "piece")} each`),
    remarks.map((text) => html("p", {}, text)),
    button("Play this way", () => loadVariant(variant), {
      id: `load-${kind}`,
      "aria-label": `Play this way: ${heading}`,
    }),
  );
}
