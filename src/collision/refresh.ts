// Brings the search for contacts up to date with edits.

import { BodyType, ColliderFlag, Patch } from "../state/constants.js";
import { free, listLength, storeList } from "../state/heap.js";
import type { Simulation } from "../state/simulation.js";
import { particleList } from "../topology/bodies.js";
import { TREE_WORDS } from "./colliders.js";
import { type Marks, makePatches, newMarks } from "./patches.js";
import { checkSliders } from "./sliders.js";

/** Beyond this many candidates among bodies, a crowd of particles in one place has to wait its turn to part. */
const CONTACTS_PER_PARTICLE = 48;
const SPARE_CONTACTS = 30_000;

/** Returns whether there was anything to do. A draft is for queries, and leaves the bodies their own patches. */
export function refreshSearch(sim: Simulation, isDraft = false): boolean {
  const { search, colliders } = sim;
  if (sim.colliderTreeIsStale) {
    sim.colliderTree.fit((TREE_WORDS / 4) * colliders.used);
    sim.scratch.fit(colliders.used);
    sim.kernel.plantColliders(1, colliders.count);
    search.roamerEnd[0] = sim.roamers.count;
    sim.colliderTreeIsStale = false;
  }
  if (sim.searchedVersion === sim.topologyVersion) return false;
  checkSliders(sim);
  search.sliderEnd[0] = sim.sliders.count;
  search.budget[0] = CONTACTS_PER_PARTICLE * sim.particles.used + SPARE_CONTACTS;
  sim.anyReports = sim.bodies.reports.includes(1) || colliders.flags.some((flags) => flags & ColliderFlag.reports);
  const { collides, selfCollides } = sim.bodies;
  search.anyMeet[0] = Number(selfCollides.includes(1) || collides.indexOf(1) !== collides.lastIndexOf(1));
  tieKnots(sim);
  plantItems(sim, isDraft);
  sim.searchedVersion = sim.topologyVersion;
  sim.anyEdit = true;
  return true;
}

function tieKnots(sim: Simulation): void {
  const { bodies, kinds, links, hinges } = sim;
  const knots = new Map<number, number[]>();
  for (let kind = 1; kind < kinds.count; kind++) {
    if (!kinds.serial[kind] || kinds.body[kind]) continue;
    const ends = [links.a[kinds.link[kind]], links.b[kinds.link[kind]]];
    for (const end of ends) {
      const body = sim.particles.body[end];
      if (bodies.type[body] !== BodyType.rope) continue;
      if (!knots.get(body)?.push(...ends)) knots.set(body, [...ends]);
    }
  }
  for (let hinge = 1; hinge < hinges.count; hinge++) {
    for (const rigid of [hinges.a[hinge], hinges.b[hinge]]) {
      const body = sim.rigids.body[rigid];
      if (body && !knots.get(body)?.push(-hinge)) knots.set(body, [-hinge]);
    }
  }
  for (let body = 1; body < bodies.count; body++) {
    free(sim, bodies.knots[body]);
    const ends = knots.get(body);
    const list = ends ? storeList(sim, ends) : 0;
    bodies.knots[body] = list;
  }
}

/** An item is a loose particle, or minus the heap unit at which a patch starts. */
function plantItems(sim: Simulation, isDraft: boolean): void {
  const { bodies, heap } = sim;
  const items: number[] = [];
  let marks: Marks | undefined;
  for (const draft of sim.draftPatches.splice(0)) free(sim, draft);
  for (let body = 1; body < bodies.count; body++) {
    if (!(bodies.collides[body] || bodies.selfCollides[body] || (bodies.serial[body] && sim.settings.bounded[0])))
      continue;
    let patches = bodies.patches[body];
    if (bodies.type[body] !== BodyType.particle && bodies.patchVersion[body] !== bodies.version[body] + 1) {
      marks ??= newMarks(sim);
      patches = makePatches(sim, body, marks);
      if (isDraft) sim.draftPatches.push(patches);
      else {
        free(sim, bodies.patches[body]);
        bodies.patches[body] = patches;
        bodies.patchVersion[body] = bodies.version[body] + 1;
      }
    }
    const block = patches || particleList(sim, body);
    const end = 4 * block + listLength(sim, block);
    if (!patches) for (let at = 4 * block; at < end; at++) items.push(heap.words[at]);
    else for (let at = 4 * block; at < end; at += 4 * heap.words[at + Patch.units / 4]) items.push(-at / 4);
  }
  sim.itemTree.fit((TREE_WORDS / 4) * items.length);
  sim.scratch.fit(items.length);
  items.forEach((item, i) => {
    sim.store.scratchWords[4 * i + 3] = item;
  });
  sim.search.itemCount[0] = items.length;
  sim.kernel.plantItems();
}
