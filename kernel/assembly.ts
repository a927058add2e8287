// Solves a whole branched or looped structure at once: Newton's method on a sparse float64 matrix, in which a rigid
// link is a very stiff spring. Junctions carry any load, and bending may be as stiff as it likes.
import { addAngle, addBend, addClamp, advanceAngle, lineariseAngle, swingOfArms } from "./angles";
import { addContact, advanceContact, freeShare, takeBack, workOf } from "./collision/exact";
import { reflag } from "./collision/materials";
import { addScaled, dot3, dotOf, put, VECTOR, xOf, yOf, zOf } from "./doubles";
import {
  Element,
  ElementType,
  GroupFlag,
  Groups,
  ParticleFlag,
  Particles,
  Pass,
  Plan,
  Scratch,
  Slot,
} from "./generated/layout";
import { endRow, firstRow, has, nextInIsland, noteLoad, roundsOf, strideOf, toleranceOf } from "./group";
import { add, get, HAS_Z, highestLane, most, set, splat, sub } from "./lanes";
import {
  allowGive,
  Form,
  firstGuess,
  formOf,
  gather,
  keepImpulse,
  Linear,
  linearise,
  Node,
  RIGID_COMPLIANCE,
  setLeanShare,
  squaredLoad,
  trackUnrest,
  useGroup,
} from "./link";
import { addBlock, addIdentity, addOuter, BLOCK, solve } from "./matrix";
import { beforeRound, hasSettled, stepShare } from "./newton";
import { intAt, QUAD, quadXY, quadZ, spare, substepTime, toQuad, withoutSpare } from "./state";
import { addForce, addStiffness, blockAt, useSystem, vectorAt } from "./system";

/** One row of scratch: the links, the nodes at their two ends, their vectors, and the impulses of welds. */
const END_A: usize = Linear.size;
const END_B: usize = END_A + Node.size;
const GAP: usize = END_B + Node.size;
const WELD_IMPULSE: usize = GAP + 48;
const ROW: usize = WELD_IMPULSE + 16;
const TEMPORARY: usize = 5 * VECTOR;

/** A chain has no links that brace each other, so in an island it can give this much less than an assembly. */
const CHAIN_FIRMNESS: f32 = 10;
/** Rounds that an island may spend on switching contacts before its motion counts as violent. */
const CONTACT_ROUNDS = 4;
const GUIDED_LEAN: f32 = 0.25;

export function systemSpace(rows: usize, nodeCount: usize, blockCount: usize, angleCount: usize): usize {
  return (
    TEMPORARY + ROW * rows + Scratch.angle * angleCount + (QUAD + VECTOR) * (nodeCount + 1) + BLOCK * (blockCount + 1)
  );
}

