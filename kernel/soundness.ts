import { Particles } from "./generated/layout";
import { add, get, splat } from "./lanes";
import { share } from "./sharing";
import { QUAD } from "./state";

/** Beyond all that a user may ask for, and short of what would overflow when it is squared. */
const FARTHEST: f32 = 1e15;

/** Whether no particle has moved absurdly far in this step, or by something that is not a number. */
export function isSound(from: usize, to: usize): bool {
  return !share(findUnsound, 0, from, to, 1.5 * <f32>(to - from));
}

function findUnsound(_: usize, from: usize, to: usize): usize {
  const offsets = Particles.offset();
  const starts = Particles.start();
  const farthest = splat(FARTHEST);
  let within = i32x4.splat(-1);
  for (let at = QUAD * from; at < QUAD * to; at += QUAD)
    within = v128.and(within, f32x4.lt(add(f32x4.abs(get(offsets + at)), f32x4.abs(get(starts + at))), farthest));
  return <usize>((i32x4.bitmask(within) & 7) !== 7);
}
