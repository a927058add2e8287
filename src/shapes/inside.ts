import type { Dimension, Point } from "../math/vector.js";
import type { Skin } from "./skin.js";
import { extentOf } from "./surface.js";

/** As shares of a skin's size. They move a ray off the edges that it would run into in a regular mesh. */
const NUDGES = [0, 1.2345e-9, 2.7183e-9];

/** Tells whether a point is within a skin, by how often a ray along x leaves it and enters it. */
export function insideTest({ positions, faces }: Skin, dimension: Dimension): (point: Point) => boolean {
  const extent = extentOf(positions, dimension);
  const slabOf = (y: number): number => Math.floor(((y - positions[1]) / extent) * Math.sqrt(faces.length) * 2);
  const slabs = new Map<number, number[]>();
  for (let face = 0; face < faces.length; face += dimension) {
    const ends = [...faces.slice(face, face + dimension)].map((vertex) => slabOf(positions[dimension * vertex + 1]));
    for (let slab = Math.min(...ends), last = Math.max(...ends); slab <= last; slab++)
      slabs.get(slab)?.push(face) ?? slabs.set(slab, [face]);
  }
  return (point) => {
    const y = point[1] + NUDGES[1] * extent;
    const z = point[2] + NUDGES[2] * extent;
    const across = (a: number, b: number): number =>
      (positions[a + 1] - y) * (positions[b + 2] - z) - (positions[a + 2] - z) * (positions[b + 1] - y);
    let winding = 0;
    for (const face of slabs.get(slabOf(y)) ?? []) {
      const a = dimension * faces[face];
      const b = dimension * faces[face + 1];
      const c = dimension * faces[face + dimension - 1];
      // The weights of the corners where the ray's line meets the face's. All have one sign if that is within it.
      const u = dimension === 2 ? positions[b + 1] - y : across(b, c);
      const v = dimension === 2 ? y - positions[a + 1] : across(c, a);
      if (u * v <= 0) continue;
      const w = dimension === 2 ? 0 : across(a, b);
      if (u * w >= 0 && (u * positions[a] + v * positions[b] + w * positions[c]) / (u + v + w) > point[0])
        winding += Math.sign(u);
    }
    return winding !== 0;
  };
}
