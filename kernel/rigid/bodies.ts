// A rigid body is its particles. In each substep their moves are summed into one shift and one spin, contacts and
// hinges work on those, and the result is given back to the particles. Summing about the positions at the start of the
// substep keeps angular momentum and energy, which matching the shape to the predicted positions would not.

import { Bodies, Nap, Particles, RigidFrame, Rigids, Search } from "../generated/layout";
import { add, addMul, choose, div, get, HAS_Z, mul, set, splat, sub, TINY } from "../lanes";
import { cross, greater, inner, lane0, lesser, swing } from "../quads";
import { isBodyAwake } from "../sleep/sleepers";
import {
  between,
  floatAt,
  heapBlock,
  intAt,
  lengthOfList,
  POINT,
  positionOf,
  QUAD,
  scaled,
  spare,
  spareInAllLanes,
  withoutSpare,
} from "../state";
import { applyTensor, composed, fullInner, invertTensor, spun, torqueOf, turnOf, withinReach } from "./spin";

/** A pin counts as this many times the body's mass. More would cost the precision of turning about two pins. */
const PIN_WEIGHT: f32 = 1e4;

/** A rigid body's working state, in its heap block. Its particles' coordinates in its own frame follow. */
export namespace Frame {
  /** Its centre of inertia when the substep began, from its first particle's position; inverse mass in the spare lane. */
  export const centre: usize = 0;
  /** Its move in this substep. A spin is the axis times the sine of the angle. */
  export const shift: usize = 16;
  export const spin: usize = 32;
  /** The same, as its particles were last given them. */
  export const givenShift: usize = 48;
  export const givenSpin: usize = 64;
  /** Three rows. In 2D only the last counts. */
  export const inverseInertia: usize = 80;
  /** Its rotation when the substep began. */
  export const rotation: usize = RigidFrame.rotation;
  export const rest: usize = RigidFrame.rest;
}

export function frameOf(rigid: usize): usize {
  return heapBlock(intAt(Rigids.frame(), rigid));
}

function listOf(rigid: usize): usize {
  return intAt(Bodies.particles(), intAt(Rigids.body(), rigid));
}

export function firstParticleOf(rigid: usize): usize {
  return load<usize>(heapBlock(listOf(rigid)));
}

export function originOf(rigid: usize): usize {
  return positionOf(firstParticleOf(rigid));
}

export function isRigidAwake(rigid: usize): bool {
  return isBodyAwake(intAt(Rigids.body(), rigid));
}

function endOfRigids(): usize {
  return intAt(Search.rigidEnd(), 0);
}

function startOf(particle: usize, origin: usize): v128 {
  return withoutSpare(
    add(inline.always(between(origin, positionOf(particle))), get(Particles.start() + QUAD * particle)),
  );
}

function massOf(particle: usize, rigid: usize): f32 {
  const inverse = load<f32>(Particles.start() + QUAD * particle + 12);
  return inverse > 0 ? <f32>1 / inverse : PIN_WEIGHT * floatAt(Rigids.mass(), rigid);
}

function gather(rigid: usize): void {
  const frame = frameOf(rigid);
  const first = heapBlock(listOf(rigid));
  const end = first + 4 * load<usize>(first - 12);
  const origin = positionOf(load<usize>(first));
  const positions = Particles.position();
  const starts = Particles.start();
  const offsets = Particles.offset();
  const pinInverse = splat(<f32>1 / (PIN_WEIGHT * floatAt(Rigids.mass(), rigid)));
  let base = inline.always(startOf(intAt(first, intAt(Rigids.middle(), rigid)), origin));
  let isFree = false;
  let total: f32 = 0;
  let moment = splat(0);
  let momentum = splat(0);
  let angular = splat(0);
  let squares = splat(0);
  let products = splat(0);
  for (let round = 0; round < 2; round++) {
    let masses = splat(0);
    let anyFree = splat(0);
    moment = momentum = angular = squares = products = splat(0);
    for (let at = first; at < end; at += 4) {
      const particle = load<usize>(at);
      const start = get(starts + QUAD * particle);
      const moves = f32x4.gt(spareInAllLanes(start), splat(0));
      const mass = div(splat(1), choose(moves, spareInAllLanes(start), pinInverse));
      const lever = withoutSpare(sub(add(inline.always(between(origin, positions + POINT * particle)), start), base));
      const move = sub(get(offsets + QUAD * particle), start);
      const weighted = mul(lever, mass);
      anyFree = v128.or(anyFree, moves);
      masses = add(masses, mass);
      moment = add(moment, weighted);
      momentum = addMul(momentum, move, mass);
      angular = add(angular, inline.always(cross(weighted, move)));
      squares = addMul(squares, weighted, lever);
      if (HAS_Z) products = addMul(products, weighted, v128.shuffle<f32>(lever, lever, 1, 2, 0, 3));
    }
    total = lane0(masses);
    isFree = v128.any_true(anyFree);
    // Far from the centre, as when it has a pin, the sums would cancel. Then they are taken again from there.
    if (round > 0 || inner(moment, scaled(moment, 2 / total)) < inner(squares, splat(1))) break;
    base = addMul(base, moment, splat(1 / total));
  }
  const centre = scaled(moment, 1 / total);
  const shift = withoutSpare(scaled(momentum, 1 / total));
  squares = sub(squares, mul(moment, centre));
  products = sub(products, mul(moment, v128.shuffle<f32>(centre, centre, 1, 2, 0, 3)));
  angular = sub(angular, cross(moment, shift));
  const tensor = frame + Frame.inverseInertia;
  invertTensor(tensor, squares, products);
  // A turn's angular momentum has a part in the square of its spin, which is what makes a body tumble.
  let linear = angular;
  for (let round = 0; HAS_Z && round < 3; round++)
    linear = sub(angular, scaled(cross(withinReach(applyTensor(tensor, linear)), linear), 0.5));
  set(frame + Frame.spin, applyTensor(tensor, linear));
  set(frame + Frame.shift, shift);
  set(frame + Frame.centre, f32x4.replace_lane(add(base, centre), 3, isFree ? 1 / total : 0));
  for (let row = tensor; !isFree && row < tensor + 48; row += 16) set(row, splat(0));
  set(frame + Frame.givenShift, splat(NaN));
}

