import type { Point } from "./vector.js";

/** x, y, z, w, of unit length. A 2D rotation is one about z. */
export type Quaternion = readonly number[];

export const IDENTITY: Quaternion = [0, 0, 0, 1];

/** π/2 in two parts. The first has 33 bits, so that its product with up to a million quarter turns is exact. */
const QUARTER_TURN_HIGH = 1.5707963267341256;
const QUARTER_TURN_LOW = 6.077100506506192e-11;
/** Within an eighth of a turn, higher powers are below the rounding of a double. */
const HIGHEST_POWER = 18;

/** A turn from +x toward +y. Not `Math.sin` and `Math.cos`, which differ between engines. */
export function fromAngle(radians: number): Quaternion {
  const quarters = Math.round(radians / Math.PI);
  const rest = radians / 2 - quarters * QUARTER_TURN_HIGH - quarters * QUARTER_TURN_LOW;
  let sine = 1;
  let cosine = 1;
  for (let power = HIGHEST_POWER; power > 0; power -= 2) {
    sine = 1 - (sine * rest * rest) / (power * (power + 1));
    cosine = 1 - (cosine * rest * rest) / (power * (power - 1));
  }
  const sines = [sine * rest, cosine, -sine * rest, -cosine];
  return [0, 0, sines[quarters & 3], sines[(quarters + 1) & 3]];
}

export function rotate([x, y, z, w]: Quaternion, point: Point): Point {
  const [px, py, pz = 0] = point;
  const tx = 2 * (y * pz - z * py);
  const ty = 2 * (z * px - x * pz);
  const tz = 2 * (x * py - y * px);
  const turnedX = px + w * tx + (y * tz - z * ty);
  const turnedY = py + w * ty + (z * tx - x * tz);
  return point.length === 2 ? [turnedX, turnedY] : [turnedX, turnedY, pz + w * tz + (x * ty - y * tx)];
}

export const inverse = ([x, y, z, w]: Quaternion): Quaternion => [-x, -y, -z, w];
