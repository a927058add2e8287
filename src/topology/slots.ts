// Groups and their slots: the solver's own copy of each link, in the order in which it is solved.

import { Element, ElementType, GroupFlag, KindFlag, Plan, Slot } from "../state/constants.js";
import { allocate, free } from "../state/heap.js";
import { type Simulation, substepTime } from "../state/simulation.js";

export const LANES = 4;
/** The rest length of a slot that the link solver must skip. */
const INACTIVE = -1;
/** Slots name a particle by the byte offset of its quad. */
export const QUAD = 16;

/** The word of the heap at which a slot begins; add a field's offset over four. */
export function slotWord({ groups }: Simulation, group: number, slot: number): number {
  return 4 * groups.slots[group] + (slot >> 2) * (groups.stride[group] >> 2) + (slot & 3);
}

function wordOfLink(sim: Simulation, link: number): number {
  return slotWord(sim, sim.links.group[link], sim.links.slotOrTension[link]);
}

/** What a group needs in order to hold links of this kind. */
export function flagsOfKind({ kinds }: Simulation, kind: number): number {
  const limited = kinds.flags[kind] & KindFlag.slack || kinds.minLength[kind] > 0 || kinds.maxLength[kind] < Infinity;
  return (
    (limited ? GroupFlag.limits : 0) |
    (kinds.stiffness[kind] < Infinity ? GroupFlag.springs : GroupFlag.rigid) |
    (kinds.bending[kind] > 0 ? GroupFlag.bending : 0)
  );
}

export function strideFor(flags: number): number {
  return flags & GroupFlag.limits ? Slot.limitRow : flags & GroupFlag.springs ? Slot.springRow : Slot.rigidRow;
}

export function createGroup(sim: Simulation, flags: number, colour: number, rows: number): number {
  const { groups } = sim;
  const slots = allocate(sim, (rows * strideFor(flags)) / 4);
  const group = groups.take(flags);
  groups.colour[group] = colour;
  groups.slots[group] = slots;
  groups.rows[group] = rows;
  groups.stride[group] = strideFor(flags);
  groups.weakest[group] = Infinity;
  for (let slot = 0; slot < LANES * rows; slot++)
    sim.store.heapFloats[slotWord(sim, group, slot) + Slot.rest / 4] = INACTIVE;
  sim.scheduleIsStale = true;
  return group;
}

/** Puts a link in a slot, running from its end `from`. */
export function placeLink(sim: Simulation, link: number, from: number, group: number, slot: number): void {
  const { links, kinds, groups } = sim;
  const { words } = sim.heap;
  const floats = sim.store.heapFloats;
  const at = slotWord(sim, group, slot);
  const kind = links.kind[link];
  const h = substepTime(sim);
  const tension = links.slotOrTension[link];
  links.group[link] = group;
  links.slotOrTension[link] = slot;
  groups.live[LANES * group + (slot & 3)]++;
  groups.weakest[group] = Math.min(groups.weakest[group], kinds.breakForce[kind]);
  words[at + Slot.a / 4] = QUAD * from;
  words[at + Slot.b / 4] = QUAD * (links.a[link] + links.b[link] - from);
  words[at + Slot.link / 4] = link;
  floats[at + Slot.impulse / 4] = tension * h * h;
  floats[at + Slot.total / 4] = tension * h * sim.settings.timeStep[0];
  floats[at + Slot.bending / 4] = 0;
  if (groups.stride[group] > Slot.rigidRow) {
    const stiffness = kinds.stiffness[kind];
    const slack = kinds.flags[kind] & KindFlag.slack;
    // A slack rigid link is no spring at all, with a stop at its rest length.
    floats[at + Slot.stiffness / 4] = slack ? (stiffness < Infinity ? -stiffness : 0) : stiffness;
    floats[at + Slot.damping / 4] = kinds.damping[kind];
  }
  if (groups.stride[group] === Slot.limitRow) {
    floats[at + Slot.minLength / 4] = kinds.minLength[kind] || -Infinity;
    floats[at + Slot.maxLength / 4] = kinds.maxLength[kind];
  }
  copyRest(sim, link);
}

/** Brings a placed link's slot up to date with its rest length. */
export function copyRest(sim: Simulation, link: number): void {
  const { links, kinds } = sim;
  const at = wordOfLink(sim, link);
  const kind = links.kind[link];
  sim.store.heapFloats[at + Slot.rest / 4] = links.rest[link];
  if (kinds.flags[kind] & KindFlag.slack && kinds.stiffness[kind] === Infinity) {
    sim.store.heapFloats[at + Slot.maxLength / 4] = links.rest[link];
  }
}

