// "We only have so long": rules that fit, each loadable with a click.

import { change, entry, isEmbedded, linkTo, withFields } from "../address.js";
import { lateTimerNote, loadOption, ownRules, ownTitle, searchRequest } from "../advised.js";
import { button, byId, html } from "../dom.js";
import { Feed } from "../feed.js";
import { ADVICE_FIELDS as fields, namesOf } from "../fields.js";
import { askedIn, startQuestion } from "../form/question.js";
import { counted, duration, estimateIn, share } from "../format.js";
import { kindName, twistOf } from "../kinds.js";
import { respelled } from "../last-letter.js";

/** What an empty box stands for. */
function assumed() {
  const rules = ownRules();
  const players = entry("advice_players") || rules.value("players");
  return { advice_players: players, dreidels: rules.isSimultaneous ? players : "1" };
}

function request() {
  const asked = askedIn(fields, assumed());
  return asked && searchRequest("advice", asked);
}

const feed = new Feed(request, { heavy: true });
const question = { route: "advice", fields, feed, assumed, action: "Find rules that fit" };

export const advice = {
  feed,
  fields,
  entries: [...namesOf(fields), "advised"],
  subject: ownTitle,
  start: () => startQuestion(byId("advice-form"), question),
  draw,
  rows: ({ options }) =>
    options.map(({ variant: { players, pieces }, ...figures }) => ({
      players,
      pieces,
      ...figures,
    })),
};

function draw({ assumptions, summary, suggests_party: isCrowd, options }) {
  const words = `For ${assumptions.players} players: ${respelled(summary)} `;
  return [
    html("p", { role: "status" }, words, isCrowd && partyLink(assumptions)),
    lateTimerNote(assumptions),
    html("ol", { class: "options" }, options.map(optionCard)),
  ];
}

/** Takes the same people and minutes to the party's card. */
function partyLink({ players, minutes }) {
  const party = { people: players, party_minutes: minutes };
  const wholePage = `${linkTo(withFields(ownRules().given, party))}#party`;
  const attributes = isEmbedded
    ? { href: wholePage, target: "_blank", rel: "noopener" }
    : { href: "#party", onclick: () => change(party, { minor: true }) };
  return html("a", attributes, "Plan a party");
}

function optionCard(option) {
  const { kind, variant } = option;
  const time = (name) => duration(option[name], option[`${name}_margin`]);
  const chance = (name) => share(estimateIn(option, name));
  const heading = twistOf(kind, variant) ?? kindName(kind);
  const remarks = [
    kind === "timer"
      ? `Stop after ${duration(variant.time_limit_minutes)}: the richest wins.`
      : `Ends in time in ${chance("finish_chance")} of games ` +
        `(${chance("finish_chance_if_slow")} if you dawdle), ` +
        `typically after ${time("median_minutes")}.`,
    option.first_out_median_minutes < option.median_minutes
      ? `Someone is typically out after ${time("first_out_median_minutes")}.`
      : "Everyone usually plays to the end.",
  ];
  return html(
    "li",
    {},
    html("h4", {}, heading),
    html("p", { class: "stake" }, `${counted(variant.pieces, "piece")} each`),
    remarks.map((text) => html("p", {}, text)),
    button("Play this way", () => loadOption(option), {
      id: `load-${kind}`,
      "aria-label": `Play this way: ${heading}`,
    }),
  );
}
