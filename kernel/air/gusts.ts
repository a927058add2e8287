// Gusts: eight seeded plane waves that drift with the wind. Plain arithmetic, so the bits are the same everywhere.

import { Air, Settings } from "../generated/layout";
import { add, addMul, get, mul, set, splat, sub } from "../lanes";
import { lane0 } from "../quads";
import { pointXY, pointZ, scaled, toQuad, withoutSpare } from "../state";

/** Wave numbers are multiples of one over this, so that a coordinate can be wrapped before it becomes a float32. */
export const PERIOD: f32 = 64;
/** How fast the pattern changes as it drifts, in 1/s. */
const CHANGE_RATE: f64 = 0.13;
/** For each of two octaves: four waves' numbers along x, y, z and time, and their phases. */
const WAVES = memory.data(160, 16);

/** Parabolas that are close to the sine of each lane, in turns. */
export function wave(turns: v128): v128 {
  const part = sub(turns, f32x4.nearest(turns));
  return mul(part, addMul(splat(8), f32x4.abs(part), splat(-16)));
}

export function seedGusts(): void {
  let bits = i32x4.add(i32x4.splat(load<i32>(Air.gustSeed()) * 4), i32x4(1, 2, 3, 4));
  for (let i: usize = 0; i < 12; i++) {
    bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x2c1b3c6d));
    // From 16 to 47, of either sign. The first two rounds only stir the seed.
    const draw = f32x4.convert_i32x4_s(i32x4.shr_s(bits, 26));
    const numbers = add(draw, v128.or(splat(16), v128.and(draw, splat(-0))));
    if (i >= 2) set(WAVES + 16 * (i - 2), scaled(numbers, <f32>(i < 7 ? 1 : 3) / PERIOD));
  }
}

function wrapped(values: v128): v128 {
  const period = f64x2.splat(PERIOD);
  return f64x2.sub(values, f64x2.mul(period, f64x2.nearest(f64x2.div(values, period))));
}

/** Where a point is in the pattern, in gust sizes, with the time in the spare lane. */
export function placeInGusts(point: usize): v128 {
  const size = f64x2.splat(load<f64>(Air.gustSize()));
  const place = toQuad(
    wrapped(f64x2.div(f64x2.sub(pointXY(point), pointXY(Air.drift())), size)),
    wrapped(f64x2.div(f64x2.sub(pointZ(point), pointZ(Air.drift())), size)),
  );
  const time = wrapped(f64x2.splat(CHANGE_RATE * load<f64>(Settings.time())));
  return f32x4.replace_lane(place, 3, lane0(f32x4.demote_f64x2_zero(time)));
}

function octave(waves: usize, place: v128): v128 {
  let turns = addMul(get(waves + 64), get(waves), v128.shuffle<f32>(place, place, 0, 0, 0, 0));
  turns = addMul(turns, get(waves + 16), v128.shuffle<f32>(place, place, 1, 1, 1, 1));
  turns = addMul(turns, get(waves + 32), v128.shuffle<f32>(place, place, 2, 2, 2, 2));
  return wave(addMul(turns, get(waves + 48), v128.shuffle<f32>(place, place, 3, 3, 3, 3)));
}

/** From -1 to 1 on each axis. */
export function gustAt(place: v128): v128 {
  const waves = addMul(scaled(octave(WAVES, place), 0.7), octave(WAVES + 80, place), splat(0.3));
  const gust = addMul(scaled(waves, 0.65), v128.shuffle<f32>(waves, waves, 3, 2, 1, 0), f32x4(0.35, 0.35, -0.35, 0));
  return DIMENSION === 3 ? withoutSpare(gust) : v128.and(gust, i32x4(-1, -1, 0, 0));
}
