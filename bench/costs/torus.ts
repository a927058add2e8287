export interface Mesh {
  positions: Float32Array;
  indices: Uint32Array;
}

const TUBE_RADIUS = 0.4;

/** Closed, with no seam, and with about `count` vertices. */
export function torus(count: number): Mesh {
  const across = Math.max(3, Math.round(Math.sqrt(count * TUBE_RADIUS)));
  const along = Math.max(3, Math.round(count / across));
  const at = (i: number, j: number) => (i % along) * across + (j % across);
  const positions: number[] = [];
  const indices: number[] = [];
  for (let i = 0; i < along; i++) {
    for (let j = 0; j < across; j++) {
      const [u, v] = [(2 * Math.PI * i) / along, (2 * Math.PI * j) / across];
      const reach = 1 + TUBE_RADIUS * Math.cos(v);
      positions.push(reach * Math.cos(u), reach * Math.sin(u), TUBE_RADIUS * Math.sin(v));
      indices.push(at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j), at(i + 1, j + 1), at(i, j + 1));
    }
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}
