// What the service says of itself: its presets, and each route's fields with their ranges.

import { get, send } from "./api.js";

/** Each preset's `variant`, by name. */
export const presets = {};
const routes = {};

export async function learnContract() {
  const [listed, openapi] = await Promise.all([
    send(get("presets", { include: "all" })),
    send({ url: "openapi.json" }),
  ]);
  for (const { name, variant } of listed.presets) presets[name] = variant;
  for (const [path, methods] of Object.entries(openapi.paths)) {
    routes[path.replace("/v1/", "")] = fieldsOf(methods.get ?? methods.post, openapi);
  }
}

function fieldsOf(operation, { components }) {
  const body = operation?.requestBody?.content["application/json"].schema;
  if (body) return components.schemas[body.$ref.split("/").at(-1)].properties;
  return Object.fromEntries(
    (operation?.parameters ?? []).map(({ name, schema }) => [name, schema]),
  );
}

export const takes = (route, name) => Object.hasOwn(routes[route], name);

/** What the contract says of a route's field. `least` and `most` are for a number. */
export function specOf(route, name) {
  const schema = routes[route][name];
  const types = [schema.type].flat();
  const choices = types.includes("boolean") ? ["true", "false"] : schema.enum;
  return {
    least: schema.minimum ?? schema.exclusiveMinimum,
    most: schema.maximum,
    choices: choices?.filter((choice) => choice !== null),
    classic: schema["x-classic"],
    isWhole: types.includes("integer"),
    isList: types.includes("array"),
    isChance: schema["x-chance"] === true,
    isForTurns: schema["x-turns-only"] === true,
  };
}
