// Putting a whole body somewhere else, with all that has a place or a direction in it.
import { composed, IDENTITY, rotate } from "../math/rotation.js";
import { minus, type Point, plus, readPoint, times, writePoint } from "../math/vector.js";
import { readList } from "../state/heap.js";
import type { Simulation } from "../state/simulation.js";
import { anglesAt } from "../topology/adjacency.js";
import { particlesOf } from "../topology/bodies.js";
import { teleport } from "../topology/edits.js";
import { followerOf } from "../topology/followers.js";
import { attachmentOf, quaternionAt } from "./attachments.js";
import * as check from "./check.js";
import type { Rotation } from "./collider-options.js";
import { driveTo } from "./drives.js";

export interface TeleportOptions<V> {
  /** Added after the turn. Default zero. */
  offset?: V;
  /** The turn from how it lies now: radians in 2D, a quaternion in 3D. Default none. */
  rotation?: Rotation<V>;
  /** The point that it turns about. Default: the mean of its particles' positions. */
  about?: V;
}

export const TELEPORT = { offset: check.vector, rotation: check.rotation, about: check.vector };

export function teleportBody(sim: Simulation, body: number, options: check.Checked<typeof TELEPORT>): void {
  const { particles, drives, followers, targets, angles, dimension } = sim;
  const members = [...particlesOf(sim, body)];
  const zero: Point = new Array(dimension).fill(0);
  const positionOf = (particle: number): Point => readPoint(particles.position, particle, dimension);
  const { offset = zero, rotation = IDENTITY } = options;
  const about = options.about ?? times(members.map(positionOf).reduce(plus, zero), 1 / (members.length || 1));
  const placed = (point: Point): Point =>
    plus(options.rotation ? plus(about, rotate(rotation, minus(point, about))) : point, offset);
  const turn = (column: Float32Array | Float64Array, at: number): void =>
    column.set(rotate(rotation, [...column.subarray(at, at + dimension)]), at);

  const moves = (particle: number): boolean => particles.body[particle] === body && !attachmentOf(sim, particle);
  for (const particle of members.filter(moves)) {
    const drive = particles.drive[particle];
    const path =
      drives.moving[drive] && [drives.from, drives.to].map((end) => placed(readPoint(end, drive, dimension)));
    teleport(sim, particle, placed(positionOf(particle)), moves);
    // A moving pin is up to a step behind where it was sent. Dropping the rest of its way would be a jolt.
    if (path) {
      driveTo(sim, particle, path[1]);
      writePoint(drives.from, particles.drive[particle], path[0]);
    }
    turn(particles.velocity, dimension * particle);
    for (const column of [particles.move, particles.offset]) turn(column, 4 * particle);
    for (const angle of anglesAt(sim, particle))
      if (!angles.c[angle] && angles.b[angle] === particle) turn(angles.direction, dimension * angle);
  }
  const follower = followerOf(sim, body);
  if (!follower) return;
  followers.rotation.set(composed(rotation, quaternionAt(followers.rotation, follower)), 4 * follower);
  for (const target of readList(sim, followers.targets[follower])) {
    for (const column of [targets.from, targets.to, targets.goal])
      writePoint(column, target, placed(readPoint(column, target, dimension)));
    for (const column of [targets.fromNormal, targets.toNormal]) turn(column, dimension * target);
    turn(targets.pace, 4 * target);
  }
}
