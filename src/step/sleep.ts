// Islands that have come to rest leave the step: their particles the runs, their groups the schedule, and their
// contacts the lists. They come back at the start of a step after an edit, or within one when something comes near.
import { ColliderFlag, ParticleFlag } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { Nap, Stir } from "../state/sleep-tables.js";
import { listAwakeGroups } from "../topology/schedule.js";
import { stir, stirAround } from "../topology/stirring.js";
import { makeRoom } from "./room.js";

/** Seconds between checks for sleep, and the fewest steps. */
const SPELL = 0.25;
const FEWEST_STEPS = 4;

function differ(a: Float64Array, aRow: number, b: Float64Array, bRow: number, width: number): boolean {
  for (let i = 0; i < width; i++) if (a[aRow * width + i] !== b[bRow * width + i]) return true;
  return false;
}

/** Row 0 of each table is all zeros. */
function isDriven({ drives, particles, dimension }: Simulation, drive: number): boolean {
  if (drives.moving[drive]) return differ(drives.to, drive, particles.position, drives.particle[drive], dimension);
  return (
    differ(drives.force, drive, drives.force, 0, dimension) ||
    differ(drives.impulse, drive, drives.impulse, 0, dimension)
  );
}

const isPulling = ({ grabs, dimension }: Simulation, grab: number): boolean =>
  differ(grabs.to, grab, grabs.goal, grab, dimension);

const isSent = ({ colliders, dimension }: Simulation, collider: number): boolean =>
  differ(colliders.to, collider, colliders.position, collider, dimension) ||
  differ(colliders.toRotation, collider, colliders.fromRotation, collider, 4);

/** Stirs what the user is pushing, pulling or moving in this frame. */
export function noticeDrives(sim: Simulation): void {
  const { drives, grabs, roamers, colliders } = sim;
  if (!sim.settings.sleep[0]) return;
  for (let drive = 1; drive < drives.count; drive++)
    if (isDriven(sim, drive)) (drives.moving[drive] ? stirAround : stir)(sim, drives.particle[drive]);
  for (let grab = 1; grab < grabs.count; grab++) if (isPulling(sim, grab)) stir(sim, grabs.particle[grab]);
  for (let roamer = 1; roamer < roamers.count; roamer++) {
    const collider = roamers.collider[roamer];
    if (!isSent(sim, collider) || colliders.flags[collider] & ColliderFlag.changed) continue;
    // It sets off. From then on the search finds what it meets.
    colliders.flags[collider] |= ColliderFlag.changed;
    sim.slumber.stirs[0] |= Stir.support;
  }
}

const isEdited = (sim: Simulation): boolean =>
  sim.anyTeleport || sim.anyEdit || sim.searchedVersion !== sim.topologyVersion;

/** Whether a step would change nothing but the time. Asking changes nothing, so peers that ask stay in step. */
export function isWorldAsleep(sim: Simulation): boolean {
  const { slumber, drives, grabs, roamers } = sim;
  if (!sim.settings.sleep[0] || slumber.sleepers[0] < sim.particles.used) return false;
  if (slumber.stirs[0] || isEdited(sim) || sim.anyColliderChanged) return false;
  for (let drive = 1; drive < drives.count; drive++) if (isDriven(sim, drive)) return false;
  for (let grab = 1; grab < grabs.count; grab++) if (isPulling(sim, grab)) return false;
  for (let roamer = 1; roamer < roamers.count; roamer++) if (isSent(sim, roamers.collider[roamer])) return false;
  return true;
}

export function isBodyAwake({ bodies }: Simulation, body: number): boolean {
  return body !== 0 && bodies.nap[body] < Nap.first;
}

export function isParticleAsleep({ particles, bodies, vigils }: Simulation, particle: number): boolean {
  const isStirred = vigils.stirred[particles.island[particle]] || bodies.stirred[particles.body[particle]];
  return (particles.flags[particle] & ParticleFlag.asleep) !== 0 && !isStirred;
}

/** Whether the touch of two particles, or of one and a collider if `other` is 0, is out of the solve. */
export function isTouchAsleep({ particles }: Simulation, particle: number, other: number): boolean {
  const first = (particles.flags[particle] & ParticleFlag.asleep) !== 0;
  const second = (particles.flags[other] & ParticleFlag.asleep) !== 0;
  if (first === second || !other) return first;
  return particles.inverseInertia[first ? particle : other] > 0;
}

/** Before anything else in a step, and again once the links are laid out. */
export function wakeStirred(sim: Simulation, isRelaid: boolean): void {
  const { kernel, slumber, particles, bodies } = sim;
  const hasChanged = isRelaid || isEdited(sim);
  if (!slumber.stirs[0] && !hasChanged) return;
  if (slumber.stirs[0] & Stir.body) {
    kernel.stirBodies(particles.count);
    bodies.stirred.fill(0, 0, bodies.count);
  }
  if (!isRelaid && (slumber.stirs[0] & ~Stir.island || hasChanged)) kernel.stirSupported(Number(hasChanged));
  if (slumber.sleepers[0] > 0 && (slumber.stirs[0] & Stir.island || hasChanged)) {
    kernel.wakeIslands(particles.count);
    regroup(sim, sim.settings.substeps[0]);
    unpark(sim, 0);
  }
  slumber.stirs[0] = 0;
}

