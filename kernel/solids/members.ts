// The particles of a solid: where they are in its own scale, and the damping of their wobble.

import { Bodies, Particles, Settings, Solids, Spots } from "../generated/layout";
import { add, addMul, div, get, mul, set, splat, sub, subMul, TINY } from "../lanes";
import { addToMove } from "../particles";
import { cross, lane0, lesser, sizeOf } from "../quads";
import {
  between,
  doubleAt,
  floatAt,
  heapBlock,
  intAt,
  positionOf,
  QUAD,
  quadLengthSquared,
  scaled,
  spare,
  spareInAllLanes,
  substeps,
  withoutSpare,
} from "../state";

/** A pin counts as this many particles in the rigid motion of its body. */
const PIN_WEIGHT: f32 = 1000;
/** The torque against rolling, in the force that holds a body up times its size. Without it a round one rocks for ever. */
const ROLLING_RESISTANCE: f32 = 0.012;

/** The address of one of the lists of a solid's body. */
export function listOf(column: usize, solid: usize): usize {
  return heapBlock(intAt(column, intAt(Solids.body(), solid)));
}

export function endOf(list: usize): usize {
  return list + 4 * load<usize>(list - 12);
}

export function placeMembers(solid: usize): void {
  const first = listOf(Bodies.particles(), solid);
  const origin = positionOf(load<usize>(first));
  for (let member = first, end = endOf(first); member < end; member += 4) {
    const particle = load<usize>(member);
    set(Spots.base() + QUAD * particle, inline.always(between(origin, positionOf(particle))));
  }
}

export function weightOf(particle: usize, usualMass: f32): v128 {
  const inverse = floatAt(Particles.inverseInertia(), particle);
  return splat(inverse > 0 ? <f32>1 / (inverse * usualMass) : PIN_WEIGHT);
}

export function allX(quad: v128): v128 {
  return v128.shuffle<f32>(quad, quad, 0, 0, 0, 0);
}

export function allY(quad: v128): v128 {
  return v128.shuffle<f32>(quad, quad, 1, 1, 1, 1);
}

export function allZ(quad: v128): v128 {
  return v128.shuffle<f32>(quad, quad, 2, 2, 2, 2);
}

/** Of x, y and z, in 2D too: turning is about z there. */
export function sumOf(quad: v128): v128 {
  return add(add(allX(quad), allY(quad)), allZ(quad));
}

/**
 * Eases each particle toward the rigid motion that has the body's momentum and angular momentum, so that a wobble dies
 * and a wheel rolls on (Müller and others, 2007).
 */
export function dampWobble(solid: usize, damping: f32): void {
  const first = listOf(Bodies.particles(), solid);
  const end = endOf(first);
  const bases = Spots.base();
  const moves = Particles.move();
  const usualMass = <f32>doubleAt(Bodies.particleMass(), intAt(Solids.body(), solid));
  let centre = splat(0);
  let flow = splat(0);
  let kick = splat(0);
  for (let member = first; member < end; member += 4) {
    const at = QUAD * load<usize>(member);
    const weight = inline.always(weightOf(load<usize>(member), usualMass));
    centre = addMul(centre, weight, get(bases + at));
    flow = addMul(flow, weight, f32x4.replace_lane(get(moves + at), 3, 1));
    kick = addMul(kick, weight, get(Particles.kick() + at));
  }
  const total = spareInAllLanes(flow);
  centre = div(centre, total);
  flow = withoutSpare(div(flow, total));
  store<f32>(Solids.nudge() + QUAD * solid + 12, 1 / (lane0(total) * usualMass));
  const freeFlow = Solids.freeFlow() + QUAD * solid;
  const support = spare(get(freeFlow)) * sizeOf(sub(flow, get(freeFlow)));
  set(freeFlow, f32x4.replace_lane(add(flow, scaled(div(kick, total), <f32>substeps())), 3, 1));

  // The rows of the inertia tensor. It starts above zero, for a body that has been crushed to a line.
  const perSize = splat(1 / floatAt(Solids.size(), solid));
  let x = f32x4(1e-4, 0, 0, 0);
  let y = f32x4(0, 1e-4, 0, 0);
  let z = f32x4(0, 0, 1e-4, 0);
  let momentum = splat(0);
  for (let member = first; member < end; member += 4) {
    const at = QUAD * load<usize>(member);
    const lever = mul(sub(get(bases + at), centre), perSize);
    const weight = inline.always(weightOf(load<usize>(member), usualMass));
    const weighted = mul(lever, weight);
    const squared = scaled(weight, quadLengthSquared(lever));
    x = subMul(addMul(x, squared, f32x4(1, 0, 0, 0)), weighted, allX(lever));
    y = subMul(addMul(y, squared, f32x4(0, 1, 0, 0)), weighted, allY(lever));
    z = subMul(addMul(z, squared, f32x4(0, 0, 1, 0)), weighted, allZ(lever));
    momentum = add(momentum, inline.always(cross(weighted, sub(get(moves + at), flow))));
  }
  const across = cross(y, z);
  const determinant = sumOf(mul(x, across));
  const turn = addMul(addMul(mul(across, allX(momentum)), cross(z, x), allY(momentum)), cross(x, y), allZ(momentum));
  if (!(lane0(determinant) > 0)) return;
  const spin = mul(div(turn, determinant), perSize);
  const angularMomentum = sqrt<f32>(lane0(sumOf(mul(momentum, momentum))));
  const braking = scaled(spin, lesser(1, (ROLLING_RESISTANCE * support * lane0(total)) / (angularMomentum + TINY)));

  const decay = <f32>load<f64>(Settings.timeStep()) * damping;
  const share = decay / (1 + decay);
  const turning = sub(scaled(spin, share), braking);
  for (let member = first; member < end; member += 4) {
    const particle = load<usize>(member);
    if (floatAt(Particles.inverseInertia(), particle) === 0) continue;
    const lever = sub(get(bases + QUAD * particle), centre);
    const eased = scaled(sub(flow, get(moves + QUAD * particle)), share);
    addToMove(particle, withoutSpare(add(eased, inline.always(cross(turning, lever)))));
  }
}
