// Bending across the edges of a mesh, four hinges at a time: a spring on each dihedral angle, about its rest value.
import { Hinge, Particles, Sheets } from "../generated/layout";
import {
  add,
  addMul,
  div,
  dot,
  firstLanes,
  fourthLanes,
  get,
  getY,
  getZ,
  HAS_Z,
  least,
  lengthSquared,
  most,
  mul,
  secondLanes,
  set,
  setVector,
  splat,
  sub,
  subMul,
  TINY,
  thirdLanes,
} from "../lanes";
import { between, heapBlock, intAt, positionOf, QUAD, quadLengthSquared, substepTime } from "../state";

/** The most of its error that a hinge takes out in a substep. Four that share a particle are then still stable. */
const STIFFEST: f32 = 0.33;
/** The squared cosine of half the bend, below which the spring fades: folded flat, it has no way to prefer. */
const FOLDED: f32 = 0.02;
/** Radians in a substep. An edge that turns faster is in the crease of a whip. */
const WHIP_TURN: f32 = 0.05;
const VECTOR: usize = 48;

function cornerAfter(side: usize, steps: usize): usize {
  return side - (side % 3) + ((side + steps) % 3);
}

/** Finds each hinge's particles. One whose triangles have parted gets particle 0, and does nothing. */
export function prepareHinges(sheet: usize, from: usize, to: usize): void {
  if (!HAS_Z) return;
  const corners = heapBlock(intAt(Sheets.corners(), sheet));
  const rows = heapBlock(intAt(Sheets.hinges(), sheet));
  const moves = Particles.move();
  for (let index = 4 * from; index < 4 * to; index++) {
    const lane = rows + Hinge.size * (index >> 2) + 4 * (index & 3);
    const side = load<usize>(lane + Hinge.side);
    const other = load<usize>(lane + Hinge.other);
    const a = intAt(corners, side);
    const b = intAt(corners, cornerAfter(side, 1));
    const c = intAt(corners, other);
    const d = intAt(corners, cornerAfter(other, 1));
    const isJoined = side !== other && a + b === c + d && (a === c || a === d);
    const first = isJoined ? a : 0;
    store<usize>(lane + Hinge.particles, QUAD * first);
    for (let arm: usize = 0; arm < 3; arm++) {
      const corner = arm < 2 ? cornerAfter(side, arm + 1) : cornerAfter(other, 2);
      const particle = isJoined ? intAt(corners, corner) : 0;
      const gap = inline.always(between(positionOf(first), positionOf(particle)));
      store<usize>(lane + Hinge.particles + QUAD * (arm + 1), QUAD * particle);
      v128.store32_lane(lane + Hinge.arms + VECTOR * arm, gap, 0);
      v128.store32_lane(lane + Hinge.arms + VECTOR * arm + 16, gap, 1);
      v128.store32_lane(lane + Hinge.arms + VECTOR * arm + 32, gap, 2);
      const turn = quadLengthSquared(sub(get(moves + QUAD * particle), get(moves + QUAD * first)));
      if (turn > WHIP_TURN * WHIP_TURN * quadLengthSquared(gap)) store<i32>(Sheets.isWhipped() + 4 * sheet, 1);
    }
  }
}

/** Four nodes: a vector, then the inverse inertia. */
const NODES = memory.data(256, 16);
const NODE: usize = 64;
const EDGE = NODES + NODE;
const LEFT = NODES + 2 * NODE;
const RIGHT = NODES + 3 * NODE;

function gather(particles: usize, offsets: usize, node: usize): void {
  const a = get(offsets + load<usize>(particles));
  const b = get(offsets + load<usize>(particles + 4));
  const c = get(offsets + load<usize>(particles + 8));
  const d = get(offsets + load<usize>(particles + 12));
  setVector(node, firstLanes(a, b, c, d), secondLanes(a, b, c, d), thirdLanes(a, b, c, d));
  set(node + VECTOR, fourthLanes(a, b, c, d));
}

function nudge(offset: usize, by: v128): void {
  set(offset, add(get(offset), by));
}

/** Adds, because two lanes may share a particle. */
function scatter(particles: usize, offsets: usize, node: usize, impulse: v128): void {
  const scale = mul(impulse, get(node + VECTOR));
  const x = mul(scale, get(node));
  const y = mul(scale, getY(node));
  const z = mul(scale, getZ(node));
  const none = splat(0);
  nudge(offsets + load<usize>(particles), firstLanes(x, y, z, none));
  nudge(offsets + load<usize>(particles + 4), secondLanes(x, y, z, none));
  nudge(offsets + load<usize>(particles + 8), thirdLanes(x, y, z, none));
  nudge(offsets + load<usize>(particles + 12), fourthLanes(x, y, z, none));
}

