import type { World } from "tautly/2d";

const MOST_CALLS = 40;
const MOST_ITEMS = 2;

function codeOf(value: unknown): string {
  if (typeof value === "number") return `${Number(value.toPrecision(3))}`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (!("length" in value)) return `{ ${entriesOf(value).join(", ")} }`;
  const items = Array.from(value as ArrayLike<unknown>);
  const rest = items.length > MOST_ITEMS ? [`/* ${items.length - MOST_ITEMS} more */`] : [];
  return `[${[...items.slice(0, MOST_ITEMS).map(codeOf), ...rest].join(", ")}]`;
}

const entriesOf = (options: object): string[] =>
  Object.entries(options).flatMap(([key, value]) => (value === undefined ? [] : [`${key}: ${codeOf(value)}`]));

/** A sketch, for reading, of the calls that made what is in a world. The latest body comes first. */
export function callsOf(world: World): string {
  const things = [...world.colliders, ...world.particles, ...world.bodies].reverse();
  const calls = [...new Set(things.flatMap(({ made }) => made ?? []))]
    .slice(0, MOST_CALLS)
    .map(({ by, options }) => `world.${by}({\n  ${entriesOf(options).join(",\n  ")},\n});`);
  return ["// Each thing that you draw is one call.", ...calls].join("\n");
}
