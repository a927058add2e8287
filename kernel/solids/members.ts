// The particles of a solid: where they are in its own scale, and the damping of their wobble.
import { cross, lane0 } from "../collision/quads";
import { Bodies, Particles, Settings, Solids, Spots } from "../generated/layout";
import { add, addMul, div, get, mul, set, splat, sub, subMul } from "../lanes";
import { addToMove } from "../particles";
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
  spareInAllLanes,
  withoutSpare,
} from "../state";

/** A pin counts as this many particles in the rigid motion of its body. */
const PIN_WEIGHT: f32 = 1000;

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

function weightOf(particle: usize, usualMass: f32): v128 {
  const inverse = floatAt(Particles.inverseInertia(), particle);
  return splat(inverse > 0 ? <f32>1 / (inverse * usualMass) : PIN_WEIGHT);
}

function allX(quad: v128): v128 {
  return v128.shuffle<f32>(quad, quad, 0, 0, 0, 0);
}

function allY(quad: v128): v128 {
  return v128.shuffle<f32>(quad, quad, 1, 1, 1, 1);
}

function allZ(quad: v128): v128 {
  return v128.shuffle<f32>(quad, quad, 2, 2, 2, 2);
}

/**
 * Eases each particle toward the rigid motion that has the body's momentum and angular momentum, so that a wobble dies
 * and a wheel rolls on (Müller and others, 2007).
 */
export function dampWobble(solid: usize): void {
  const first = listOf(Bodies.particles(), solid);
  const end = endOf(first);
  const bases = Spots.base();
  const moves = Particles.move();
  const usualMass = <f32>doubleAt(Bodies.particleMass(), intAt(Solids.body(), solid));
  let centre = splat(0);
  let flow = splat(0);
  for (let member = first; member < end; member += 4) {
    const at = QUAD * load<usize>(member);
    const weight = inline.always(weightOf(load<usize>(member), usualMass));
    centre = addMul(centre, weight, get(bases + at));
    flow = addMul(flow, weight, f32x4.replace_lane(get(moves + at), 3, 1));
  }
  const total = spareInAllLanes(flow);
  centre = div(centre, total);
  flow = withoutSpare(div(flow, total));

  // The rows of the inertia tensor. It starts above zero, for a body that has been crushed to a line.
  const perSize = splat(1 / floatAt(Solids.size(), solid));
  let x = f32x4(1e-4, 0, 0, 0);
  let y = f32x4(0, 1e-4, 0, 0);
  let z = f32x4(0, 0, 1e-4, 0);
  let momentum = splat(0);
  for (let member = first; member < end; member += 4) {
    const at = QUAD * load<usize>(member);
    const lever = mul(sub(get(bases + at), centre), perSize);
    const weighted = mul(lever, inline.always(weightOf(load<usize>(member), usualMass)));
    const squared = splat(quadLengthSquared(lever) * lane0(inline.always(weightOf(load<usize>(member), usualMass))));
    x = subMul(addMul(x, squared, f32x4(1, 0, 0, 0)), weighted, allX(lever));
    y = subMul(addMul(y, squared, f32x4(0, 1, 0, 0)), weighted, allY(lever));
    z = subMul(addMul(z, squared, f32x4(0, 0, 1, 0)), weighted, allZ(lever));
    momentum = add(momentum, inline.always(cross(weighted, sub(get(moves + at), flow))));
  }
  const across = cross(y, z);
  const terms = mul(x, across);
  const determinant = add(add(allX(terms), allY(terms)), allZ(terms));
  const turn = addMul(addMul(mul(across, allX(momentum)), cross(z, x), allY(momentum)), cross(x, y), allZ(momentum));
  if (!(lane0(determinant) > 0)) return;
  const spin = mul(div(turn, determinant), perSize);

  const decay = <f32>load<f64>(Settings.timeStep()) * floatAt(Solids.damping(), solid);
  for (let member = first; member < end; member += 4) {
    const particle = load<usize>(member);
    if (floatAt(Particles.inverseInertia(), particle) === 0) continue;
    const rigid = add(flow, inline.always(cross(spin, sub(get(bases + QUAD * particle), centre))));
    addToMove(particle, scaled(withoutSpare(sub(rigid, get(moves + QUAD * particle))), decay / (1 + decay)));
  }
}