function regroup(sim: Simulation, substepsDone: number): void {
  const { kernel, particles } = sim;
  kernel.noteSleepers(particles.count, sim.bodies.count);
  kernel.muteGroups(substepsDone, 1, sim.groups.count);
  listRuns(sim, 0);
}

function listRuns({ kernel, particles, runs }: Simulation, onlyWaking: number): void {
  runs.fit((particles.count >> 1) + 2);
  runs.count = kernel.listRuns(onlyWaking, particles.count);
}

function unpark(sim: Simulation, isMidway: number): void {
  while (makeRoom(sim, sim.kernel.unpark(isMidway)));
}

/** Once the links are laid out and edits have woken what they touch. */
export function fallAsleep(sim: Simulation): void {
  const { kernel, slumber, particles, settings } = sim;
  const steps = Math.max(FEWEST_STEPS, Math.round(SPELL / settings.timeStep[0]));
  if (!settings.sleep[0] || ++slumber.clock[0] < steps || slumber.sleepers[0] === particles.used) return;
  slumber.clock[0] = 0;
  sim.vigils.fit(particles.count);
  const anyAttractor = sim.attractors.used;
  if (kernel.measureCalm(steps, anyAttractor, 1, particles.count)) {
    noteAirborne(sim);
    if (kernel.findIslands(particles.count, sim.links.count, sim.angles.count, sim.groups.count)) {
      sim.scratch.fit(3 * particles.count);
      slumber.wantsPruning[0] = 1;
      if (kernel.judgeIslands(steps, anyAttractor, particles.count)) retire(sim);
    }
  }
  kernel.beginSpell(particles.count);
}

/** Air and targets act on a body as a whole. Gusts come and go, so what they blow on never sleeps. */
function noteAirborne({ bodies, sails, followers, air, settings, heap, particles, dimension }: Simulation): void {
  // Row 1 of the settings is all zeros.
  const isGusty = air.gustStrength[0] > 0 && differ(settings.wind, 0, settings.wind, 1, dimension);
  bodies.isWhole.fill(0, 0, bodies.count);
  for (let follower = 1; follower < followers.count; follower++) bodies.isWhole[followers.body[follower]] = 1;
  for (let sail = 1; sail < sails.count; sail++) {
    const body = sails.body[sail];
    bodies.isWhole[body] = 1;
    if (isGusty && body) particles.calm[heap.words[4 * bodies.particles[body]]] = 0;
  }
}

function retire(sim: Simulation): void {
  const { kernel } = sim;
  sim.parkedContacts.fit(kernel.parkingSpace(0));
  sim.parkedPairs.fit(kernel.parkingSpace(1));
  kernel.park();
  regroup(sim, sim.settings.substeps[0]);
}

/** Before the search that follows an edit. A new collider may lie right where something sleeps. */
export function exposeSleepers({ kernel, slumber, colliders, particles }: Simulation): void {
  for (let collider = 1; slumber.sleepers[0] > 0 && collider < colliders.count; collider++) {
    if (!(colliders.flags[collider] & ColliderFlag.fresh)) continue;
    kernel.exposeSleepers(particles.count);
    return;
  }
}

/**
 * After a search: brings what it has roused to where the rest of the step is. That is just after the first
 * `integrate` if `substepsDone` is 0, and otherwise after the links, where a thing at rest has not moved at all.
 */
export function wakeRoused(sim: Simulation, substepsDone: number): void {
  const { kernel, slumber, particles, attractors, bodies, sheets, solids, tethers } = sim;
  if (!(slumber.stirs[0] & Stir.island)) return;
  slumber.stirs[0] &= ~Stir.island;
  kernel.wakeIslands(particles.count);
  listRuns(sim, 1);
  kernel.beginStep(1, particles.count);
  if (substepsDone === 0) {
    for (let attractor = 1; attractor < attractors.count; attractor++)
      if (attractors.serial[attractor]) kernel.attract(attractor, 1, 1, particles.count);
    kernel.integrate(1, particles.count);
  }
  regroup(sim, substepsDone);
  listAwakeGroups(sim);
  for (let sheet = 1; sheet < sheets.count; sheet++)
    if (bodies.nap[sheets.body[sheet]] === Nap.ending) kernel.prepareHinges(sheet, 0, sheets.hingeRows[sheet]);
  for (let row = 1; row < tethers.count; row++)
    if (bodies.nap[tethers.body[row]] === Nap.ending) kernel.prepareTethers(row);
  for (let solid = 1; solid < solids.count; solid++)
    if (bodies.nap[solids.body[solid]] === Nap.ending) kernel.placeMembers(solid);
  kernel.gatherWoken();
  unpark(sim, Number(substepsDone > 0));
}
