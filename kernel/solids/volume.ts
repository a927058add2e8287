// One constraint on all that a body's faces enclose: an area in 2D, a volume in 3D. Lengths are in the body's size.

import { Bodies, Particles, Solids, Spots } from "../generated/layout";
import { add, addMul, get, HAS_Z, mul, set, splat, sub, TINY } from "../lanes";
import { cross, greater, inner, lesser, outwardOf } from "../quads";
import { floatAt, intAt, QUAD, spare, spareInAllLanes, substepTime, withoutSpare } from "../state";
import { endOf, listOf } from "./members";

/** In volumes a second. A body that is far off comes back no faster than this, or it would leap. */
const RECOVERY: f32 = 6;
/** Keeps the step short where the faces have shrunk to nothing: as if their area were at least the root of this. */
const LEAST_SQUARED_AREA: f32 = 0.01;

/** Only a steady push is worth repeating, so `push` follows the real one by this share a substep. */
const PUSH_FOLLOWS: f32 = 0.3;
/** Seconds in which `allowance` follows the error, and the share of it that fades in that time. */
const LEARNING_TIME: f32 = 0.4;
const FORGETTING: f32 = 0.03;
/** As shares of the volume: the least and most error that it learns from, and its limit. Learning feeds a bounce. */
const TOLERATED: f32 = 0.003;
const MOST_LEARNT: f32 = 0.01;
const MOST_ALLOWANCE: f32 = 0.05;

function within(value: f32, limit: f32): f32 {
  return greater(-limit, lesser(limit, value));
}

function spotOf(at: usize, bases: usize, offsets: usize): v128 {
  return add(get(bases + at), get(offsets + at));
}

/** As long as an edge, or as twice a triangle's area. */
function normalOf(a: v128, b: v128, c: v128, perSize: v128): v128 {
  const edge = mul(sub(b, a), perSize);
  return HAS_Z ? inline.always(cross(edge, mul(sub(c, a), perSize))) : inline.always(outwardOf(edge));
}

function addAt(address: usize, quad: v128): void {
  set(address, add(get(address), quad));
}

/** Sums of volumes, and of normals, are 2 or 6 times too large. */
const SHARE: f32 = HAS_Z ? 1.0 / 6 : 0.5;

/** With `offsets` as the particles' displacements. `sumsNormals` is a constant. */
function measure(solid: usize, offsets: usize, sumsNormals: bool): f32 {
  const bases = Spots.base();
  const gradients = Spots.gradient();
  const perSize = splat(1 / floatAt(Solids.size(), solid));
  const origin = get(offsets + QUAD * load<usize>(listOf(Bodies.particles(), solid)));
  let volumes = splat(0);
  for (let face = listOf(Bodies.faces(), solid), end = endOf(face); face < end; face += 4 * DIMENSION) {
    const a = QUAD * load<usize>(face);
    const b = QUAD * load<usize>(face + 4);
    const c = HAS_Z ? QUAD * load<usize>(face + 8) : a;
    const corner = spotOf(a, bases, offsets);
    const normal = inline.always(normalOf(corner, spotOf(b, bases, offsets), spotOf(c, bases, offsets), perSize));
    volumes = addMul(volumes, normal, sub(corner, origin));
    if (!sumsNormals) continue;
    addAt(gradients + a, normal);
    addAt(gradients + b, normal);
    if (HAS_Z) addAt(gradients + c, normal);
  }
  return inner(volumes, perSize) * SHARE;
}

/**
 * Sets the substep's aim, and repeats the last one's push, so that the links see the skin as it will be. Pressure
 * pushes along the normals of the substep's start, as in SHAKE. Along later ones it would have a torque, and a wheel
 * would speed up by itself.
 */
export function beginVolume(solid: usize): void {
  const wanted = floatAt(Solids.volume(), solid);
  const present = inline.always(measure(solid, Particles.start(), true));
  const h = <f32>substepTime();
  const error = within(wanted - present, MOST_LEARNT * wanted);
  const earlier = floatAt(Solids.allowance(), solid);
  const learnt = error - within(error, TOLERATED * wanted) - FORGETTING * earlier;
  const allowance = within(earlier + (learnt * h) / LEARNING_TIME, MOST_ALLOWANCE * wanted);
  store<f32>(Solids.allowance() + 4 * solid, allowance);
  store<f32>(Solids.aim() + 4 * solid, present + within(wanted - present, RECOVERY * h * wanted) + allowance);

  const first = listOf(Bodies.particles(), solid);
  const end = endOf(first);
  const gradients = Spots.gradient();
  const offsets = Particles.offset();
  let mobilities = splat(0);
  let inverseInertias = splat(0);
  for (let member = first; member < end; member += 4) {
    const gradient = get(gradients + QUAD * load<usize>(member));
    const offset = get(offsets + QUAD * load<usize>(member));
    mobilities = addMul(mobilities, mul(gradient, gradient), spareInAllLanes(offset));
    inverseInertias = add(inverseInertias, offset);
  }
  const count = <f32>((end - first) >> 2);
  const least = (spare(inverseInertias) * LEAST_SQUARED_AREA) / (count * count);
  const mobility = inner(mobilities, splat(SHARE * SHARE)) + least;
  const firmness: f32 = mobility > TINY ? (SHARE * floatAt(Solids.size(), solid)) / mobility : 0;
  const repeated = within(floatAt(Solids.push(), solid), MOST_ALLOWANCE * wanted * firmness);
  store<f32>(Solids.firmness() + 4 * solid, firmness);
  store<f32>(Solids.push() + 4 * solid, repeated);
  if (repeated !== 0) press(solid, repeated, false);
}

function press(solid: usize, impulse: f32, isLast: bool): void {
  const gradients = Spots.gradient();
  const offsets = Particles.offset();
  const push = withoutSpare(splat(impulse));
  for (let member = listOf(Bodies.particles(), solid), end = endOf(member); member < end; member += 4) {
    const at = QUAD * load<usize>(member);
    const offset = get(offsets + at);
    set(offsets + at, addMul(offset, mul(push, get(gradients + at)), spareInAllLanes(offset)));
    if (isLast) set(gradients + at, splat(0));
  }
}

export function keepVolume(solid: usize): void {
  const shortfall = floatAt(Solids.aim(), solid) - inline.always(measure(solid, Particles.offset(), false));
  const extra = shortfall * floatAt(Solids.firmness(), solid);
  if (!intAt(Solids.cells(), solid))
    store<f32>(Solids.push() + 4 * solid, floatAt(Solids.push(), solid) + extra * PUSH_FOLLOWS);
  press(solid, extra, true);
}
