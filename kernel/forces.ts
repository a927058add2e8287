// What acts on particles besides gravity and links: attractors, grabs and a body's internal damping.

import { Attractors, Bodies, Grabs, Particles, Pieces, Settings } from "./generated/layout";
import { add, get, set, splat, sub, TINY } from "./lanes";
import { addToMove, weightShare } from "./particles";
import { lesser } from "./quads";
import {
  between,
  capped,
  doubleAt,
  floatAt,
  intAt,
  POINT,
  positionOf,
  QUAD,
  quadLengthSquared,
  scaled,
  spare,
  spareInAllLanes,
  substeps,
  substepTime,
  withoutSpare,
} from "./state";

/** Seconds in which a grab closes most of the distance to its target. */
const GRAB_RESPONSE: f64 = 0.025;
/** The fewest substeps in which an orbit inside an attractor turns by one radian. */
const CORE_STEPS: f64 = 12;
/** A pin counts as this many particles in the mean velocity of its piece. */
const PIN_WEIGHT: f32 = 1e9;

/** Gives one or two halves of a substep's kick from an attractor. Runs between substeps. */
export function attract(attractor: usize, halves: i32, from: usize, to: usize): void {
  const centre = Attractors.position() + POINT * attractor;
  const strength = doubleAt(Attractors.strength(), attractor) * 0.5 * halves * substepTime() * substepTime();
  const range = doubleAt(Attractors.range(), attractor);
  const falloff = intAt(Attractors.falloff(), attractor);
  // Inside the radius the pull fades to nothing, as inside a planet. It is never less than the substep can resolve.
  const core =
    CORE_STEPS * CORE_STEPS * abs(doubleAt(Attractors.strength(), attractor)) * substepTime() * substepTime();
  const resolved = falloff === 0 ? core : falloff === 1 ? sqrt(core) : Math.cbrt(core);
  const radius = max(doubleAt(Attractors.radius(), attractor), resolved);
  for (let particle = from; particle < to; particle++) {
    const offset = get(Particles.offset() + QUAD * particle);
    const toCentre = withoutSpare(sub(between(positionOf(particle), centre), offset));
    const distance = <f64>sqrt<f32>(quadLengthSquared(toCentre));
    if (spare(offset) === 0 || distance === 0 || distance > range) continue;
    const outside = max(distance, radius);
    let pull = (strength * weightShare(particle)) / outside;
    for (let power: usize = 0; power < falloff; power++) pull /= outside;
    addToMove(particle, scaled(toCentre, <f32>pull));
  }
}

/** Pulls grabbed particles toward their targets in the given substep, counted from 1. Runs after `integrate`. */
export function pullGrabs(substep: i32, from: usize, to: usize): void {
  const progress = <f32>(substep / substeps());
  const h = substepTime();
  for (let grab = from; grab < to; grab++) {
    const particle = intAt(Grabs.particle(), grab);
    const offset = get(Particles.offset() + QUAD * particle);
    // It is immovable or asleep, or the row is free.
    if (spare(offset) === 0) continue;
    const start = get(Particles.start() + QUAD * particle);
    const path = Grabs.start() + POINT * grab;
    const target = add(
      between(positionOf(particle), path),
      scaled(between(path, Grabs.goal() + POINT * grab), progress),
    );
    const toTarget = withoutSpare(sub(target, start));
    const strongest = <f32>(doubleAt(Grabs.maxForce(), grab) * h * h) * spare(offset);
    // No faster than half the force can stop, so that it does not overshoot.
    const braking = <f32>((doubleAt(Grabs.maxForce(), grab) * h * h) / doubleAt(Grabs.load(), grab));
    const stoppable = sqrt<f32>(braking * sqrt<f32>(quadLengthSquared(toTarget)));
    const wanted = capped(scaled(toTarget, <f32>min(1, h / GRAB_RESPONSE)), stoppable);
    set(Particles.offset() + QUAD * particle, add(offset, capped(sub(wanted, sub(offset, start)), strongest)));
  }
}

/** How much of a particle's mass the damping acts on, in usual particles of its body. A load counts as just one. */
function dampedShare(particle: usize, body: usize): f32 {
  const inverseInertia = floatAt(Particles.inverseInertia(), particle);
  return inverseInertia > 0 ? lesser(1, 1 / (<f32>doubleAt(Bodies.particleMass(), body) * inverseInertia)) : PIN_WEIGHT;
}

/** Sums the weighted velocities in each piece, with the total weight in the spare lane. */
export function sumFlow(from: usize, to: usize): void {
  const pieces = Particles.piece();
  const flows = Pieces.flow();
  for (let particle = from; particle < to; ) {
    const piece = intAt(pieces, particle);
    const body = intAt(Pieces.body(), piece);
    let flow = get(flows + QUAD * piece);
    for (; particle < to && intAt(pieces, particle) === piece; particle++) {
      if (!piece) continue;
      const move = f32x4.replace_lane(get(Particles.move() + QUAD * particle), 3, 1);
      flow = add(flow, scaled(move, inline.always(dampedShare(particle, body))));
    }
    set(flows + QUAD * piece, flow);
  }
}

/**
 * Internal damping: eases each particle toward the mean velocity of its piece, or that of its pins. The forces in a
 * free piece sum to zero, so a thrown body keeps its speed, and they do not grow with mass, so a load swings on.
 */
export function dampTowardFlow(from: usize, to: usize): void {
  const timeStep = load<f64>(Settings.timeStep());
  let piece: usize = 0;
  let flow = splat(0);
  let share: f32 = 0;
  let particleMass: f32 = 0;
  for (let particle = from; particle < to; particle++) {
    if (intAt(Particles.piece(), particle) !== piece) {
      piece = intAt(Particles.piece(), particle);
      const body = intAt(Pieces.body(), piece);
      const sum = get(Pieces.flow() + QUAD * piece);
      flow = withoutSpare(f32x4.div(sum, add(spareInAllLanes(sum), splat(TINY))));
      const decay = <f32>timeStep * floatAt(Bodies.damping(), body);
      share = decay / (1 + decay);
      particleMass = <f32>doubleAt(Bodies.particleMass(), body);
    }
    const lightness = lesser(1, particleMass * floatAt(Particles.inverseInertia(), particle));
    if (piece) addToMove(particle, scaled(sub(flow, get(Particles.move() + QUAD * particle)), share * lightness));
  }
}
