// Contacts are searched for ahead of time, as in Verlet's neighbour lists. Each particle is given a course for the
// step, a straight path with a margin round it, and is searched again only when it strays from that. At rest it never is.
import { ParticleFlag, Particles, Replan, Settings } from "../generated/layout";
import { add, addMul, get, HAS_Z, highestLane, most, set, splat, sub, subMul } from "../lanes";
import { greater, lesser, onAnyAxis, sizeOf } from "../quads";
import { QUAD, scaled, spare, spareInAllLanes, substeps, withoutSpare } from "../state";
import { since, until } from "./corners";
import { isFlagged, isLinked, radiusOf, reflag } from "./materials";

/** Margins in radii: the least for a loose particle and for a linked one, and the most that speed makes them. */
const LOOSE_MARGIN: f32 = 0.12;
const LINKED_MARGIN: f32 = 0.4;
const WIDEST_MARGIN: f32 = 1.2;
const MARGIN_PER_TRAVEL: f32 = 0.12;
/** A margin is for each axis; along a diagonal it reaches this much farther. */
const DIAGONAL: f32 = HAS_Z ? 1.74 : 1.42;

export function kickSize(particle: usize): f32 {
  return sizeOf(get(Particles.kick() + QUAD * particle));
}

/** How far gravity and other forces could bend its path in one step. */
function fallOf(particle: usize): f32 {
  const count = <f32>load<i32>(Settings.substeps());
  return ((count * (count + 1)) / 2) * kickSize(particle);
}

function marginFor(particle: usize, travel: f32): f32 {
  const radius = radiusOf(particle);
  const least = radius * (isLinked(particle) ? LINKED_MARGIN : LOOSE_MARGIN);
  const margin = least + MARGIN_PER_TRAVEL * travel;
  return (
    inline.always(fallOf(particle)) + (radius > 0 ? lesser(margin, WIDEST_MARGIN * radius + 1e-4 * travel) : margin)
  );
}

export function marginOf(particle: usize): f32 {
  return greater(0, load<f32>(Particles.course() + QUAD * particle + 12));
}

/**
 * How far from its course to look. A sudden stop leaves a wide margin. Colliders get all of it, so that nothing can
 * pass through them; among bodies it would pair everything with everything.
 */
export function reachOf(particle: usize, forCollider: bool): f32 {
  const margin = marginOf(particle);
  if (forCollider) return DIAGONAL * margin;
  const widest = WIDEST_MARGIN * radiusOf(particle);
  const reach = margin <= widest ? margin : lesser(margin, widest + fallOf(particle));
  // The thickness of linked things covers what is missed along a diagonal.
  return isLinked(particle) ? reach : DIAGONAL * reach;
}

/** Runs after the first `integrate` of a step, and returns how many have a new course. `anew` is a `Replan`. */
export function planCourses(anew: usize, from: usize, to: usize): usize {
  const count = splat(<f32>substeps());
  let strayed: usize = 0;
  for (let particle = from; particle < to; particle++) {
    const at = QUAD * particle;
    const pace = withoutSpare(f32x4.mul(sub(get(Particles.move() + at), get(Particles.kick() + at)), count));
    const travel = sizeOf(pace);
    const needsProbe = isFlagged(particle, ParticleFlag.fresh | ParticleFlag.suspect);
    const isTold = anew === Replan.all || (anew === Replan.linked && isLinked(particle));
    if (!(isTold || needsProbe || marginOf(particle) <= 2 * travel)) continue;
    const margin = inline.always(marginFor(particle, travel));
    // A slow particle's course is to stay where it is, which can last for many steps.
    set(Particles.course() + at, f32x4.replace_lane(travel * 4 < margin ? splat(0) : pace, 3, margin));
    reflag(
      particle,
      ParticleFlag.suspect | ParticleFlag.buried,
      ParticleFlag.strayed | (needsProbe ? ParticleFlag.probed : 0),
    );
    strayed++;
  }
  return strayed;
}

/** Set on the lanes where the offset is off course. */
function strays(offset: v128, course: v128, progress: v128): v128 {
  return f32x4.gt(f32x4.abs(subMul(offset, course, progress)), spareInAllLanes(course));
}

/** Whether any particle has left its course. */
export function anyStrays(from: usize, to: usize): bool {
  const offsets = Particles.offset();
  const courses = Particles.course();
  const progress = splat(until);
  let any = splat(0);
  for (let at = QUAD * from; at < QUAD * to; at += QUAD)
    any = v128.or(any, strays(get(offsets + at), get(courses + at), progress));
  return onAnyAxis(any);
}

/** Gives a new course to each particle that has left its own. */
export function mendCourses(from: usize, to: usize): void {
  const offsets = Particles.offset();
  const courses = Particles.course();
  const progress = splat(until);
  const left = splat(<f32>substeps() * (1 - until));
  for (let particle = from; particle < to; particle++) {
    const offset = get(offsets + QUAD * particle);
    const course = get(courses + QUAD * particle);
    // Those about to stray go now too, to save a search.
    if (!onAnyAxis(strays(offset, f32x4.replace_lane(course, 3, 0.7 * spare(course)), progress))) continue;
    const start = get(Particles.start() + QUAD * particle);
    const pace = addMul(offset, sub(offset, start), left);
    const off = most(f32x4.abs(subMul(start, pace, splat(since))), f32x4.abs(subMul(offset, pace, progress)));
    const margin = sizeOf(off) + marginFor(particle, sizeOf(scaled(sub(offset, start), <f32>substeps())));
    set(courses + QUAD * particle, f32x4.replace_lane(pace, 3, margin));
    reflag(particle, 0, ParticleFlag.strayed);
  }
}

/** At the end of a step. A course that stays in one place keeps what is left of its margin; any other is over. */
export function spendCourses(from: usize, to: usize): void {
  const offsets = Particles.offset();
  const courses = Particles.course();
  for (let at = QUAD * from; at < QUAD * to; at += QUAD) {
    const course = get(courses + at);
    const spent = add(f32x4.abs(get(offsets + at)), scaled(f32x4.abs(course), 1e6));
    store<f32>(courses + at + 12, spare(course) - highestLane(withoutSpare(spent)));
  }
}
