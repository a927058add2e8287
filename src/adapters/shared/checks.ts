// Checks on an adapter's input. `where` reads "CanvasView: tool".
import type { World } from "../../2d.js";

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value ? `an object (${value.constructor?.name})` : String(value);
}

export function refuse(where: string, expected: string, value: unknown): never {
  throw new (typeof value === "number" ? RangeError : TypeError)(
    `${where} must be ${expected}, got ${describe(value)}`,
  );
}

export function checkOneOf(where: string, value: string, allowed: readonly string[]): void {
  if (!allowed.includes(value)) refuse(where, `one of ${allowed.join(", ")}`, value);
}

export function checkOptionNames(call: string, options: object, allowed: readonly string[]): void {
  if (typeof options !== "object" || !options) refuse(`${call}: options`, "an object", options);
  for (const name in options) checkOneOf(`${call}: an option`, name, allowed);
}

/** Like the other checks of an option, it lets `undefined` through, to take the default. */
export function checkPositive(where: string, value: number | undefined): void {
  if (value !== undefined && !(Number.isFinite(value) && value > 0)) refuse(where, "a number above 0", value);
}

export function checkWhole(where: string, value: number | undefined, low: number, high: number): void {
  if (value !== undefined && !(Number.isInteger(value) && value >= low && value <= high))
    refuse(where, `a whole number from ${low} to ${high}`, value);
}

export function checkFlatWorld(call: string, world: World): void {
  if (!world?.addBlob) refuse(`${call}: world`, 'a World of "tautly/2d"', world);
}
