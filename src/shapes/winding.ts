import { readPoint } from "../math/vector.js";
import { gap, measureTriangles, ringSides, triangleOf } from "./triangles.js";

/** Triangles that are joined edge to edge. */
interface Shell {
  triangles: number[];
  /** Three times the volume, signed by the way that most of its triangles were wound. */
  volume: number;
  low: number[];
  high: number[];
}

const encloses = (outer: Shell, inner: Shell): boolean =>
  outer.low.every((low, axis) => low < inner.low[axis] && inner.high[axis] < outer.high[axis]);

/** A copy of the triangles that is wound outward, if they close around a volume thicker than `thinnest`. */
export function woundOutward(vertices: number[], triangles: number[], thinnest: number): number[] | undefined {
  const ring = ringSides(triangles);
  const { normals, areas } = measureTriangles(vertices, triangles, 0);
  /** For each triangle: 1 to keep its winding, -1 to reverse it. */
  const signs = new Int8Array(triangles.length / 3);
  const reverse = (shell: Shell): void => {
    for (const triangle of shell.triangles) signs[triangle] *= -1;
    shell.volume *= -1;
  };

  const shells: Shell[] = [];
  for (let seed = 0; seed < signs.length; seed++) {
    if (signs[seed]) continue;
    signs[seed] = 1;
    const anchor = readPoint(vertices, triangles[3 * seed], 3);
    const shell = { triangles: [seed], volume: 0, low: [...anchor], high: [...anchor] };
    let [area, votes] = [0, 0];
    for (const triangle of shell.triangles) {
      for (let side = 3 * triangle; side < 3 * triangle + 3; side++) {
        const other = ring[side];
        if (other === side) return undefined;
        for (let axis = 0; axis < 3; axis++) {
          shell.low[axis] = Math.min(shell.low[axis], vertices[3 * triangles[side] + axis]);
          shell.high[axis] = Math.max(shell.high[axis], vertices[3 * triangles[side] + axis]);
        }
        if (ring[other] !== side || signs[triangleOf(other)]) continue;
        signs[triangleOf(other)] = triangles[other] === triangles[side] ? -signs[triangle] : signs[triangle];
        shell.triangles.push(triangleOf(other));
      }
      for (let axis = 0; axis < 3; axis++) {
        const height = normals[3 * triangle + axis] * gap(vertices, triangles[3 * seed], triangles[3 * triangle], axis);
        shell.volume += signs[triangle] * areas[triangle] * height;
      }
      area += areas[triangle];
      votes += signs[triangle];
    }
    if (Math.abs(shell.volume) <= thinnest * area) return undefined;
    if (votes < 0) reverse(shell);
    shells.push(shell);
  }

  // A shell that faces inward is a cavity if it is within one that faces outward. If not, it was only mirrored.
  if (shells.reduce((sum, { volume }) => sum + volume, 0) < 0) shells.forEach(reverse);
  const outward = shells.filter(({ volume }) => volume > 0);
  for (const shell of shells) if (shell.volume < 0 && !outward.some((outer) => encloses(outer, shell))) reverse(shell);

  // Closed means that each edge is run as often one way as the other.
  const balanced = new Uint8Array(ring.length);
  for (let side = 0; side < ring.length; side++) {
    let balance = 0;
    for (let next = side; !balanced[next]; next = ring[next]) {
      balanced[next] = 1;
      balance += signs[triangleOf(next)] * (triangles[next] === triangles[side] ? 1 : -1);
    }
    if (balance !== 0) return undefined;
  }
  return triangles.map((vertex, at) => (signs[triangleOf(at)] > 0 ? vertex : triangles[at + 2 - 2 * (at % 3)]));
}
