// Cloth from triangles: its threads, its masses and its hinges. All points are 3D.
import { type Dimension, distanceBetween } from "../math/vector.js";
import { MESH_TOLERANCE } from "./mesh.js";
import { extentOf } from "./surface.js";
import { gap, measureTriangles, nextCorner, ringSides, triangleOf } from "./triangles.js";
import { cornersOf, distinctTriangles, inSpace, weldInOrder } from "./welded-mesh.js";

/** A welded mesh with no doubled or collapsed triangle, with its `ringSides` and its `measureTriangles`. */
export interface Sheet {
  points: Float64Array;
  corners: Int32Array;
  ring: Int32Array;
  normals: Float64Array;
  areas: Float64Array;
  /** Of each side. */
  lengths: Float64Array;
}

/** The cosine of the sharpest turn that a thread takes at a particle. */
const STRAIGHT_ENOUGH = 0.8;
/** The share of its length that lies between the ends of a thread that counts as straight: a quarter circle has 0.9. */
const STRAIGHT_SPAN = 0.9;
/** A corner whose cosine is below this is square enough to be a quad's. */
const SQUARE_ENOUGH = 0.3;
/** An edge looks at no more than this many others for the one that carries it on. */
const MOST_COMPARED = 16;
/** As a share of the mean: a particle of slivers alone would otherwise be too light to pass a pull on. */
const LEAST_WEIGHT = 0.05;

export const previousCorner = (corner: number): number => nextCorner(nextCorner(corner));

function sideLengths(points: Float64Array, corners: Int32Array): Float64Array {
  const lengths = new Float64Array(corners.length);
  for (let side = 0; side < corners.length; side++)
    lengths[side] = distanceBetween(points, corners[side], corners[nextCorner(side)], 3);
  return lengths;
}

/** Also gives the seat of each vertex, and the welded `positions` in the world's own dimension. */
export function sheetOf(vertices: ArrayLike<number>, indices: Uint32Array, dimension: Dimension) {
  const { points: positions, seats } = weldInOrder(vertices, indices, dimension);
  const points = inSpace(positions, dimension);
  const corners = distinctTriangles(cornersOf({ points, seats, indices }));
  const measures = measureTriangles(points, corners, MESH_TOLERANCE * extentOf(points, 3));
  const sheet: Sheet = {
    points,
    corners,
    lengths: sideLengths(points, corners),
    ring: ringSides(corners),
    ...measures,
  };
  return { sheet, seats, positions };
}

/** A third of each triangle's area goes to each of its corners. */
export function weightsOf({ points, corners, areas }: Sheet, area: number): Float64Array {
  const weights = new Float64Array(points.length / 3);
  for (let at = 0; at < corners.length; at++) weights[corners[at]] += areas[triangleOf(at)] / 3;
  return weights.map((weight) => Math.max(weight, (LEAST_WEIGHT * area) / weights.length));
}

/** Whether a side is the longest of its triangle, and faces a corner that is about square, or wider. */
function isHypotenuse(lengths: Float64Array, side: number): boolean {
  const a = lengths[nextCorner(side)];
  const b = lengths[previousCorner(side)];
  const c = lengths[side];
  return c > Math.max(a, b) && a * a + b * b - c * c < 2 * a * b * SQUARE_ENOUGH;
}

/** Edges that run on from one another, as flat pairs. */
export interface Thread {
  pairs: Int32Array;
  /** Whether they are the diagonals of quads, which must give for the cloth to shear. */
  isDiagonal: boolean;
}

/** Edge `e` has the ends `2e` and `2e + 1`. */
interface Edges {
  ends: Int32Array;
  spans: Float64Array;
  diagonals: Uint8Array;
}

function edgesOf({ corners, ring, lengths }: Sheet): Edges {
  const ends = new Int32Array(2 * ring.length);
  const spans = new Float64Array(ring.length);
  const diagonals = new Uint8Array(ring.length);
  let count = 0;
  let quads = 0;
  for (let side = 0; side < ring.length; side++) {
    const other = ring[side];
    if (other < side) continue;
    ends[2 * count] = corners[side];
    ends[2 * count + 1] = corners[nextCorner(side)];
    spans[count] = lengths[side];
    if (other !== side && ring[other] === side && isHypotenuse(lengths, side) && isHypotenuse(lengths, other))
      diagonals[count] = 1;
    quads += diagonals[count++];
  }
  // In a mesh that is mostly not of quads, those that occur by chance would only be weak spots that flutter.
  return {
    ends: ends.subarray(0, 2 * count),
    spans,
    diagonals: 12 * quads < ring.length ? diagonals.fill(0) : diagonals,
  };
}

