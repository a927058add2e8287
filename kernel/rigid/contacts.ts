// The part of a contact that a rigid body has: its corners stand for one point of that body, at the end of a lever.
import { AT, weightedAt } from "../collision/closest";
import { Contact, inverseInertias, secondShapeOf, sumOfLanes, sumOver } from "../collision/contact";
import { anchorOf } from "../collision/corners";
import { kickSize } from "../collision/courses";
import { bodyOf, radiusOf } from "../collision/materials";
import { Bodies, Particles, Rigids } from "../generated/layout";
import { add, choose, get, mul, set, splat, sub } from "../lanes";
import { greater, lesser } from "../quads";
import { between, floatAt, intAt, positionOf, QUAD, scaled, withoutSpare } from "../state";
import { Frame, frameOf, mobilityAt, mostMobilityAt, moveAt, originOf, pushAt } from "./bodies";

/** The row in `rigids` of a corner's body, or 0. */
export function rigidAt(corner: usize): usize {
  return intAt(Bodies.rigid(), bodyOf(max(load<i32>(corner), 0)));
}

/** That of the contact's first shape (`side` 0) or its second. */
export function rigidOf(contact: usize, side: usize): usize {
  return rigidAt(side ? secondShapeOf(contact) : contact);
}

/** A tall stack sags and buckles on the usual springs unless its bodies reach this many kicks from their centres. */
const STEADY_KICKS: f32 = 4900;
const MOST_STIFFENING: f32 = 12;
/** Round bodies do not stack, so a radius counts as this much extent. */
const EXTENT_PER_RADIUS: f32 = 8;

/** How many times stiffer than usual a contact between two rigid bodies has to be; at most 1 for any other. */
export function stiffeningFor(contact: usize): f32 {
  if (!rigidOf(contact, 0) || !rigidOf(contact, 1)) return 1;
  const extent = lesser(floatAt(Rigids.extent(), rigidOf(contact, 0)), floatAt(Rigids.extent(), rigidOf(contact, 1)));
  const size = greater(extent, EXTENT_PER_RADIUS * load<f32>(contact + Contact.radius));
  return lesser(MOST_STIFFENING, floor<f32>((2 * STEADY_KICKS * kickSize(anchorOf(contact))) / size));
}

/** The weights of the corners that are in no rigid body. */
export function freeWeightsOf(contact: usize): v128 {
  const weights = get(contact + Contact.weights);
  return v128.and(weights, i32x4.eq(rigidsByCorner(contact), i32x4.splat(0)));
}

export function rigidsByCorner(contact: usize): v128 {
  const isFirst = f32x4.gt(get(contact + Contact.weights), splat(0));
  return choose(isFirst, i32x4.splat(<i32>rigidOf(contact, 0)), i32x4.splat(<i32>rigidOf(contact, 1)));
}

/** While the corners are loaded: finds the levers and the masses. Returns whether anything can move. */
export function weighRigid(contact: usize): bool {
  const normal = get(contact + Contact.normal);
  const weights = get(contact + Contact.weights);
  let along: f32 = 0;
  let across: f32 = 0;
  for (let side: usize = 0; side < 2; side++) {
    const corner = side ? secondShapeOf(contact) : contact;
    const rigid = rigidAt(corner);
    if (!rigid) continue;
    const isOwn = side ? f32x4.lt(weights, splat(0)) : f32x4.gt(weights, splat(0));
    const core = weightedAt(v128.and(isOwn, f32x4.abs(weights)), AT);
    const surface = add(core, scaled(normal, radiusOf(load<usize>(corner)) * (side ? 1 : -1)));
    const frame = frameOf(rigid);
    const lever = withoutSpare(
      sub(add(surface, between(originOf(rigid), positionOf(anchorOf(contact)))), get(frame + Frame.centre)),
    );
    set(contact + Contact.levers + QUAD * side, lever);
    along += inline.always(mobilityAt(frame, lever, normal));
    across += inline.always(mostMobilityAt(frame, lever));
  }
  const free = freeWeightsOf(contact);
  const rest = sumOfLanes(mul(mul(free, free), inverseInertias(contact)));
  store<f32>(contact + Contact.mass, 1 / (along + rest));
  store<f32>(contact + Contact.grip, (along + rest) / (across + rest));
  return along + rest > 0;
}

export function rigidMove(contact: usize): v128 {
  let move = get(contact + Contact.carry);
  const free = freeWeightsOf(contact);
  const first = rigidOf(contact, 0);
  const second = rigidOf(contact, 1);
  if (v128.any_true(free))
    move = add(move, sub(sumOver(contact, free, Particles.offset()), sumOver(contact, free, Particles.start())));
  if (first) move = add(move, inline.always(moveAt(frameOf(first), get(contact + Contact.levers))));
  if (second) move = sub(move, inline.always(moveAt(frameOf(second), get(contact + Contact.levers + QUAD))));
  return withoutSpare(move);
}

export function pushRigids(contact: usize, impulse: v128): void {
  const first = rigidOf(contact, 0);
  const second = rigidOf(contact, 1);
  if (first) inline.always(pushAt(frameOf(first), get(contact + Contact.levers), impulse));
  if (second) inline.always(pushAt(frameOf(second), get(contact + Contact.levers + QUAD), f32x4.neg(impulse)));
}
