// Elastic triangles and tetrahedra, four at a time. The material is stable neo-Hookean (Smith, de Goes and Kim, 2018):
// energy = shear / 2 * |F|² + bulk / 2 * (J - 1)² - shear * (J - 1), for a deformation F with determinant J.
// The first term is linear in the positions. The rest is one compliant constraint (Macklin and Müller, 2021), solved
// knowing what the first term does, so that the two cancel exactly at rest. Lengths are in the body's size.

import { lane0 } from "../collision/quads";
import { Cell, Particles, Settings, Solids, Spots } from "../generated/layout";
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
  most,
  mul,
  plusZ,
  secondLanes,
  set,
  setVector,
  splat,
  sub,
  subMul,
  TINY,
  thirdLanes,
} from "../lanes";
import { floatAt, heapBlock, intAt, spare, substepTime } from "../state";
import { sumOf } from "./members";

/** More would lock coarse meshes. The body's whole volume has a constraint of its own. */
const BULK_PER_SHEAR: f32 = 5;
/** It rises by up to this much as an element loses volume, so that a loaded corner does not turn inside out. */
const BULK_WHEN_FLAT: f32 = 200;
/**
 * Like a gel, it stiffens as it is distorted: by this much times its distortion, up to a limit. A body soft
 * enough to wobble could not otherwise bear two more on top.
 */
const STIFFENING: f32 = 60;
const MOST_DISTORTION: f32 = 0.4;
/** The share of its distortion that an element may undo in one pass. A stiffer one would overshoot. */
const FIRMEST: f32 = 0.7;
/** A body too stiff for one pass gets up to this many, each with its share of the stiffness. */
const MOST_PASSES: f32 = 4;
const TANGLED: f32 = 0.003;
/** That of a body pressed to under half its height. */
const CRUSHED: f32 = 2;

/** For each corner: its edge from the first corner, the gradient of det D, the pull of shear, and its inverse inertia. */
const EDGE: usize = 0;
const GRADIENT: usize = 48;
const PULL: usize = 96;
const INVERSE_INERTIA: usize = 144;
const CORNER: usize = 160;
const A: usize = memory.data(4 * 160, 16);
const B: usize = A + CORNER;
const C: usize = B + CORNER;
const D: usize = C + CORNER;

function spotOf(lane: usize, bases: usize, offsets: usize): v128 {
  return add(get(bases + load<usize>(lane)), get(offsets + load<usize>(lane)));
}

function gather(corner: usize, lanes: usize, bases: usize, offsets: usize, scale: v128): void {
  const a = inline.always(spotOf(lanes, bases, offsets));
  const b = inline.always(spotOf(lanes + 4, bases, offsets));
  const c = inline.always(spotOf(lanes + 8, bases, offsets));
  const d = inline.always(spotOf(lanes + 12, bases, offsets));
  const x = firstLanes(a, b, c, d);
  const y = secondLanes(a, b, c, d);
  const z = thirdLanes(a, b, c, d);
  set(corner + INVERSE_INERTIA, fourthLanes(a, b, c, d));
  if (corner === A) setVector(A, x, y, z);
  else setVector(corner, mul(sub(x, get(A)), scale), mul(sub(y, getY(A)), scale), mul(sub(z, getZ(A)), scale));
}

function setCross(out: usize, u: usize, v: usize): void {
  setVector(
    out,
    subMul(mul(getY(u), getZ(v)), getZ(u), getY(v)),
    subMul(mul(getZ(u), get(v)), get(u), getZ(v)),
    subMul(mul(get(u), getY(v)), getY(u), get(v)),
  );
}

function dotAt(u: usize, v: usize): v128 {
  return inline.always(dot(get(u), getY(u), getZ(u), get(v), getY(v), getZ(v)));
}

