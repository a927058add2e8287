// Elastic triangles and tetrahedra, four at a time. The material is stable neo-Hookean (Smith, de Goes and Kim, 2018):
// energy = shear / 2 * |F|² + bulk / 2 * (J - 1)² - shear * (J - 1), for a deformation F with determinant J.
// The first and last terms are applied as forces, which cancel exactly at rest. The middle one is a compliant
// constraint (Macklin and Müller, 2021). Lengths are in the body's size.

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
import { lane0 } from "../quads";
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

/** For each corner: its edge from the first corner, and its inverse inertia. */
const INVERSE_INERTIA: usize = 48;
const A: usize = memory.data(4 * 64, 16);
const B: usize = A + 64;
const C: usize = B + 64;
const D: usize = C + 64;
/** The metric that would make an element's present shape its rest shape. */
const RELAXED: usize = memory.data(96, 16);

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

/** Over the corners but the first. A triangle has no `d`. */
function total(b: v128, c: v128, d: v128): v128 {
  return plusZ(add(b, c), d);
}

function shift(address: usize, by: v128): void {
  set(address, sub(get(address), by));
}

function push(
  lanes: usize,
  offsets: usize,
  pull: v128,
  press: v128,
  px: v128,
  py: v128,
  pz: v128,
  gx: v128,
  gy: v128,
  gz: v128,
): void {
  const x = addMul(mul(pull, px), press, gx);
  const y = addMul(mul(pull, py), press, gy);
  const z = HAS_Z ? addMul(mul(pull, pz), press, gz) : splat(0);
  shift(offsets + load<usize>(lanes), firstLanes(x, y, z, splat(0)));
  shift(offsets + load<usize>(lanes + 4), secondLanes(x, y, z, splat(0)));
  shift(offsets + load<usize>(lanes + 8), thirdLanes(x, y, z, splat(0)));
  shift(offsets + load<usize>(lanes + 12), fourthLanes(x, y, z, splat(0)));
}

/** A body's determinants add up to 2 in 2D, and 6 in 3D. */
function shareOf(determinants: v128): f32 {
  return (lane0(sumOf(determinants)) + spare(determinants)) / (HAS_Z ? 6 : 2);
}

/**
 * One pass over a body's elements, which either solves them or, with the constant `dents`, dents them. `modulus` has
 * the unit of mass. An empty lane has particle 0, which cannot move, at every corner.
 *
 * The corners are a, b, c and d. For each of the last three, `bx` is its edge from a, `gbx` the gradient of det D, and
 * `pbx` the pull of shear; `wb` is its inverse inertia. They are locals because vectors in memory would be
 * loaded again at each use.
 */
