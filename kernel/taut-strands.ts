// Four strands side by side, by Newton's method with tension's sideways stiffness in the matrix. Any load is stable.
import { blockSweep } from "./block-sweep";
import { Groups, Particles, Slot } from "./generated/layout";
import { endRow, firstRow, isCrossed, roundsOf, strideOf, toleranceOf } from "./group";
import { add, addMul, allBelow, get, getY, getZ, highestLane, most, mul, set, setVector, splat } from "./lanes";
import { Form, firstGuess, formOf, Linear, linearise, Node, squaredLoad, trackUnrest, useGroup } from "./link";
import { beforeRound, hasSettled, stepShare } from "./newton";
import { splitSweep } from "./split-sweep";
import { floatAt } from "./state";
import { addTo, FORCE, finishStrands, gatherNodes, LINK } from "./strands";
import { EXTRA, ROW, SHIFT, STEP } from "./taut-rows";

/** Above this residual the quick form is too far from the truth. */
const QUICK_RESIDUAL: f32 = 0.05;
/** The split sweep is close enough below this load, and is given this many rounds before the exact one takes over. */
const SPLIT_LOAD: f32 = 4;
const SPLIT_ROUNDS = 2;

/** Returns the load. */
export function solveTautStrands(group: usize, pass: usize, scratch: usize): f32 {
  const first = firstRow(group);
  const end = endRow(group);
  const stride = strideOf(group);
  const tolerance = toleranceOf(group);
  useGroup(group, pass);
  const last = gatherNodes(first, end, stride, scratch, ROW, Particles.before());
  for (let row = first, node = scratch; row < end; row += stride, node += ROW) {
    set(node + LINK + Linear.impulse, firstGuess(row, pass));
    setVector(node + SHIFT, splat(0), splat(0), splat(0));
  }
  // The last node has no link leaving it.
  setVector(last + SHIFT, splat(0), splat(0), splat(0));
  setVector(last + LINK + Linear.direction, splat(0), splat(0), splat(0));
  set(last + LINK + Linear.impulse, splat(0));
  set(last + LINK + Linear.stiffness, splat(0));

  const maySplit = !isCrossed(group) && floatAt(Groups.load(), group) < SPLIT_LOAD;
  let form = formOf(stride);
  let residual = splat(0);
  let settled = false;
  for (let round = 0; ; round++) {
    beforeRound(round);
    if (form === Form.quick) {
      residual = lineariseQuick(first, end, stride, scratch);
      if (round > 2 || !allBelow(residual, QUICK_RESIDUAL)) form = Form.exact;
    }
    if (form === Form.exact) residual = lineariseExact(first, end, stride, scratch);
    else if (form !== Form.quick) residual = lineariseElastic(first, end, stride, scratch, form);
    if (round === roundsOf(group) || (settled && allBelow(residual, tolerance * tolerance))) break;
    const splits = maySplit && round < SPLIT_ROUNDS && form === Form.quick;
    const swing = splits ? splitSweep(scratch, last) : blockSweep(scratch, last);
    let change = splat(0);
    let load = splat(0);
    for (let node = scratch; node < last; node += ROW) {
      change = most(change, squaredLoad(node, node + ROW, node + LINK, get(node + ROW + EXTRA)));
      load = most(load, squaredLoad(node, node + ROW, node + LINK, get(node + LINK + Linear.impulse)));
    }
    advance(scratch, last, stepShare(swing, change, load));
    settled = hasSettled(group, change, load);
    // A small step leaves an error of its own size squared, which is not worth measuring. The first node has any NaN.
    const isSmall =
      allBelow(residual, tolerance) &&
      allBelow(add(swing, mul(get(scratch + STEP), splat(0))), 4 * tolerance * tolerance);
    if (settled && isSmall && form !== Form.limits) break;
  }

  const finite = allBelow(residual, f32.MAX_VALUE);
  let load = splat(0);
  for (let row = first, node = scratch; row < end; row += stride, node += ROW) {
    if (!finite) set(row + Slot.impulse, splat(0));
    load = most(load, squaredLoad(node, node + ROW, node + LINK, get(node + LINK + Linear.impulse)));
    setVector(node + FORCE, splat(0), splat(0), splat(0));
  }
  if (!finite) return 0;
  const highest = sqrt<f32>(highestLane(load));
  trackUnrest(group, pass, scratch + LINK, ROW, highest);
  finishStrands(group, pass, scratch, ROW);
  return highest;
}

function lineariseAll(first: usize, end: usize, stride: usize, node: usize, form: i32): v128 {
  let residual = splat(0);
  for (let row = first; row < end; row += stride, node += ROW) {
    const link = node + LINK;
    residual = add(
      residual,
      inline.always(linearise(row, node, node + ROW, get(link + Linear.impulse), link, form, true)),
    );
  }
  return residual;
}

function lineariseQuick(first: usize, end: usize, stride: usize, node: usize): v128 {
  return inline.always(lineariseAll(first, end, stride, node, Form.quick));
}

function lineariseExact(first: usize, end: usize, stride: usize, node: usize): v128 {
  return inline.always(lineariseAll(first, end, stride, node, Form.exact));
}

function lineariseElastic(first: usize, end: usize, stride: usize, node: usize, form: i32): v128 {
  return inline.always(lineariseAll(first, end, stride, node, form));
}

function advance(first: usize, last: usize, share: v128): void {
  for (let node = first; node <= last; node += ROW) {
    const ux = mul(share, get(node + STEP));
    const uy = mul(share, getY(node + STEP));
    const uz = mul(share, getZ(node + STEP));
    addTo(node + Node.offset, ux, uy, uz);
    addTo(node + Node.travel, ux, uy, uz);
    addTo(node + SHIFT, ux, uy, uz);
    if (node === first) continue;
    const impulse = node - ROW + LINK + Linear.impulse;
    set(impulse, addMul(get(impulse), share, get(node + EXTRA)));
  }
}
