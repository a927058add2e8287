// Lists what touched in the last step.
import { Bodies, ColliderFlag, Scratch, Touch } from "../generated/layout";
import { get, HAS_Z, set, splat, sub } from "../lanes";
import { between, intAt, positionOf, scaled } from "../state";
import { is } from "./colliders";
import { Contact, colliderOf, endOf, firstOf, has, State } from "./contact";
import { bodyOf, radiusOf } from "./materials";
import { endOfPairs, firstPairs, Pair, particleAt, strideOfPairs } from "./pair-rows";
import { Law } from "./response";

let count: usize = 0;
let listsAll = false;

/** `centre` is the middle of the particle's side of the touch, measured from the particle. */
function list(particle: usize, other: usize, collider: usize, centre: v128, normal: v128, impulse: f32): void {
  const reports = intAt(Bodies.reports(), bodyOf(particle)) | intAt(Bodies.reports(), bodyOf(other));
  const isAsked = (reports || is(collider, ColliderFlag.reports)) && !is(collider, ColliderFlag.bounds);
  if (!(listsAll || isAsked)) return;
  const touch = Scratch.quads() + Touch.size * count++;
  set(touch + Touch.point, sub(centre, scaled(normal, radiusOf(particle))));
  set(touch + Touch.normal, normal);
  set(touch + Touch.particle, i32x4(<i32>particle, <i32>other, <i32>collider, 0));
  store<f32>(touch + Touch.amount, impulse);
}

/** The particle with the largest share in the closest point of the first shape (`sign` 1) or the second (-1). */
function mainParticle(contact: usize, sign: f32): usize {
  let particle = 0;
  let largest: f32 = 0;
  for (let at: usize = 0; at < 16; at += 4) {
    if (sign * load<f32>(contact + Contact.weights + at) <= largest) continue;
    largest = sign * load<f32>(contact + Contact.weights + at);
    particle = load<i32>(contact + at);
  }
  return max(particle, 0);
}

function listContact(contact: usize): void {
  const sign: f32 = load<i32>(contact) < 0 ? -1 : 1;
  const particle = mainParticle(contact, sign);
  let centre = splat(0);
  for (let at: usize = 0; at < 16; at += 4) {
    const weight = sign * load<f32>(contact + Contact.weights + at);
    if (weight > 0)
      centre = f32x4.add(centre, scaled(between(positionOf(particle), positionOf(load<usize>(contact + at))), weight));
  }
  const impulse: f32 = has(contact, State.sensor) ? 0 : load<f32>(contact + Contact.total);
  list(
    particle,
    mainParticle(contact, -sign),
    colliderOf(contact),
    centre,
    scaled(get(contact + Contact.normal), sign),
    impulse,
  );
}

function listPairs(footings: bool): void {
  for (let row = firstPairs(footings); row < endOfPairs(footings); row += strideOfPairs(footings)) {
    for (let lane = row; lane < row + 16; lane += 4) {
      const impulse = load<f32>(lane + Pair.total);
      if (impulse === 0) continue;
      const at = lane + Law.normal;
      const normal = f32x4(load<f32>(at), load<f32>(at + 16), HAS_Z ? load<f32>(at + 32) : 0, 0);
      list(
        particleAt(lane + Pair.a),
        particleAt(lane + Pair.b),
        footings ? load<usize>(lane + Pair.collider) : 0,
        splat(0),
        normal,
        impulse,
      );
    }
  }
}

/** Writes `Touch` records to the scratch, and returns how many. */
export function listTouches(all: i32): usize {
  count = 0;
  listsAll = all !== 0;
  for (let kind = 0; kind < 2; kind++) {
    listPairs(kind > 0);
    for (let contact = firstOf(kind > 0); contact < endOf(kind > 0); contact += Contact.size) {
      if (load<f32>(contact + Contact.total) > 0 && !has(contact, State.slider)) listContact(contact);
    }
  }
  return count;
}
