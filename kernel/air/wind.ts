// Air on a body, once a step. It resists with the square of the speed, and far more across a surface than along it,
// which gives both drag and lift. Until the first `integrate`, `before` is free, and holds each particle's axis.

import { Air, Bodies, Followers, Particles, Sails, Settings } from "../generated/layout";
import { add, addMul, get, HAS_Z, most, mul, set, splat, sub, TINY } from "../lanes";
import { addToMove } from "../particles";
import { cross, greater, inner, lesser, outwardOf, sizeOf, unit } from "../quads";
import {
  between,
  doubleAt,
  floatAt,
  heapBlock,
  intAt,
  lengthOfList,
  positionOf,
  QUAD,
  quadLengthSquared,
  scaled,
  scaledPoint,
  spare,
  substeps,
  substepTime,
} from "../state";
import { gustAt, PERIOD, placeInGusts, seedGusts, wave } from "./gusts";

/** Of the air's speed past a particle, one step gives it no more than this share, so that nothing overshoots. */
const MOST_SHARE: f32 = 0.7;
/** A load counts as this many of its body's particles at most. */
const HEAVIEST: f32 = 4;
/** A sail that `needsWind` resists no more than at this many times the wind's speed, or else with this share. */
const MOST_WINDS: f32 = 1.5;
const STILL_SHARE: f32 = HAS_Z ? 0.016 : 0.008;
/** In 1/s: well under the default `drag`. Still air that would slow it by less is not worked out. */
const NEGLIGIBLE_RATE: f32 = 0.04;
/** Air that runs along a surface rolls up into eddies: their slope behind a thin and a blunt edge, and their speed. */
const THIN_SLOPE: f32 = 0.1;
const BLUNT_SLOPE: f32 = 0.5;
const EDDY_PACE: f32 = 0.4;

/** Adds a steady acceleration, times the substep squared, to this step. */
export function addKick(particle: usize, kick: v128): void {
  const at = Particles.kick() + QUAD * particle;
  const root = sqrt<f32>(spare(get(at)));
  set(at, add(get(at), kick));
  inline.always(addToMove(particle, scaled(kick, -1 / (root + root * root))));
}

/** Sums at each particle the normals around it or, for segments in 3D, their directions. */
function sumAxes(sail: usize): void {
  const list = intAt(Sails.elements(), sail);
  const corners = intAt(Sails.corners(), sail);
  const axes = Particles.before();
  const end = heapBlock(list) + 4 * lengthOfList(list);
  for (let at = heapBlock(list); at < end; at += 4 * corners) {
    const a = intAt(at, 0);
    const b = intAt(at, 1);
    let axis = between(positionOf(a), positionOf(b));
    if (!HAS_Z) axis = outwardOf(axis);
    else if (corners === 3) {
      const c = intAt(at, 2);
      axis = cross(axis, between(positionOf(a), positionOf(c)));
      set(axes + QUAD * c, add(get(axes + QUAD * c), axis));
    }
    set(axes + QUAD * a, add(get(axes + QUAD * a), axis));
    set(axes + QUAD * b, add(get(axes + QUAD * b), axis));
  }
}

/** From about -1 to 1. Distances are in breadths of the body. */
function eddyAt(downstream: f32, outward: f32): f32 {
  const turns = addMul(
    scaled(f32x4(0.75, 1.109375, 1.640625, 0.296875), downstream),
    f32x4(0.3, -0.4, 0.5, 0.2),
    splat(outward),
  );
  const waves = mul(wave(turns), f32x4(0.5, 0.6, 0.3, 0.2));
  const pairs = add(waves, v128.shuffle<f32>(waves, waves, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** Speeds here are distances in a substep. Runs after `beginStep`. */
export function blow(sail: usize): void {
  const body = intAt(Sails.body(), sail);
  const members = heapBlock(intAt(Bodies.particles(), body));
  const count = lengthOfList(intAt(Bodies.particles(), body));
  if (!count) return;
  const axes = Particles.before();
  const moves = Particles.move();
  let motion = splat(0);
  let briskest = splat(0);
  for (let i: usize = 0; i < count; i++) {
    set(axes + QUAD * intAt(members, i), splat(0));
    const move = get(moves + QUAD * intAt(members, i));
    motion = add(motion, move);
    briskest = most(briskest, f32x4.abs(move));
  }

  const steps = <f32>substeps();
  const first = positionOf(intAt(members, 0));
  let wind = scaledPoint(Settings.wind(), substepTime());
  const gustSpeed = sizeOf(wind) * <f32>load<f64>(Air.gustStrength());
  const fastest = intAt(Sails.needsWind(), sail) ? MOST_WINDS * sizeOf(wind) : f32.MAX_VALUE;
  const stillRate = STILL_SHARE * floatAt(Sails.resistance(), sail) * sizeOf(briskest);
  if (fastest === 0 && stillRate < NEGLIGIBLE_RATE * <f32>substepTime()) return;
  sumAxes(sail);
  const perGust = <f32>(1 / load<f64>(Air.gustSize()));
  let place = splat(0);
  if (gustSpeed > 0) {
    seedGusts();
    place = placeInGusts(first);
  }
  wind = add(wind, get(Followers.pace() + QUAD * intAt(Sails.follower(), sail)));

  const perSize: f32 = 1 / (floatAt(Sails.size(), sail) + TINY);
  const flow = sub(wind, scaled(motion, 1 / <f32>count));
  const downstream = scaled(unit(flow), perSize);
  let travel = floatAt(Sails.travel(), sail) + lesser(0.25, EDDY_PACE * steps * sizeOf(flow) * perSize);
  if (travel > PERIOD) travel -= PERIOD;
  store<f32>(Sails.travel() + 4 * sail, travel);

  const hasNormals = intAt(Sails.corners(), sail) === <usize>DIMENSION;
  const resistance = floatAt(Sails.resistance(), sail) * steps;
  const edgeShare = floatAt(Sails.edgeShare(), sail);
  const slope = THIN_SLOPE + (BLUNT_SLOPE - THIN_SLOPE) * edgeShare;
  const heaviest = HEAVIEST * <f32>doubleAt(Bodies.particleMass(), body);
  for (let i: usize = 0; i < count; i++) {
    const particle = intAt(members, i);
    const inverseInertia = floatAt(Particles.inverseInertia(), particle);
    if (inverseInertia === 0) continue;
    const arm = between(first, positionOf(particle));
    let air = sub(wind, get(moves + QUAD * particle));
    if (gustSpeed > 0) air = add(air, scaled(gustAt(add(place, scaled(arm, perGust))), gustSpeed));
    const axis = get(axes + QUAD * particle);
    const squared = quadLengthSquared(axis);
    let across = air;
    let along = splat(0);
    if (squared > TINY) {
      const normal = scaled(axis, 1 / sqrt<f32>(squared));
      const onAxis = scaled(normal, inner(air, normal));
      along = hasNormals ? sub(air, onAxis) : onAxis;
      across = sub(air, along);
      if (hasNormals) {
        const eddy = inline.always(eddyAt(inner(arm, downstream) - travel, sizeOf(arm) * perSize));
        across = add(across, scaled(normal, slope * eddy * sizeOf(along)));
      }
    }
    const speed = greater(lesser(sizeOf(air), fastest), STILL_SHARE * sizeOf(across));
    const share = lesser(MOST_SHARE, resistance * speed * lesser(1, heaviest * inverseInertia));
    inline.always(addKick(particle, scaled(add(across, scaled(along, edgeShare)), share / steps)));
  }
}
