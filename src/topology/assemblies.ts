// Assemblies: structures that are solved all at once, by the plan that is written here.

import { ElementType, Element as Field, GroupFlag, Plan } from "../state/constants.js";
import { storeList } from "../state/heap.js";
import type { Simulation } from "../state/simulation.js";
import { isMovable, linkAfter, linkBefore } from "./adjacency.js";
import { createGroup, flagsOfKind, LANES, markAsWeld, placeLink, QUAD } from "./slots.js";

export interface Constraints {
  links: number[];
  angles: number[];
}

interface Element {
  type: number;
  id: number;
  particles: [number, number, number];
}

function elementsOf(sim: Simulation, constraints: Constraints, isWeld: (link: number) => boolean): Element[] {
  const { links, angles, kinds } = sim;
  const elements = constraints.angles.map((id): Element => {
    const type = angles.c[id] ? ElementType.angle : ElementType.clamp;
    return { type, id, particles: [angles.a[id], angles.b[id], angles.c[id]] };
  });
  elements.sort((a, b) => a.type - b.type);
  const bends = new Set<number>();
  constraints.links.forEach((link, slot) => {
    const type = isWeld(link) ? ElementType.weld : ElementType.link;
    elements.push({ type, id: slot, particles: [links.a[link], links.b[link], 0] });
    if (kinds.bending[links.kind[link]] === 0) return;
    bends.add(link);
    // A link between two pins is in no group, but its neighbour still bends against it.
    const next = linkAfter(sim, link);
    if (next && !isMovable(sim, links.a[next]) && !isMovable(sim, links.b[next])) bends.add(next);
  });
  for (const id of bends) {
    const previous = linkBefore(sim, id);
    if (previous)
      elements.push({ type: ElementType.bend, id, particles: [links.a[previous], links.a[id], links.b[id]] });
  }
  return elements;
}

/** Makes one group of these constraints, unless solving it would take more than `budget` (see kernel/plan.ts). */
export function placeAssembly(
  sim: Simulation,
  constraints: Constraints,
  isWeld: (link: number) => boolean,
  budget: number,
  shared: boolean,
): boolean {
  const plan = makePlan(sim, elementsOf(sim, constraints, isWeld), budget);
  if (plan.length === 0) return false;

  const [nodeCount, blockCount, , angleCount] = plan;
  const rows = Math.ceil(constraints.links.length / LANES);
  sim.scratch.fit(sim.kernel.systemSpace(rows, nodeCount, blockCount, angleCount) / QUAD);
  let flags: number = GroupFlag.assembly | (shared ? GroupFlag.shared : 0);
  for (const link of constraints.links) flags |= flagsOfKind(sim, sim.links.kind[link]);
  const block = storeList(sim, plan);
  const group = createGroup(sim, flags, -1, rows);
  sim.groups.plan[group] = block;
  for (const angle of constraints.angles) sim.angles.group[angle] = group;
  constraints.links.forEach((link, slot) => {
    placeLink(sim, link, sim.links.a[link], group, slot);
    if (isWeld(link)) markAsWeld(sim, link);
  });
  return true;
}

/** The words of a plan, or none if it is over budget. */
function makePlan(sim: Simulation, elements: Element[], budget: number): Int32Array {
  const { kernel, scratch, store } = sim;
  const nodeCount = new Set(elements.flatMap(({ particles }) => particles)).size;
  scratch.fit(Math.ceil(kernel.planSpace(elements.length, nodeCount, budget) / QUAD));
  const words = store.scratchWords;
  words[Plan.elementCount / 4] = elements.length;
  words[Plan.angleCount / 4] = elements.filter(({ type }) => type === ElementType.angle).length;
  elements.forEach(({ type, id, particles }, i) => {
    const at = (Plan.size + i * Field.size) / 4;
    words.set([type, id, ...particles, 0], at);
    words[at + Field.behind / 4] = particles[0];
  });
  return words.slice(0, kernel.planElements(scratch.quads.byteOffset, nodeCount, budget) / 4);
}
