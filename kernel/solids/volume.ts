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

function addAt(address: usize, quad: v128): void {
  set(address, add(get(address), quad));
}

export function keepVolume(solid: usize): void {
  const bases = Spots.base();
  const gradients = Spots.gradient();
  const offsets = Particles.offset();
  const starts = Particles.start();
  const size = floatAt(Solids.size(), solid);
  const perSize = splat(1 / size);
  const faces = listOf(Bodies.faces(), solid);
  for (let face = faces, end = endOf(faces); face < end; face += 4 * DIMENSION) {
    const a = QUAD * load<usize>(face);
    const b = QUAD * load<usize>(face + 4);
    const c = HAS_Z ? QUAD * load<usize>(face + 8) : a;
    const corner = add(get(bases + a), get(offsets + a));
    const edge = mul(sub(add(get(bases + b), get(offsets + b)), corner), perSize);
    const normal = HAS_Z
      ? inline.always(cross(edge, mul(sub(add(get(bases + c), get(offsets + c)), corner), perSize)))
      : inline.always(outwardOf(edge));
    addAt(gradients + a, normal);
    addAt(gradients + b, normal);
    if (HAS_Z) addAt(gradients + c, normal);
  }

  const first = listOf(Bodies.particles(), solid);
  const end = endOf(first);
  const drift = get(offsets + QUAD * load<usize>(first));
  let volumes = splat(0);
  let changes = splat(0);
  let mobilities = splat(0);
  let inverseInertias = splat(0);
  for (let member = first; member < end; member += 4) {
    const at = QUAD * load<usize>(member);
    const gradient = get(gradients + at);
    const offset = get(offsets + at);
    volumes = addMul(volumes, gradient, add(get(bases + at), sub(offset, drift)));
    changes = addMul(changes, gradient, sub(offset, get(starts + at)));
    mobilities = addMul(mobilities, mul(gradient, gradient), spareInAllLanes(offset));
    inverseInertias = add(inverseInertias, spareInAllLanes(offset));
  }
  // The summed normals are 2 or 6 times the true gradient.
  const share: f32 = HAS_Z ? 1.0 / 6 : 0.5;
  const toVolume = mul(perSize, splat(share));
  const count = <f32>((end - first) >> 2);
  const wanted = floatAt(Solids.volume(), solid);
  const error = inner(volumes, toVolume) / <f32>DIMENSION - wanted;
  const change = inner(changes, toVolume);
  const most = RECOVERY * <f32>substepTime() * wanted;
  const excess = change + greater(-most, lesser(most, error - change));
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
