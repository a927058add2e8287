// How two materials combine, and whether they meet at all.
import { Bodies, BodyType, ColliderFlag, Colliders, ParticleFlag, Particles } from "../generated/layout";
import { greater } from "../quads";
import { floatAt, heapBlock, intAt, lengthOfList } from "../state";
import { is } from "./colliders";

export function bodyOf(particle: usize): usize {
  return intAt(Particles.body(), particle);
}

export function radiusOf(particle: usize): f32 {
  return floatAt(Particles.radius(), particle);
}

export function isFlagged(particle: usize, flag: usize): bool {
  return (intAt(Particles.flags(), particle) & flag) !== 0;
}

/** Whether it has been removed, or edited so that its contacts no longer hold. */
export function isGone(particle: usize): bool {
  return !bodyOf(particle) || isFlagged(particle, ParticleFlag.fresh);
}

/** Whether links or faces join it to other particles. */
export function isLinked(particle: usize): bool {
  return (intAt(Particles.firstLink(), particle) | (intAt(Particles.flags(), particle) & ParticleFlag.inFace)) !== 0;
}

/** Whether it has an inside, which other things are to keep out of. */
export function isClosed(body: usize): bool {
  return intAt(Bodies.type(), body) >= BodyType.solid && intAt(Bodies.faces(), body) !== 0;
}

export function reflag(particle: usize, cleared: usize, added: usize): void {
  store<usize>(Particles.flags() + 4 * particle, (intAt(Particles.flags(), particle) & ~cleared) | added);
}

/** The other side is the collider if there is one, and otherwise the body `other`. */
export function slidingFriction(body: usize, other: usize, collider: usize): f32 {
  const theirs = collider ? floatAt(Colliders.friction(), collider) : floatAt(Bodies.friction(), other);
  return sqrt<f32>(floatAt(Bodies.friction(), body) * theirs);
}

export function staticFriction(body: usize, other: usize, collider: usize): f32 {
  const theirs = collider ? floatAt(Colliders.staticFriction(), collider) : floatAt(Bodies.staticFriction(), other);
  return sqrt<f32>(floatAt(Bodies.staticFriction(), body) * theirs);
}

export function restitution(body: usize, other: usize, collider: usize): f32 {
  const theirs = collider ? floatAt(Colliders.restitution(), collider) : floatAt(Bodies.restitution(), other);
  return greater(floatAt(Bodies.restitution(), body), theirs);
}

function accepts(body: usize, group: usize, mask: usize): bool {
  return (
    intAt(Bodies.collides(), body) !== 0 &&
    (intAt(Bodies.mask(), body) & group) !== 0 &&
    (intAt(Bodies.group(), body) & mask) !== 0
  );
}

function ignores(collider: usize, body: usize): bool {
  const particles = intAt(Colliders.ignored(), collider);
  const serials = intAt(Colliders.ignoredSerials(), collider);
  for (let i = lengthOfList(particles); i-- > 0; ) {
    const particle = intAt(heapBlock(particles), i);
    if (bodyOf(particle) === body && intAt(Particles.serial(), particle) === intAt(heapBlock(serials), i)) return true;
  }
  return false;
}

export function meetsCollider(body: usize, collider: usize): bool {
  return (
    is(collider, ColliderFlag.bounds) ||
    (accepts(body, intAt(Colliders.group(), collider), intAt(Colliders.mask(), collider)) && !ignores(collider, body))
  );
}

export function bodiesMeet(a: usize, b: usize): bool {
  if (a === b) return intAt(Bodies.selfCollides(), a) !== 0;
  if (!intAt(Bodies.collides(), b) || !accepts(a, intAt(Bodies.group(), b), intAt(Bodies.mask(), b))) return false;
  const ours = intAt(Bodies.knots(), a);
  const theirs = intAt(Bodies.knots(), b);
  for (let i = lengthOfList(ours); i-- > 0; ) {
    for (let j = lengthOfList(theirs); j-- > 0; )
      if (intAt(heapBlock(ours), i) === intAt(heapBlock(theirs), j)) return false;
  }
  return true;
}
