import { extentOf, type Surface } from "./surface.js";
import { measureTriangles, triangleSurface } from "./triangles.js";
import { TripleIndex } from "./triple-index.js";
import { weld } from "./weld.js";
import { woundOutward } from "./winding.js";

/** As a share of a mesh's size: a few roundings of a float32. Nearer vertices are one, and a thinner face is none. */
export const MESH_TOLERANCE = 3e-7;

/** From triangles as exporters write them: with split seams, slivers, doubled faces and any winding. */
export function meshSurface(
  positions: ArrayLike<number>,
  indices: ArrayLike<number>,
  hollow = false,
): Surface | undefined {
  const tolerance = MESH_TOLERANCE * extentOf(positions, 3);
  if (!(tolerance > 0)) return undefined;
  const { vertices, corners } = weld(new Float64Array(positions), new Int32Array(indices), tolerance);
  const { areas } = measureTriangles(vertices, corners, tolerance);
  const seen = new TripleIndex(corners.length / 3);
  const faces: number[] = [];
  const slivers: number[] = [];
  for (let at = 0; at < corners.length; at += 3) {
    const [a, b, c] = [corners[at], corners[at + 1], corners[at + 2]];
    const slot = seen.slot(Math.min(a, b, c), Math.max(a, b, c), a + b + c);
    if (a === b || b === c || c === a || seen.values[slot]) continue;
    seen.values[slot] = 1;
    (areas[at / 3] ? faces : slivers).push(a, b, c);
  }
  if (faces.length === 0) return undefined;
  // A sliver may be a stray, or it may be what closes the mesh where one long edge meets two short ones.
  const closed = hollow
    ? undefined
    : (woundOutward(vertices, new Int32Array(faces), tolerance) ??
      (slivers.length > 0 ? woundOutward(vertices, new Int32Array(faces.concat(slivers)), tolerance) : undefined));
  return triangleSurface(vertices, closed ?? faces, closed !== undefined, tolerance);
}
