// What a thing was made from, kept so that a world can be described again.
import { AXES, type Dimension } from "../math/vector.js";

export interface Made<V> {
  /** The call, such as `"addRope"`. A piece of a cut rope has the whole rope's. */
  readonly by: string;
  /** A copy of its options, without `name` and `userData`, or the `positions` of loose particles. */
  readonly options: Readonly<Record<string, unknown>>;
  /** The world's at the time, which `softness` and `terminalSpeed` are measured against. */
  readonly gravity: V;
}

/** Every object within options is a vector, a quaternion or a tile, and may be the host's own, with much else on it. */
function copyOf(value: unknown, axes: readonly string[]): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => copyOf(item, axes));
  if (ArrayBuffer.isView(value)) return (value as Float64Array).map((item) => item);
  const vector: Record<string, unknown> = {};
  for (const axis of axes) if (axis in value) vector[axis] = value[axis as never];
  return vector;
}

export function copyOptions(by: string, input: object, dimension: Dimension): Record<string, unknown> {
  const options: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(input)) {
    if (value === undefined || key === "name" || key === "userData") continue;
    if (by !== "addParticles" || key !== "positions")
      options[key] = copyOf(value, key === "rotation" ? [...AXES, "w"] : AXES.slice(0, dimension));
  }
  return options;
}
