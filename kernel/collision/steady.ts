// The passes of a substep over steady contacts. They are those of contacts.ts, four at a time.
import { Heap, Particles } from "../generated/layout";
import {
  add,
  addMul,
  choose,
  div,
  firstLanes,
  fourthLanes,
  get,
  getY,
  getZ,
  HAS_Z,
  most,
  mul,
  secondLanes,
  set,
  splat,
  sub,
  TINY,
  thirdLanes,
} from "../lanes";
import { Frame, moveAt, pushAt } from "../rigid/bodies";
import { intAt, QUAD, spareInAllLanes } from "../state";
import { linearise } from "./linear";
import { rowInTurn } from "./pairs";
import {
  alongNormal,
  Law,
  pushX,
  pushY,
  pushZ,
  RIGID_FIRMNESS,
  respond,
  stackedTarget,
  usualLoad,
  yields,
} from "./response";
import {
  CORNERS,
  contactIn,
  dismiss,
  endOfSteady,
  firstSteady,
  isSteady,
  Lane,
  report,
  Steady,
  steadyRows,
  takePlane,
} from "./steady-rows";

/** A quad for each lane, on its way to or from being a register for each axis; and four more. */
const QUADS: usize = memory.data(128, 16);

function xsIn(quads: usize): v128 {
  return firstLanes(get(quads), get(quads + 16), get(quads + 32), get(quads + 48));
}

function ysIn(quads: usize): v128 {
  return secondLanes(get(quads), get(quads + 16), get(quads + 32), get(quads + 48));
}

function zsIn(quads: usize): v128 {
  return HAS_Z ? thirdLanes(get(quads), get(quads + 16), get(quads + 32), get(quads + 48)) : splat(0);
}

function cornerMove(lane: usize, corner: usize, offsets: usize, starts: usize): v128 {
  const quad = intAt(lane, corner);
  return mul(sub(get(offsets + quad), get(starts + quad)), v128.load32_splat(lane + Lane.freeWeights + 4 * corner));
}

/** Fills `QUADS` with each lane's relative move. */
function gatherMoves(row: usize, offsets: usize, starts: usize, heap: usize): void {
  for (let lane = row + Steady.lanes, out = QUADS; out < QUADS + 64; lane += Lane.size, out += QUAD) {
    let move = splat(0);
    if (v128.any_true(get(lane + Lane.freeWeights))) {
      move = add(
        inline.always(cornerMove(lane, 0, offsets, starts)),
        inline.always(cornerMove(lane, 1, offsets, starts)),
      );
      move = add(move, inline.always(cornerMove(lane, 2, offsets, starts)));
      if (HAS_Z) move = add(move, inline.always(cornerMove(lane, 3, offsets, starts)));
    }
    const first = load<usize>(lane + Lane.frames);
    const second = load<usize>(lane + Lane.frames + 4);
    if (first) move = add(move, inline.always(moveAt(heap + first, get(lane + Lane.levers))));
    if (second) move = sub(move, inline.always(moveAt(heap + second, get(lane + Lane.levers + QUAD))));
    set(out, move);
  }
}

function pushCorner(lane: usize, corner: usize, column: usize, impulse: v128): void {
  const quad = column + intAt(lane, corner);
  // Every contact with a collider would otherwise wait on the last one's write to row 0.
  if (quad === column) return;
  const weighted = mul(impulse, v128.load32_splat(lane + Lane.freeWeights + 4 * corner));
  set(quad, addMul(get(quad), weighted, spareInAllLanes(get(quad))));
}

/** `sign` is 1 with the column of offsets, and -1 with that of starts, which changes only velocities. */
function push(row: usize, column: usize, sign: f32, x: v128, y: v128, z: v128): void {
  const none = splat(0);
  const depth = HAS_Z ? z : none;
  const heap = Heap.words();
  set(QUADS, firstLanes(x, y, depth, none));
  set(QUADS + 16, secondLanes(x, y, depth, none));
  set(QUADS + 32, thirdLanes(x, y, depth, none));
  set(QUADS + 48, fourthLanes(x, y, depth, none));
  for (let lane = row + Steady.lanes, at = QUADS; at < QUADS + 64; lane += Lane.size, at += QUAD) {
    const impulse = get(at);
    if (v128.any_true(get(lane + Lane.freeWeights))) {
      const signed = mul(impulse, splat(sign));
      inline.always(pushCorner(lane, 0, column, signed));
      inline.always(pushCorner(lane, 1, column, signed));
      inline.always(pushCorner(lane, 2, column, signed));
      if (HAS_Z) inline.always(pushCorner(lane, 3, column, signed));
    }
    const first = load<usize>(lane + Lane.frames);
    const second = load<usize>(lane + Lane.frames + 4);
    if (first) inline.always(pushAt(heap + first, get(lane + Lane.levers), impulse));
    if (second) inline.always(pushAt(heap + second, get(lane + Lane.levers + QUAD), f32x4.neg(impulse)));
  }
}

/** Finds a new plane for a contact, or gives it back to its list. */
function renew(cell: usize, withColliders: bool): void {
  const contact = contactIn(cell, withColliders);
  report(cell, contact);
  if (load<f32>(cell + Law.impulse) > 0 && linearise(contact) && isSteady(contact)) takePlane(cell, contact);
  else dismiss(cell, contact);
}

function followTouch(lane: usize, side: usize, touch: v128): void {
  const frame = intAt(lane + Lane.frames, side);
  if (!frame) return;
  const lever = sub(add(get(lane + Lane.tips + QUAD * side), touch), get(Heap.words() + frame + Frame.centre));
  set(lane + Lane.levers + QUAD * side, lever);
}

