// What the user asks for over a frame (forces, moving pins, grab targets) shared out among the steps in that frame.
// Times are read from the settings, not passed, because a fractional argument may be boxed, and steps must not allocate.
import type { Simulation } from "../state/simulation.js";
import { releaseDrive } from "../topology/edits.js";
import { noticeDrives } from "./sleep.js";

interface Paths {
  readonly count: number;
  readonly from: Float64Array;
  readonly to: Float64Array;
  readonly goal: Float64Array;
}

/** The share of the frame that has passed when this step ends. */
export function frameProgress({ settings }: Simulation): number {
  return Math.min(1, settings.stepEnd[0] / settings.frameTime[0]);
}

function setGoals(sim: Simulation, paths: Paths): void {
  const progress = frameProgress(sim);
  const { from, to, goal } = paths;
  for (let i = sim.dimension; i < paths.count * sim.dimension; i++) {
    goal[i] = progress === 1 ? to[i] : from[i] + progress * (to[i] - from[i]);
  }
}

function gatherImpulses({ drives, settings, dimension }: Simulation): void {
  const seconds = settings.stepEnd[0] - settings.stepStart[0];
  for (let i = dimension; i < drives.count * dimension; i++) drives.impulse[i] += drives.force[i] * seconds;
}

export function beginDrives(sim: Simulation): void {
  const { grabs } = sim;
  gatherImpulses(sim);
  setGoals(sim, sim.drives);
  for (let i = 0; i < grabs.count * sim.dimension; i++) grabs.start[i] = grabs.goal[i];
  setGoals(sim, grabs);
}

/** Pins land exactly on their goals, whatever the rounding on the way. */
export function endDrives({ drives, particles, dimension }: Simulation): void {
  for (let drive = 1; drive < drives.count; drive++) {
    for (let axis = 0; axis < dimension; axis++) {
      drives.impulse[drive * dimension + axis] = 0;
      if (drives.moving[drive])
        particles.position[drives.particle[drive] * dimension + axis] = drives.goal[drive * dimension + axis];
    }
  }
}

/** Keeps the impulse of the time after the frame's last step for the next step. */
export function endFrame(sim: Simulation): void {
  const { drives, grabs, reels, roamers, colliders, settings, dimension } = sim;
  // A pin is drawn where it was put even before a step has taken it there.
  if (settings.stepStart[0] === 0) noticeDrives(sim);
  settings.stepEnd[0] = settings.frameTime[0];
  gatherImpulses(sim);
  for (let drive = 1; drive < drives.count; drive++) {
    // A force that is applied every frame keeps its row.
    let isIdle = drives.particle[drive] !== 0 && !drives.moving[drive];
    for (let i = drive * dimension; i < (drive + 1) * dimension; i++) {
      isIdle &&= drives.force[i] === 0 && drives.impulse[i] === 0;
      drives.force[i] = 0;
    }
    if (isIdle) releaseDrive(sim, drives.particle[drive]);
  }
  if (settings.frameTime[0] === 0) return;
  for (let i = 0; i < drives.count * dimension; i++) drives.from[i] = drives.to[i];
  for (let i = 0; i < grabs.count * dimension; i++) grabs.from[i] = grabs.to[i];
  for (let roamer = 1; roamer < roamers.count; roamer++) {
    const collider = roamers.collider[roamer];
    for (let i = collider * dimension; i < (collider + 1) * dimension; i++) colliders.from[i] = colliders.to[i];
    for (let i = 4 * collider; i < 4 * collider + 4; i++) colliders.fromRotation[i] = colliders.toRotation[i];
  }
  for (let i = 0; i < reels.count; i++) reels.from[i] = reels.to[i];
}
