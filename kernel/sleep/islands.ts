// What must sleep and wake together, by union and find (Tarjan, 1975). An island is named after its lowest particle.
import { is } from "../collision/colliders";
import { bodyOf } from "../collision/materials";
import {
  Angles,
  Bodies,
  BodyType,
  ColliderFlag,
  Colliders,
  Hinges,
  Links,
  Particles,
  Search,
  Sliders,
  Vigils,
} from "../generated/layout";
import { firstParticleOf } from "../rigid/bodies";
import { floatAt, heapBlock, intAt, lengthOfList, QUAD } from "../state";
import { nodeCountOf, nodesOf } from "./groups";
import { visitLive } from "./parking";
import { cornersOf, isAwake, isCalm, yields } from "./sleepers";

export function islandOf(particle: usize): usize {
  const parents = Particles.island();
  while (intAt(parents, particle) !== particle) {
    store<usize>(parents + 4 * particle, intAt(parents, intAt(parents, particle)));
    particle = intAt(parents, particle);
  }
  return particle;
}

export function isRestless(island: usize): bool {
  return intAt(Vigils.stirred(), island) !== 0;
}

export function keepAwake(particle: usize): void {
  store<usize>(Vigils.stirred() + 4 * islandOf(particle), 1);
}

function unite(a: usize, b: usize): void {
  if (!isAwake(a) || !isAwake(b)) return;
  const first = islandOf(a);
  const second = islandOf(b);
  store<usize>(Particles.island() + 4 * max(first, second), min(first, second));
  if (isRestless(max(first, second))) keepAwake(first);
}

/** Whether a pin or a collider in it has lately been moved, or the collider removed. */
export function isDisturbed(corners: usize, collider: usize): bool {
  for (let corner = corners; corner < corners + 16; corner += 4) {
    const particle = <usize>max(load<i32>(corner), 0);
    if (particle && !isCalm(particle) && !yields(particle)) return true;
  }
  return (
    collider !== 0 && (!intAt(Colliders.serial(), collider) || is(collider, ColliderFlag.changed | ColliderFlag.fresh))
  );
}

function join(corners: usize, collider: usize): void {
  let first: usize = 0;
  let anyPin = false;
  for (let corner = corners; corner < corners + 16; corner += 4) {
    const particle = <usize>max(load<i32>(corner), 0);
    if (!particle) continue;
    if (!yields(particle)) anyPin = true;
    else if (first) unite(first, particle);
    else first = particle;
  }
  if (!(anyPin || collider) || !isDisturbed(corners, collider)) return;
  for (let corner = corners; corner < corners + 16; corner += 4)
    if (load<i32>(corner) > 0 && isAwake(load<usize>(corner))) keepAwake(load<usize>(corner));
}

function joinPressed(corners: usize, collider: usize, isPressed: bool): void {
  if (isPressed) join(corners, collider);
}

function joinNear(corners: usize, collider: usize, isPressed: bool): void {
  if (!isPressed) join(corners, collider);
}

/** A body that is solved as a whole sleeps as a whole. Its list may still name particles that have left it. */
function joinBody(particle: usize): void {
  const body = bodyOf(particle);
  if (intAt(Bodies.type(), body) < BodyType.rope && !intAt(Bodies.isWhole(), body)) return;
  const list = intAt(Bodies.particles(), body);
  for (let seat: usize = 0; seat < lengthOfList(list); seat++) {
    if (bodyOf(intAt(heapBlock(list), seat)) !== body) continue;
    unite(particle, intAt(heapBlock(list), seat));
    return;
  }
}

/** Whether its motor turns it, however slowly, and has not reached a stop. */
function isDriven(hinge: usize): bool {
  const speed = floatAt(Hinges.speed(), hinge);
  const angle = <f32>load<f64>(Hinges.angle() + 8 * hinge);
  const room = speed > 0 ? floatAt(Hinges.max(), hinge) - angle : angle - floatAt(Hinges.min(), hinge);
  return speed !== 0 && floatAt(Hinges.maxTorque(), hinge) > 0 && room > 1e-3;
}

function anyCalmIsland(particleEnd: usize): bool {
  for (let particle: usize = 1; particle < particleEnd; particle++)
    if (isAwake(particle) && islandOf(particle) === particle && !isRestless(particle)) return true;
  return false;
}

/** Among what is awake. Returns whether any island is calm all through. `judgeIslands` must follow. */
export function findIslands(particleEnd: usize, linkEnd: usize, angleEnd: usize, groupEnd: usize): bool {
  for (let particle: usize = 1; particle < particleEnd; particle++) {
    if (!isAwake(particle)) continue;
    store<usize>(Particles.island() + 4 * particle, particle);
    store<bool>(Vigils.stirred() + 4 * particle, !isCalm(particle));
  }
  for (let particle: usize = 1; particle < particleEnd; particle++) if (isAwake(particle)) joinBody(particle);
  for (let link: usize = 1; link < linkEnd; link++) {
    const a = intAt(Links.a(), link);
    const b = intAt(Links.b(), link);
    // Damping takes in a piece's pins.
    if (intAt(Particles.piece(), a) && intAt(Particles.piece(), a) === intAt(Particles.piece(), b)) unite(a, b);
    else join(cornersOf(a, b, 0), 0);
  }
  for (let angle: usize = 1; angle < angleEnd; angle++)
    join(cornersOf(intAt(Angles.a(), angle), intAt(Angles.b(), angle), intAt(Angles.c(), angle)), 0);
  for (let group: usize = 1; group < groupEnd; group++) {
    for (let node: usize = 1; node < nodeCountOf(group); node++)
      unite(intAt(nodesOf(group), 0) / QUAD, intAt(nodesOf(group), node) / QUAD);
  }
  for (let hinge: usize = 1; hinge < intAt(Search.hingeEnd(), 0); hinge++) {
    if (!intAt(Hinges.serial(), hinge)) continue;
    const first = firstParticleOf(intAt(Hinges.a(), hinge));
    if (intAt(Hinges.b(), hinge)) unite(first, firstParticleOf(intAt(Hinges.b(), hinge)));
    if (isAwake(first) && isDriven(hinge)) keepAwake(first);
  }
  for (let slider: usize = 1; slider < intAt(Search.sliderEnd(), 0); slider++)
    unite(intAt(Sliders.particle(), slider), intAt(Sliders.anchor(), slider));
  visitLive(joinPressed);
  if (!anyCalmIsland(particleEnd)) return false;
  // Things that are only near join too, so that no sleeper has a live contact. Some may have parted long ago.
  visitLive(joinNear);
  return true;
}
