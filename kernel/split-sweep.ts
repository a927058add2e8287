// A Newton step for four taut strands at a third of the work of the exact one, by two tridiagonal solves.
//
// The first moves the nodes under the tension so far, with its sideways stiffness. The second mends the lengths with
// extra impulses, and leaves that stiffness out. Both steps vanish at the same solution, so the two can take turns.

import { blockSweep } from "./block-sweep";
import {
  add,
  addMul,
  allBelow,
  div,
  dot,
  get,
  getY,
  getZ,
  lengthSquared,
  most,
  mul,
  set,
  setVector,
  splat,
  sub,
  subMul,
} from "./lanes";
import { Linear, Node } from "./link";
import { LINK } from "./strands";
import { DIRECTION, EXTRA, INVERSE, RESPONSE, ROW, SHIFT, STEP, swingOf } from "./taut-rows";

/** The share of the next node's move that this one follows. */
const FOLLOWING = INVERSE;
/** The share of the arriving link's extra impulse that the leaving one takes on. */
const FROM_BEHIND = RESPONSE;

/** A pivot this many times smaller than its diagonal is mostly rounding, as in a straight strand between two pins. */
const MOST_CANCELLATION: f32 = 1e4;

/** Does what `blockSweep` does. */
export function splitSweep(first: usize, last: usize): v128 {
  spreadTension(first, last);
  return eliminateLengths(first, last) ? substituteLengths(first, last) : blockSweep(first, last);
}

/** Forward: eliminates the sideways springs that tension makes. */
function spreadTension(first: usize, last: usize): void {
  let fx = splat(0);
  let fy = splat(0);
  let fz = splat(0);
  let passed = splat(0);
  for (let node = first; node <= last; node += ROW) {
    const link = node + LINK;
    const w = get(node + Node.inverseInertia);
    const s = get(link + Linear.stiffness);
    const kept = div(splat(1), addMul(splat(1), w, add(s, passed)));
    const inverse = mul(w, kept);
    const carried = mul(s, inverse);
    passed = subMul(s, s, carried);
    set(node + FOLLOWING, carried);
    const impulse = get(link + Linear.impulse);
    const px = mul(impulse, get(link + Linear.direction));
    const py = mul(impulse, getY(link + Linear.direction));
    const pz = mul(impulse, getZ(link + Linear.direction));
    const x = sub(mul(inverse, add(fx, px)), mul(kept, get(node + SHIFT)));
    const y = sub(mul(inverse, add(fy, py)), mul(kept, getY(node + SHIFT)));
    const z = sub(mul(inverse, add(fz, pz)), mul(kept, getZ(node + SHIFT)));
    setVector(node + STEP, x, y, z);
    fx = sub(mul(s, x), px);
    fy = sub(mul(s, y), py);
    fz = sub(mul(s, z), pz);
  }
}

/** Backward: finishes those moves, and eliminates the errors in length that they leave. Returns whether it could. */
function eliminateLengths(first: usize, last: usize): bool {
  let cancelled = splat(0);
  let perPivot = splat(0);
  let extra = splat(0);
  let ux = get(last + STEP);
  let uy = getY(last + STEP);
  let uz = getZ(last + STEP);
  for (let ahead = last; ahead > first; ahead -= ROW) {
    const node = ahead - ROW;
    const carried = get(node + FOLLOWING);
    const x = addMul(get(node + STEP), carried, ux);
    const y = addMul(getY(node + STEP), carried, uy);
    const z = addMul(getZ(node + STEP), carried, uz);
    setVector(node + STEP, x, y, z);
    const nx = get(node + DIRECTION);
    const ny = getY(node + DIRECTION);
    const nz = getZ(node + DIRECTION);
    const error = add(get(node + LINK + Linear.error), dot(nx, ny, nz, sub(ux, x), sub(uy, y), sub(uz, z)));
    ux = x;
    uy = y;
    uz = z;
    const w = get(ahead + Node.inverseInertia);
    const coupling = mul(w, dot(get(ahead + DIRECTION), getY(ahead + DIRECTION), getZ(ahead + DIRECTION), nx, ny, nz));
    const mobility = add(w, get(node + Node.inverseInertia));
    const diagonal = addMul(get(node + LINK + Linear.compliance), mobility, lengthSquared(nx, ny, nz));
    set(ahead + FROM_BEHIND, mul(coupling, perPivot));
    perPivot = div(splat(1), subMul(diagonal, mul(coupling, coupling), perPivot));
    cancelled = most(cancelled, f32x4.abs(mul(diagonal, perPivot)));
    extra = mul(addMul(error, coupling, extra), perPivot);
    set(ahead + EXTRA, extra);
  }
  set(first + FROM_BEHIND, splat(0));
  return allBelow(cancelled, MOST_CANCELLATION);
}

/** Forward: finishes the extra impulses, and adds what they move. */
function substituteLengths(first: usize, last: usize): v128 {
  let extra = splat(0);
  let fx = splat(0);
  let fy = splat(0);
  let fz = splat(0);
  let swing = splat(0);
  for (let node = first; node <= last; node += ROW) {
    // The last node has no direction, so what is left in `extra` does nothing there.
    if (node !== last) {
      extra = addMul(get(node + ROW + EXTRA), get(node + FROM_BEHIND), extra);
      set(node + ROW + EXTRA, extra);
    }
    const px = mul(extra, get(node + DIRECTION));
    const py = mul(extra, getY(node + DIRECTION));
    const pz = mul(extra, getZ(node + DIRECTION));
    const w = get(node + Node.inverseInertia);
    const ux = addMul(get(node + STEP), w, sub(px, fx));
    const uy = addMul(getY(node + STEP), w, sub(py, fy));
    const uz = addMul(getZ(node + STEP), w, sub(pz, fz));
    setVector(node + STEP, ux, uy, uz);
    fx = px;
    fy = py;
    fz = pz;
    if (node !== first) swing = most(swing, inline.always(swingOf(node - ROW)));
  }
  return swing;
}