function sweep(solid: usize, modulus: v128, dents: bool): void {
  const first = heapBlock(intAt(Solids.cells(), solid));
  const end = first + Cell.size * intAt(Solids.cellRows(), solid);
  const bases = Spots.base();
  const offsets = Particles.offset();
  const size = splat(floatAt(Solids.size(), solid));
  const perSize = div(splat(1), size);
  // Stiffened, a wrecked body would hold its knots.
  const stiffens = i32x4.splat(floatAt(Solids.untangling(), solid) > 0 ? 0 : -1);
  const stiffening = v128.and(stiffens, mul(modulus, splat(STIFFENING)));
  const bulkWhenFlat = v128.and(stiffens, splat(BULK_WHEN_FLAT));
  let inverted = splat(0);
  let distorted = splat(0);
  for (let row = first; row < end; row += Cell.size) {
    inline.always(gather(A, row, bases, offsets, perSize));
    inline.always(gather(B, row + 16, bases, offsets, perSize));
    inline.always(gather(C, row + 32, bases, offsets, perSize));
    if (HAS_Z) inline.always(gather(D, row + 48, bases, offsets, perSize));
    const bx = get(B);
    const by = getY(B);
    const bz = getZ(B);
    const cx = get(C);
    const cy = getY(C);
    const cz = getZ(C);
    const dx = get(D);
    const dy = getY(D);
    const dz = getZ(D);

    const gbx = HAS_Z ? subMul(mul(cy, dz), cz, dy) : cy;
    const gby = HAS_Z ? subMul(mul(cz, dx), cx, dz) : f32x4.neg(cx);
    const gbz = subMul(mul(cx, dy), cy, dx);
    const gcx = HAS_Z ? subMul(mul(dy, bz), dz, by) : f32x4.neg(by);
    const gcy = HAS_Z ? subMul(mul(dz, bx), dx, bz) : bx;
    const gcz = subMul(mul(dx, by), dy, bx);
    const gdx = subMul(mul(by, cz), bz, cy);
    const gdy = subMul(mul(bz, cx), bx, cz);
    const gdz = subMul(mul(bx, cy), by, cx);
    const determinant = dot(bx, by, bz, gbx, gby, gbz);

    const bb = get(row + Cell.metric);
    const bc = get(row + Cell.metric + 16);
    const cc = get(row + Cell.metric + 32);
    const bd = get(row + Cell.metric + 48);
    const cd = get(row + Cell.metric + 64);
    const dd = get(row + Cell.metric + 80);
    const pbx = dot(bb, bc, bd, bx, cx, dx);
    const pby = dot(bb, bc, bd, by, cy, dy);
    const pbz = dot(bb, bc, bd, bz, cz, dz);
    const pcx = dot(bc, cc, cd, bx, cx, dx);
    const pcy = dot(bc, cc, cd, by, cy, dy);
    const pcz = dot(bc, cc, cd, bz, cz, dz);
    const pdx = dot(bd, cd, dd, bx, cx, dx);
    const pdy = dot(bd, cd, dd, by, cy, dy);
    const pdz = dot(bd, cd, dd, bz, cz, dz);
    const stretches = total(
      dot(bx, by, bz, pbx, pby, pbz),
      dot(cx, cy, cz, pcx, pcy, pcz),
      dot(dx, dy, dz, pdx, pdy, pdz),
    );
    if (dents) {
      set(RELAXED, dot(gbx, gby, gbz, gbx, gby, gbz));
      set(RELAXED + 16, dot(gbx, gby, gbz, gcx, gcy, gcz));
      set(RELAXED + 32, dot(gcx, gcy, gcz, gcx, gcy, gcz));
      if (HAS_Z) {
        set(RELAXED + 48, dot(gbx, gby, gbz, gdx, gdy, gdz));
        set(RELAXED + 64, dot(gcx, gcy, gcz, gdx, gdy, gdz));
        set(RELAXED + 80, dot(gdx, gdy, gdz, gdx, gdy, gdz));
      }
      dent(row, determinant, stretches, floatAt(Solids.yieldStrain(), solid));
      continue;
    }

    const rest = get(row + Cell.volume);
    const someRest = add(rest, splat(TINY));
    const perRest = div(splat(1), someRest);
    // |F|² - 2J, taken from its value at rest, times the volume.
    const distortion = sub(sub(stretches, add(determinant, determinant)), HAS_Z ? rest : splat(0));
    distorted = add(distorted, distortion);
    inverted = add(inverted, v128.and(rest, f32x4.le(determinant, splat(0))));

    // The first corner takes the reaction of the others, so these are minus its own.
    const gax = total(gbx, gcx, gdx);
    const gay = total(gby, gcy, gdy);
    const gaz = total(gbz, gcz, gdz);
    const pax = total(pbx, pcx, pdx);
    const pay = total(pby, pcy, pdy);
    const paz = total(pbz, pcz, pdz);
    const wa = get(A + INVERSE_INERTIA);
    const wb = get(B + INVERSE_INERTIA);
    const wc = get(C + INVERSE_INERTIA);
    const wd = get(D + INVERSE_INERTIA);
    const mixed = plusZ(bc, add(bd, cd));
    const trace = addMul(dot(wb, wc, wd, bb, cc, dd), wa, add(total(bb, cc, dd), add(mixed, mixed)));
    const stiffened = addMul(
      modulus,
      stiffening,
      least(most(mul(distortion, perRest), splat(0)), splat(MOST_DISTORTION)),
    );
    const shear = least(stiffened, div(splat(FIRMEST), add(trace, splat(TINY))));
    const lost = sub(splat(1), least(splat(1), mul(most(splat(0), determinant), perRest)));
    const bulk = mul(shear, addMul(splat(BULK_PER_SHEAR), mul(lost, lost), bulkWhenFlat));
    // How det D changes when each corner is pushed by its gradient.
    const byGradient = addMul(
      dot(
        wb,
        wc,
        wd,
        dot(gbx, gby, gbz, gbx, gby, gbz),
        dot(gcx, gcy, gcz, gcx, gcy, gcz),
        dot(gdx, gdy, gdz, gdx, gdy, gdz),
      ),
      wa,
      dot(gax, gay, gaz, gax, gay, gaz),
    );
    const pressure = mul(sub(div(mul(bulk, sub(determinant, rest)), addMul(someRest, bulk, byGradient)), shear), size);
    const pull = mul(shear, size);
    inline.always(
      push(row, offsets, mul(pull, f32x4.neg(wa)), mul(pressure, f32x4.neg(wa)), pax, pay, paz, gax, gay, gaz),
    );
    inline.always(push(row + 16, offsets, mul(pull, wb), mul(pressure, wb), pbx, pby, pbz, gbx, gby, gbz));
    inline.always(push(row + 32, offsets, mul(pull, wc), mul(pressure, wc), pcx, pcy, pcz, gcx, gcy, gcz));
    if (HAS_Z) inline.always(push(row + 48, offsets, mul(pull, wd), mul(pressure, wd), pdx, pdy, pdz, gdx, gdy, gdz));
  }
  if (dents) return;
  store<f32>(Solids.inverted() + 4 * solid, shareOf(inverted));
  store<f32>(Solids.distortion() + 4 * solid, shareOf(distorted));
}

