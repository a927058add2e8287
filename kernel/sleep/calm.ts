// Deciding what may sleep, from how far each particle goes in the spells between checks. Trembling is allowed a little
// room. Motion that is smooth over three spells, as a drift or a slow swing is, is allowed almost none.
import { kickSize } from "../collision/courses";
import { bodyOf, isLinked, radiusOf, reflag } from "../collision/materials";
import { Bodies, Links, ParticleFlag, Particles, Rigids, Scratch, Slumber, Vigils } from "../generated/layout";
import { add, get, set, splat, sub } from "../lanes";
import { greater, lesser } from "../quads";
import {
  between,
  doubleAt,
  floatAt,
  intAt,
  POINT,
  pointXY,
  pointZ,
  positionOf,
  QUAD,
  quadLengthSquared,
  scaled,
  setPoint,
  spare,
  substeps,
  withoutSpare,
} from "../state";
import { islandOf, isRestless, keepAwake } from "./islands";
import { CALM_CHECKS, isAwake, yields } from "./sleepers";

/** How far a particle may go in a spell: the lesser of these shares of its size, and of its free fall in that time. */
const ROOM_PER_SIZE: f32 = 0.01;
const ROOM_PER_FALL: f32 = 0.002;
/** The share of that room which is left where nothing pulls, since nothing there would stop a drift. */
const WEIGHTLESS_SHARE: f32 = 1e-3;
/** The share of its room that smooth motion may take. */
const SMOOTH_SHARE: f32 = 0.02;
/** Motion is smooth if the square of its third difference is under this share of its own. */
const ROUGHNESS: f32 = 0.01;
/** The last step may be this many times as fast as a spell's mean. It shows a swing that keeps time with the checks. */
const BURST: f32 = 4;

function sizeAt(particle: usize): f32 {
  const link = floatAt(Links.rest(), intAt(Particles.firstLink(), particle));
  const extent = floatAt(Rigids.extent(), intAt(Bodies.rigid(), bodyOf(particle)));
  return greater(greater(link, 0.2 * extent), (isLinked(particle) ? <f32>4 : <f32>2) * radiusOf(particle));
}

function roomOf(particle: usize, steps: i32, anyAttractor: bool): f32 {
  const count = <f32>(steps * substeps());
  const byFall = (ROOM_PER_FALL * kickSize(particle) * count * count) / 2;
  const bySize = ROOM_PER_SIZE * sizeAt(particle);
  if (byFall > 0) return bySize > 0 ? lesser(bySize, byFall) : byFall;
  return anyAttractor ? bySize : WEIGHTLESS_SHARE * bySize;
}

function travelOf(particle: usize): v128 {
  return withoutSpare(inline.always(between(Vigils.anchor() + POINT * particle, positionOf(particle))));
}

/** After a spell of `steps`. Returns whether it is worth looking for islands. */
export function measureCalm(steps: i32, anyAttractor: bool, from: usize, to: usize): bool {
  let highest: usize = 0;
  let anyYields = false;
  for (let particle = from; particle < to; particle++) {
    if (!isAwake(particle)) continue;
    const room = inline.always(roomOf(particle, steps, anyAttractor));
    const burst = scaled(get(Particles.offset() + QUAD * particle), <f32>steps / BURST);
    const isStill = greater(quadLengthSquared(travelOf(particle)), quadLengthSquared(burst)) <= room * room;
    const calm = isStill ? min(CALM_CHECKS, intAt(Particles.calm(), particle) + 1) : 0;
    store<usize>(Particles.calm() + 4 * particle, calm);
    if (!yields(particle)) continue;
    anyYields = true;
    highest = max(highest, calm);
  }
  store<bool>(Slumber.anyCalm(), highest > 0);
  return highest === CALM_CHECKS || !anyYields;
}

/**
 * The scratch holds three quads for each island, all weighted by mass: the sums of its travel and of that travel's
 * third difference, each with the sum of its squares in the spare lane; then its mass, and the sum of squared limits.
 */
