// Which particles and links a query needs to look at. The search for contacts has a tree too, but it leaves out what
// does not collide, and bringing it up to date would let a query change the simulation.
import type { Point } from "../math/vector.js";
import type { Simulation } from "../state/simulation.js";
import { TREE_WORDS } from "./colliders.js";

/** A particle, with `a` and `b` the same and no link, or the segment along a link. */
export type Visitor = (a: number, b: number, link: number) => void;

export interface Vicinity {
  /** It is the box round these points, or with a `direction` the line through the first. */
  points: Point[];
  direction?: Point;
  reach: number;
  /** Whether each link reaches farther by its length, and each particle by its radius. */
  addsUsualReach?: boolean;
  /** Where only the nearest is wanted: a mask of the groups that will do, or whatever can move. */
  nearestOf?: number | "movable";
}

/** Planting a tree takes about as long as this many scans. So it waits until that many have been made of one pose. */
const SCANS_PER_TREE = 16;
/** Of a coordinate: more than its rounding to float32. */
const COARSE = 3e-7;
/** In words. */
const QUERY_SIZE = 12;

const poses = new WeakMap<Simulation, { time: number; version: number; queries: number }>();

/** For when the world has changed, though its time and its `topologyVersion` may be the same. */
export const forgetPose = (sim: Simulation): unknown => poses.delete(sim);

function hasTree(sim: Simulation): boolean {
  const { particles, links, topologyVersion: version } = sim;
  if (sim.anyTeleport || particles.used === 0) return false;
  const time = sim.settings.time[0];
  let pose = poses.get(sim);
  if (pose?.time !== time || pose.version !== version) {
    pose = { time, version, queries: 0 };
    poses.set(sim, pose);
  }
  if (pose.queries === SCANS_PER_TREE) {
    sim.queryTree.fit((TREE_WORDS / 4) * (particles.used + links.used));
    sim.scratch.fit(particles.used + links.used);
    sim.kernel.plantQueryTree(particles.count, links.count);
  }
  return pose.queries++ >= SCANS_PER_TREE;
}

/**
 * Visits all that is in a vicinity, and perhaps a little more: particles and then links, in the order of their rows.
 * It can grow the tables, so `visit` must not use a column that was read before the call.
 */
export function visitNear(sim: Simulation, vicinity: Vicinity, visit: Visitor): void {
  const { particles, links, kernel, scratch } = sim;
  const { points, direction, reach, addsUsualReach = false, nearestOf } = vicinity;
  const usesTree = !direction && !addsUsualReach && hasTree(sim);
  scratch.fit(1 + ((QUERY_SIZE + particles.count + links.count) >> 2));
  const query = scratch.quads.fill(0, 0, QUERY_SIZE);
  for (let axis = 0; axis < sim.dimension; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (const point of points) {
      low = Math.min(low, point[axis]);
      high = Math.max(high, point[axis]);
    }
    query[axis] = low - COARSE * Math.abs(low);
    query[4 + axis] = high + COARSE * Math.abs(high);
    query[8 + axis] = direction?.[axis] ?? 0;
  }
  if (nearestOf) kernel.seekNearest(nearestOf === "movable" ? 0 : nearestOf, Number(nearestOf === "movable"));
  const rounding = direction ? 4 * COARSE * Math.max(...points[0].map(Math.abs)) : 0;
  const count = kernel.sift(particles.count, usesTree ? 0 : links.count, reach + rounding, Number(addsUsualReach));
  const entries = sim.store.scratchWords.slice(QUERY_SIZE, QUERY_SIZE + count);
  for (const entry of usesTree ? entries.sort() : entries) {
    const link = entry - particles.count;
    if (link < 0) visit(entry, entry, 0);
    else visit(links.a[link], links.b[link], link);
  }
}
