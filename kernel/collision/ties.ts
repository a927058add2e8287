// Things that are tied so closely that they have to overlap do not collide there.
import { Bodies, BodyType, Links, ParticleFlag, Particles, Rigids, Search, Sliders } from "../generated/layout";
import { rigidAt } from "../rigid/contacts";
import { floatAt, intAt } from "../state";
import { Shapes } from "./closest";
import { Contact, colliderOf, secondShapeOf, shapesOf } from "./contact";
import { bodyOf, isFlagged, radiusOf, reflag } from "./materials";
import { signedDistance } from "./nearest";

/** Two points of a line can be one diameter apart only if this many diameters of it lie between them: a half turn. */
const HALF_TURN: f32 = 1.6;
const MOST_REACHED: usize = 256;
/** Each entry is a particle and the length of the links that lead to it. */
const REACHED: usize = memory.data(8 * <i32>MOST_REACHED, 8);

let reachedEnd = REACHED;

export function nextLink(link: usize, particle: usize): usize {
  return intAt(intAt(Links.a(), link) === particle ? Links.nextAtA() : Links.nextAtB(), link);
}

function reach(particle: usize, path: f32): void {
  if (isFlagged(particle, ParticleFlag.visited) || reachedEnd === REACHED + 8 * MOST_REACHED) return;
  reflag(particle, 0, ParticleFlag.visited);
  store<usize>(reachedEnd, particle);
  store<f32>(reachedEnd + 4, path);
  reachedEnd += 8;
}

/**
 * Lists, breadth first, what lies within `limit` along links of the corners from `first` to `end`. With a collider,
 * it goes on only from particles that are inside that.
 */
function spread(first: usize, end: usize, limit: f32, collider: usize = 0): void {
  reachedEnd = REACHED;
  for (let corner = first; corner < end; corner += 4) if (load<i32>(corner) > 0) reach(load<i32>(corner), 0);
  for (let entry = REACHED; entry < reachedEnd; entry += 8) {
    const particle = load<usize>(entry);
    if (collider && signedDistance(collider, particle) > 0) continue;
    for (let link = intAt(Particles.firstLink(), particle); link; link = nextLink(link, particle)) {
      const path = load<f32>(entry + 4) + floatAt(Links.rest(), link);
      if (path < limit) reach(intAt(Links.a(), link) + intAt(Links.b(), link) - particle, path);
    }
  }
  for (let entry = REACHED; entry < reachedEnd; entry += 8) reflag(load<usize>(entry), ParticleFlag.visited, 0);
}

function hasCorner(first: usize, end: usize, particle: usize): bool {
  for (let corner = first; corner < end; corner += 4) if (load<usize>(corner) === particle) return true;
  return false;
}

/** The rest length of a link from `particle` to one of the corners, or infinity. */
function linkTo(first: usize, end: usize, particle: usize): f32 {
  for (let link = intAt(Particles.firstLink(), particle); link; link = nextLink(link, particle)) {
    const other = intAt(Links.a(), link) + intAt(Links.b(), link) - particle;
    if (hasCorner(first, end, other)) return floatAt(Links.rest(), link);
  }
  return Infinity;
}

/** Whether the two shapes share a corner, or are next to each other in one network. Quick. */
export function areNeighbours(contact: usize): bool {
  const split = secondShapeOf(contact);
  const body = bodyOf(load<usize>(contact));
  if (body !== bodyOf(load<usize>(split))) return false;
  const isNetwork = intAt(Bodies.type(), body) === BodyType.plain;
  for (let corner = contact; corner < split; corner += 4) {
    if (hasCorner(split, contact + 16, load<usize>(corner))) return true;
    if (isNetwork && linkTo(split, contact + 16, load<usize>(corner)) < Infinity) return true;
  }
  return false;
}

/** Whether the corners from `first` to `end` are on their way out of a rigid body that they are tied into. */
function isTiedInto(first: usize, end: usize, other: usize): bool {
  const rigid = rigidAt(other);
  if (!intAt(Rigids.ties(), rigid)) return false;
  spread(first, end, HALF_TURN * floatAt(Rigids.extent(), rigid));
  for (let entry = REACHED; entry < reachedEnd; entry += 8)
    if (bodyOf(load<usize>(entry)) === bodyOf(load<usize>(other))) return true;
  return false;
}

export function areTied(contact: usize): bool {
  const split = secondShapeOf(contact);
  const radius = load<f32>(contact + Contact.radius);
  if (shapesOf(contact) === Shapes.points) {
    // One link does not bend, so it needs no room to turn in.
    const rest = linkTo(split, contact + 16, load<usize>(contact));
    if (rest < Infinity) return rest < radius;
  }
  spread(contact, split, HALF_TURN * radius);
  for (let entry = REACHED; entry < reachedEnd; entry += 8)
    if (hasCorner(split, contact + 16, load<usize>(entry))) return true;
  if (isTiedInto(contact, split, split) || isTiedInto(split, contact + 16, contact)) return true;
  for (let slider: usize = 1; slider < intAt(Search.sliderEnd(), 0); slider++) {
    const rider = intAt(Sliders.particle(), slider);
    const rope = intAt(Sliders.rope(), slider);
    if (!rider || !(bodyOf(load<usize>(contact)) === rope || bodyOf(load<usize>(split)) === rope)) continue;
    // What hangs from a slider meets the rope at the slider.
    const isFirst = bodyOf(load<usize>(split)) === rope;
    spread(isFirst ? contact : split, isFirst ? split : contact + 16, HALF_TURN * radius);
    for (let entry = REACHED; entry < reachedEnd; entry += 8) if (load<usize>(entry) === rider) return true;
  }
  return false;
}

/** How deep in the collider the deepest pin that has been reached is, less `perPath` times the way to it. */
function deepestPin(collider: usize, perPath: f32): f32 {
  let deepest: f32 = -Infinity;
  for (let entry = REACHED; entry < reachedEnd; entry += 8) {
    const pin = load<usize>(entry);
    if (floatAt(Particles.inverseInertia(), pin) > 0) continue;
    deepest = max(deepest, radiusOf(pin) - signedDistance(collider, pin) - perPath * load<f32>(entry + 4));
  }
  return deepest;
}

/** Whether these corners are close to a pin that is in the contact's collider, or on its way out from there. */
export function isPinnedInside(contact: usize): bool {
  const collider = colliderOf(contact);
  spread(contact, contact + 16, Infinity);
  if (!(deepestPin(collider, 0) > 0)) return false;
  if (deepestPin(collider, 1 / HALF_TURN) > 0) return true;
  spread(contact, contact + 16, Infinity, collider);
  return deepestPin(collider, 0) > 0;
}
