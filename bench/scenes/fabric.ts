import type { FabricScene } from "./scene.js";

export const FABRIC_WIDTH = 2;
// These two are `addCloth`'s defaults.
const RADIUS_PER_GAP = 0.2;
const SHEAR_PER_MASS = 30;

/**
 * What the scenes of loose cloth share, with the links and triangles that `addCloth` makes. `place` gives a
 * particle's coordinates, and must keep neighbours `FABRIC_WIDTH / (side - 1)` apart.
 */
export function fabric(side: number, place: (column: number, row: number) => number[]) {
  const positions: number[] = [];
  const edges: number[] = [];
  const diagonals: number[] = [];
  const triangles: number[] = [];
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const i = row * side + column;
      positions.push(...place(column, row));
      if (column > 0) edges.push(i - 1, i);
      if (row > 0) edges.push(i - side, i);
      if (column === 0 || row === 0) continue;
      const corners = [i - side - 1, i - 1, i, i - side];
      const [a, b, c, d] = corners.map((_, k) => corners[(k + column + row) % corners.length]);
      diagonals.push(a, c);
      triangles.push(a, b, c, a, c, d);
    }
  }
  const masses = new Array<number>(side * side).fill(1);
  return {
    kind: "fabric",
    dimension: 3,
    frames: 300,
    positions,
    parts: [{ start: 0, edges, masses }],
    side,
    width: FABRIC_WIDTH,
    diagonals,
    triangles,
    shearStiffness: SHEAR_PER_MASS * masses.length,
    radius: (RADIUS_PER_GAP * FABRIC_WIDTH) / (side - 1),
    friction: 0.5,
    // Enough that a cloth should be nearly still by the last frame.
    drag: 1.5,
  } satisfies Partial<FabricScene>;
}
