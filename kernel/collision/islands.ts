// A light particle that links pull one way and a contact pushes the other acts as a soft spring if the two take
// turns. So where the load is heavy, the chains and assemblies that touch are solved at once, with their contacts.
import { solveSystem, systemSpace } from "../assembly";
import {
  Element,
  ElementType,
  GroupFlag,
  Groups,
  Links,
  ParticleFlag,
  Particles,
  Pass,
  Plan,
  Scratch,
  Search,
  Slot,
} from "../generated/layout";
import { endRow, firstRow, has as groupHas, nextInIsland, strideOf } from "../group";
import { get } from "../lanes";
import { mostEdges, planElements, planSpace } from "../plan";
import { greater, inner, lesser, sizeOf } from "../quads";
import { floatAt, heapBlock, intAt, QUAD, spare } from "../state";
import { Contact, colliderOf, endOf, firstOf, has, mark, relativeMove, State, secondShapeOf } from "./contact";
import { anchorOf } from "./corners";
import { beginContact } from "./exact";
import { isFlagged, radiusOf } from "./materials";

/** A chain needs this when it, or what it touches, has a particle this many times heavier than the one that touches. */
const HEAVY: f32 = 4;
/** Or when it presses on something under this load (see `groups.load`). */
const TAUT: f32 = 0.05;
/** Or when a contact has to move it by this share of its radius. */
const HARD_STRIKE: f32 = 0.2;
/** The work that an island may take (see `planElements`) for each element, beyond that of the assemblies in it. */
const WORK_PER_ELEMENT: usize = 24;

/** The group that solves all of a movable particle's links, if one does; -1 if it is in a network or a face; otherwise 0. */
function chainOf(corner: usize): i32 {
  const particle = load<i32>(corner);
  if (particle <= 0 || floatAt(Particles.inverseInertia(), particle) === 0) return 0;
  const group = intAt(Links.group(), intAt(Particles.firstLink(), particle));
  return groupHas(group, GroupFlag.shared) || isFlagged(particle, ParticleFlag.inFace) ? -1 : <i32>group;
}

export function touchesNetwork(contact: usize): bool {
  for (let corner = contact; corner < contact + 16; corner += 4) if (chainOf(corner) < 0) return true;
  return false;
}

/** One of the chains that the contact touches; 0 if it touches none, or a network too. */
export function touchedChain(contact: usize): usize {
  let found = 0;
  for (let corner = contact; corner < contact + 16 && found >= 0; corner += 4) found = chainOf(corner) || found;
  return has(contact, State.sensor | State.soft | State.tangled) ? 0 : max(found, 0);
}

function headOf(group: usize): usize {
  while (intAt(Groups.island(), group)) group = intAt(Groups.island(), group);
  return group;
}

function leastInverseInertia(group: usize): f32 {
  const noted = Groups.heaviest() + 4 * group;
  if (load<f32>(noted) > 0) return load<f32>(noted);
  let least: f32 = Infinity;
  for (let row = firstRow(group), end = endRow(group); row < end; row += strideOf(group)) {
    for (let at = row + Slot.a; at < row + Slot.b + 16; at += 4) {
      const inverse = spare(get(Particles.offset() + load<usize>(at)));
      if (inverse > 0) least = lesser(least, inverse);
    }
  }
  store<f32>(noted, least);
  return least;
}

/** Does ahead of time the long part of `joinIsland`. Threads that meet at one chain note the same value. */
export function weighChains(contact: usize): void {
  for (let corner = contact; corner < contact + 16; corner += 4)
    if (chainOf(corner) > 0) leastInverseInertia(chainOf(corner));
}

/** Whether it is between chains alone, at particles far lighter than what one of them carries. */
export function isOnLoadedChain(contact: usize): bool {
  for (let corner = contact; corner < contact + 16; corner += 4) {
    const inverse = floatAt(Particles.inverseInertia(), load<usize>(corner));
    if (inverse > 0 && chainOf(corner) <= 0) return false;
  }
  const chain = touchedChain(contact);
  return (
    chain !== 0 &&
    floatAt(Particles.inverseInertia(), anchorOf(contact)) +
      floatAt(Particles.inverseInertia(), load<usize>(secondShapeOf(contact))) >
      HEAVY * 2 * leastInverseInertia(chain)
  );
}