/** Solves an assembly, or the groups and contacts of the island that `head` leads. */
export function solveSystem(head: usize, plan: usize, pass: usize, scratch: usize): void {
  const tolerance = toleranceOf(head);
  const h = substepTime();
  const count = load<usize>(plan + Plan.nodeCount);
  const elements = plan + Plan.size;
  const anglesEnd = elements + Element.size * load<usize>(plan + Plan.angleCount);
  const nodes = elements + Element.size * load<usize>(plan + Plan.elementCount);
  const neighbours = nodes + 4 * count;
  const blockCount = load<usize>(plan + Plan.blockCount);
  const targets = neighbours + 4 * (blockCount + count - 1);
  const offsets = Particles.offset();
  if (spare(get(offsets + load<usize>(nodes))) === 0) return;

  const temporary = scratch;
  const rows = temporary + TEMPORARY;
  let angles = rows;
  for (let group = head; group; group = nextInIsland(group)) {
    for (let row = firstRow(group), end = endRow(group); row < end; row += strideOf(group), angles += ROW) {
      set(angles + Linear.impulse, firstGuess(row, pass));
      set(angles + WELD_IMPULSE, splat(0));
    }
  }
  const predicted = angles + Scratch.angle * load<usize>(plan + Plan.angleCount);
  const vectors = predicted + QUAD * count;
  const blocks = vectors + VECTOR * (count + 1);
  useSystem(blocks, vectors);
  let totalMass: f32 = 0;
  for (let node: usize = 0; node < count; node++) {
    const offset = get(offsets + load<usize>(nodes + 4 * node));
    set(predicted + QUAD * node, offset);
    totalMass += 1 / spare(offset);
  }

  let residual: f64 = 0;
  let settled = false;
  for (let round = 0; ; round++) {
    residual = 0;
    for (let group = head, link = rows; group; link += ROW * intAt(Groups.rows(), group), group = nextInIsland(group)) {
      useGroup(group, pass);
      allowGive(totalMass * (has(group, GroupFlag.assembly) ? 1 : CHAIN_FIRMNESS));
      beforeRound(intAt(Groups.isExact(), head) ? round - CONTACT_ROUNDS : round);
      residual += lineariseLinks(firstRow(group), endRow(group), strideOf(group), link);
    }
    for (
      let element = elements, linear = angles;
      element < anglesEnd;
      element += Element.size, linear += Scratch.angle
    ) {
      residual += lineariseAngle(load<usize>(element + Element.id), pass === Pass.first, h, linear, temporary);
    }
    if (round === roundsOf(head) || (settled && residual <= tolerance * tolerance)) break;

    for (let at = vectors; at < blocks + BLOCK * blockCount; at += 16) set(at, splat(0));
    for (let node: usize = 0; node < count; node++) {
      const offset = get(offsets + load<usize>(nodes + 4 * node));
      addInertia(
        1 / <f64>spare(offset),
        sub(get(predicted + QUAD * node), offset),
        blocks + BLOCK * node,
        vectors + VECTOR * node,
      );
    }
    for (let element = elements, linear = angles; element < nodes; element += Element.size, linear += Scratch.angle) {
      const type = load<usize>(element + Element.type);
      if (type === ElementType.link) addLink(element, laneOf(element, rows), temporary);
      else if (type === ElementType.weld) addWeld(element, laneOf(element, rows), temporary);
      else if (type === ElementType.angle) addAngle(element, linear, temporary);
      else if (type === ElementType.contact) addContact(element, totalMass, temporary);
      else if (type === ElementType.clamp) addClamp(element, pass === Pass.first, h, temporary);
      else if (pass === Pass.first) addBend(element, h, temporary);
    }
    solve(count, neighbours, targets, blocks, vectors);
    put(vectors + VECTOR * count, 0, 0, 0);

    let swing = <f32>solveImpulses(anglesEnd, nodes, rows, temporary);
    for (
      let element = elements, linear = angles;
      element < anglesEnd;
      element += Element.size, linear += Scratch.angle
    ) {
      swing = max<f32>(swing, <f32>swingOfArms(element, linear, temporary));
    }
    const change = highestLoad(rows, angles, Linear.error);
    const tension = highestLoad(rows, angles, Linear.impulse);
    let share = f32x4.extract_lane(stepShare(splat(swing), change, tension), 0);
    for (let element = nodes - Element.size; element >= elements && isContact(element); element -= Element.size)
      share = min(share, freeShare(element, round));
    settled = hasSettled(head, change, tension);
    for (
      let element = elements, linear = angles;
      element < anglesEnd;
      element += Element.size, linear += Scratch.angle
    ) {
      advanceAngle(element, linear, share);
    }
    for (let element = nodes - Element.size; element >= elements && isContact(element); element -= Element.size) {
      if (advanceContact(element, totalMass, share, round)) settled = false;
    }
    for (let link = rows; link < angles; link += ROW) advanceImpulses(link, share);
    for (let node: usize = 0; node < count; node++) {
      const step = vectors + VECTOR * node;
      const offset = offsets + load<usize>(nodes + 4 * node);
      set(offset, add(get(offset), f32x4.mul(splat(share), withoutSpare(toQuad(get(step), get(step + 16))))));
    }
  }

  const finite = residual < Infinity;
  let work: f32 = 0;
  for (let element = nodes - Element.size; element >= elements && isContact(element); element -= Element.size)
    work += workOf(element);
  if (finite && work > 0) takeBack(work, nodes, count, predicted);
  for (let group = head, link = rows; group; link += ROW * intAt(Groups.rows(), group), group = nextInIsland(group)) {
    keepImpulses(group, pass, link, finite);
  }
  for (let node: usize = 0; node < count; node++) {
    reflag(load<usize>(nodes + 4 * node) / QUAD, ParticleFlag.guided, 0);
    if (!finite) set(offsets + load<usize>(nodes + 4 * node), get(predicted + QUAD * node));
  }
}

