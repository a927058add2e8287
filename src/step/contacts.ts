// The collision phases of a step. The kernels cannot allocate, so they say when a table needs more room.
import { refreshSearch } from "../collision/refresh.js";
import { removeFallenSliders } from "../collision/sliders.js";
import { ColliderFlag, Replan } from "../state/constants.js";
import { Zone } from "../state/sharing.js";
import type { Simulation } from "../state/simulation.js";
import { refreshRigids } from "../topology/rigids.js";
import { makeRoom } from "./room.js";
import { exposeSleepers, wakeRoused } from "./sleep.js";

/** Candidates are pruned once there are this many times as many as the last pruning kept. */
const OVERGROWTH = 1.3;
const FEW_CANDIDATES = 8;
/** A contact can throw a particle off course and into something else, this many times in a substep. */
const MOST_SEARCHES = 6;

/** Returns whether there is anything that could touch. */
export function prepareContacts(sim: Simulation): boolean {
  refreshSearch(sim);
  if (sim.anyTeleport || sim.anyEdit) refreshRigids(sim);
  const { search } = sim;
  sim.anyColliderChanged = sim.kernel.aimColliders() !== 0;
  if (search.itemCount[0] + search.known[0] + sim.sliders.used + sim.rigids.used > 0) return true;
  forgetEdits(sim);
  return false;
}

function forgetEdits(sim: Simulation): void {
  if (sim.anyEdit || sim.anyTeleport) sim.kernel.ageColliders(1, sim.colliders.count);
  sim.anyEdit = sim.anyTeleport = false;
  sim.slumber.wantsPruning[0] = 0;
}

/** An edit can change which linked things ignore each other. Loose particles need a search only for a new collider. */
function whomToReplan({ anyEdit, colliders }: Simulation): number {
  if (!anyEdit) return Replan.none;
  for (let row = 1; row < colliders.count; row++) if (colliders.flags[row] & ColliderFlag.fresh) return Replan.all;
  return Replan.linked;
}

/** After the first `integrate` of a step. */
export function findContacts(sim: Simulation): void {
  const { kernel, search, particles } = sim;
  const isEdited = sim.anyEdit || sim.anyTeleport || sim.slumber.wantsPruning[0];
  if (sim.anyEdit) exposeSleepers(sim);
  const strayed = kernel.planCourses(whomToReplan(sim), 1, particles.count);
  if (isEdited || search.anySuspect[0] || search.known[0] > OVERGROWTH * search.kept[0] + FEW_CANDIDATES)
    kernel.prune();
  if (strayed > 0 || isEdited || sim.anyColliderChanged) searchAgain(sim, 0);
  refreshZones(sim);
  forgetEdits(sim);
  sim.steadyBodies.fit(kernel.steadySpace(search.bodyContacts[0]));
  sim.steadyColliders.fit(kernel.steadySpace(search.colliderContacts[0]));
  kernel.beginContactStep();
}

function refreshZones(sim: Simulation): void {
  const { kernel } = sim;
  const space = kernel.zoningSpace();
  if (space === 0) return;
  sim.scratch.fit(space);
  sim.zones.fit(Zone.most + 1);
  sim.pairs.fit(kernel.drawZones(sim.particles.count));
  while (makeRoom(sim, kernel.fillZones()));
}

/** `substep` is 0 for the search that begins a step. */
function searchAgain(sim: Simulation, substep: number): void {
  while (makeRoom(sim, sim.kernel.findContacts(Number(substep === 0), 1, sim.particles.count)));
  wakeRoused(sim, substep);
}

/** Before the links. */
export function beginContacts(sim: Simulation): void {
  const { kernel } = sim;
  const anyRigid = sim.rigids.used > 0;
  if (sim.search.known[0] === 0 && !anyRigid) return;
  sim.scratch.fit((kernel.beginContacts() >> 4) + 1);
  kernel.warmContacts();
  if (anyRigid) {
    kernel.beginHinges();
    kernel.lendInertia(1);
  }
  kernel.solveIslands();
}

/** After the links. `substep` counts from 1. */
export function solveContacts(sim: Simulation, substep: number): void {
  const { kernel, search, particles } = sim;
  const anyRigid = sim.rigids.used > 0;
  if (anyRigid) kernel.lendInertia(0);
  for (let round = 0; round < MOST_SEARCHES; round++) {
    if (kernel.watchCourses(1, particles.count)) searchAgain(sim, substep);
    else if (round > 0) break;
    if (search.known[0] === 0 && !anyRigid) return;
    kernel.pressContacts(round === 0 ? sim.settings.iterations[0] : 0);
  }
  kernel.relaxContacts();
  if (anyRigid) kernel.finishRigids();
}

export function endContacts(sim: Simulation): void {
  sim.kernel.mendRigids();
  sim.kernel.endContactStep();
  sim.kernel.spendCourses(1, sim.particles.count);
  if (sim.zones.rows[0] || sim.search.zoneCount[0] || sim.search.anyBraced[0]) {
    sim.scratch.fit((sim.particles.count >> 1) + 1);
    sim.kernel.brace(1, sim.particles.count);
  }
  removeFallenSliders(sim);
}
