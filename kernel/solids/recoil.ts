// A body that stiffens as it is squeezed holds enough energy to leap a hundred times its height. A real gel loses that
// as it recovers, and so does this one: its own forces can hold any load, but drive it no faster than a set speed.

import { Bodies, Particles, Solids, Spots } from "../generated/layout";
import { add, addMul, div, get, HAS_Z, mul, set, splat, sub, TINY } from "../lanes";
import { greater, inner } from "../quads";
import { doubleAt, floatAt, intAt, QUAD, scaled, substepTime } from "../state";
import { endOf, listOf, weightOf } from "./members";

/** As a share of the speed of a shear wave in it. */
const FASTEST: f32 = 0.33;
/** With less distortion than this, a body holds too little energy to need watching. */
const STRAINED: f32 = 0.06;

function usualMassOf(solid: usize): f32 {
  return <f32>doubleAt(Bodies.particleMass(), intAt(Solids.body(), solid));
}

/** In sizes a substep, times the root of the sum of its particles' weights. */
export function fastestRecoil(solid: usize): f32 {
  return (
    FASTEST * <f32>substepTime() * sqrt<f32>((floatAt(Solids.modulus(), solid) * (HAS_Z ? 6 : 2)) / usualMassOf(solid))
  );
}

/** Before its own forces act. */
export function beginRecoil(solid: usize): void {
  const unforced = Spots.unforced();
  const offsets = Particles.offset();
  for (let member = listOf(Bodies.particles(), solid), end = endOf(member); member < end; member += 4)
    set(unforced + QUAD * load<usize>(member), get(offsets + QUAD * load<usize>(member)));
}

/** Takes back a share of all that its forces did, which keeps momentum. Speed is measured along those forces. */
export function limitRecoil(solid: usize): void {
  if (floatAt(Solids.distortion(), solid) < STRAINED) return;
  const first = listOf(Bodies.particles(), solid);
  const end = endOf(first);
  const unforced = Spots.unforced();
  const offsets = Particles.offset();
  const starts = Particles.start();
  const usualMass = usualMassOf(solid);
  const perSize = splat(1 / floatAt(Solids.size(), solid));
  let total = splat(0);
  let flow = splat(0);
  let impulse = splat(0);
  let power = splat(0);
  let squares = splat(0);
  for (let member = first; member < end; member += 4) {
    const at = QUAD * load<usize>(member);
    const weight = inline.always(weightOf(load<usize>(member), usualMass));
    const move = mul(sub(get(unforced + at), get(starts + at)), perSize);
    const push = mul(sub(get(offsets + at), get(unforced + at)), perSize);
    total = add(total, weight);
    flow = addMul(flow, weight, move);
    impulse = addMul(impulse, weight, push);
    power = addMul(power, mul(weight, push), move);
    squares = addMul(squares, mul(weight, push), push);
  }
  // What pins push with adds up to an impulse, and the speed that counts is that against them.
  const along = inner(power, splat(1)) - inner(impulse, div(flow, total));
  const squared = inner(squares, splat(1)) + TINY;
  const kept = greater(0, (fastestRecoil(solid) * sqrt<f32>(squared) - along) / squared);
  for (let member = first; kept < 1 && member < end; member += 4) {
    const at = QUAD * load<usize>(member);
    set(offsets + at, add(get(unforced + at), scaled(sub(get(offsets + at), get(unforced + at)), kept)));
  }
}