/** For each end of an edge, the end of another that carries it on most nearly straight, or -1. */
function onwardEnds(points: Float64Array, { ends, spans, diagonals }: Edges): Int32Array {
  const last = new Int32Array(points.length / 3).fill(-1);
  const earlier = new Int32Array(ends.length);
  const onward = new Int32Array(ends.length).fill(-1);
  const best = new Float64Array(ends.length).fill(STRAIGHT_ENOUGH);
  for (let end = 0; end < ends.length; end++) {
    const point = ends[end];
    earlier[end] = last[point];
    last[point] = end;
    for (let other = earlier[end], left = MOST_COMPARED; other >= 0 && left > 0; other = earlier[other], left--) {
      if (diagonals[other >> 1] !== diagonals[end >> 1]) continue;
      let straightness = 0;
      for (let axis = 0; axis < 3; axis++)
        straightness += gap(points, ends[end ^ 1], point, axis) * gap(points, point, ends[other ^ 1], axis);
      straightness /= spans[end >> 1] * spans[other >> 1];
      if (straightness > best[end]) onward[end] = other;
      if (straightness > best[other]) onward[other] = end;
      best[end] = Math.max(best[end], straightness);
      best[other] = Math.max(best[other], straightness);
    }
  }
  return onward;
}

/** Puts every edge in one thread. Each is solved exactly along its length, so straight and long is best. */
export function threadsOf(sheet: Sheet): Thread[] {
  const edges = edgesOf(sheet);
  const { ends, diagonals } = edges;
  const onward = onwardEnds(sheet.points, edges);
  const isJoined = (end: number): boolean => onward[end] >= 0 && onward[onward[end]] === end;
  const taken = new Uint8Array(diagonals.length);
  const pairs = new Int32Array(ends.length);
  const threads: Thread[] = [];
  // What the first round leaves are closed loops.
  for (let round = 0, at = 0; round < 2; round++) {
    for (let first = 0; first < ends.length; first++) {
      if (taken[first >> 1] || (round === 0 && isJoined(first))) continue;
      const start = at;
      for (let end = first; !taken[end >> 1]; end = isJoined(end ^ 1) ? onward[end ^ 1] : end) {
        taken[end >> 1] = 1;
        pairs[at++] = ends[end];
        pairs[at++] = ends[end ^ 1];
      }
      threads.push({ pairs: pairs.subarray(start, at), isDiagonal: diagonals[first >> 1] === 1 });
    }
  }
  return threads.sort((a, b) => Number(a.isDiagonal) - Number(b.isDiagonal) || b.pairs.length - a.pairs.length);
}

/** Whether it is of quads whose threads run straight, as a grid's do, so that one solve carries a pull right across. */
export function isWoven({ points }: Sheet, threads: Thread[]): boolean {
  const isStraight = ({ pairs }: Thread): boolean => {
    let length = 0;
    for (let i = 0; i < pairs.length; i += 2) length += distanceBetween(points, pairs[i], pairs[i + 1], 3);
    return distanceBetween(points, pairs[0], pairs[pairs.length - 1], 3) >= STRAIGHT_SPAN * length;
  };
  return (
    threads.some(({ isDiagonal }) => isDiagonal) && threads.every((thread) => thread.isDiagonal || isStraight(thread))
  );
}

/**
 * Five numbers a hinge: its two sides, its torque per radian, and the cosine and sine of its rest angle. A hinge
 * stands for half of each triangle, which makes `bendStiffness` EI for each unit of width at any resolution.
 */
export function hingesOf(
  { points, corners, ring, normals, areas, lengths }: Sheet,
  bendStiffness: number,
): Float64Array {
  const hinges = new Float64Array(5 * ring.length);
  let at = 0;
  for (let side = 0; side < ring.length; side++) {
    const other = ring[side];
    const left = triangleOf(side);
    const right = triangleOf(other);
    if (other <= side && ring[other] === side) continue;
    if (!areas[left] || !areas[right]) continue;
    const length = lengths[side];
    let cosine = 0;
    let rise = 0;
    for (let axis = 0; axis < 3; axis++) {
      cosine += normals[3 * left + axis] * normals[3 * right + axis] * (corners[side] === corners[other] ? -1 : 1);
      rise += normals[3 * left + axis] * gap(points, corners[side], corners[previousCorner(other)], axis);
    }
    hinges[at++] = side;
    hinges[at++] = other;
    hinges[at++] = (bendStiffness * length * length) / (areas[left] + areas[right]);
    hinges[at++] = cosine;
    hinges[at++] = (rise * length) / (2 * areas[right]);
  }
  return hinges.subarray(0, at);
}