export function markAsWeld(sim: Simulation, link: number): void {
  sim.store.heapFloats[wordOfLink(sim, link) + Slot.rest / 4] = INACTIVE;
}

export function isPlacedAsWeld(sim: Simulation, link: number): boolean {
  const group = sim.links.group[link];
  return group > 0 && sim.store.heapFloats[wordOfLink(sim, link) + Slot.rest / 4] === INACTIVE;
}

/** The mean force over the last step; negative under compression. */
export function tensionOf(sim: Simulation, link: number): number {
  const group = sim.links.group[link];
  if (group <= 0) return sim.links.slotOrTension[link];
  const at = wordOfLink(sim, link);
  const isMuted = sim.groups.flags[group] & GroupFlag.strands && sim.store.heapFloats[at + Slot.rest / 4] === INACTIVE;
  const total = isMuted ? sim.links.heldTotal[link] : sim.store.heapFloats[at + Slot.total / 4];
  return total / (substepTime(sim) * sim.settings.timeStep[0]);
}

export function isShared({ groups }: Simulation, group: number): boolean {
  return group > 0 && (groups.flags[group] & GroupFlag.shared) !== 0;
}

function leaveGroup(sim: Simulation, link: number): void {
  sim.links.slotOrTension[link] = tensionOf(sim, link);
  sim.links.group[link] = 0;
}

/** Takes a link out of its group. A strand is left with a gap; an assembly has to be planned again. */
export function unplaceLink(sim: Simulation, link: number): void {
  const { links, groups } = sim;
  const group = links.group[link];
  if (group <= 0) return;
  if (groups.flags[group] & GroupFlag.assembly) {
    dissolveGroup(sim, group);
    return;
  }
  const slot = links.slotOrTension[link];
  const at = slotWord(sim, group, slot);
  leaveGroup(sim, link);
  sim.heap.words[at + Slot.link / 4] = 0;
  sim.store.heapFloats[at + Slot.rest / 4] = INACTIVE;
  sim.store.heapFloats[at + Slot.impulse / 4] = 0;
  releaseIdleNode(sim, group, slot - LANES, slot);
  releaseIdleNode(sim, group, slot, slot + LANES);
  const lanes = LANES * group;
  groups.live[lanes + (slot & 3)]--;
  const live = groups.live[lanes] + groups.live[lanes + 1] + groups.live[lanes + 2] + groups.live[lanes + 3];
  if (2 * live < groups.rows[group]) dissolveGroup(sim, group);
}

/** The particle between two slots of a strand leaves it once neither holds a link. */
function releaseIdleNode(sim: Simulation, group: number, behind: number, ahead: number): void {
  const { words } = sim.heap;
  const before = behind >= 0 ? slotWord(sim, group, behind) : 0;
  const after = ahead < LANES * sim.groups.rows[group] ? slotWord(sim, group, ahead) : 0;
  if ((before && words[before + Slot.link / 4]) || (after && words[after + Slot.link / 4])) return;
  clearColour(sim, group, words[before ? before + Slot.b / 4 : after + Slot.a / 4] / QUAD);
  if (before) words[before + Slot.b / 4] = 0;
  if (after) words[after + Slot.a / 4] = 0;
}

function clearColour(sim: Simulation, group: number, particle: number): void {
  const flags = sim.groups.flags[group];
  if (flags & GroupFlag.shared && flags & GroupFlag.strands)
    sim.particles.colours[particle] &= ~(1 << sim.groups.colour[group]);
}

/** Frees a group, and leaves what was in it for the next layout. */
export function dissolveGroup(sim: Simulation, group: number): void {
  const { groups, links } = sim;
  const { words } = sim.heap;
  for (let slot = 0; slot < LANES * groups.rows[group]; slot++) {
    const link = words[slotWord(sim, group, slot) + Slot.link / 4];
    if (!link) continue;
    leaveGroup(sim, link);
    clearColour(sim, group, links.a[link]);
    clearColour(sim, group, links.b[link]);
    sim.unplacedLinks.push(link);
  }
  const plan = 4 * groups.plan[group];
  for (let i = 0; plan && i < words[plan + Plan.elementCount / 4]; i++) {
    const element = plan + (Plan.size + i * Element.size) / 4;
    if (words[element + Element.type / 4] < ElementType.angle) continue;
    sim.angles.group[words[element + Element.id / 4]] = 0;
    sim.unplacedAngles.push(words[element + Element.id / 4]);
  }
  free(sim, groups.plan[group]);
  free(sim, groups.slots[group]);
  groups.release(group);
  sim.scheduleIsStale = true;
}
