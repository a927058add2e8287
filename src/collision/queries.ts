// Finding what is near a point or a ray.
import { type Point, plus, times } from "../math/vector.js";
import { BodyType } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { isMovable } from "../topology/adjacency.js";
import { bodyOfLink } from "../topology/bodies.js";
import { type Vicinity, type Visitor, visitNear } from "./sieve.js";

/** Leaves out what is not in the groups of `mask`, and links made by hand, which have no surface. */
export function visitSurfaces(sim: Simulation, vicinity: Vicinity, mask: number, visit: Visitor): void {
  visitNear(sim, vicinity, (a, b, link) => {
    if (sim.bodies.group[link ? bodyOfLink(sim, link) : sim.particles.body[a]] & mask) visit(a, b, link);
  });
}

export const radiusOf = ({ particles }: Simulation, a: number, b: number): number =>
  Math.min(particles.radius[a], particles.radius[b]);

/** The share of the way from `a` to `b` that is nearest to a point. */
export function nearestShare({ particles, dimension }: Simulation, a: number, b: number, point: Point): number {
  const { position } = particles;
  let along = 0;
  let lengthSquared = 0;
  for (let axis = 0; axis < dimension; axis++) {
    const span = position[b * dimension + axis] - position[a * dimension + axis];
    along += span * (point[axis] - position[a * dimension + axis]);
    lengthSquared += span * span;
  }
  return lengthSquared > 0 ? Math.min(1, Math.max(0, along / lengthSquared)) : 0;
}

/** From a point to the surface, `share` of the way from `a` to `b`. Negative inside. */
export function surfaceDistance(sim: Simulation, a: number, b: number, share: number, point: Point): number {
  const { dimension } = sim;
  const { position } = sim.particles;
  let squared = 0;
  for (let axis = 0; axis < dimension; axis++) {
    const start = position[a * dimension + axis];
    const gap = point[axis] - start - share * (position[b * dimension + axis] - start);
    squared += gap * gap;
  }
  return Math.sqrt(squared) - radiusOf(sim, a, b);
}

export interface Nearest {
  a: number;
  b: number;
  share: number;
  /** Negative inside. */
  distance: number;
}

export function nearestSurface(sim: Simulation, point: Point, reach: number, mask: number): Nearest | undefined {
  let best: Nearest | undefined;
  visitSurfaces(sim, { points: [point], reach, nearestOf: mask }, mask, (a, b, link) => {
    const share = nearestShare(sim, a, b, point);
    if (link && (share === 0 || share === 1)) return;
    const distance = surfaceDistance(sim, a, b, share, point);
    if (best ? distance < best.distance : distance <= reach) best = { a, b, share, distance };
  });
  return best;
}

/** Which end a hand takes, `share` of the way from `a` to `b`: the nearer, unless that cannot move. */
function heldEnd(sim: Simulation, a: number, b: number, share: number): number {
  const nearer = share <= 0.5 ? a : b;
  return isMovable(sim, nearer) ? nearer : a + b - nearer;
}

/** Beside a pin, only the half of the link that can move counts. */
const heldShare = (sim: Simulation, a: number, b: number, share: number): number =>
  isMovable(sim, share <= 0.5 ? a : b) ? share : 0.5;

const usualReach = (sim: Simulation, a: number, link: number): number =>
  link ? sim.links.rest[link] : sim.particles.radius[a];

/** The movable particle nearest to a point, counting the half of each link that is beside it; 0 if none is in reach. */
export function nearestParticle(sim: Simulation, point: Point, reach: number | undefined): number {
  let best = 0;
  let bestDistance = Infinity;
  const vicinity = reach === undefined ? { reach: 0, addsUsualReach: true } : { reach, nearestOf: "movable" as const };
  visitNear(sim, { points: [point], ...vicinity }, (a, b, link) => {
    const share = nearestShare(sim, a, b, point);
    const particle = heldEnd(sim, a, b, share);
    const distance = surfaceDistance(sim, a, b, heldShare(sim, a, b, share), point);
    if (isMovable(sim, particle) && distance <= (reach ?? usualReach(sim, a, link)) && distance < bestDistance) {
      best = particle;
      bestDistance = distance;
    }
  });
  return best;
}

/**
 * The movable particle of the first thing that a ray hits, or else of the nearest in reach of it, and how far along
 * the ray that is. The particle is 0 if there is none. `direction` is of unit length.
 */
export function particleByRay(
  sim: Simulation,
  origin: Point,
  direction: Point,
  reach: number | undefined,
): { particle: number; depth: number } {
  const { dimension } = sim;
  const onRay = [...origin];
  let best = { particle: 0, depth: 0, miss: Infinity, entry: Infinity, isCloth: false };
  visitNear(sim, { points: [origin], direction, reach: reach ?? 0, addsUsualReach: true }, (a, b, link) => {
    const { position } = sim.particles;
    let startDepth = 0;
    let spanDepth = 0;
    let toward = 0;
    let lengthSquared = 0;
    for (let axis = 0; axis < dimension; axis++) {
      const start = position[a * dimension + axis] - origin[axis];
      const span = position[b * dimension + axis] - position[a * dimension + axis];
      startDepth += start * direction[axis];
      spanDepth += span * direction[axis];
      toward -= start * span;
      lengthSquared += span * span;
    }
    // The nearest share as it is seen along the ray. A link that points along the ray is taken by its near end.
    const seenSquared = lengthSquared - spanDepth * spanDepth;
    const free =
      seenSquared > 1e-12 * lengthSquared ? (toward + startDepth * spanDepth) / seenSquared : Number(spanDepth < 0);
    const share = Math.min(1, Math.max(0, free));
    const particle = heldEnd(sim, a, b, share);
    const held = heldShare(sim, a, b, share);
    const depth = startDepth + held * spanDepth;
    if (depth < 0 || !isMovable(sim, particle)) return;
    for (let axis = 0; axis < dimension; axis++) onRay[axis] = origin[axis] + depth * direction[axis];
    const distance = surfaceDistance(sim, a, b, held, onRay);
    // Cloth has no holes: a ray between its links hits it.
    const isCloth = link > 0 && sim.bodies.type[bodyOfLink(sim, link)] === BodyType.cloth;
    const radius = radiusOf(sim, a, b);
    const miss = isCloth && distance + radius <= sim.links.rest[link] / 2 ? 0 : Math.max(0, distance);
    if (miss > (reach ?? usualReach(sim, a, link))) return;
    const entry = depth - Math.sqrt(Math.max(0, -distance * (distance + 2 * radius)));
    if (miss < best.miss || (miss === best.miss && entry < best.entry))
      best = { particle, depth, miss, entry, isCloth };
  });
  if (best.isCloth) best.particle = nearestParticle(sim, plus(origin, times(direction, best.depth)), Infinity);
  return best;
}
