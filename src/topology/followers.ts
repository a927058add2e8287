import { free, readList } from "../state/heap.js";
import type { Simulation } from "../state/simulation.js";
import { sailOf } from "./sails.js";
import { stirBody } from "./stirring.js";

/** 0 if it has none. */
export const followerOf = ({ followers }: Simulation, body: number): number =>
  Math.max(0, followers.body.indexOf(body));

/** 0 once that particle has left the body. */
export function particleOfTarget({ targets, particles }: Simulation, target: number, body: number): number {
  const particle = targets.particle[target];
  return particles.serial[particle] === targets.serial[target] && particles.body[particle] === body ? particle : 0;
}

/** A sharp turn whips a cape through itself, and self-collision would then keep the knot for good. */
export function setWorn(sim: Simulation, body: number, isWorn: boolean): void {
  const { bodies } = sim;
  if (!bodies.selfCollidesUnlessWorn[body]) return;
  bodies.selfCollides[body] = Number(!isWorn);
  bodies.patchVersion[body] = 0;
  sim.topologyVersion++;
}

export function removeFollower(sim: Simulation, body: number): void {
  const { followers } = sim;
  const follower = followerOf(sim, body);
  if (!follower) return;
  stirBody(sim, body);
  for (const target of readList(sim, followers.targets[follower])) sim.targets.release(target);
  free(sim, followers.targets[follower]);
  followers.release(follower);
  setWorn(sim, body, false);
  sim.sails.follower[sailOf(sim, body)] = 0;
}

/** Once a frame has passed, targets set out from where it sent them. Only for between frames, or a frame's start. */
export function catchUpTargets({ air, settings, targets, dimension }: Simulation): void {
  const clock = settings.time[0] + settings.backlog[0];
  if (air.clock[0] === clock) return;
  air.clock[0] = clock;
  for (let i = 0; i < targets.count * dimension; i++) {
    targets.from[i] = targets.to[i];
    targets.fromNormal[i] = targets.toNormal[i];
  }
}