/** Joins the islands of a live contact's chains, and notes whether it needs them solved exactly. */
export function joinIsland(contact: usize, chain: usize): void {
  const head = headOf(chain);
  const move = relativeMove(contact);
  const gap = load<f32>(contact + Contact.gap);
  const presses = has(contact, State.pressed) || gap < sizeOf(move) * 2;
  const strikes = gap + inner(move, get(contact + Contact.normal)) < -HARD_STRIKE * radiusOf(anchorOf(contact));
  let isExact = strikes || has(contact, State.slider) || intAt(Groups.isExact(), head) !== 0;
  let lightest: f32 = 0;
  let heaviest: f32 = Infinity;
  for (let corner = contact; corner < contact + 16; corner += 4) {
    const inverse = floatAt(Particles.inverseInertia(), max(load<i32>(corner), 0));
    if (inverse > 0) heaviest = lesser(heaviest, inverse);
    const group = <usize>chainOf(corner);
    if (!group) continue;
    lightest = greater(lightest, inverse);
    heaviest = lesser(heaviest, leastInverseInertia(group));
    if (presses && (floatAt(Groups.load(), group) > TAUT || groupHas(group, GroupFlag.assembly))) isExact = true;
    store<usize>(Search.chainEnd(), max(intAt(Search.chainEnd(), 0), group + 1));
    const other = headOf(group);
    if (other === head) continue;
    store<usize>(Groups.island() + 4 * other, head);
    if (intAt(Groups.isExact(), other)) isExact = true;
  }
  store<bool>(Groups.isExact() + 4 * head, isExact || lightest > HEAVY * heaviest);
}

/** Of the island that `measure` was last given. */
let rowCount: usize = 0;
let elementCount: usize = 0;
let nodeCount: usize = 0;
let angleCount: usize = 0;
let budget: usize = 0;

function planOf(group: usize): usize {
  return groupHas(group, GroupFlag.assembly) ? heapBlock(intAt(Groups.plan(), group)) : 0;
}

/** Returns the bytes of scratch that the island needs. */
function measure(head: usize): usize {
  rowCount = elementCount = nodeCount = angleCount = budget = 0;
  for (let group = head; group; group = nextInIsland(group)) {
    const rows = intAt(Groups.rows(), group);
    const plan = planOf(group);
    rowCount += rows;
    elementCount += plan ? load<usize>(plan + Plan.elementCount) : 4 * rows;
    nodeCount += plan ? load<usize>(plan + Plan.nodeCount) : 4 * (rows + 1);
    if (plan) angleCount += load<usize>(plan + Plan.angleCount);
    if (plan) budget += 2 * load<usize>(plan + Plan.work);
  }
  for (
    let contact = intAt(Groups.firstContact(), head);
    contact;
    contact = load<usize>(placeOf(contact) + Contact.next)
  ) {
    elementCount++;
    nodeCount += 3;
  }
  budget += WORK_PER_ELEMENT * elementCount;
  const blocks = nodeCount + mostEdges(nodeCount, budget);
  return planSpace(elementCount, nodeCount, budget) + systemSpace(rowCount, nodeCount, blocks, angleCount);
}

/** Tables move when the scratch grows, so lists name a contact by one more than twice its offset, plus its list. */
function placeOf(name: usize): usize {
  return firstOf(((name - 1) & 1) !== 0) + ((name - 1) >> 1);
}

/** Lists the members of each island that is to be solved exactly. Returns the bytes of scratch that the largest needs. */
export function listIslands(): usize {
  const end = intAt(Search.chainEnd(), 0);
  let anyExact = false;
  for (let group: usize = 1; group < end; group++) {
    const head = headOf(group);
    store<usize>(Groups.isExact() + 4 * group, intAt(Groups.isExact(), head));
    if (intAt(Groups.isExact(), head)) anyExact = true;
    if (head === group || !intAt(Groups.isExact(), head)) continue;
    store<usize>(Groups.nextInIsland() + 4 * group, nextInIsland(head));
    store<usize>(Groups.nextInIsland() + 4 * head, group);
  }
  if (!anyExact) return 0;
  for (let list = 0; list < 2; list++) {
    for (let contact = firstOf(list > 0), last = endOf(list > 0); contact < last; contact += Contact.size) {
      const head = has(contact, State.live) && has(contact, State.linked) ? headOf(touchedChain(contact)) : 0;
      if (!intAt(Groups.isExact(), head)) continue;
      mark(contact, State.solved, true);
      store<usize>(contact + Contact.next, intAt(Groups.firstContact(), head));
      store<usize>(Groups.firstContact() + 4 * head, 1 + 2 * (contact - firstOf(list > 0)) + list);
    }
  }
  let bytes: usize = 0;
  for (let head: usize = 1; head < end; head++)
    if (intAt(Groups.firstContact(), head)) bytes = max(bytes, measure(head));
  return bytes;
}