/** Contacts come last in a plan. */
function isContact(element: usize): bool {
  return load<usize>(element + Element.type) === ElementType.contact;
}

function keepImpulses(group: usize, pass: usize, link: usize, finite: bool): void {
  const load = sqrt<f32>(highestLane(highestLoad(link, link + ROW * intAt(Groups.rows(), group), Linear.impulse)));
  if (finite) trackUnrest(group, pass, link, ROW, load);
  if (finite && has(group, GroupFlag.strands)) noteLoad(group, load);
  for (let row = firstRow(group), end = endRow(group); row < end; row += strideOf(group), link += ROW) {
    keepImpulse(row, pass, finite ? get(link + Linear.impulse) : splat(0));
    if (finite) set(row + Slot.total, add(get(row + Slot.total), get(link + WELD_IMPULSE)));
  }
}

/** A link that runs round a pulley turns steadily and cannot vibrate. Leaning would only act as friction. */
function leanShareOf(lane: usize): f32 {
  const flags = Particles.flags();
  const both =
    load<usize>(flags + load<usize>(lane + Slot.a) / 4) & load<usize>(flags + load<usize>(lane + Slot.b) / 4);
  return both & ParticleFlag.guided ? GUIDED_LEAN : 1;
}

function lineariseLinks(first: usize, end: usize, stride: usize, link: usize): f64 {
  const form = max(formOf(stride), Form.exact);
  const offsets = Particles.offset();
  const befores = Particles.before();
  let residual = splat(0);
  for (let row = first; row < end; row += stride, link += ROW) {
    gather(row + Slot.a, offsets, befores, link + END_A);
    gather(row + Slot.b, offsets, befores, link + END_B);
    const guess = get(link + Linear.impulse);
    setLeanShare(f32x4(leanShareOf(row), leanShareOf(row + 4), leanShareOf(row + 8), leanShareOf(row + 12)));
    residual = add(residual, linearise(row, link + END_A, link + END_B, guess, link, form, true));
    for (let axis: usize = 0; axis < 16 * DIMENSION; axis += 16) {
      const apart = sub(get(link + END_B + Node.offset + axis), get(link + END_A + Node.offset + axis));
      set(link + GAP + axis, add(get(row + Slot.gap + axis), apart));
    }
  }
  return v128.any_true(f32x4.ne(residual, residual)) ? NaN : highestLane(residual);
}

function addInertia(mass: f64, toPredicted: v128, block: usize, vector: usize): void {
  addIdentity(block, mass);
  set(vector, f64x2.mul(f64x2.splat(mass), quadXY(toPredicted)));
  if (HAS_Z) set(vector + 16, f64x2.mul(f64x2.splat(mass), quadZ(toPredicted)));
}

/** A link element's id is its slot. Adding a field's offset to this address reaches the link's own lane. */
function laneOf(element: usize, rows: usize): usize {
  const slot = load<usize>(element + Element.id);
  return rows + ROW * (slot >> 2) + 4 * (slot & 3);
}