/** Fills the corners' edges, inverse inertias and gradients, and returns det D. */
function measure(row: usize, bases: usize, offsets: usize, perSize: v128): v128 {
  inline.always(gather(A, row, bases, offsets, perSize));
  inline.always(gather(B, row + 16, bases, offsets, perSize));
  inline.always(gather(C, row + 32, bases, offsets, perSize));
  if (HAS_Z) {
    inline.always(gather(D, row + 48, bases, offsets, perSize));
    inline.always(setCross(B + GRADIENT, C, D));
    inline.always(setCross(C + GRADIENT, D, B));
    inline.always(setCross(D + GRADIENT, B, C));
  } else {
    setVector(B + GRADIENT, getY(C), f32x4.neg(get(C)), splat(0));
    setVector(C + GRADIENT, f32x4.neg(getY(B)), get(B), splat(0));
  }
  return inline.always(dotAt(B + EDGE, B + GRADIENT));
}

function blend(field: usize, b: v128, c: v128, d: v128): v128 {
  return plusZ(addMul(mul(b, get(B + field)), c, get(C + field)), mul(d, get(D + field)));
}

function setPull(corner: usize, b: v128, c: v128, d: v128): void {
  const x = inline.always(blend(EDGE, b, c, d));
  const y = inline.always(blend(EDGE + 16, b, c, d));
  setVector(corner + PULL, x, y, inline.always(blend(EDGE + 32, b, c, d)));
}

/** Fills the pulls of all corners but the first, and returns |F|² - 2J, taken from its value at rest. */
function distort(row: usize, determinant: v128, perRest: v128): v128 {
  const metric = row + Cell.metric;
  inline.always(setPull(B, get(metric), get(metric + 16), get(metric + 48)));
  inline.always(setPull(C, get(metric + 16), get(metric + 32), get(metric + 64)));
  if (HAS_Z) inline.always(setPull(D, get(metric + 48), get(metric + 64), get(metric + 80)));
  const flat = add(inline.always(dotAt(B, B + PULL)), inline.always(dotAt(C, C + PULL)));
  const stretches = plusZ(flat, inline.always(dotAt(D, D + PULL)));
  return sub(mul(sub(stretches, add(determinant, determinant)), perRest), splat(<f32>DIMENSION - 2));
}

function opposite(field: usize): v128 {
  return f32x4.neg(plusZ(add(get(B + field), get(C + field)), get(D + field)));
}

/** The first corner takes the reaction of the others. */
function balance(field: usize): void {
  const x = inline.always(opposite(field));
  const y = inline.always(opposite(field + 16));
  setVector(A + field, x, y, inline.always(opposite(field + 32)));
}

function weighted(corner: usize, field: usize): v128 {
  return mul(get(corner + INVERSE_INERTIA), inline.always(dotAt(corner + GRADIENT, corner + field)));
}

/** How det D changes when each corner is pushed by its vector in `field`. */
function response(field: usize): v128 {
  const ab = add(inline.always(weighted(A, field)), inline.always(weighted(B, field)));
  return plusZ(add(ab, inline.always(weighted(C, field))), inline.always(weighted(D, field)));
}

function shift(address: usize, by: v128): void {
  set(address, sub(get(address), by));
}

function push(corner: usize, lanes: usize, offsets: usize, shear: v128, pressure: v128): void {
  const pull = mul(shear, get(corner + INVERSE_INERTIA));
  const press = mul(pressure, get(corner + INVERSE_INERTIA));
  const x = addMul(mul(pull, get(corner + PULL)), press, get(corner + GRADIENT));
  const y = addMul(mul(pull, getY(corner + PULL)), press, getY(corner + GRADIENT));
  const z = HAS_Z ? addMul(mul(pull, getZ(corner + PULL)), press, getZ(corner + GRADIENT)) : splat(0);
  shift(offsets + load<usize>(lanes), firstLanes(x, y, z, splat(0)));
  shift(offsets + load<usize>(lanes + 4), secondLanes(x, y, z, splat(0)));
  shift(offsets + load<usize>(lanes + 8), thirdLanes(x, y, z, splat(0)));
  shift(offsets + load<usize>(lanes + 12), fourthLanes(x, y, z, splat(0)));
}

