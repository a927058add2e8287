// Whether a particle or a segment reaches into a region.
import { inverse, type Quaternion, rotate } from "../math/rotation.js";
import { lerp, minus, norm, type Point, readPoint } from "../math/vector.js";
import type { Simulation } from "../state/simulation.js";
import { nearestShare, radiusOf, surfaceDistance } from "./queries.js";

/** `a` and `b` are the same for a particle. */
export type Region = (a: number, b: number) => boolean;

/** Enough to find a place on a segment to the precision of a double. */
const HALVINGS = 52;

export function ballRegion(sim: Simulation, centre: Point, radius: number): Region {
  return (a, b) => surfaceDistance(sim, a, b, nearestShare(sim, a, b, centre), centre) <= radius;
}

export function boxRegion(sim: Simulation, centre: Point, size: Point, rotation: Quaternion): Region {
  const isNear = ballRegion(sim, centre, norm(size) * (0.5 + 1e-9));
  const back = inverse(rotation);
  const inBoxFrame = (particle: number): Point =>
    rotate(back, minus(readPoint(sim.particles.position, particle, sim.dimension), centre));
  const beyond = (value: number, axis: number): number =>
    value - Math.max(-size[axis] / 2, Math.min(size[axis] / 2, value));
  return (a, b) => {
    if (!isNear(a, b)) return false;
    const [start, end] = [inBoxFrame(a), inBoxFrame(b)];
    // The distance to a box is convex along a line, so its slope says on which side the least is.
    let share = 0.5;
    for (let i = 0, stride = 0.25; i < HALVINGS && a !== b; i++, stride /= 2) {
      let slope = 0;
      for (let axis = 0; axis < start.length; axis++) {
        const span = end[axis] - start[axis];
        slope += span * beyond(start[axis] + share * span, axis);
      }
      if (slope === 0) break;
      share -= Math.sign(slope) * stride;
    }
    return norm(lerp(start, end, share).map(beyond)) <= radiusOf(sim, a, b);
  };
}
