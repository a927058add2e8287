// What the user asks of a particle over the next frame.
import { type Point, readPoint, writePoint } from "../math/vector.js";
import type { Simulation } from "../state/simulation.js";
import { addTethers } from "../topology/tethers.js";

/** Its row in `drives`, made if need be. */
export function driveOf({ particles, drives }: Simulation, particle: number): number {
  if (!particles.drive[particle]) {
    const drive = drives.take(particle);
    particles.drive[particle] = drive;
  }
  return particles.drive[particle];
}

/** Has an immovable particle travel to a point. */
export function driveTo(sim: Simulation, particle: number, target: Point): void {
  const { drives } = sim;
  const drive = driveOf(sim, particle);
  if (!drives.moving[drive]) {
    drives.moving[drive] = 1;
    writePoint(drives.from, drive, readPoint(sim.particles.position, particle, sim.dimension));
    addTethers(sim, sim.particles.body[particle]);
    sim.topologyVersion++;
  }
  writePoint(drives.to, drive, target);
}