/** `modulus` has the unit of mass. An empty lane has particle 0, which cannot move, at every corner. */
function solveRow(
  row: usize,
  bases: usize,
  offsets: usize,
  size: v128,
  perSize: v128,
  modulus: v128,
  stiffens: v128,
): void {
  const determinant = inline.always(measure(row, bases, offsets, perSize));
  const bb = get(row + Cell.metric);
  const bc = get(row + Cell.metric + 16);
  const cc = get(row + Cell.metric + 32);
  const bd = get(row + Cell.metric + 48);
  const cd = get(row + Cell.metric + 64);
  const dd = get(row + Cell.metric + 80);
  const rest = get(row + Cell.volume);
  const perRest = div(splat(1), add(rest, splat(TINY)));
  const distortion = inline.always(distort(row, determinant, perRest));
  inline.always(balance(PULL));
  inline.always(balance(GRADIENT));

  const mixed = plusZ(bc, add(bd, cd));
  const aa = add(plusZ(add(bb, cc), dd), add(mixed, mixed));
  const trace = addMul(inline.always(blend(INVERSE_INERTIA, bb, cc, dd)), aa, get(A + INVERSE_INERTIA));
  const stiffening = addMul(
    splat(1),
    least(most(distortion, splat(0)), splat(MOST_DISTORTION)),
    v128.and(stiffens, splat(STIFFENING)),
  );
  const shear = least(mul(modulus, stiffening), div(splat(FIRMEST), add(trace, splat(TINY))));
  const lost = sub(splat(1), least(splat(1), mul(most(splat(0), determinant), perRest)));
  const bulk = mul(shear, addMul(splat(BULK_PER_SHEAR), mul(lost, lost), v128.and(stiffens, splat(BULK_WHEN_FLAT))));
  const excess = subMul(sub(determinant, rest), shear, inline.always(response(PULL)));
  const give = addMul(add(rest, splat(TINY)), bulk, inline.always(response(GRADIENT)));
  const pressure = mul(div(subMul(mul(bulk, excess), shear, rest), give), size);
  const pull = mul(shear, size);
  inline.always(push(A, row, offsets, pull, pressure));
  inline.always(push(B, row + 16, offsets, pull, pressure));
  inline.always(push(C, row + 32, offsets, pull, pressure));
  if (HAS_Z) inline.always(push(D, row + 48, offsets, pull, pressure));
}

export function solveCells(solid: usize): void {
  const first = heapBlock(intAt(Solids.cells(), solid));
  const end = first + Cell.size * intAt(Solids.cellRows(), solid);
  const bases = Spots.base();
  const offsets = Particles.offset();
  const size = floatAt(Solids.size(), solid);
  const squaredTime = <f32>(substepTime() * substepTime());
  const needed = ceil<f32>((floatAt(Solids.pitch(), solid) * squaredTime) / FIRMEST);
  const passes = max<f32>(<f32>load<i32>(Settings.iterations()), min<f32>(MOST_PASSES, needed));
  const modulus = splat((floatAt(Solids.modulus(), solid) * squaredTime) / passes);
  const perSize = splat(1 / size);
  // Stiffened, a wrecked body would hold its knots, and the energy to leap out of sight.
  const stiffens = i32x4.splat(floatAt(Solids.untangling(), solid) > 0 ? 0 : -1);
  for (let pass: f32 = 0; pass < passes; pass++) {
    for (let row = first; row < end; row += Cell.size)
      inline.always(solveRow(row, bases, offsets, splat(size), perSize, modulus, stiffens));
  }
}

/** Whether more than the share `TANGLED` of it is flat or inside out, or its mean distortion is beyond `CRUSHED`. */
export function isWrecked(solid: usize): bool {
  const first = heapBlock(intAt(Solids.cells(), solid));
  const end = first + Cell.size * intAt(Solids.cellRows(), solid);
  const bases = Spots.base();
  const offsets = Particles.offset();
  const perSize = splat(1 / floatAt(Solids.size(), solid));
  let inverted = splat(0);
  let distorted = splat(0);
  for (let row = first; row < end; row += Cell.size) {
    const rest = get(row + Cell.volume);
    const determinant = measure(row, bases, offsets, perSize);
    inverted = add(inverted, v128.and(rest, f32x4.le(determinant, splat(0))));
    distorted = addMul(distorted, rest, distort(row, determinant, div(splat(1), add(rest, splat(TINY)))));
  }
  return shareOf(inverted) > TANGLED || shareOf(distorted) > CRUSHED;
}

