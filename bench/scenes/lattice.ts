/** A unit cube of points. Those on its surface come first. */
export interface Lattice {
  points: number[][];
  surfaceCount: number;
  /** Four indices each, in the order that has a positive volume. */
  cells: number[][];
  /** Three indices each, wound outward. */
  faces: number[][];
  edges: number[][];
}

/** Five tetrahedra fill a cube. A corner's three bits are its x, y and z. */
const TETRAHEDRA = [
  [0, 1, 2, 4],
  [3, 1, 2, 7],
  [5, 1, 4, 7],
  [6, 2, 4, 7],
  [1, 2, 4, 7],
];

/** Of the tetrahedron between three points and the origin. */
export function signedVolume([a, b, c]: number[][]): number {
  return (
    a.reduce((sum, value, i) => sum + value * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]), 0) /
    6
  );
}

const gridOf = (side: number) =>
  Array.from({ length: side ** 3 }, (_, i) => [0, 1, 2].map((axis) => Math.floor(i / side ** axis) % side));

export function lattice(cubesAcross: number): Lattice {
  const isOuter = (point: number[]) => point.some((value) => value % cubesAcross === 0);
  const points = gridOf(cubesAcross + 1).sort((a, b) => Number(isOuter(b)) - Number(isOuter(a)));
  const indexOf = new Map(points.map((point, i) => [String(point), i]));
  const cells = gridOf(cubesAcross).flatMap((cube) =>
    TETRAHEDRA.map((corners) => {
      // Every other cube is mirrored, so that neighbours agree on the diagonal between them.
      const [a, ...rest] = corners.map((bits) => cube.map((value, axis) => value + (((bits >> axis) ^ value) & 1)));
      if (signedVolume(rest.map((point) => point.map((value, axis) => value - a[axis]))) < 0) rest.reverse();
      return [a, ...rest].map((point) => indexOf.get(String(point)) as number);
    }),
  );
  const isOnSide = (face: number[]) =>
    points[face[0]].some((value, axis) => value % cubesAcross === 0 && face.every((i) => points[i][axis] === value));
  const pairs = cells.flatMap((cell) => cell.flatMap((a) => cell.filter((b) => a < b).map((b) => [a, b])));
  return {
    points: points.map((point) => point.map((value) => value / cubesAcross)),
    surfaceCount: points.filter(isOuter).length,
    cells,
    faces: cells
      .flatMap(([a, b, c, d]) => [
        [a, c, b],
        [a, b, d],
        [a, d, c],
        [b, c, d],
      ])
      .filter(isOnSide),
    edges: [...new Map(pairs.map((pair) => [String(pair), pair])).values()],
  };
}
