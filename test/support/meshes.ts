// Small meshes to make cloth from.
import { range } from "./vectors.js";

/**
 * A unit square of `n` by `n` vertices, row by row, put in place by `at(u, w)`. "quads" are each cut in two. "even"
 * shifts every other row by half a cell, so no triangle has a square corner; "rough" also moves them at random.
 */
export function squareMesh(n, at, style = "quads") {
  let seed = 1;
  const random = () => {
    seed = (seed * 16807) % 2147483647;
    return style === "rough" ? 0.5 * (seed / 2147483647 - 0.5) : 0;
  };
  const isInner = (i) => i > 0 && i < n - 1;
  const uvs = range(n * n).map((i) => {
    const [column, row] = [i % n, Math.floor(i / n)];
    const shift = style === "quads" ? 0 : row % 2 ? 0.25 : -0.25;
    return [column + (isInner(column) ? shift + random() : 0), row + (isInner(row) ? random() : 0)].map(
      (x) => x / (n - 1),
    );
  });
  const indices = range(n * (n - 1)).flatMap((a) => {
    if (a % n === n - 1) return [];
    const [b, c, d] = [a + 1, a + n, a + n + 1];
    return style !== "quads" && Math.floor(a / n) % 2 ? [a, c, d, a, d, b] : [a, c, b, b, c, d];
  });
  return { positions: uvs.flatMap(([u, w]) => Object.values(at(u, w))), indices, uvs };
}

/** From -1 to 1, with four vertices for each face. */
export function cubeMesh() {
  const positions = range(24).flatMap((i) => {
    const [axis, sign] = [i >> 3, i & 4 ? 1 : -1];
    const point = [sign, i & 1 ? sign : -sign, i & 2 ? 1 : -1];
    return range(3).map((k) => point[(k + 3 - axis) % 3]);
  });
  return { positions, indices: range(6).flatMap((face) => [0, 1, 2, 2, 1, 3].map((i) => 4 * face + i)) };
}

export const unindexed = ({ positions, indices }) => ({
  positions: indices.flatMap((vertex) => positions.slice(3 * vertex, 3 * vertex + 3)),
});
