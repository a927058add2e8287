// An edit can leave a rigid link at the wrong length: a teleport, a new link, a pin that lets go. Verlet would turn
// the error into speed, hundreds of metres a second of it. So such links are first put right with time standing still.
import { distanceBetween, minus, norm, normalised, readPoint } from "../math/vector.js";
import { KindFlag, ParticleFlag, Pass } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { particlesOfAngle } from "../topology/adjacency.js";
import { flood } from "../topology/components.js";
import { turnAt } from "../topology/turn.js";
import { checkSoundness } from "./containment.js";

/** The strain that is worth settling. */
const NOTICEABLE = 1e-3;
const ROUNDS = 8;

function isOffLength(sim: Simulation, link: number): boolean {
  const { links, kinds } = sim;
  const kind = links.kind[link];
  if (!kind) return false;
  const length = distanceBetween(sim.particles.position, links.a[link], links.b[link], sim.dimension);
  const isRigid = kinds.stiffness[kind] === Infinity;
  const longest = isRigid ? links.rest[link] : kinds.maxLength[kind];
  const shortest = isRigid && !(kinds.flags[kind] & KindFlag.slack) ? longest : kinds.minLength[kind];
  return length > longest * (1 + NOTICEABLE) || length < shortest * (1 - NOTICEABLE);
}

/** Radians. Less than this in one step is an animation, not a jump. */
const ANGLE_JUMP = 0.25;

function isOffAngle(sim: Simulation, angle: number): boolean {
  const { angles } = sim;
  if (!angles.serial[angle]) return false;
  if (!angles.c[angle]) {
    const [a, b] = [angles.a[angle], angles.b[angle]].map((end) =>
      readPoint(sim.particles.position, end, sim.dimension),
    );
    const astray = minus(normalised(minus(a, b)), readPoint(angles.direction, angle, sim.dimension));
    return angles.stiffness[angle] === Infinity && norm(astray) > ANGLE_JUMP;
  }
  const turn = turnAt(sim, angles.a[angle], angles.b[angle], angles.c[angle]);
  return turn > angles.max[angle] + ANGLE_JUMP || turn < angles.min[angle] - ANGLE_JUMP;
}

export function settle(sim: Simulation): void {
  const { kernel, links, particles, schedule } = sim;
  const seeds = [
    ...sim.displacedLinks.splice(0).flatMap((link) => (isOffLength(sim, link) ? [links.a[link], links.b[link]] : [])),
    ...sim.displacedAngles.splice(0).flatMap((angle) => (isOffAngle(sim, angle) ? particlesOfAngle(sim, angle) : [])),
  ];
  const moving = flood(sim, seeds).particles;
  if (moving.length === 0) return;
  for (const particle of moving) particles.flags[particle] |= ParticleFlag.settling | ParticleFlag.fresh;
  sim.anyTeleport = true;
  for (let round = 0; round < ROUNDS; round++) {
    kernel.beginSettle(1, particles.count);
    kernel.prepareGroups(1, schedule.count);
    kernel.solveGroups(Pass.settle, sim.scratch.quads.byteOffset, 1, schedule.count);
    checkSoundness(sim);
    kernel.endSettle(1, particles.count);
  }
  for (const particle of moving) particles.flags[particle] &= ~ParticleFlag.settling;
}
