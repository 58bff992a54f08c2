// What the service says of itself: its presets, the rules' words, and each route's fields.

import { send } from "./api.js";
import { fieldOf } from "./fields.js";

/** Each preset's `variant`, by name. */
export const presets = {};
const routes = {};

export async function learnContract() {
  const [listed, openapi] = await Promise.all([
    send({ url: "v1/presets" }),
    send({ url: "openapi.json" }),
  ]);
  for (const { name, variant } of listed.presets) presets[name] = variant;
  for (const words of listed.wording) Object.assign(fieldOf(words.name), words);
  // To a family, a loan is one more answer to what happens when someone runs out.
  fieldOf("out_when").choices.push({ value: "loan", label: `${fieldOf("loan").label} to them` });
  for (const [path, methods] of Object.entries(openapi.paths)) {
    routes[path.replace("/v1/", "")] = fieldsOf(methods.post, openapi);
  }
}

/** A body is the rules and the route's own fields, and any part of it may be a reference. */
function fieldsOf(operation, { components }) {
  const body = operation?.requestBody?.content["application/json"]?.schema;
  if (!body) return {};
  const follow = (part) => (part.$ref ? components.schemas[part.$ref.split("/").at(-1)] : part);
  const parts = (follow(body).allOf ?? [body]).map(follow);
  const fields = parts.flatMap(({ properties }) => Object.entries(properties));
  return Object.fromEntries(fields.map(([name, field]) => [name, follow(field.anyOf?.[0] ?? field)]));
}

export const takes = (route, name) => Object.hasOwn(routes[route], name);

/** What the contract says of a route's field. `least` and `most` are for a number. */
export function specOf(route, name) {
  const schema = routes[route][name];
  return {
    least: schema.minimum ?? schema.exclusiveMinimum,
    most: schema.maximum,
    isWhole: schema.type === "integer",
    isList: schema.type === "array",
    isChance: schema["x-chance"] === true,
    isForTurns: schema["x-turns-only"] === true,
  };
}
