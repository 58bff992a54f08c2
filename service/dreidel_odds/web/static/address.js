// The page's state is its address: the rules under the API's field names, and the tools' entries.

import { FACES } from "./faces.js";

const TOOL_FIELDS = [
  ...["minutes", "dreidels", "max_total_pieces", "faces", "eaten"],
  ...FACES.map(({ name }) => `${name}_count`),
];
// What other sites add to a link, and the one API field that would empty the charts.
const IGNORED = /^(utm_\w+|mc_\w+|\w+clid|igshid|ref|detail)$/;

const read = () => new URLSearchParams(location.search);

let announce;

export function onAddressChange(callback) {
  let last;
  announce = () => {
    last = read();
    callback();
  };
  addEventListener("popstate", () => {
    // Going back on a rule must not take back the spins that were tapped since.
    if (String(givenRules()) !== String(givenRules(last))) {
      write(Object.fromEntries(TOOL_FIELDS.map((name) => [name, last.get(name)])), "replaceState");
    }
    announce();
  });
  announce();
}

export const entry = (name) => read().get(name);

/** Everything else goes to the API, which names a misspelt field instead of ignoring it. */
export const givenRules = (query = read()) =>
  new URLSearchParams(
    [...query].filter(
      ([name]) => name !== "compare" && !TOOL_FIELDS.includes(name) && !IGNORED.test(name),
    ),
  );

/** Sets fields, or removes those that are null or empty. Back undoes it, unless it is `minor`. */
export function change(fields, { minor = false } = {}) {
  if (write(fields, minor ? "replaceState" : "pushState")) announce();
}

function write(fields, how) {
  const query = read();
  for (const [name, value] of Object.entries(fields)) {
    if (value === null || String(value) === "") query.delete(name);
    else query.set(name, value);
  }
  const search = String(query).replaceAll("%2C", ",");
  if (search === location.search.slice(1)) return false;
  history[how](null, "", location.pathname + (search && `?${search}`));
  return true;
}

export const without = (names) => Object.fromEntries([...names].map((name) => [name, null]));

export const replaceRules = (fields) => change({ ...without(givenRules().keys()), ...fields });
