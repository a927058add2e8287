// Checks on input. Each gives back a clean copy, or throws an error that names the call, the option and the value.
import { fromAngle, type Quaternion } from "../math/rotation.js";
import { AXES, type Dimension, norm, normalised, type Point } from "../math/vector.js";

/** `where` reads "addRope: segments". */
export type Check<T> = (value: unknown, where: string, dimension: Dimension) => T;
export type Checked<Spec> = { [Key in keyof Spec]?: Spec[Key] extends Check<infer T> ? T : never };

/** Squares and products of larger or smaller numbers would leave the range of a float32. */
const LARGEST = 1e12;
const SMALLEST = 1e-12;

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return typeof value === "function" ? "a function" : String(value);
  return Array.isArray(value)
    ? `an array of ${value.length}`
    : `an object with ${Object.keys(value).slice(0, 6).join(", ") || "no fields"}`;
}

export function refuse(where: string, expected: string, value: unknown): never {
  throw new (typeof value === "number" ? RangeError : TypeError)(
    `${where} must be ${expected}, got ${describe(value)}`,
  );
}

function numberWhere(expected: string, accepts: (value: number) => boolean): (value: unknown, where: string) => number {
  return (value, where) => (typeof value === "number" && accepts(value) ? value : refuse(where, expected, value));
}

const isOrdinary = (value: number): boolean => value >= SMALLEST && value <= LARGEST;

export const finite = numberWhere("a finite number within ±1e12", (value) => Math.abs(value) <= LARGEST);
export const nonNegative = numberWhere("a number from 0 to 1e12", (value) => value >= 0 && value <= LARGEST);
export const positive = numberWhere("a number above 0 (from 1e-12 to 1e12)", isOrdinary);
export const unlimited = numberWhere("a number from 0 to Infinity", (value) => value >= 0);
export const seconds = numberWhere("a finite number of seconds, 0 or more", (value) => value >= 0 && value < Infinity);
export const mass = numberWhere(
  "a number from 1e-12 to 1e12, or 0 or Infinity for something immovable",
  (value) => isOrdinary(value) || value === 0 || value === Infinity,
);

/** Beyond the range of the solver's numbers, a spring is as good as rigid. */
export const stiffness = (value: unknown, where: string): number =>
  unlimited(value, where) > 1e20 ? Infinity : (value as number);

export function between(low: number, high: number): (value: unknown, where: string) => number {
  return numberWhere(`a number from ${low} to ${high}`, (value) => value >= low && value <= high);
}

export function whole(low: number, high: number): (value: unknown, where: string) => number {
  return numberWhere(
    `a whole number from ${low} to ${high}`,
    (value) => Number.isInteger(value) && value >= low && value <= high,
  );
}

const anyBits = whole(-(2 ** 31), 2 ** 32 - 1);
/** 32 bits, written with a sign or without. */
export const bits = (value: unknown, where: string): number => anyBits(value, where) | 0;

export const flag: Check<boolean> = (value, where) =>
  typeof value === "boolean" ? value : refuse(where, "true or false", value);
export const text: Check<string> = (value, where) =>
  typeof value === "string" ? value : refuse(where, "a string", value);
export const anything: Check<unknown> = (value) => value;

export const vector: Check<Point> = (value, where, dimension) => {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    refuse(where, `a vector such as { ${AXES.slice(0, dimension).join(": 0, ")}: 0 }`, value);
  }
  const point = [];
  for (let axis = 0; axis < dimension; axis++) {
    const coordinate = (value as Record<string, unknown>)[AXES[axis]];
    const isGood = typeof coordinate === "number" && Math.abs(coordinate) <= LARGEST;
    point.push(isGood ? coordinate : finite(coordinate, `${where}.${AXES[axis]}`));
  }
  return point;
};

const passing = [
  [0.5, 0.5],
  [0.5, 0.5, 0.5],
];

/** For calls that are made every frame, and must not allocate: the copy lasts only until the next of them. */
export const passingVector: Check<Point> = (value, where, dimension) => {
  const point = passing[dimension - 2];
  if (typeof value !== "object" || value === null) return vector(value, where, dimension);
  const { x, y } = value as Record<string, unknown>;
  const z = dimension === 2 ? 0 : (value as Record<string, unknown>).z;
  if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number") return vector(value, where, dimension);
  point[0] = x;
  point[1] = y;
  if (dimension === 3) point[2] = z;
  return Math.abs(x) + Math.abs(y) + Math.abs(z) <= LARGEST ? point : vector(value, where, dimension);
};

export const direction: Check<Point> = (value, where, dimension) => {
  const point = vector(value, where, dimension);
  if (point.every((coordinate) => Math.abs(coordinate) < SMALLEST)) throw new RangeError(`${where} must not be zero`);
  return point;
};

/** A vector that is above 0 on every axis. */
export const size: Check<Point> = (value, where, dimension) =>
  vector(value, where, dimension).map((length, axis) => positive(length, `${where}.${AXES[axis]}`));