function read(field: usize): f64 {
  return <f64>load<f32>(field);
}

function readVector(field: usize, out: usize): void {
  put(out, read(field), read(field + 16), HAS_Z ? read(field + 32) : 0);
}

function addLink(element: usize, lane: usize, direction: usize): void {
  readVector(lane + Linear.direction, direction);
  const stiffness = 1 / read(lane + Linear.compliance);
  const force = read(lane + Linear.impulse) + stiffness * read(lane + Linear.error);
  addScaled(vectorAt(element + Element.node0), force, direction);
  addScaled(vectorAt(element + Element.node1), -force, direction);
  const block = direction + VECTOR;
  const sideways = read(lane + Linear.stiffness);
  put(block, sideways, 0, 0);
  put(block + VECTOR, 0, sideways, 0);
  if (HAS_Z) put(block + 2 * VECTOR, 0, 0, sideways);
  inline.always(addOuter(block, stiffness, direction, direction));
  inline.always(addBlock(blockAt(element + Element.node0), 1, block));
  inline.always(addBlock(blockAt(element + Element.node1), 1, block));
  inline.always(addBlock(blockAt(element + Element.block01), -1, block));
}

/** A link of no length has no direction: it holds its ends together along every axis. Its slot is marked inactive. */
function weldStiffness(lane: usize): f64 {
  const mobility = read(lane + END_A + Node.inverseInertia) + read(lane + END_B + Node.inverseInertia);
  return 1 / (RIGID_COMPLIANCE * mobility);
}

function addWeld(element: usize, lane: usize, gap: usize): void {
  readVector(lane + GAP, gap);
  const stiffness = weldStiffness(lane);
  addForce(element, stiffness * xOf(gap), stiffness * yOf(gap), stiffness * zOf(gap), -1, 1, 0);
  addStiffness(element, stiffness, -1, 1, 0);
}

/** Finds the impulse that the step implies for each link. Returns the largest squared angle by which it turns one. */
function solveImpulses(from: usize, to: usize, rows: usize, vector: usize): f64 {
  let swing: f64 = 0;
  for (let element = from; element < to; element += Element.size) {
    const type = load<usize>(element + Element.type);
    if (type !== ElementType.link && type !== ElementType.weld) continue;
    const lane = laneOf(element, rows);
    const a = vectorAt(element + Element.node0);
    const b = vectorAt(element + Element.node1);
    if (type === ElementType.weld) {
      readVector(lane + GAP, vector);
      addScaled(vector, 1, b);
      addScaled(vector, -1, a);
      store<f32>(lane + WELD_IMPULSE, <f32>(weldStiffness(lane) * sqrt(dotOf(vector, vector))));
      continue;
    }
    const x = xOf(b) - xOf(a);
    const y = yOf(b) - yOf(a);
    const z = zOf(b) - zOf(a);
    const direction = lane + Linear.direction;
    const axial = dot3(x, y, z, read(direction), read(direction + 16), read(direction + 32));
    const extra = (axial + read(lane + Linear.error)) / read(lane + Linear.compliance);
    store<f32>(lane + Linear.error, <f32>extra);
    swing = max(swing, (dot3(x, y, z, x, y, z) - axial * axial) * read(lane + Linear.sensitivity));
  }
  return swing;
}

/** In every lane: the highest squared load (see `groups.load`) among the impulses in one field. */
function highestLoad(link: usize, end: usize, field: usize): v128 {
  let highest = splat(0);
  for (; link < end; link += ROW)
    highest = most(highest, squaredLoad(link + END_A, link + END_B, link, get(link + field)));
  return splat(highestLane(highest));
}

/** `solveImpulses` left the extra impulse in place of the error. */
function advanceImpulses(link: usize, share: f32): void {
  set(link + Linear.impulse, add(get(link + Linear.impulse), f32x4.mul(splat(share), get(link + Linear.error))));
}
