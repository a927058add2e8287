import { Pass } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { layOut } from "../topology/layout.js";
import { listAwakeGroups } from "../topology/schedule.js";
import { refreshTethers } from "../topology/tethers.js";
import { beginAir, driftAir, refreshAir, solveAir } from "./air.js";
import { beginContacts, endContacts, findContacts, prepareContacts, solveContacts } from "./contacts.js";
import { checkSoundness, contained } from "./containment.js";
import { beginDrives, endDrives } from "./frame.js";
import { beginReels, endReels, turnReels } from "./reels.js";
import { settle } from "./settle.js";
import { beginSheets, finishSheets, solveSheets } from "./sheets.js";
import { fallAsleep, isWorldAsleep, noticeDrives, wakeStirred } from "./sleep.js";
import { beginSolids, finishSolids, refreshSolids, solveSolids } from "./solids.js";

/** Fewer substeps than the default ask for speed, and get fewer of these too. */
const PASSES_WHEN_WHIPPED = 4;

/** One whole step, the one that ends at `settings.stepEnd` in the present frame. Returns false if all slept through it. */
export function step(sim: Simulation): boolean {
  const { settings } = sim;
  sim.crew?.beginStep(sim.particles.used);
  const isAwake = !isWorldAsleep(sim);
  driftAir(sim);
  try {
    if (isAwake) drive(sim);
  } finally {
    sim.crew?.endStep();
  }
  settings.time[0] += settings.timeStep[0];
  return isAwake;
}

/** What happens once in a step, even if the rest of it has to be run again. */
function drive(sim: Simulation): void {
  // A query has set up the search early. It is done again, so that looking at a world cannot change its future.
  if (sim.anyEdit) sim.searchedVersion = -1;
  noticeDrives(sim);
  wakeStirred(sim, false);
  beginReels(sim);
  beginDrives(sim);
  contained(sim, simulate);
  endDrives(sim);
  endReels(sim);
}

function simulate(sim: Simulation, isWatched: boolean): void {
  const { kernel, particles, settings } = sim;
  // Among threads, how far a fault spreads through a shared pin would be a matter of timing.
  if (isWatched) kernel.useThreads(0, 1, 0);
  refreshAir(sim);
  refreshSolids(sim);
  if (sim.tethers.used > 0) refreshTethers(sim);
  const isRelaid = layOut(sim);
  if (isRelaid || sim.slumber.stirs[0]) wakeStirred(sim, true);
  fallAsleep(sim);
  listAwakeGroups(sim);
  if (sim.displacedLinks.length + sim.displacedAngles.length > 0) settle(sim);
  const collides = prepareContacts(sim);

  kernel.beginStep(1, particles.count);
  kernel.applyDrives(1, sim.drives.count);
  if (isWatched) checkSoundness(sim);
  damp(sim);
  beginAir(sim);
  beginSheets(sim);
  beginSolids(sim);
  kernel.prepareGroups(1, sim.schedule.count);
  for (let i = 1; i <= settings.substeps[0]; i++) substep(sim, i, collides, isWatched);
  attract(sim, 1);
  if (collides) endContacts(sim);
  checkSoundness(sim);
  kernel.landColliders();
  kernel.endStep(1, particles.count);
}

/** `index` counts from 1. */
function substep(sim: Simulation, index: number, collides: boolean, isWatched: boolean): void {
  const { kernel, particles, settings } = sim;
  attract(sim, index === 1 ? 1 : 2);
  kernel.integrate(1, particles.count);
  if (sim.grabs.used > 0) kernel.pullGrabs(index, 1, sim.grabs.count);
  turnReels(sim, index);
  if (isWatched) checkSoundness(sim);
  if (collides) {
    kernel.useSubstep(index);
    if (sim.rigids.used > 0) kernel.gatherRigids();
    if (index === 1) findContacts(sim);
    beginContacts(sim);
  }
  solveAir(sim, index);
  solveSheets(sim);
  solveSolids(sim);
  settings.whipped[0] = 0;
  const whippedPasses = Math.min(PASSES_WHEN_WHIPPED, settings.substeps[0] >> 1);
  for (let pass = 0; pass < Math.max(settings.iterations[0], settings.whipped[0] * whippedPasses); pass++) {
    kernel.solveGroups(pass === 0 ? Pass.first : Pass.repeat, sim.scratch.quads.byteOffset, 1, sim.schedule.count);
  }
  solveAir(sim, index);
  finishSheets(sim);
  finishSolids(sim);
  if (isWatched) checkSoundness(sim);
  if (collides) solveContacts(sim, index);
  if (isWatched) checkSoundness(sim);
}

function attract({ kernel, attractors, particles }: Simulation, halves: number): void {
  for (let attractor = 1; attractor < attractors.count; attractor++) {
    if (attractors.serial[attractor]) kernel.attract(attractor, halves, 1, particles.count);
  }
}

function damp({ kernel, pieces, particles }: Simulation): void {
  if (pieces.used === 0) return;
  pieces.flow.fill(0, 0, 4 * pieces.count);
  kernel.sumFlow(1, particles.count);
  kernel.dampTowardFlow(1, particles.count);
}