export function solveCells(solid: usize): void {
  const squaredTime = <f32>(substepTime() * substepTime());
  const needed = ceil<f32>((floatAt(Solids.pitch(), solid) * squaredTime) / FIRMEST);
  const passes = max<f32>(<f32>load<i32>(Settings.iterations()), min<f32>(MOST_PASSES, needed));
  const modulus = splat((floatAt(Solids.modulus(), solid) * squaredTime) / passes);
  for (let pass: f32 = 0; pass < passes; pass++) inline.always(sweep(solid, modulus, false));
}

export function dentCells(solid: usize): void {
  inline.always(sweep(solid, splat(0), true));
}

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

/**
 * Moves the rest shape of each element that is strained too far toward its present shape, at the same volume.
 * `RELAXED` comes with the products of its gradients.
 */
function dent(row: usize, determinant: v128, stretches: v128, yieldStrain: f32): void {
  const rest = get(row + Cell.volume);
  const metric = row + Cell.metric;
  const swell = div(determinant, rest);
  const root = rootOf(swell);
  const squaredRoot = mul(root, root);
  // Squeezing along one axis by a small share e, at constant volume, adds 4e² to this in 2D and 3e² in 3D.
  const distortion = sub(div(stretches, mul(rest, squaredRoot)), splat(<f32>DIMENSION));
  const strain = f32x4.sqrt(div(distortion, splat(HAS_Z ? 3 : 4)));
  const flow = sub(splat(1), div(splat(yieldStrain), strain));
  const isSound = v128.and(f32x4.gt(swell, splat(0.25)), f32x4.lt(swell, splat(4)));
  const dents = v128.and(isSound, f32x4.gt(flow, splat(0)));
  if (!v128.any_true(dents)) return;
  const toMetric = div(squaredRoot, mul(determinant, swell));
  const end: usize = HAS_Z ? 96 : 48;
  for (let i: usize = 0; i < end; i += 16)
    set(RELAXED + i, addMul(get(metric + i), flow, sub(mul(get(RELAXED + i), toMetric), get(metric + i))));
  // The blend has a larger determinant, which would leave a stress behind.
  const scale = rootOf(div(HAS_Z ? rest : splat(1), determinantOf(RELAXED)));
  for (let i: usize = 0; i < end; i += 16)
    set(metric + i, v128.bitselect(mul(get(RELAXED + i), scale), get(metric + i), dents));
}
