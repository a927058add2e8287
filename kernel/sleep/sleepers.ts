// Who is asleep, and marking an island to be woken. Links and contacts are given as four corners, as in a `Contact`.
import { is } from "../collision/colliders";
import { bodyOf, isFlagged } from "../collision/materials";
import { Bodies, ColliderFlag, Nap, ParticleFlag, Particles, Slumber, Stir, Vigils } from "../generated/layout";
import { set } from "../lanes";
import { doubleAt, floatAt, intAt, QUAD } from "../state";

/** The checks in a row at which a particle must be found calm. */
export const CALM_CHECKS: usize = 4;

const CORNERS: usize = memory.data(16, 16);

export function cornersOf(a: usize, b: usize, c: usize): usize {
  set(CORNERS, i32x4(<i32>a, <i32>b, <i32>c, 0));
  return CORNERS;
}

export function anyAsleep(): bool {
  return intAt(Slumber.sleepers(), 0) !== 0;
}

/** For a range that takes in all the particles. */
export function awakeAmong(from: usize, to: usize): f32 {
  return <f32>(to - from - intAt(Slumber.sleepers(), 0));
}

export function isAsleep(particle: usize): bool {
  return isFlagged(particle, ParticleFlag.asleep);
}

export function isAwake(particle: usize): bool {
  return bodyOf(particle) !== 0 && !isAsleep(particle);
}

export function isBodyAwake(body: usize): bool {
  return body !== 0 && intAt(Bodies.nap(), body) < Nap.first;
}

export function isCalm(particle: usize): bool {
  return intAt(Particles.calm(), particle) >= CALM_CHECKS;
}

/** Whether a push on it can move anything: a rigid body can turn about a pin. */
export function yields(particle: usize): bool {
  if (floatAt(Particles.inverseInertia(), particle) > 0) return true;
  const mass = doubleAt(Particles.mass(), particle);
  return intAt(Bodies.rigid(), bodyOf(particle)) !== 0 && mass > 0 && mass < Infinity;
}

/** Whether it is out of the solve. A pin may sleep while what hangs from it does not, and the other way round. */
export function isDormant(corners: usize): bool {
  let anyAwake = false;
  for (let corner = corners; corner < corners + 16; corner += 4) {
    if (load<i32>(corner) <= 0) continue;
    if (!isAsleep(load<usize>(corner))) anyAwake = true;
    else if (yields(load<usize>(corner))) return true;
  }
  return !anyAwake;
}

/** Whether a search may pass it over: all in it is asleep, or is a collider that has not changed. */
export function isSettled(corners: usize, collider: usize): bool {
  if (!anyAsleep()) return false;
  for (let corner = corners; corner < corners + 16; corner += 4)
    if (load<i32>(corner) > 0 && !isAsleep(load<usize>(corner))) return false;
  return !is(collider, ColliderFlag.changed | ColliderFlag.fresh);
}

export function stir(particle: usize): void {
  store<usize>(Particles.calm() + 4 * particle, 0);
  if (!isAsleep(particle)) return;
  store<usize>(Vigils.stirred() + 4 * intAt(Particles.island(), particle), 1);
  store<usize>(Slumber.stirs(), intAt(Slumber.stirs(), 0) | Stir.island);
}

/** For a new candidate. Its sleepers wake straight after the search, but a pair needs their inertia before that. */
export function rouse(corners: usize, collider: usize): void {
  if (!anyAsleep()) return;
  for (let corner = corners; corner < corners + 16; corner += 4) {
    const particle = <usize>max(load<i32>(corner), 0);
    if (!isAsleep(particle) || !(collider || yields(particle))) continue;
    stir(particle);
    const inverse = floatAt(Particles.inverseInertia(), particle);
    store<f32>(
      Particles.start() + QUAD * particle + 12,
      inverse / (1 + inverse * floatAt(Particles.bracing(), particle)),
    );
  }
}
