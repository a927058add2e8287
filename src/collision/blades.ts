// Finding the links that a blade crosses.
import { cross, dot, lerp, minus, norm, type Point, readPoint } from "../math/vector.js";
import type { Simulation } from "../state/simulation.js";
import { visitNear } from "./sieve.js";

export interface Crossing {
  link: number;
  /** Of the way from its `a` to its `b`. */
  share: number;
}

/**
 * The links that cross a flat blade: the plane through its first corner with this normal, where `covers` says so. A particle
 * that lies exactly in the plane counts as being behind it, so a cut through particles still parts the two sides.
 */
function crossedLinks(sim: Simulation, corners: Point[], normal: Point, covers: (point: Point) => boolean): Crossing[] {
  const [anchor] = corners;
  const { dimension, particles } = sim;
  const height = (particle: number): number => {
    let sum = 0;
    for (let axis = 0; axis < dimension; axis++)
      sum += normal[axis] * (particles.position[particle * dimension + axis] - anchor[axis]);
    return sum;
  };
  const crossings: Crossing[] = [];
  visitNear(sim, { points: corners, reach: 0 }, (a, b, link) => {
    const heightA = height(a);
    const heightB = height(b);
    if (heightA > 0 === heightB > 0) return;
    const { position } = particles;
    const share = heightA / (heightA - heightB);
    const point = anchor.map(
      (_, axis) => position[a * dimension + axis] * (1 - share) + position[b * dimension + axis] * share,
    );
    if (covers(point)) crossings.push({ link, share });
  });
  return crossings;
}

/** 2D. */
export function linksAcrossSegment(sim: Simulation, from: Point, to: Point): Crossing[] {
  const along = minus(to, from);
  const covers = (point: Point): boolean => dot(minus(point, from), along) >= 0 && dot(minus(point, to), along) <= 0;
  return crossedLinks(sim, [from, to], [-along[1], along[0]], covers);
}

/** 3D. */
export function linksAcrossTriangle(sim: Simulation, corners: Point[]): Crossing[] {
  const normal = cross(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
  const inward = corners.map((corner, i) => cross(normal, minus(corners[(i + 1) % 3], corner)));
  return crossedLinks(sim, corners, normal, (point) =>
    corners.every((corner, i) => dot(minus(point, corner), inward[i]) >= 0),
  );
}

/** A share of a link, a blade or a stroke that is only rounding. */
const ROUNDING = 1e-9;

/**
 * 3D. The blade's ends move in straight lines, so it sweeps a surface that may be twisted. It is in one plane with a
 * link at the roots of a quadratic in time. As with a flat blade, a particle in that surface counts as behind it.
 */
export function linksAcrossSweep(sim: Simulation, ends: Point[]): Crossing[] {
  const [fromA, fromB, toA, toB] = ends;
  const [moveA, moveB] = [minus(toA, fromA), minus(toB, fromB)];
  const [firstBlade, turn] = [minus(fromB, fromA), minus(moveB, moveA)];
  const isWithin = (share: number, slack: number): boolean => share >= -slack && share <= 1 + slack;

  const shareOf = (start: Point, span: Point): number | undefined => {
    const [side, sideRate, offset] = [cross(firstBlade, span), cross(turn, span), minus(fromA, start)];
    const [a, b, c] = [dot(moveA, sideRate), dot(offset, sideRate) + dot(moveA, side), dot(offset, side)];
    // This form of the roots also holds when `a` is zero.
    const q = -(b + (b < 0 ? -1 : 1) * Math.sqrt(b * b - 4 * a * c)) / 2;
    for (const time of [c / q, q / a]) {
      if (!isWithin(time, ROUNDING)) continue;
      const end = lerp(fromA, toA, time);
      const blade = minus(lerp(fromB, toB, time), end);
      const square = cross(span, blade);
      const [share, alongBlade] = [blade, span].map(
        (line) => dot(cross(minus(end, start), line), square) / dot(square, square),
      );
      const normal = cross(blade, lerp(moveA, moveB, alongBlade));
      const rise = dot(span, normal);
      const crosses = Math.abs(rise) > ROUNDING * norm(span) * norm(normal);
      if (crosses && isWithin(alongBlade, ROUNDING) && isWithin(share + Math.sign(rise) * ROUNDING, 0))
        return Math.min(1, Math.max(0, share));
    }
    return undefined;
  };

  const crossings: Crossing[] = [];
  visitNear(sim, { points: ends, reach: 0 }, (a, b, link) => {
    if (!link) return;
    const { position } = sim.particles;
    const start = readPoint(position, a, 3);
    const share = shareOf(start, minus(readPoint(position, b, 3), start));
    if (share !== undefined) crossings.push({ link, share });
  });
  return crossings;
}