/** Brings the gaps up to date. Runs before `beginContacts`, which takes over those that are no longer steady. */
export function aimSteady(withColliders: bool): void {
  const starts = Particles.start();
  for (let row = firstSteady(withColliders), end = endOfSteady(withColliders); row < end; row += Steady.size) {
    for (let lane = row + Steady.lanes, out = QUADS; out < QUADS + 64; lane += Lane.size, out += QUAD) {
      const first = get(starts + intAt(lane, 0));
      let change = splat(0);
      let drift = splat(0);
      let touch = first;
      for (let corner: usize = 1; corner < CORNERS; corner++) {
        const own = sub(
          sub(get(starts + intAt(lane, corner)), first),
          get(lane + Lane.reference + QUAD * (corner - 1)),
        );
        const weight = v128.load32_splat(lane + Lane.weights + 4 * corner);
        change = addMul(change, own, weight);
        if (HAS_Z) touch = addMul(touch, own, most(weight, splat(0)));
        drift = most(drift, f32x4.abs(own));
      }
      inline.always(followTouch(lane, 0, touch));
      inline.always(followTouch(lane, 1, touch));
      set(out, change);
      set(out + 64, drift);
    }
    const opened = alongNormal(row, inline.always(xsIn(QUADS)), inline.always(ysIn(QUADS)), inline.always(zsIn(QUADS)));
    set(row + Steady.gap, add(get(row + Steady.firstGap), opened));
    const flat = most(inline.always(xsIn(QUADS + 64)), inline.always(ysIn(QUADS + 64)));
    const hasDrifted = f32x4.gt(HAS_Z ? most(flat, inline.always(zsIn(QUADS + 64))) : flat, get(row + Steady.drift));
    const mayBounce = v128.and(get(row + Steady.bounces), f32x4.eq(get(row + Law.impulse), splat(0)));
    for (let lanes = i32x4.bitmask(v128.or(hasDrifted, mayBounce)); lanes; lanes &= lanes - 1)
      renew(row + 4 * <usize>ctz(lanes), withColliders);
  }
}

export function warmSteady(withColliders: bool): void {
  const offsets = Particles.offset();
  for (let row = firstSteady(withColliders), end = endOfSteady(withColliders); row < end; row += Steady.size) {
    const impulse = get(row + Law.impulse);
    set(
      row + Steady.earlier,
      choose(get(row + Steady.isStacked), usualLoad(get(row + Steady.earlier), impulse), impulse),
    );
    if (!v128.any_true(impulse)) continue;
    const x = addMul(get(row + Law.friction), impulse, get(row + Law.normal));
    const y = addMul(getY(row + Law.friction), impulse, getY(row + Law.normal));
    push(row, offsets, 1, x, y, addMul(getZ(row + Law.friction), impulse, getZ(row + Law.normal)));
  }
}

/** Whether the last `pressSteady` had a rigid body in a stack. */
export let anySteadyStack = false;

/** Returns whether it moved noticeably a rigid body, or anything against a collider. */
export function pressSteady(withColliders: bool): bool {
  const offsets = Particles.offset();
  const starts = Particles.start();
  const heap = Heap.words();
  const first = firstSteady(withColliders);
  let struck = splat(0);
  let stacked = splat(0);
  for (let turn: usize = 0, count = steadyRows(withColliders); turn < count; turn++) {
    const row = rowInTurn(first, Steady.size, turn, count);
    inline.always(gatherMoves(row, offsets, starts, heap));
    const depth = f32x4.neg(get(row + Steady.gap));
    const mass = get(row + Law.mass);
    const isSpring = v128.and(get(row + Steady.isStacked), yields(depth, get(row + Steady.noticeable), withColliders));
    stacked = v128.or(stacked, isSpring);
    const target = choose(
      isSpring,
      stackedTarget(depth, div(get(row + Steady.earlier), add(mass, splat(TINY)))),
      depth,
    );
    const x = inline.always(xsIn(QUADS));
    const y = inline.always(ysIn(QUADS));
    const z = inline.always(zsIn(QUADS));
    inline.always(
      respond(row, x, y, z, target, choose(isSpring, splat(RIGID_FIRMNESS), splat(1)), get(row + Steady.grip)),
    );
    const flat = most(f32x4.abs(pushX), f32x4.abs(pushY));
    struck = v128.or(struck, f32x4.gt(HAS_Z ? most(flat, f32x4.abs(pushZ)) : flat, get(row + Steady.striking)));
    push(row, offsets, 1, pushX, pushY, pushZ);
  }
  anySteadyStack = v128.any_true(stacked);
  return v128.any_true(struck);
}

export function relaxSteady(withColliders: bool): void {
  const offsets = Particles.offset();
  const starts = Particles.start();
  const heap = Heap.words();
  const first = firstSteady(withColliders);
  for (let turn: usize = 0, count = steadyRows(withColliders); turn < count; turn++) {
    const row = rowInTurn(first, Steady.size, turn, count);
    const impulse = get(row + Law.impulse);
    const light = v128.and(f32x4.gt(get(row + Steady.gap), splat(0)), get(row + Steady.light));
    const isMoved = f32x4.gt(impulse, light);
    if (v128.any_true(isMoved)) {
      inline.always(gatherMoves(row, offsets, starts, heap));
      const x = v128.and(isMoved, inline.always(xsIn(QUADS)));
      const y = v128.and(isMoved, inline.always(ysIn(QUADS)));
      const z = v128.and(isMoved, inline.always(zsIn(QUADS)));
      inline.always(respond(row, x, y, z, splat(0), splat(1), get(row + Steady.grip)));
      push(row, starts, -1, pushX, pushY, pushZ);
    }
    set(row + Steady.total, add(get(row + Steady.total), get(row + Law.impulse)));
  }
}
