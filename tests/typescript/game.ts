// What an online game would write. Each @ts-expect-error fails the build if its mistake compiles.

import createClient from "openapi-fetch";
import type { components, paths } from "./build/api";

type Schemas = components["schemas"];

const api = createClient<paths>({ baseUrl: "http://localhost:8000" });

export async function lobby(): Promise<number | null> {
  const query = { preset: "speed", players: 4, detail: "figures" } as const;
  const { data, error } = await api.GET("/v1/odds", { params: { query } });
  if (error) throw new Error(error.errors.map(({ field, reason }) => `${field}: ${reason}`).join());

  // @ts-expect-error: a misspelt key
  data.lenght;
  // @ts-expect-error: it is null without a limit
  data.length.limit_chance.value;

  await api.POST("/v1/luck", { body: { ...data.variant, seed: 1 } });
  return data.length.minutes.median;
}

export async function rows(): Promise<Schemas["Figures"][]> {
  const table = await api.POST("/v1/table", { body: { player_counts: [2, 3] } });
  const comparison = await api.POST("/v1/compare", { body: { players: 3 } });
  const advice = await api.POST("/v1/advice", { body: { players: 3, minutes: 20 } });
  return [...table.data!.cells, ...comparison.data!.rows, ...advice.data!.options];
}

export async function follow(faces: string[]): Promise<number[] | null> {
  const events: Schemas["Event"][] = [
    { kind: "give", after_spin: 1, seat: 2, pieces: 3 },
    { kind: "clock", after_spin: 1, minutes: 0.5 },
  ];
  const { data, error } = await api.POST("/v1/live", { body: { players: 2, faces, events } });
  if (data?.position) await api.POST("/v1/odds", { body: data.position });
  return error ? error.stacks : data.stacks;
}

export const mistakenEvents: Schemas["Event"][] = [
  // @ts-expect-error: a give with no seat
  { kind: "give", after_spin: 1, pieces: 3 },
  // @ts-expect-error: a key of another kind
  { kind: "stop", after_spin: 1, minutes: 3 },
];

export const mistakenRequests: Schemas["OddsRequest"][] = [
  // @ts-expect-error: a misspelt field
  { palyers: 4 },
  // @ts-expect-error: a misspelt choice
  { hey_rounding: "dwn" },
];