function writeElement(element: usize, type: usize, id: usize, particles: v128): usize {
  store<usize>(element + Element.type, type);
  store<usize>(element + Element.id, id);
  v128.store(element + Element.node0, particles);
  return element + Element.size;
}

/** Copies an assembly's elements, either its angles or all the others, with particles again in place of nodes. */
function copyElements(plan: usize, angles: bool, firstSlot: usize, out: usize): usize {
  const ranked = plan + Plan.size + Element.size * load<usize>(plan + Plan.elementCount);
  for (let element = plan + Plan.size; element < ranked; element += Element.size) {
    const type = load<usize>(element + Element.type);
    if ((type === ElementType.angle) !== angles) continue;
    store<usize>(out + Element.behind, load<usize>(element + Element.behind));
    const id = load<usize>(element + Element.id) + (type <= ElementType.weld ? firstSlot : 0);
    const copy = out;
    out = writeElement(copy, type, id, get(element + Element.node0));
    for (let field = copy + Element.node0; field <= copy + Element.node3; field += 4) {
      const rank = load<usize>(field);
      store<usize>(field, rank < load<usize>(plan + Plan.nodeCount) ? intAt(ranked, rank) / QUAD : 0);
    }
  }
  return out;
}

function copyStrands(group: usize, firstSlot: usize, out: usize): usize {
  for (let lane: usize = 0; lane < 4; lane++) {
    let slot = firstSlot + lane;
    for (let at = firstRow(group) + 4 * lane, end = endRow(group); at < end; at += strideOf(group), slot += 4) {
      const ends = i32x4(load<i32>(at + Slot.a) >> 4, load<i32>(at + Slot.b) >> 4, 0, 0);
      // A strand that sleeps is switched off, and its particles have no inertia to solve with.
      if (load<usize>(at + Slot.link) && load<f32>(at + Slot.rest) >= 0)
        out = writeElement(out, ElementType.link, slot, ends);
    }
  }
  return out;
}

/** Returns whether it is within budget. With `collidersOnly` its other contacts are left to take turns. */
function planIsland(head: usize, plan: usize, collidersOnly: bool): bool {
  let end = plan + Plan.size;
  for (let group = head; group; group = nextInIsland(group))
    if (planOf(group)) end = copyElements(planOf(group), true, 0, end);
  let slot: usize = 0;
  for (let group = head; group; group = nextInIsland(group)) {
    end = planOf(group) ? copyElements(planOf(group), false, slot, end) : copyStrands(group, slot, end);
    slot += 4 * intAt(Groups.rows(), group);
  }
  for (let name = intAt(Groups.firstContact(), head); name; name = load<usize>(placeOf(name) + Contact.next)) {
    const contact = placeOf(name);
    if (collidersOnly && !colliderOf(contact)) {
      mark(contact, State.solved, false);
      store<f32>(contact + Contact.impulse, 0);
      v128.store(contact + Contact.friction, f32x4.splat(0));
      continue;
    }
    beginContact(contact);
    end = writeElement(end, ElementType.contact, contact, i32x4.max_s(get(contact), i32x4.splat(0)));
  }
  store<usize>(plan + Plan.elementCount, (end - plan - Plan.size) / Element.size);
  store<usize>(plan + Plan.angleCount, angleCount);
  return planElements(plan, nodeCount, budget) !== 0;
}

export function solveIslands(): void {
  const plan = Scratch.quads();
  for (let head: usize = 1; head < intAt(Search.chainEnd(), 0); head++) {
    if (!intAt(Groups.firstContact(), head)) continue;
    measure(head);
    if (!planIsland(head, plan, false) && !planIsland(head, plan, true)) dissolve(head);
    else solveSystem(head, plan, Pass.first, plan + planSpace(elementCount, nodeCount, budget));
  }
}

/** Leaves its groups to their own solvers. */
function dissolve(group: usize): void {
  while (group) {
    const next = nextInIsland(group);
    store<usize>(Groups.island() + 4 * group, 0);
    store<usize>(Groups.nextInIsland() + 4 * group, 0);
    store<usize>(Groups.firstContact() + 4 * group, 0);
    store<usize>(Groups.isExact() + 4 * group, 0);
    group = next;
  }
}

export function dissolveIslands(): void {
  for (let group: usize = 1; group < intAt(Search.chainEnd(), 0); group++) dissolve(group);
  store<usize>(Search.chainEnd(), 0);
}