function sumsOf(island: usize): usize {
  return Scratch.quads() + 3 * QUAD * island;
}

function addTo(sum: usize, value: v128, square: f32, mass: f32): void {
  set(sum, add(get(sum), scaled(f32x4.replace_lane(value, 3, square), mass)));
}

function weigh(particle: usize, island: usize, limit: f32): void {
  if (particle === island) memory.fill(sumsOf(island), 0, 3 * QUAD);
  if (floatAt(Particles.inverseInertia(), particle) === 0) return;
  const mass = <f32>doubleAt(Particles.mass(), particle);
  const travel = travelOf(particle);
  const earlier = get(Vigils.earlier() + QUAD * particle);
  const jerk = sub(add(travel, earlier), scaled(get(Vigils.last() + QUAD * particle), 2));
  addTo(sumsOf(island), travel, quadLengthSquared(travel) + quadLengthSquared(earlier), mass);
  addTo(sumsOf(island) + QUAD, jerk, quadLengthSquared(jerk), mass);
  addTo(sumsOf(island) + 2 * QUAD, f32x4(1, 0, 0, 0), limit * limit, mass);
}

/** Whether its particles move smoothly, or its centre does while they tremble. */
function isGliding(island: usize): bool {
  const travel = get(sumsOf(island));
  const jerk = get(sumsOf(island) + QUAD);
  const limit = spare(get(sumsOf(island) + 2 * QUAD));
  if (spare(travel) > 2 * limit && spare(jerk) < ROUGHNESS * spare(travel)) return true;
  const perMass: f32 = 1 / load<f32>(sumsOf(island) + 2 * QUAD);
  const drift = quadLengthSquared(scaled(travel, perMass));
  return drift > limit * perMass && quadLengthSquared(scaled(jerk, perMass)) < ROUGHNESS * drift;
}

/** It keeps its `move`, so it wakes as if no time had passed. With no inverse inertia, every solver takes it for a pin. */
function putToSleep(particle: usize): void {
  const at = QUAD * particle;
  reflag(particle, 0, ParticleFlag.asleep);
  set(Particles.offset() + at, splat(0));
  set(Particles.start() + at, splat(0));
  set(Particles.before() + at, splat(0));
  set(Particles.course() + at, f32x4(0, 0, 0, greater(0, spare(get(Particles.course() + at)))));
  setPoint(Particles.velocity() + POINT * particle, splat(0), splat(0));
}

/** Puts the calm islands to sleep. Returns how many particles that was. */
export function judgeIslands(steps: i32, anyAttractor: bool, particleEnd: usize): usize {
  for (let particle: usize = 1; particle < particleEnd; particle++) {
    if (!isAwake(particle) || isRestless(islandOf(particle))) continue;
    // Links turn rounding into motion. Without them, and with nothing pulling, any motion at all is real.
    const isExact = !isLinked(particle) && !anyAttractor && kickSize(particle) === 0;
    weigh(particle, islandOf(particle), isExact ? 0 : SMOOTH_SHARE * roomOf(particle, steps, anyAttractor));
  }
  let count: usize = 0;
  for (let particle: usize = 1; particle < particleEnd; particle++) {
    if (!isAwake(particle)) continue;
    const island = islandOf(particle);
    store<usize>(Particles.island() + 4 * particle, island);
    if (island === particle && !isRestless(island) && isGliding(island)) keepAwake(island);
    if (isRestless(island)) continue;
    putToSleep(particle);
    count++;
  }
  return count;
}

/** Ends a check. */
export function beginSpell(particleEnd: usize): void {
  memory.fill(Vigils.stirred(), 0, 4 * particleEnd);
  for (let particle: usize = 1; particle < particleEnd; particle++) {
    set(Vigils.earlier() + QUAD * particle, get(Vigils.last() + QUAD * particle));
    set(Vigils.last() + QUAD * particle, travelOf(particle));
    setPoint(Vigils.anchor() + POINT * particle, pointXY(positionOf(particle)), pointZ(positionOf(particle)));
  }
}
