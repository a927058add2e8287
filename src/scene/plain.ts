// From the engine's values to a scene's.

/** A deep copy with arrays for typed ones, `"Infinity"` for infinity, and no `undefined`. */
export function plain(value: unknown): never;
export function plain(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value === Infinity ? "Infinity" : value === 0 ? 0 : value;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value as unknown[], (item) => plain(item));
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(entries.map(([key, item]) => [key, plain(item)]));
}

/** The shortest number that is the same float32. */
export function short(value: number): number {
  for (let digits = 1; digits < 10; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}

/** Whether two lists match, to a share of each number. */
export function areNear(a: readonly number[], b: readonly number[], share = 0): boolean {
  return (
    a.length === b.length &&
    a.every((value, i) => value === b[i] || Math.abs(value - b[i]) <= share * Math.min(Math.abs(value), Math.abs(b[i])))
  );
}

export const unlessEmpty = <T extends object>(value: T): T | undefined =>
  Object.values(value).some((item) => item !== undefined) ? value : undefined;

export const isZero = (vector: object): boolean => Object.values(vector).every((part) => part === 0);

/** Keeps a file short: a value is left out while it is the default and was not given. */
export const unlessDefault = <T>(value: T, fallback: unknown, given?: unknown): T | undefined =>
  given === undefined && JSON.stringify(value) === JSON.stringify(fallback) ? undefined : value;