/** A quaternion that was typed in, or kept in float32s, is not quite of unit length. */
export const rotation: Check<Quaternion> = (value, where, dimension) => {
  if (dimension === 2) return fromAngle(finite(value, where));
  if (typeof value !== "object" || value === null || !("w" in value))
    refuse(where, "a quaternion such as { x: 0, y: 0, z: 0, w: 1 }", value);
  const parts = [...vector(value, where, 3), finite(value.w, `${where}.w`)];
  if (norm(parts) < SMALLEST) throw new RangeError(`${where} must not be zero. For no rotation, w is 1`);
  return normalised(parts);
};

const passingTurns = [
  [0, 0, 0.5, 0.5],
  [0.5, 0.5, 0.5, 0.5],
];

/** Like `passingVector`. */
export const passingRotation: Check<Quaternion> = (value, where, dimension) => {
  const parts = passingTurns[dimension - 2];
  if (dimension === 2) return fromAngle(finite(value, where), parts);
  if (typeof value !== "object" || value === null) return rotation(value, where, dimension);
  const { x, y, z, w } = value as Record<string, unknown>;
  if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number" || typeof w !== "number")
    return rotation(value, where, dimension);
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  if (!(size >= SMALLEST && size <= LARGEST)) return rotation(value, where, dimension);
  parts[0] = x * (1 / size);
  parts[1] = y * (1 / size);
  parts[2] = z * (1 / size);
  parts[3] = w * (1 / size);
  return parts;
};

function list(value: unknown, where: string, expected: string, longest: number): ArrayLike<unknown> {
  if (!Array.isArray(value) && !(ArrayBuffer.isView(value) && "length" in value)) refuse(where, expected, value);
  const { length } = value as ArrayLike<unknown>;
  if (length > longest) throw new RangeError(`${where} has ${length} entries, and the limit is ${longest}`);
  return value as ArrayLike<unknown>;
}

/** Flat coordinates, from an array of at least `fewest` vectors. */
export function vectors(fewest: number, most: number): Check<number[]> {
  return (value, where, dimension) => {
    const items = list(value, where, "an array of vectors", most);
    if (items.length < fewest) refuse(where, `at least ${fewest} vectors`, value);
    return Array.from(items, (item, i) => vector(item, `${where}[${i}]`, dimension)).flat();
  };
}

/** A flat array of at most `most` tuples: coordinates by default, or else `size` numbers each. */
export function flatNumbers(most: number, size?: number): Check<ArrayLike<number>> {
  return (value, where, dimension) => {
    const width = size ?? dimension;
    const items = list(value, where, "a flat array of numbers", most * width);
    if (items.length % width !== 0)
      throw new RangeError(`${where} must hold a multiple of ${width} numbers, got ${items.length}`);
    for (let i = 0; i < items.length; i++) {
      const item = items[i];
      if (!(typeof item === "number" && Math.abs(item) <= LARGEST)) finite(item, `${where}[${i}]`);
    }
    return items as ArrayLike<number>;
  };
}

/** Rows of one length: at least `fewest` each way, and at most `most` entries in all. */
export function grid(fewest: number, most: number): Check<ArrayLike<unknown>[]> {
  return (value, where) => {
    const rows = Array.from(list(value, where, "an array of rows", most), (row, i) =>
      list(row, `${where}[${i}]`, "a row: an array", most),
    );
    const width = rows[0]?.length ?? 0;
    const ragged = rows.findIndex((row) => row.length !== width);
    if (ragged > 0)
      throw new RangeError(
        `${where} is ragged: row ${ragged} has ${rows[ragged].length} entries, and row 0 has ${width}`,
      );
    if (Math.min(rows.length, width) < fewest || rows.length * width > most) {
      throw new RangeError(
        `${where} must be at least ${fewest} by ${fewest}, with at most ${most} entries, got ${rows.length} by ${width}`,
      );
    }
    return rows;
  };
}

function assertOptions(call: string, input: unknown): asserts input is object {
  if (typeof input !== "object" || input === null || Array.isArray(input))
    refuse(`${call}: the options`, "an object", input);
}

/** Options whose `shape` says which others there are. Returns that name. */
export function shapeOf<Name extends string>(call: string, input: unknown, shapes: Record<Name, unknown>): Name {
  assertOptions(call, input);
  const { shape } = input as { shape: Name };
  if (typeof shape === "string" && Object.hasOwn(shapes, shape)) return shape;
  return refuse(`${call}: shape`, `one of "${Object.keys(shapes).join('", "')}"`, shape);
}

/** Reads an object of options. One that is `undefined` is left out; one that is not in `spec` is an error. */
export function readOptions<
  Spec extends Record<string, Check<unknown>>,
  const Needed extends keyof Spec & string = never,
>(
  call: string,
  input: unknown,
  dimension: Dimension,
  spec: Spec,
  needed: readonly Needed[] = [],
): Checked<Spec> & Required<Pick<Checked<Spec>, Needed>> {
  assertOptions(call, input);
  const options: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(input)) {
    if (!Object.hasOwn(spec, key)) {
      throw new TypeError(`${call}: there is no option "${key}". The options are ${Object.keys(spec).join(", ")}`);
    }
    if (value !== undefined) options[key] = spec[key](value, `${call}: ${key}`, dimension);
  }
  for (const key of needed) if (!(key in options)) throw new TypeError(`${call}: the option ${key} is required`);
  return options as Checked<Spec> & Required<Pick<Checked<Spec>, Needed>>;
}