/** Runs after `integrate`. */
export function gatherRigids(): void {
  for (let rigid: usize = 1; rigid < endOfRigids(); rigid++) if (isRigidAwake(rigid)) gather(rigid);
}

/** For bodies that wake in the middle of a substep. */
export function gatherWoken(): void {
  for (let rigid: usize = 1; rigid < endOfRigids(); rigid++)
    if (intAt(Bodies.nap(), intAt(Rigids.body(), rigid)) === Nap.ending) gather(rigid);
}

/** The move of the point at the end of `lever`, to first order. */
export function moveAt(frame: usize, lever: v128): v128 {
  return add(get(frame + Frame.shift), inline.always(spun(get(frame + Frame.spin), lever)));
}

export function twist(frame: usize, angular: v128): void {
  set(
    frame + Frame.spin,
    add(get(frame + Frame.spin), inline.always(applyTensor(frame + Frame.inverseInertia, angular))),
  );
}

export function pushAt(frame: usize, lever: v128, impulse: v128): void {
  set(frame + Frame.shift, addMul(get(frame + Frame.shift), impulse, v128.load32_splat(frame + Frame.centre + 12)));
  inline.always(twist(frame, inline.always(torqueOf(lever, impulse))));
}

/** How far a unit impulse along `direction` moves the point at the end of `lever` that way. */
export function mobilityAt(frame: usize, lever: v128, direction: v128): f32 {
  const arm = cross(lever, direction);
  return (
    spare(get(frame + Frame.centre)) + fullInner(arm, inline.always(applyTensor(frame + Frame.inverseInertia, arm)))
  );
}

/** No less than `mobilityAt` in any direction. */
export function mostMobilityAt(frame: usize, lever: v128): f32 {
  const tensor = frame + Frame.inverseInertia;
  let most: f32 = 0;
  for (let row = tensor + (HAS_Z ? 0 : 32); row < tensor + 48; row += 16)
    most = greater(most, fullInner(f32x4.abs(get(row)), splat(1)));
  return spare(get(frame + Frame.centre)) + most * inner(lever, lever);
}

function scatter(rigid: usize): void {
  const frame = frameOf(rigid);
  const shift = get(frame + Frame.shift);
  const spin = get(frame + Frame.spin);
  if (
    !v128.any_true(
      v128.or(f32x4.ne(shift, get(frame + Frame.givenShift)), f32x4.ne(spin, get(frame + Frame.givenSpin))),
    )
  )
    return;
  set(frame + Frame.givenShift, shift);
  set(frame + Frame.givenSpin, spin);
  const sine = withinReach(spin);
  const bend = splat(1 / (1 + sqrt<f32>(<f32>1 - fullInner(sine, sine))));
  const first = heapBlock(listOf(rigid));
  const origin = positionOf(load<usize>(first));
  const positions = Particles.position();
  const starts = Particles.start();
  const offsets = Particles.offset();
  const centre = get(frame + Frame.centre);
  for (let at = first, end = first + 4 * load<usize>(first - 12); at < end; at += 4) {
    const particle = load<usize>(at);
    const start = get(starts + QUAD * particle);
    const lever = sub(add(inline.always(between(origin, positions + POINT * particle)), start), centre);
    // Rodrigues' formula.
    const across = inline.always(spun(sine, lever));
    const move = addMul(add(shift, across), bend, inline.always(spun(sine, across)));
    if (spare(start) > 0) set(offsets + QUAD * particle, add(start, move));
  }
}