function product(a: usize, b: usize): v128 {
  return dot(get(a), getY(a), getZ(a), get(b), getY(b), getZ(b));
}

function setCross(out: usize, a: usize, b: usize): void {
  const x = subMul(mul(getY(a), getZ(b)), getZ(a), getY(b));
  const y = subMul(mul(getZ(a), get(b)), get(a), getZ(b));
  setVector(out, x, y, subMul(mul(get(a), getY(b)), getY(a), get(b)));
}

/** Turns the nodes' arms into the angle's gradients (Bridson, Marino and Fedkiw, 2003), and returns the bend. */
function linearise(row: usize): v128 {
  const one = splat(1);
  const squared = add(inline.always(product(EDGE, EDGE)), splat(TINY));
  const length = f32x4.sqrt(squared);
  const alongLeft = div(inline.always(product(EDGE, LEFT)), squared);
  const alongRight = div(inline.always(product(EDGE, RIGHT)), squared);
  inline.always(setCross(LEFT, EDGE, LEFT));
  const rise = mul(inline.always(product(LEFT, RIGHT)), length);
  inline.always(setCross(RIGHT, RIGHT, EDGE));
  const perLeft = div(one, f32x4.sqrt(add(inline.always(product(LEFT, LEFT)), splat(TINY))));
  const perRight = div(one, f32x4.sqrt(add(inline.always(product(RIGHT, RIGHT)), splat(TINY))));
  const sine = mul(mul(rise, perLeft), perRight);
  const cosine = mul(mul(inline.always(product(LEFT, RIGHT)), perLeft), perRight);
  for (let axis: usize = 0; axis < VECTOR; axis += 16) {
    const left = mul(get(LEFT + axis), mul(mul(length, perLeft), perLeft));
    const right = mul(get(RIGHT + axis), mul(mul(length, perRight), perRight));
    const taken = addMul(mul(left, alongLeft), right, alongRight);
    set(LEFT + axis, left);
    set(RIGHT + axis, right);
    set(EDGE + axis, f32x4.neg(taken));
    set(NODES + axis, sub(taken, add(left, right)));
  }
  // Twice the sine of half the bend, which needs no trigonometry.
  const bendSine = subMul(mul(sine, get(row + Hinge.cosine)), cosine, get(row + Hinge.sine));
  const bendCosine = addMul(mul(cosine, get(row + Hinge.cosine)), sine, get(row + Hinge.sine));
  return div(bendSine, f32x4.sqrt(most(mul(add(one, bendCosine), splat(0.5)), splat(FOLDED))));
}

export function bendHinges(sheet: usize, from: usize, to: usize): void {
  if (!HAS_Z) return;
  const offsets = Particles.offset();
  const rows = heapBlock(intAt(Sheets.hinges(), sheet));
  const h = <f32>substepTime();
  for (let row = rows + Hinge.size * from; row < rows + Hinge.size * to; row += Hinge.size) {
    inline.always(gather(row + Hinge.particles, offsets, NODES));
    for (let i: usize = 0; i < 3; i++) {
      const node = EDGE + NODE * i;
      const arm = row + Hinge.arms + VECTOR * i;
      inline.always(gather(row + Hinge.particles + QUAD * (i + 1), offsets, node));
      const x = add(get(arm), sub(get(node), get(NODES)));
      const y = add(getY(arm), sub(getY(node), getY(NODES)));
      setVector(node, x, y, add(getZ(arm), sub(getZ(node), getZ(NODES))));
    }
    const bend = linearise(row);
    let mobility = splat(TINY);
    for (let node = NODES; node <= RIGHT; node += NODE)
      mobility = addMul(mobility, get(node + VECTOR), lengthSquared(get(node), getY(node), getZ(node)));
    const stiffness = least(mul(get(row + Hinge.stiffness), splat(h * h)), div(splat(STIFFEST), mobility));
    const impulse = f32x4.neg(mul(stiffness, bend));
    for (let i: usize = 0; i < 4; i++)
      inline.always(scatter(row + Hinge.particles + QUAD * i, offsets, NODES + NODE * i, impulse));
  }
}
