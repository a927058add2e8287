type Corners = number[];

/** How many of the edges pass through a triangle with which they share no corner. All arrays are flat, and 3D. */
export function countCrossings(positions: Float32Array, edges: number[], triangles: number[]): number {
  const faces = boxesOf(positions, triangles, 3);
  const crosses = (edge: Box) =>
    faces.some(
      (face) =>
        overlap(edge, face) &&
        !edge.corners.some((corner) => face.corners.includes(corner)) &&
        pierces(positions, edge.corners, face.corners),
    );
  return boxesOf(positions, edges, 2).filter(crosses).length;
}

interface Box {
  corners: Corners;
  min: number[];
  max: number[];
}

function boxesOf(positions: Float32Array, indices: number[], cornerCount: number): Box[] {
  return Array.from({ length: indices.length / cornerCount }, (_, i) => {
    const corners = indices.slice(i * cornerCount, (i + 1) * cornerCount);
    const axes = [0, 1, 2].map((axis) => corners.map((corner) => positions[3 * corner + axis]));
    return { corners, min: axes.map((values) => Math.min(...values)), max: axes.map((values) => Math.max(...values)) };
  });
}

function overlap(a: Box, b: Box): boolean {
  for (let axis = 0; axis < 3; axis++) if (a.min[axis] > b.max[axis] || b.min[axis] > a.max[axis]) return false;
  return true;
}

/** The edge's ends are on opposite sides of the triangle, and its line passes all three sides the same way round. */
function pierces(positions: Float32Array, [p, q]: Corners, [a, b, c]: Corners): boolean {
  if (volume(positions, a, b, c, p) * volume(positions, a, b, c, q) >= 0) return false;
  const turn = volume(positions, p, q, a, b);
  return turn * volume(positions, p, q, b, c) > 0 && turn * volume(positions, p, q, c, a) > 0;
}

/** Six times the signed volume of a tetrahedron. */
function volume(positions: Float32Array, apex: number, ...base: Corners): number {
  const [u, v, w] = base.map((i) => [0, 1, 2].map((axis) => positions[3 * i + axis] - positions[3 * apex + axis]));
  return u[0] * (v[1] * w[2] - v[2] * w[1]) + u[1] * (v[2] * w[0] - v[0] * w[2]) + u[2] * (v[0] * w[1] - v[1] * w[0]);
}