/** Gives each body's move to its particles, if it has changed. */
export function scatterRigids(): void {
  for (let rigid: usize = 1; rigid < endOfRigids(); rigid++) if (isRigidAwake(rigid)) scatter(rigid);
}

/**
 * Before the links, `lends` is set: each particle that has a link is lent the inertia that the body has there, so that
 * the link feels the whole load. After them it is not, and what they did to the particle is done to the body.
 */
export function lendInertia(lends: bool): void {
  for (let rigid: usize = 1; rigid < endOfRigids(); rigid++) {
    const ties = <f32>intAt(Rigids.ties(), rigid);
    if (ties === 0 || !isRigidAwake(rigid)) continue;
    if (lends) scatter(rigid);
    const frame = frameOf(rigid);
    const turn = turnOf(get(frame + Frame.givenSpin));
    for (let at = heapBlock(listOf(rigid)), end = at + 4 * lengthOfList(listOf(rigid)); at < end; at += 4) {
      const particle = load<usize>(at);
      const offset = Particles.offset() + QUAD * particle;
      const start = get(Particles.start() + QUAD * particle);
      if (!intAt(Particles.firstLink(), particle) || spare(start) === 0) continue;
      const lever = withoutSpare(sub(startOf(particle, originOf(rigid)), get(frame + Frame.centre)));
      if (lends) {
        store<f32>(offset + 12, lesser(spare(start), ties * mostMobilityAt(frame, lever)) + TINY);
        continue;
      }
      const given = add(start, add(get(frame + Frame.givenShift), swing(turn, lever)));
      pushAt(frame, lever, withoutSpare(scaled(sub(get(offset), given), 1 / load<f32>(offset + 12))));
      set(offset, given);
    }
  }
}

/** At the end of a substep. Whatever has changed since `scatterRigids` is a change of velocity alone. */
export function finishRigids(): void {
  const positions = Particles.position();
  const starts = Particles.start();
  for (let rigid: usize = 1; rigid < endOfRigids(); rigid++) {
    if (!isRigidAwake(rigid)) continue;
    const frame = frameOf(rigid);
    const shift = sub(get(frame + Frame.shift), get(frame + Frame.givenShift));
    // Taking back more of a turn than `scatter` made would throw the body the other way.
    const spin = sub(withinReach(get(frame + Frame.spin)), withinReach(get(frame + Frame.givenSpin)));
    set(frame + Frame.rotation, composed(turnOf(get(frame + Frame.givenSpin)), get(frame + Frame.rotation)));
    if (!v128.any_true(v128.or(shift, spin))) continue;
    const first = heapBlock(listOf(rigid));
    const origin = positionOf(load<usize>(first));
    const centre = get(frame + Frame.centre);
    for (let at = first, end = first + 4 * load<usize>(first - 12); at < end; at += 4) {
      const particle = load<usize>(at);
      const start = get(starts + QUAD * particle);
      const lever = sub(add(inline.always(between(origin, positions + POINT * particle)), start), centre);
      if (spare(start) > 0) set(starts + QUAD * particle, sub(start, add(shift, inline.always(spun(spin, lever)))));
    }
  }
}

/** A vector in its own frame, turned into the world's. */
export function turnedRest(frame: usize, rest: v128): v128 {
  return add(rest, inline.always(swing(get(frame + Frame.rotation), rest)));
}

/** At the end of a step: takes the rounding out of each body's shape, and leaves the velocities as they are. */
export function mendRigids(): void {
  for (let rigid: usize = 1; rigid < endOfRigids(); rigid++) {
    if (!isRigidAwake(rigid)) continue;
    const frame = frameOf(rigid);
    const first = heapBlock(listOf(rigid));
    const count = lengthOfList(listOf(rigid));
    const origin = originOf(rigid);
    let mean = splat(0);
    let total: f32 = 0;
    for (let pass = 0; pass < 2; pass++) {
      for (let seat: usize = 0; seat < count; seat++) {
        const particle = intAt(first, seat);
        const offset = Particles.offset() + QUAD * particle;
        const at = add(inline.always(between(origin, positionOf(particle))), get(offset));
        const error = withoutSpare(sub(at, inline.always(turnedRest(frame, get(frame + Frame.rest + QUAD * seat)))));
        if (pass === 0) {
          const mass = inline.always(massOf(particle, rigid));
          total += mass;
          mean = addMul(mean, sub(error, mean), splat(mass / total));
        } else if (spare(get(offset)) > 0) {
          set(offset, add(get(offset), sub(mean, error)));
          set(Particles.start() + QUAD * particle, add(get(Particles.start() + QUAD * particle), sub(mean, error)));
        }
      }
    }
  }
}
