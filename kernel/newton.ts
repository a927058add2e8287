// The safeguards that both Newton solvers share.
import { slightChangeOf } from "./group";
import { add, addMul, div, least, splat, TINY } from "./lanes";
import { leanFully } from "./link";

/** Radians. A larger turn in one round would leave the linear form far behind. */
const LARGEST_SWING: f32 = 0.5;
/** A solve that takes this many rounds is in motion too violent to be worth its energy. */
const PATIENT_ROUNDS = 4;

export function beforeRound(round: i32): void {
  if (round >= PATIENT_ROUNDS) leanFully();
}

/** A round may change the load (see `groups.load`) by this much and this many times itself, or rounding would show. */
const LARGEST_CHANGE: f32 = 1e4;
const LARGEST_GROWTH: f32 = 100;
/**
 * A round that changed the load by more than this share is not the last. A heavy load turns a length
 * error far too small to see into a large error in tension, and that would pump energy into the rope's vibration.
 */
const SETTLED_SHARE: f32 = 0.1;

/** How much of a step to take. These are the largest squares of a link's turn, change of load, and load. */
export function stepShare(swing: v128, change: v128, load: v128): v128 {
  const turning = div(splat(LARGEST_SWING * LARGEST_SWING), add(swing, splat(TINY)));
  const allowed = addMul(splat(LARGEST_CHANGE * LARGEST_CHANGE), load, splat(LARGEST_GROWTH * LARGEST_GROWTH));
  return f32x4.sqrt(least(least(splat(1), turning), div(allowed, add(change, splat(TINY)))));
}

export function hasSettled(group: usize, change: v128, load: v128): bool {
  const slight = slightChangeOf(group);
  const allowed = addMul(splat(slight * slight), load, splat(SETTLED_SHARE * SETTLED_SHARE));
  return i32x4.all_true(f32x4.le(change, allowed));
}
