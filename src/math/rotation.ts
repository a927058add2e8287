import { across, anyPerpendicular, cross, dot, norm, normalised, type Point, plus } from "./vector.js";

/** x, y, z, w, of unit length. A 2D rotation is one about z. */
export type Quaternion = readonly number[];

export const IDENTITY: Quaternion = [0, 0, 0, 1];

/** π/2 in two parts. The first has 33 bits, so that its product with up to a million quarter turns is exact. */
const QUARTER_TURN_HIGH = 1.5707963267341256;
const QUARTER_TURN_LOW = 6.077100506506192e-11;
/** Within an eighth of a turn, higher powers are below the rounding of a double. */
const HIGHEST_POWER = 18;

/** A turn from +x toward +y. Not `Math.sin` and `Math.cos`, which differ between engines. */
export function fromAngle(radians: number, out = [0, 0, 0.5, 0.5]): Quaternion {
  const quarters = Math.round(radians / Math.PI);
  const rest = radians / 2 - quarters * QUARTER_TURN_HIGH - quarters * QUARTER_TURN_LOW;
  let sine = 1;
  let cosine = 1;
  for (let power = HIGHEST_POWER; power > 0; power -= 2) {
    sine = 1 - (sine * rest * rest) / (power * (power + 1));
    cosine = 1 - (cosine * rest * rest) / (power * (power - 1));
  }
  out[2] = (quarters & 2 ? -1 : 1) * (quarters & 1 ? cosine : sine * rest);
  out[3] = ((quarters + 1) & 2 ? -1 : 1) * (quarters & 1 ? sine * rest : cosine);
  return out;
}

export function rotate(rotation: Quaternion, point: Point): Point {
  const x = rotation[0];
  const y = rotation[1];
  const z = rotation[2];
  const w = rotation[3];
  const px = point[0];
  const py = point[1];
  const pz = point.length === 2 ? 0 : point[2];
  const tx = 2 * (y * pz - z * py);
  const ty = 2 * (z * px - x * pz);
  const tz = 2 * (x * py - y * px);
  const turnedX = px + w * tx + (y * tz - z * ty);
  const turnedY = py + w * ty + (z * tx - x * tz);
  return point.length === 2 ? [turnedX, turnedY] : [turnedX, turnedY, pz + w * tz + (x * ty - y * tx)];
}

export const inverse = ([x, y, z, w]: Quaternion): Quaternion => [-x, -y, -z, w];

/** The rotation by `b` and then by `a`. */
export function composed(a: Quaternion, b: Quaternion): Quaternion {
  const twist = cross(a, b);
  const part = (axis: number): number => b[axis] * a[3] + a[axis] * b[3] + twist[axis];
  return [part(0), part(1), part(2), a[3] * b[3] - (a[0] * b[0] + a[1] * b[1] + a[2] * b[2])];
}

/** The shortest rotation from one 3D direction to another; about `axis` if they are opposite. */
function arc(from: Point, to: Point, axis?: Point): Quaternion {
  const halfway = plus(normalised(from), normalised(to));
  if (norm(halfway) < 1e-8) return [...(axis ?? anyPerpendicular(normalised(from))), 0];
  const twist = cross(from, halfway);
  return normalised([twist[0], twist[1], twist[2], dot(from, halfway)]);
}

/** The rotation that takes the first of two directions to its new place, and in 3D the second as near as it can. */
export function between(a: Point, b: Point, toA: Point, toB: Point): Quaternion {
  if (a.length === 2) return arc([a[0], a[1], 0], [toA[0], toA[1], 0], [0, 0, 1]);
  const first = arc(a, toA);
  const axis = normalised(toA);
  return composed(arc(across(rotate(first, b), axis), across(toB, axis), axis), first);
}
