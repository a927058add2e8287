// Strands: runs of links, each solved exactly along its length. A rope is one. A cloth is many, which cross.

import { GroupFlag, LAST_COLOUR, ParticleFlag, Scratch, Slot } from "../state/constants.js";
import { heapUnits, reserveHeap } from "../state/heap.js";
import type { Simulation } from "../state/simulation.js";
import { follows, isJunction, isMovable, nextLink, otherEnd } from "./adjacency.js";
import { createGroup, flagsOfKind, LANES, placeLink, QUAD, slotWord, strideFor } from "./slots.js";

export interface Strand {
  /** The particle that it starts at. */
  start: number;
  links: number[];
  flags: number;
  colour: number;
}

/** In `links.group`: the layout has taken this link, and has yet to trace a strand through it; it has traced one. */
export const TAKEN = -1;
const TRACED = -2;
/** The cosine of the sharpest turn that a strand takes at a junction. */
const STRAIGHT_ENOUGH = 0.8;

/** The cosine of the turn at `particle`, or 0 if that is a right angle or sharper. */
function straightness(sim: Simulation, behind: number, particle: number, ahead: number): number {
  const { position } = sim.particles;
  const { dimension } = sim;
  let product = 0;
  let first = 0;
  let second = 0;
  for (let axis = 0; axis < dimension; axis++) {
    const arriving = position[particle * dimension + axis] - position[behind * dimension + axis];
    const leaving = position[ahead * dimension + axis] - position[particle * dimension + axis];
    product += arriving * leaving;
    first += arriving * arriving;
    second += leaving * leaving;
  }
  return product > 0 ? product / Math.sqrt(first * second) : 0;
}

/** Two kinds within one body are different lines of it. */
function mayJoin(sim: Simulation, kind: number, other: number): boolean {
  const { body } = sim.kinds;
  return (!body[kind] || body[kind] !== body[other]) && flagsOfKind(sim, kind) === flagsOfKind(sim, other);
}

/** The link that carries a strand on through `particle`, or 0. */
function continuation(sim: Simulation, link: number, particle: number, shared: boolean): number {
  const { links, particles } = sim;
  if (!shared && !isMovable(sim, particle)) return 0;
  const isPlain = !isJunction(sim, particle);
  const kind = links.kind[link];
  const behind = otherEnd(sim, link, particle);
  let best = 0;
  let bestStraightness = STRAIGHT_ENOUGH;
  for (let next = particles.firstLink[particle]; next; next = nextLink(sim, next, particle)) {
    if (links.group[next] !== TAKEN) continue;
    if (!shared) return next;
    const ahead = otherEnd(sim, next, particle);
    if (particles.flags[ahead] & ParticleFlag.visited) continue;
    if (follows(sim, link, next) || follows(sim, next, link)) return next;
    // Any bend in a plain chain will do, but not the corner of a grid, which would join warp to weft.
    if (isPlain && !(isJunction(sim, ahead) && isJunction(sim, behind))) return next;
    if (links.kind[next] !== kind && !mayJoin(sim, kind, links.kind[next])) continue;
    const cosine = straightness(sim, behind, particle, ahead);
    if (!(cosine > bestStraightness)) continue;
    best = next;
    bestStraightness = cosine;
  }
  return best;
}

/** The strand through `seed`, among the links marked `TAKEN`. One that is not `shared` must have no junction or loop. */
export function traceStrand(sim: Simulation, seed: number, shared: boolean): Strand {
  const { links, particles } = sim;
  const nodes = [links.a[seed], links.b[seed]];
  for (const particle of nodes) particles.flags[particle] |= ParticleFlag.visited;
  links.group[seed] = TRACED;
  const extend = (run: number[], from: number): number => {
    let particle = from;
    for (let link = continuation(sim, seed, particle, shared); link; link = continuation(sim, link, particle, shared)) {
      links.group[link] = TRACED;
      run.push(link);
      particle = otherEnd(sim, link, particle);
      particles.flags[particle] |= ParticleFlag.visited;
      nodes.push(particle);
    }
    return particle;
  };
  const run: number[] = [];
  const start = extend(run, links.a[seed]);
  run.reverse().push(seed);
  extend(run, links.b[seed]);

  let flags: number = GroupFlag.strands | (shared ? GroupFlag.shared : 0);
  for (const link of run) flags |= flagsOfKind(sim, links.kind[link]);
  let taken = 0;
  for (const particle of nodes) {
    particles.flags[particle] &= ~ParticleFlag.visited;
    taken |= particles.colours[particle];
  }
  if (!shared) return { start, links: run, flags, colour: 0 };
  let colour = 0;
  while (colour < LAST_COLOUR && taken & (1 << colour)) colour++;
  for (const particle of nodes) particles.colours[particle] |= 1 << colour;
  return { start, links: run, flags, colour };
}

