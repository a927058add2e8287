// Edits and searches only mark islands. They are woken here, all at once.
import { bodyOf, isFlagged, isGone, reflag } from "../collision/materials";
import { Bodies, Nap, ParticleFlag, Particles, Search, Slumber, Vigils } from "../generated/layout";
import { floatAt, intAt } from "../state";
import { isDisturbed } from "./islands";
import { visitLive, visitParked } from "./parking";
import { isAsleep, isAwake, stir, yields } from "./sleepers";

/** All the particles of the bodies that are marked. */
export function stirBodies(particleEnd: usize): void {
  for (let particle: usize = 1; particle < particleEnd; particle++)
    if (intAt(Bodies.stirred(), bodyOf(particle))) stir(particle);
}

function anyGone(corners: usize): bool {
  for (let corner = corners; corner < corners + 16; corner += 4)
    if (load<i32>(corner) > 0 && isGone(load<usize>(corner))) return true;
  return false;
}

function stirIfDisturbed(corners: usize, collider: usize, _isPressed: bool): void {
  if (!isDisturbed(corners, collider) && !anyGone(corners)) return;
  for (let corner = corners; corner < corners + 16; corner += 4) {
    const particle = <usize>max(load<i32>(corner), 0);
    // A pin that holds still disturbs nothing else.
    if (particle && (yields(particle) || (collider && isAsleep(particle)))) stir(particle);
  }
}

/** Whatever touches something that has been moved or removed: asleep, or about to be. */
export function stirSupported(isEdited: bool): void {
  visitParked(stirIfDisturbed);
  if (isEdited && intAt(Slumber.anyCalm(), 0)) visitLive(stirIfDisturbed);
}

/** Has the next search try the sleepers against new colliders. */
export function exposeSleepers(particleEnd: usize): void {
  store<bool>(Slumber.treeKnows(), false);
  for (let particle: usize = 1; particle < particleEnd; particle++)
    if (isAsleep(particle)) reflag(particle, 0, ParticleFlag.strayed);
}

/** Their particles are `waking` until `noteSleepers`. */
export function wakeIslands(particleEnd: usize): void {
  for (let particle: usize = 1; particle < particleEnd; particle++) {
    if (!isAsleep(particle) || !intAt(Vigils.stirred(), intAt(Particles.island(), particle))) continue;
    reflag(particle, ParticleFlag.asleep, ParticleFlag.waking);
    if (yields(particle)) store<usize>(Particles.calm() + 4 * particle, 0);
    if (floatAt(Particles.bracing(), particle) > 0) store<usize>(Search.anyBraced(), 1);
  }
  memory.fill(Vigils.stirred(), 0, Vigils.end() - Vigils.stirred());
}

/** Counts the sleepers, and brings each body's `nap` up to date. */
export function noteSleepers(particleEnd: usize, bodyEnd: usize): void {
  const naps = Bodies.nap();
  const nap = Nap.first + (intAt(Slumber.naps(), 0) & 0xfffffff);
  store<usize>(Slumber.naps(), intAt(Slumber.naps(), 0) + 1);
  for (let body: usize = 1; body < bodyEnd; body++)
    if (intAt(naps, body) < Nap.first && intAt(Bodies.serial(), body)) store<usize>(naps + 4 * body, nap);
  let sleepers: usize = 0;
  for (let particle: usize = 1; particle < particleEnd; particle++) {
    if (isAsleep(particle)) sleepers++;
    if (!isAwake(particle)) continue;
    store<usize>(naps + 4 * bodyOf(particle), isFlagged(particle, ParticleFlag.waking) ? Nap.ending : 0);
    reflag(particle, ParticleFlag.waking, 0);
  }
  store<usize>(Slumber.sleepers(), sleepers);
  store<bool>(Slumber.treeKnows(), false);
}
