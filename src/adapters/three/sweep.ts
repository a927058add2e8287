// A circle swept along a curve. Each ring is turned from the one before by no more than the curve's own bend (parallel
// transport: Bishop, 1975), so the tube has no twist, and does not flip where the curve is straight or upright.

export interface Rings {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** The radius, and then the cosine and sine of each of a ring's vertices. The last vertex repeats the first. */
  readonly circle: Float64Array;
}

/** A tangent and a normal, of unit length. */
export const newFrame = (): Float64Array => Float64Array.of(1, 0, 0, 0, 1, 0);

export function newCircle(radius: number, sides: number): Float64Array {
  const angles = Array.from({ length: sides + 1 }, (_, i) => (2 * Math.PI * (i % sides)) / sides);
  return Float64Array.from([radius, ...angles.flatMap((angle) => [Math.cos(angle), Math.sin(angle)])]);
}

/** Two tangents that are nearer than this to opposite have no one shortest turn between them. */
const LEAST_SUM = 1e-6;

/** A ring of no radius that closes the tube. Its normals point along the curve, which makes the end look round. */
function cap({ positions, normals, circle }: Rings, to: number, points: Float32Array, at: number, from: number): void {
  const x = points[at] - points[from];
  const y = points[at + 1] - points[from + 1];
  const z = points[at + 2] - points[from + 2];
  const length = Math.sqrt(x * x + y * y + z * z);
  const scale = length > 0 ? 1 / length : 0;
  for (let i = 1; i < circle.length; i += 2, to += 3) {
    positions[to] = points[at];
    positions[to + 1] = points[at + 1];
    positions[to + 2] = points[at + 2];
    normals[to] = scale > 0 ? scale * x : 1;
    normals[to + 1] = scale * y;
    normals[to + 2] = scale * z;
  }
}

/**
 * Writes a cap, a ring for each point and a cap, from the coordinate `start` on, and returns where it stopped. `frame`
 * is that of the first ring. It is carried from one call to the next, so that the tube does not spin as it moves.
 */
export function sweep(rings: Rings, start: number, points: Float32Array, frame: Float64Array): number {
  const { positions, normals, circle } = rings;
  const radius = circle[0];
  const width = 3 * (circle.length >> 1);
  const last = points.length - 3;
  let tx = frame[0];
  let ty = frame[1];
  let tz = frame[2];
  let nx = frame[3];
  let ny = frame[4];
  let nz = frame[5];
  let to = start + width;
  for (let at = 0; at <= last; at += 3) {
    const before = at > 0 ? at - 3 : at;
    const after = at < last ? at + 3 : at;
    let ux = points[after] - points[before];
    let uy = points[after + 1] - points[before + 1];
    let uz = points[after + 2] - points[before + 2];
    const squared = ux * ux + uy * uy + uz * uz;
    if (squared > 0) {
      const scale = 1 / Math.sqrt(squared);
      ux *= scale;
      uy *= scale;
      uz *= scale;
      const sum = 1 + tx * ux + ty * uy + tz * uz;
      const along = nx * ux + ny * uy + nz * uz;
      const lean = sum > LEAST_SUM ? along / sum : along;
      nx -= lean * (sum > LEAST_SUM ? tx + ux : ux);
      ny -= lean * (sum > LEAST_SUM ? ty + uy : uy);
      nz -= lean * (sum > LEAST_SUM ? tz + uz : uz);
      tx = ux;
      ty = uy;
      tz = uz;
    }
    if (at === 0) {
      // Rounding would otherwise build up from frame to frame.
      const along = nx * tx + ny * ty + nz * tz;
      nx -= along * tx;
      ny -= along * ty;
      nz -= along * tz;
      const scale = 1 / Math.sqrt(nx * nx + ny * ny + nz * nz);
      frame[0] = tx;
      frame[1] = ty;
      frame[2] = tz;
      frame[3] = nx *= scale;
      frame[4] = ny *= scale;
      frame[5] = nz *= scale;
    }
    const bx = ty * nz - tz * ny;
    const by = tz * nx - tx * nz;
    const bz = tx * ny - ty * nx;
    const px = points[at];
    const py = points[at + 1];
    const pz = points[at + 2];
    for (let i = 1; i < circle.length; i += 2, to += 3) {
      const cos = circle[i];
      const sin = circle[i + 1];
      const x = cos * nx + sin * bx;
      const y = cos * ny + sin * by;
      const z = cos * nz + sin * bz;
      normals[to] = x;
      normals[to + 1] = y;
      normals[to + 2] = z;
      positions[to] = px + radius * x;
      positions[to + 1] = py + radius * y;
      positions[to + 2] = pz + radius * z;
    }
  }
  cap(rings, start, points, 0, 3);
  cap(rings, to, points, last, last - 3);
  return to + width;
}
