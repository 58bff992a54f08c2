// The family's own rules, apart from those that an option of the advice has laid over them.
// A search starts from their own, so a new option replaces the last one instead of adding to it.

import { change, entry, givenRules, onAddressChange, withFields, without } from "./address.js";
import { get } from "./api.js";
import { note } from "./dom.js";
import { HOUSE_FIELDS, namesOf } from "./fields.js";
import { changesFor, load } from "./load.js";
import { isSame, Rules } from "./rules.js";

const KEPT_BY_A_SEARCH = ["preset", ...namesOf(HOUSE_FIELDS)];

const OWN = "own_"; // before the name of a rule, for the value that an option displaced

const noted = () => new URLSearchParams(entry("advised") ?? "");

/** What the last option set or cleared, and no one has changed since: names with their values. */
const advised = () =>
  [...noted()].filter(([name, value]) => !name.startsWith(OWN) && (entry(name) ?? "") === value);

const withoutAdvised = () =>
  Object.fromEntries(advised().map(([name]) => [name, noted().get(OWN + name)]));

/** For the address: these rules, each with the family's own value if they had one. */
const noteOf = (rules, ownValue) =>
  new URLSearchParams(
    rules.flatMap(([name, value]) => [
      [name, value ?? ""],
      ...(ownValue(name) ? [[OWN + name, ownValue(name)]] : []),
    ]),
  );

// A rule that the family changes is theirs from then on, even if they change it back.
onAddressChange(() =>
  change({ advised: noteOf(advised(), (name) => noted().get(OWN + name)) }, { minor: true }),
);

export const ownRules = () => new Rules(withFields(givenRules(), withoutAdvised()));

export const ownTitle = () => ownRules().title({ table: null });

export function loadOption({ variant }) {
  const own = ownRules();
  const changes = changesFor(variant, own);
  const isOwn = (name, value) =>
    own.given.has(name) ? isSame(value ?? own.usual(name), own.value(name)) : !value;
  const isNew = ([name, value]) => KEPT_BY_A_SEARCH.includes(name) && !isOwn(name, value);
  const added = noteOf(Object.entries(changes).filter(isNew), (name) => own.given.get(name));
  load({ ...withoutAdvised(), ...changes, advised: added });
}

const ringsLate = ({ minutes }) => Number(ownRules().value("time_limit_minutes")) > Number(minutes);

/** What a search has set aside. `supplyBox` is the label of the box that limits its pieces. */
export const setAsideNotes = (asked, supplyBox) => [
  ringsLate(asked) && note("Your own timer is longer than that, so it is left out here."),
  ownRules().given.has("pieces") &&
    !asked.max_total_pieces &&
    note(`“Pieces each” is chosen afresh here. If your gelt is limited, fill in “${supplyBox}”.`),
];

/** A search chooses the stake, and the timer too if the family's would ring late. */
export function searchRequest(route, fields) {
  const open = without(ringsLate(fields) ? ["pieces", "time_limit_minutes"] : ["pieces"]);
  // A display would pass over exact answers, and could then advise otherwise than the command does.
  const precision = entry("precision") ?? "standard";
  return get(route, ownRules().for(route, { ...open, precision, ...fields }));
}
