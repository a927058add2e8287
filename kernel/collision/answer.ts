// Puts one contact through the law, and gives the impulse to its corners.
import { Colliders, Particles } from "../generated/layout";
import { addMul, get, getY, getZ, mul, set, setVector, splat } from "../lanes";
import { inner, lane0, lesser } from "../quads";
import { freeWeightsOf, pushRigids } from "../rigid/contacts";
import { floatAt, QUAD, spareInAllLanes, substepTime } from "../state";
import { Contact, colliderOf, firstOf, has, State } from "./contact";
import { anchorOf, quadsOf } from "./corners";
import { Law, pushX, pushY, pushZ, respond } from "./response";

/** A soft collider's damping ratio at a restitution of 0. */
const SOFT_DAMPING: f32 = 0.5;
const LAW: usize = memory.data(<i32>Law.size, 16);

function pushCorner(quad: usize, impulse: v128, weight: v128): void {
  set(quad, addMul(get(quad), mul(impulse, weight), spareInAllLanes(get(quad))));
}

/** Changes velocities, and with `moves` positions too. Verlet's velocity is the distance from the last position. */
export function push(contact: usize, moves: bool, change: v128): void {
  const isRigid = has(contact, State.rigid);
  if (isRigid) pushRigids(contact, change);
  const weights = isRigid ? freeWeightsOf(contact) : get(contact + Contact.weights);
  if (!v128.any_true(weights)) return;
  const quads = quadsOf(contact);
  const column = moves ? Particles.offset() : Particles.start();
  const impulse = moves ? change : f32x4.neg(change);
  pushCorner(column + i32x4.extract_lane(quads, 0), impulse, v128.shuffle<f32>(weights, weights, 0, 0, 0, 0));
  pushCorner(column + i32x4.extract_lane(quads, 1), impulse, v128.shuffle<f32>(weights, weights, 1, 1, 1, 1));
  pushCorner(column + i32x4.extract_lane(quads, 2), impulse, v128.shuffle<f32>(weights, weights, 2, 2, 2, 2));
  pushCorner(column + i32x4.extract_lane(quads, 3), impulse, spareInAllLanes(weights));
}

function spread(vector: usize, quad: v128): void {
  setVector(
    vector,
    v128.shuffle<f32>(quad, quad, 0, 0, 0, 0),
    v128.shuffle<f32>(quad, quad, 1, 1, 1, 1),
    v128.shuffle<f32>(quad, quad, 2, 2, 2, 2),
  );
}

function joined(x: v128, y: v128, z: v128): v128 {
  return f32x4(lane0(x), lane0(y), DIMENSION === 3 ? lane0(z) : 0, 0);
}

/** Puts one contact through the law, and returns the impulse that it adds. */
export function answer(contact: usize, move: v128, target: f32, firmness: f32): v128 {
  set(LAW + Law.impulse, v128.load32_splat(contact + Contact.impulse));
  set(LAW + Law.mass, v128.load32_splat(contact + Contact.mass));
  set(LAW + Law.staticFriction, v128.load32_splat(contact + Contact.staticFriction));
  set(LAW + Law.slidingFriction, v128.load32_splat(contact + Contact.slidingFriction));
  inline.always(spread(LAW + Law.normal, get(contact + Contact.normal)));
  inline.always(spread(LAW + Law.friction, get(contact + Contact.friction)));
  const x = v128.shuffle<f32>(move, move, 0, 0, 0, 0);
  const y = v128.shuffle<f32>(move, move, 1, 1, 1, 1);
  const grip = splat(
    load<f32>(contact + Contact.mass) * (has(contact, State.rigid) ? load<f32>(contact + Contact.grip) : 1),
  );
  inline.always(respond(LAW, x, y, v128.shuffle<f32>(move, move, 2, 2, 2, 2), splat(target), splat(firmness), grip));
  store<f32>(contact + Contact.impulse, load<f32>(LAW + Law.impulse));
  set(contact + Contact.friction, joined(get(LAW + Law.friction), getY(LAW + Law.friction), getZ(LAW + Law.friction)));
  return joined(pushX, pushY, pushZ);
}

/** A spring and a damper on the depth, by backward Euler. */
export function answerSoftly(contact: usize, move: v128): v128 {
  const h = <f32>substepTime();
  const mass = load<f32>(contact + Contact.mass);
  const gap = load<f32>(contact + Contact.gap);
  const spring = floatAt(Colliders.stiffness(), colliderOf(contact)) * h * h;
  const ratio = gap < 0 ? SOFT_DAMPING * (1 - load<f32>(contact + Contact.restitution)) : 0;
  const both = spring + 2 * ratio * sqrt<f32>(spring * mass) + 1e-30;
  return answer(contact, move, (-gap * spring) / both, both / (both + mass));
}

/**
 * Whether a soft collider has already pushed this particle the same way, as two faces do at their seam. The spare lane
 * of `before` notes the last contact that did; the note is believed only if it fits.
 */
export function isRepeat(contact: usize): bool {
  const note = Particles.before() + QUAD * anchorOf(contact) + 12;
  const index = (contact - firstOf(true)) / Contact.size;
  const other = firstOf(true) + Contact.size * <usize>lesser(load<f32>(note), <f32>index);
  const isAlike =
    other !== contact &&
    load<f32>(other + Contact.impulse) > 0 &&
    anchorOf(other) === anchorOf(contact) &&
    colliderOf(other) === colliderOf(contact) &&
    inner(get(other + Contact.normal), get(contact + Contact.normal)) > 0.9;
  if (!isAlike) store<f32>(note, <f32>index);
  return isAlike;
}
