import { readPoint } from "../math/vector.js";
import { gap, measureTriangles, ringSides, triangleOf } from "./triangles.js";

/** Triangles that are joined edge to edge. */
interface Shell {
  triangles: Int32Array;
  /** Three times the volume, signed by the way that most of its triangles were wound. */
  volume: number;
  low: number[];
  high: number[];
}

const encloses = (outer: Shell, inner: Shell): boolean =>
  outer.low.every((low, axis) => low < inner.low[axis] && inner.high[axis] < outer.high[axis]);

/** Lists in `found` all that is joined to its first triangle, and signs them to be wound alike. Returns how many. */
function spread(triangles: Int32Array, ring: Int32Array, signs: Int8Array, found: Int32Array): number {
  let count = 1;
  signs[found[0]] = 1;
  for (let i = 0; i < count; i++) {
    for (let side = 3 * found[i]; side < 3 * found[i] + 3; side++) {
      const other = ring[side];
      if (ring[other] !== side || signs[triangleOf(other)]) continue;
      signs[triangleOf(other)] = triangles[other] === triangles[side] ? -signs[found[i]] : signs[found[i]];
      found[count++] = triangleOf(other);
    }
  }
  return count;
}

/** Closed means that each edge is run as often one way as the other. */
function isClosed(triangles: Int32Array, ring: Int32Array, signs: Int8Array): boolean {
  const balanced = new Uint8Array(ring.length);
  for (let side = 0; side < ring.length; side++) {
    let balance = 0;
    for (let next = side; !balanced[next]; next = ring[next]) {
      balanced[next] = 1;
      balance += signs[triangleOf(next)] * (triangles[next] === triangles[side] ? 1 : -1);
    }
    if (balance !== 0) return false;
  }
  return true;
}

/** A copy of the triangles that is wound outward, if they close around a volume thicker than `thinnest`. */
export function woundOutward(vertices: Float64Array, triangles: Int32Array, thinnest: number): Int32Array | undefined {
  const ring = ringSides(triangles);
  const { normals, areas } = measureTriangles(vertices, triangles, 0);
  /** For each triangle: 1 to keep its winding, -1 to reverse it. */
  const signs = new Int8Array(triangles.length / 3);
  const reverse = (shell: Shell): void => {
    for (const triangle of shell.triangles) signs[triangle] *= -1;
    shell.volume *= -1;
  };
  const measure = (members: Int32Array): Shell | undefined => {
    const anchor = triangles[3 * members[0]];
    const low = [...readPoint(vertices, anchor, 3)];
    const high = [...low];
    let volume = 0;
    let area = 0;
    let votes = 0;
    for (let i = 0; i < members.length; i++) {
      const triangle = members[i];
      for (let axis = 0; axis < 3; axis++) {
        for (let side = 3 * triangle; side < 3 * triangle + 3; side++) {
          const value = vertices[3 * triangles[side] + axis];
          if (value < low[axis]) low[axis] = value;
          if (value > high[axis]) high[axis] = value;
        }
        const height = normals[3 * triangle + axis] * gap(vertices, anchor, triangles[3 * triangle], axis);
        volume += signs[triangle] * areas[triangle] * height;
      }
      area += areas[triangle];
      votes += signs[triangle];
    }
    const shell = { triangles: members, volume, low, high };
    if (votes < 0) reverse(shell);
    return Math.abs(shell.volume) > thinnest * area ? shell : undefined;
  };

  const shells: Shell[] = [];
  let found = new Int32Array(signs.length);
  for (let seed = signs.indexOf(0); seed >= 0; seed = signs.indexOf(0, seed)) {
    found[0] = seed;
    const count = spread(triangles, ring, signs, found);
    const shell = measure(found.subarray(0, count));
    if (!shell) return undefined;
    shells.push(shell);
    found = found.subarray(count);
  }

  // A shell that faces inward is a cavity if it is within one that faces outward. If not, it was only mirrored.
  if (shells.reduce((sum, { volume }) => sum + volume, 0) < 0) shells.forEach(reverse);
  const outward = shells.filter(({ volume }) => volume > 0);
  for (const shell of shells) if (shell.volume < 0 && !outward.some((outer) => encloses(outer, shell))) reverse(shell);
  return isClosed(triangles, ring, signs) ? flipped(triangles, signs) : undefined;
}

function flipped(triangles: Int32Array, signs: Int8Array): Int32Array {
  const wound = triangles.slice();
  for (let at = 0; at < wound.length; at += 3) {
    if (signs[at / 3] > 0) continue;
    wound[at] = triangles[at + 2];
    wound[at + 2] = triangles[at];
  }
  return wound;
}
