// One constraint on all that a body's faces enclose: an area in 2D, a volume in 3D. Lengths are in the body's size.
import { cross, greater, inner, lesser, outwardOf } from "../collision/quads";
import { Bodies, Particles, Solids, Spots } from "../generated/layout";
import { add, addMul, get, HAS_Z, mul, set, splat, sub, TINY } from "../lanes";
import { floatAt, QUAD, spareInAllLanes, substepTime, withoutSpare } from "../state";
import { endOf, listOf } from "./members";

/** In volumes a second. A body that is far off comes back no faster than this, or it would leap. */
const RECOVERY: f32 = 6;
/** Keeps the step short where the faces have shrunk to nothing: as if their area were at least the root of this. */
const LEAST_SQUARED_AREA: f32 = 0.01;

/** Seconds in which `allowance` follows the error. Any faster, and it would feed a wobble. */
const LEARNING_TIME: f32 = 0.4;
/** As shares of the volume: the largest error that it learns from, and its own limit. */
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

/**
 * Pressure pushes along the normals of the substep's start, as in SHAKE. Along later ones it would have a torque, and
 * a wheel would speed up by itself.
 */
export function keepVolume(solid: usize): void {
  const bases = Spots.base();
  const gradients = Spots.gradient();
  const offsets = Particles.offset();
  const starts = Particles.start();
  const size = floatAt(Solids.size(), solid);
  const perSize = splat(1 / size);
  const first = listOf(Bodies.particles(), solid);
  const end = endOf(first);
  const origin = get(offsets + QUAD * load<usize>(first));
  const startOrigin = get(starts + QUAD * load<usize>(first));
  let volumes = splat(0);
  let startVolumes = splat(0);
  for (let face = listOf(Bodies.faces(), solid), last = endOf(face); face < last; face += 4 * DIMENSION) {
    const a = QUAD * load<usize>(face);
    const b = QUAD * load<usize>(face + 4);
    const c = HAS_Z ? QUAD * load<usize>(face + 8) : a;
    const now = spotOf(a, bases, offsets);
    const then = spotOf(a, bases, starts);
    const normal = inline.always(normalOf(now, spotOf(b, bases, offsets), spotOf(c, bases, offsets), perSize));
    const startNormal = inline.always(normalOf(then, spotOf(b, bases, starts), spotOf(c, bases, starts), perSize));
    volumes = addMul(volumes, normal, sub(now, origin));
    startVolumes = addMul(startVolumes, startNormal, sub(then, startOrigin));
    addAt(gradients + a, startNormal);
    addAt(gradients + b, startNormal);
    if (HAS_Z) addAt(gradients + c, startNormal);
  }

  let mobilities = splat(0);
  let inverseInertias = splat(0);
  for (let member = first; member < end; member += 4) {
    const gradient = get(gradients + QUAD * load<usize>(member));
    const inverseInertia = spareInAllLanes(get(offsets + QUAD * load<usize>(member)));
    mobilities = addMul(mobilities, mul(gradient, gradient), inverseInertia);
    inverseInertias = add(inverseInertias, inverseInertia);
  }
  // Both the sums of volumes and those of normals are 2 or 6 times too large.
  const share: f32 = HAS_Z ? 1.0 / 6 : 0.5;
  const toVolume = mul(perSize, splat(share));
  const count = <f32>((end - first) >> 2);
  const wanted = floatAt(Solids.volume(), solid);
  const startVolume = inner(startVolumes, toVolume);
  const h = <f32>substepTime();
  const learnt = (within(wanted - startVolume, MOST_LEARNT * wanted) * h) / LEARNING_TIME;
  const allowance = within(floatAt(Solids.allowance(), solid) + learnt, MOST_ALLOWANCE * wanted);
  store<f32>(Solids.allowance() + 4 * solid, allowance);
  const aim = startVolume + within(wanted - startVolume, RECOVERY * h * wanted) + allowance;
  const excess = inner(volumes, toVolume) - aim;
  const mobility =
    inner(mobilities, splat(share * share)) +
    (f32x4.extract_lane(inverseInertias, 0) * LEAST_SQUARED_AREA) / (count * count);
  const push = withoutSpare(splat(mobility > TINY ? (-excess * share * size) / mobility : 0));
  for (let member = first; member < end; member += 4) {
    const at = QUAD * load<usize>(member);
    const offset = get(offsets + at);
    set(offsets + at, addMul(offset, mul(push, get(gradients + at)), spareInAllLanes(offset)));
    set(gradients + at, splat(0));
  }
}
