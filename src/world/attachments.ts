// Pinned particles that go wherever a collider is moved.
import { inverse, type Quaternion, rotate } from "../math/rotation.js";
import { minus, type Point, plus, readPoint, writePoint } from "../math/vector.js";
import { ParticleFlag } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { teleport, updateInertia } from "../topology/edits.js";
import { driveTo } from "./drives.js";

export const quaternionAt = (column: Float64Array, row: number): Quaternion => [
  ...column.subarray(4 * row, 4 * row + 4),
];

/** 0 if it is not attached. */
export function attachmentOf({ attachments, particles }: Simulation, particle: number): number {
  return particles.flags[particle] & ParticleFlag.pinned ? Math.max(0, attachments.particle.indexOf(particle)) : 0;
}

function attachmentsOn({ attachments }: Simulation, collider: number): number[] {
  const found = [];
  for (let row = 1; row < attachments.count; row++) if (attachments.collider[row] === collider) found.push(row);
  return found;
}

/** Where its collider's last move puts it. */
export function targetOf({ attachments, colliders, dimension }: Simulation, attachment: number): Point {
  const collider = attachments.collider[attachment];
  const arm = rotate(quaternionAt(colliders.toRotation, collider), readPoint(attachments.local, attachment, dimension));
  return plus(readPoint(colliders.to, collider, dimension), arm);
}

/** The particle must be pinned. */
export function attach(sim: Simulation, particle: number, collider: number): void {
  const attachment = attachmentOf(sim, particle) || sim.attachments.take(particle);
  sim.attachments.collider[attachment] = collider;
  reattach(sim, attachment);
}

/**
 * Takes a particle's place on its collider anew: from where both are, or from where both are going if the particle
 * has a `target`. Attachment 0 is none.
 */
export function reattach(sim: Simulation, attachment: number, target?: Point): void {
  if (!attachment) return;
  const { attachments, colliders, dimension } = sim;
  const [particle, collider] = [attachments.particle[attachment], attachments.collider[attachment]];
  const [position, rotation] = target ? [colliders.to, colliders.toRotation] : [colliders.position, colliders.rotation];
  const arm = minus(
    target ?? readPoint(sim.particles.position, particle, dimension),
    readPoint(position, collider, dimension),
  );
  writePoint(attachments.local, attachment, rotate(inverse(quaternionAt(rotation, collider)), arm));
  // The collider may be on its way somewhere already.
  if (!target) driveTo(sim, particle, targetOf(sim, attachment));
}

export function moveAttached(sim: Simulation, collider: number): void {
  if (sim.attachments.used === 0) return;
  for (const attachment of attachmentsOn(sim, collider))
    driveTo(sim, sim.attachments.particle[attachment], targetOf(sim, attachment));
}

export function teleportAttached(sim: Simulation, collider: number): void {
  const targets = new Map(
    attachmentsOn(sim, collider).map((row) => [sim.attachments.particle[row], targetOf(sim, row)]),
  );
  for (const [particle, target] of targets) teleport(sim, particle, target, (other) => targets.has(other));
}

export function releaseAttached(sim: Simulation, collider: number): void {
  for (const attachment of attachmentsOn(sim, collider)) unpin(sim, sim.attachments.particle[attachment]);
}

export function unpin(sim: Simulation, particle: number): void {
  const attachment = attachmentOf(sim, particle);
  if (attachment) sim.attachments.release(attachment);
  sim.particles.flags[particle] &= ~ParticleFlag.pinned;
  updateInertia(sim, particle);
}
