// The simple values of a scene. Ranges that depend on other values are left to the engine.
import * as v from "valibot";
import { MOST_DEPTH } from "./limits.js";

/** A schema, seen only as its value's type. Valibot's own types would make the declarations megabytes long. */
export interface Of<Value> extends v.GenericSchema<Value> {}

/** JSON has no number for infinity. */
export type Unlimited = number | "Infinity";
export interface Vector2 {
  x: number;
  y: number;
}
export interface Vector3 extends Vector2 {
  z: number;
}
export interface Quaternion extends Vector3 {
  w: number;
}

export const between = (low: number, high: number): Of<number> => v.pipe(v.number(), v.minValue(low), v.maxValue(high));
export const whole = (low: number, high: number): Of<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(low), v.maxValue(high));

export const finite = between(-1e12, 1e12);
export const nonNegative = between(0, 1e12);
export const positive = between(1e-12, 1e12);
export const unlimited: Of<Unlimited> = v.union([between(0, Number.MAX_VALUE), v.literal("Infinity")]);
export const index = whole(0, 2 ** 31 - 1);
export const bits = whole(-(2 ** 31), 2 ** 32 - 1);
export const flag: Of<boolean> = v.boolean();
export const text: Of<string> = v.string();
export const numbers: Of<number[]> = v.array(finite);
export const indices: Of<number[]> = v.array(index);

export const vector2: Of<Vector2> = v.strictObject({ x: finite, y: finite });
export const vector3: Of<Vector3> = v.strictObject({ x: finite, y: finite, z: finite });
export const quaternion: Of<Quaternion> = v.strictObject({ x: finite, y: finite, z: finite, w: finite });

/** Makes each of these optional. */
export const optional = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.partial(v.object(entries)).entries as unknown as { [Key in keyof Entries]: Optional<v.InferOutput<Entries[Key]>> };
export interface Optional<Value> extends v.OptionalSchema<Of<Value>, undefined> {}

export const described = <Schema extends v.GenericSchema>(schema: Schema, description: string) =>
  v.pipe(schema, v.description(description)) as Of<v.InferOutput<Schema>>;

/** `userData` is at most this deep in a scene. */
const DATA_DEPTH = 6;

function isData(value: unknown, depth: number): boolean {
  if (typeof value !== "object")
    return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  if (value === null) return true;
  if (depth >= MOST_DEPTH) return false;
  if (Array.isArray(value)) return Array.from(value).every((item) => isData(item, depth + 1));
  const isPlain = [Object.prototype, null].includes(Object.getPrototypeOf(value));
  return isPlain && Object.values(value).every((item) => item === undefined || isData(item, depth + 1));
}

export const data: Of<unknown> = v.pipe(
  v.unknown(),
  v.check(
    (value) => isData(value, DATA_DEPTH),
    `plain JSON data (no class, function, cycle or non-finite number), at most ${MOST_DEPTH - DATA_DEPTH} deep`,
  ),
);