const familyOf = (flags: number, colour: number): number => flags * (LAST_COLOUR + 1) + colour;

function freeLane({ groups }: Simulation, group: number): number {
  for (let lane = 0; lane < LANES; lane++) if (groups.live[LANES * group + lane] === 0) return lane;
  return -1;
}

/** Groups of strands with a free lane, by family, shortest first. */
function openGroups(sim: Simulation): Map<number, number[]> {
  const { groups } = sim;
  const open = new Map<number, number[]>();
  for (let group = 1; group < groups.count; group++) {
    if (!(groups.flags[group] & GroupFlag.strands) || freeLane(sim, group) < 0) continue;
    const family = familyOf(groups.flags[group], groups.colour[group]);
    open
      .set(family, open.get(family) ?? [])
      .get(family)
      ?.push(group);
  }
  for (const list of open.values()) list.sort((a, b) => groups.rows[a] - groups.rows[b]);
  return open;
}

/** The heap that these sorted strands need. One growth for a large body wastes less than many small ones. */
function unitsFor(strands: Strand[]): number {
  let units = 0;
  let lane = 0;
  strands.forEach(({ flags, colour, links }, i) => {
    if (i > 0 && (strands[i - 1].flags !== flags || strands[i - 1].colour !== colour)) lane = 0;
    if (lane++ % LANES === 0) units += heapUnits((links.length * strideFor(flags)) / 4);
  });
  return units;
}

/** Puts strands of one colour and of like length side by side, four to a group. */
export function packStrands(sim: Simulation, strands: Strand[]): void {
  if (strands.length === 0) return;
  strands.sort((a, b) => familyOf(a.flags, a.colour) - familyOf(b.flags, b.colour) || b.links.length - a.links.length);
  reserveHeap(sim, unitsFor(strands));
  const open = openGroups(sim);
  for (const strand of strands) {
    const family = familyOf(strand.flags, strand.colour);
    const candidates = open.get(family) ?? [];
    open.set(family, candidates);
    const rows = strand.links.length;
    let index = strand.colour === LAST_COLOUR ? -1 : candidates.findIndex((group) => sim.groups.rows[group] >= rows);
    if (index < 0) {
      sim.scratch.fit(((rows + 1) * Scratch.row) / QUAD);
      index = candidates.push(createGroup(sim, strand.flags, strand.colour, rows)) - 1;
    }
    const group = candidates[index];
    fillLane(sim, strand, group, freeLane(sim, group));
    if (freeLane(sim, group) < 0) candidates.splice(index, 1);
  }
}

function fillLane(sim: Simulation, strand: Strand, group: number, lane: number): void {
  const { links, kinds } = sim;
  let particle = strand.start;
  let behind = 0;
  for (let row = 0; row < strand.links.length; row++) {
    const link = strand.links[row];
    placeLink(sim, link, particle, group, LANES * row + lane);
    if (behind && (follows(sim, behind, link) || follows(sim, link, behind))) {
      const span = (links.rest[link] + links.rest[behind]) / 2;
      const at = slotWord(sim, group, LANES * row + lane);
      sim.store.heapFloats[at + Slot.bending / 4] = kinds.bending[links.kind[link]] / (span * span);
    }
    particle = otherEnd(sim, link, particle);
    behind = link;
  }
}
