// Particles that are kept near animated targets, and in front of a plane behind each.
import { bodyOf } from "../collision/materials";
import { Followers, Particles, Settings, Targets } from "../generated/layout";
import { add, get, set, splat, sub } from "../lanes";
import { inner, unit } from "../quads";
import {
  between,
  capped,
  floatAt,
  heapBlock,
  intAt,
  lengthOfList,
  POINT,
  pointXY,
  pointZ,
  positionOf,
  QUAD,
  scaled,
  scaledPoint,
  setPoint,
  spare,
  substeps,
  substepTime,
  toQuad,
} from "../state";
import { addKick } from "./wind";

/** 0 if it is immovable, or has left the body. */
function freeParticleOf(follower: usize, target: usize): usize {
  const particle = intAt(Targets.particle(), target);
  const isFree =
    intAt(Particles.serial(), particle) === intAt(Targets.serial(), target) &&
    bodyOf(particle) === intAt(Followers.body(), follower) &&
    floatAt(Particles.inverseInertia(), particle) > 0;
  return isFree ? particle : 0;
}

function mixed(from: v128, to: v128, progress: f64): v128 {
  return f64x2.add(from, f64x2.mul(f64x2.sub(to, from), f64x2.splat(progress)));
}

/** Moves the targets on by one step, and hands their particles the part of a change in speed that is not felt. */
export function aimTargets(follower: usize): void {
  const list = intAt(Followers.targets(), follower);
  const count = lengthOfList(list);
  const carried = floatAt(Followers.carried(), follower);
  const progress = min(1, load<f64>(Settings.stepEnd()) / load<f64>(Settings.frameTime()));
  const mostFelt =
    floatAt(Followers.maxAcceleration(), follower) * <f32>(substepTime() * load<f64>(Settings.timeStep()));
  let sum = splat(0);
  for (let i: usize = 0; i < count; i++) {
    const target = intAt(heapBlock(list), i);
    const at = POINT * target;
    const goal = Targets.goal() + at;
    const xy = mixed(pointXY(Targets.from() + at), pointXY(Targets.to() + at), progress);
    const z = mixed(pointZ(Targets.from() + at), pointZ(Targets.to() + at), progress);
    const pace = scaled(toQuad(f64x2.sub(xy, pointXY(goal)), f64x2.sub(z, pointZ(goal))), <f32>(1 / substeps()));
    setPoint(goal, xy, z);
    const normal = add(
      scaledPoint(Targets.fromNormal() + at, 1 - progress),
      scaledPoint(Targets.toNormal() + at, progress),
    );
    set(Targets.normal() + QUAD * target, unit(normal));
    const particle = freeParticleOf(follower, target);
    const move = Particles.move() + QUAD * particle;
    const change = sub(pace, get(Targets.pace() + QUAD * target));
    if (particle) set(move, add(get(move), sub(change, capped(scaled(change, 1 - carried), mostFelt))));
    set(Targets.pace() + QUAD * target, pace);
    sum = add(sum, pace);
  }
  set(Followers.pace() + QUAD * follower, scaled(sum, carried / <f32>max(1, count)));
}

/** The air that `drag` acts against is carried too. Runs after `beginStep`. */
export function carryAir(follower: usize): void {
  const list = intAt(Followers.targets(), follower);
  for (let i: usize = 0; i < lengthOfList(list); i++) {
    const particle = freeParticleOf(follower, intAt(heapBlock(list), i));
    const lost: f32 = 1 - spare(get(Particles.kick() + QUAD * particle));
    if (particle) addKick(particle, scaled(get(Followers.pace() + QUAD * follower), lost));
  }
}

/** `substep` counts from 1. */
export function holdToTargets(follower: usize, substep: i32): void {
  const list = intAt(Followers.targets(), follower);
  const left = <f32>(substeps() - substep);
  for (let i: usize = 0; i < lengthOfList(list); i++) {
    const target = intAt(heapBlock(list), i);
    const particle = freeParticleOf(follower, target);
    if (!particle) continue;
    const offset = get(Particles.offset() + QUAD * particle);
    const ahead = scaled(get(Targets.pace() + QUAD * target), left);
    const gap = f32x4.replace_lane(
      add(add(between(Targets.goal() + POINT * target, positionOf(particle)), ahead), offset),
      3,
      0,
    );
    const normal = get(Targets.normal() + QUAD * target);
    const depth = -floatAt(Targets.backstop(), target) - inner(gap, normal);
    const allowed = capped(depth > 0 ? add(gap, scaled(normal, depth)) : gap, floatAt(Targets.maxDistance(), target));
    set(Particles.offset() + QUAD * particle, add(offset, sub(allowed, gap)));
  }
}