/** A body's determinants add up to 2 in 2D, and 6 in 3D. */
function shareOf(determinants: v128): f32 {
  return (lane0(sumOf(determinants)) + spare(determinants)) / (HAS_Z ? 6 : 2);
}

/** The metric that would make the present shape the rest shape. */
const RELAXED: usize = memory.data(96, 16);

/** The `DIMENSION`th root of numbers from a quarter to four, by Newton's method. */
function rootOf(values: v128): v128 {
  if (!HAS_Z) return f32x4.sqrt(values);
  let root = f32x4.sqrt(values);
  for (let i = 0; i < 3; i++) root = mul(add(add(root, root), div(values, mul(root, root))), splat(1.0 / 3));
  return root;
}

function determinantOf(metric: usize): v128 {
  const bc = get(metric + 16);
  const flat = subMul(mul(get(metric), get(metric + 32)), bc, bc);
  if (!HAS_Z) return flat;
  const bd = get(metric + 48);
  const cd = get(metric + 64);
  const first = mul(bd, subMul(mul(add(bc, bc), cd), get(metric + 32), bd));
  return subMul(addMul(first, flat, get(metric + 80)), get(metric), mul(cd, cd));
}

/** Moves the rest shape of each element that is strained too far toward its present shape, at the same volume. */
export function dentCells(solid: usize): void {
  const first = heapBlock(intAt(Solids.cells(), solid));
  const end = first + Cell.size * intAt(Solids.cellRows(), solid);
  const perSize = splat(1 / floatAt(Solids.size(), solid));
  const one = splat(1);
  for (let row = first; row < end; row += Cell.size) {
    const determinant = measure(row, Spots.base(), Particles.offset(), perSize);
    const rest = get(row + Cell.volume);
    const metric = row + Cell.metric;
    const swell = div(determinant, rest);
    const root = rootOf(swell);
    const squaredRoot = mul(root, root);
    const toMetric = div(squaredRoot, mul(determinant, swell));
    let stretches = splat(0);
    let at: usize = 0;
    for (let u = B; u <= (HAS_Z ? D : C); u += CORNER) {
      for (let v = B; v <= u; v += CORNER, at += 16) {
        stretches = addMul(stretches, mul(get(metric + at), dotAt(u, v)), splat(u === v ? 1 : 2));
        set(RELAXED + at, mul(dotAt(u + GRADIENT, v + GRADIENT), toMetric));
      }
    }
    // Squeezing along one axis by a small share e, at constant volume, adds 4e² to this in 2D and 3e² in 3D.
    const distortion = sub(div(stretches, mul(rest, squaredRoot)), splat(<f32>DIMENSION));
    const strain = f32x4.sqrt(div(distortion, splat(HAS_Z ? 3 : 4)));
    const flow = sub(one, div(splat(floatAt(Solids.yieldStrain(), solid)), strain));
    const isSound = v128.and(f32x4.gt(swell, splat(0.25)), f32x4.lt(swell, splat(4)));
    const dents = v128.and(isSound, f32x4.gt(flow, splat(0)));
    if (!v128.any_true(dents)) continue;
    for (let i: usize = 0; i < at; i += 16)
      set(RELAXED + i, addMul(get(metric + i), flow, sub(get(RELAXED + i), get(metric + i))));
    // The blend has a larger determinant, which would leave a stress behind.
    const scale = rootOf(div(HAS_Z ? rest : one, determinantOf(RELAXED)));
    for (let i: usize = 0; i < at; i += 16)
      set(metric + i, v128.bitselect(mul(get(RELAXED + i), scale), get(metric + i), dents));
  }
}
