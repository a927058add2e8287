// No particle of a cloth gets farther from a pin than the cloth between them reaches (Kim and others, 2012).

import { Particles, Settings, Tether, Tethers } from "../generated/layout";
import { add, get, set, splat, sub, TINY } from "../lanes";
import { addToMove } from "../particles";
import { greater, inner, lesser, sizeOf, unit } from "../quads";
import {
  between,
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
  withoutSpare,
} from "../state";

/**
 * The most that a cloth feels of a sudden change in its pins' speed: this many times its reach a second, or this many
 * steps of falling. It is carried along with the rest, which would wind it into a knot that never comes out.
 */
const HARDEST_JERK: f32 = 2;
const HARDEST_FALLS: f64 = 10;

function firstOf(row: usize): usize {
  return heapBlock(intAt(Tethers.list(), row));
}

function endOf(row: usize): usize {
  return firstOf(row) + Tether.size * lengthOfList(intAt(Tethers.list(), row));
}

/** Runs after the drives. Pins that are too far apart lengthen all tethers alike, so that the cloth stretches evenly. */
export function prepareTethers(row: usize): void {
  const end = endOf(row);
  const moves = Particles.move();
  const steps = <f32>substeps();
  let stretch: f32 = 1;
  for (let tether = firstOf(row); tether < end; tether += 2 * Tether.size) {
    const one = load<usize>(tether + Tether.pin);
    const other = load<usize>(tether + Tether.size + Tether.pin);
    const now = between(positionOf(one), positionOf(other));
    const later = add(now, scaled(sub(get(moves + QUAD * other), get(moves + QUAD * one)), steps));
    const reach = load<f32>(tether + Tether.length) + load<f32>(tether + Tether.size + Tether.length);
    stretch = greater(stretch, greater(sizeOf(now), sizeOf(later)) / (reach + TINY));
  }
  for (let tether = firstOf(row); tether < end; tether += Tether.size) {
    const gap = between(
      positionOf(load<usize>(tether + Tether.pin)),
      positionOf(load<usize>(tether + Tether.particle)),
    );
    set(tether + Tether.gap, f32x4.replace_lane(gap, 3, stretch * load<f32>(tether + Tether.length)));
  }
}

/** Runs after the drives. */
export function cushionJerk(row: usize): void {
  const first = firstOf(row);
  const end = endOf(row);
  const moves = Particles.move();
  let pace = splat(0);
  let flow = splat(0);
  let reach: f32 = 0;
  for (let tether = first; tether < end; tether += 2 * Tether.size) {
    pace = add(pace, get(moves + QUAD * load<usize>(tether + Tether.pin)));
    pace = add(pace, get(moves + QUAD * load<usize>(tether + Tether.size + Tether.pin)));
    flow = add(flow, get(moves + QUAD * load<usize>(tether + Tether.particle)));
    reach = greater(reach, lesser(load<f32>(tether + Tether.length), load<f32>(tether + Tether.size + Tether.length)));
  }
  if (first === end) return;
  const share = <f32>Tether.size / <f32>(end - first);
  pace = scaled(pace, share);
  const jerk = sub(pace, get(Tethers.pace() + QUAD * row));
  set(Tethers.pace() + QUAD * row, pace);
  // A cloth that already goes that way is not jerked.
  const felt = lesser(sizeOf(jerk), inner(sub(pace, scaled(flow, 2 * share)), unit(jerk)));
  const fall = sizeOf(scaledPoint(Settings.gravity(), HARDEST_FALLS * load<f64>(Settings.timeStep())));
  const excess = felt - greater(HARDEST_JERK * reach, fall) * <f32>substepTime();
  for (let tether = first; excess > 0 && tether < end; tether += 2 * Tether.size)
    addToMove(load<usize>(tether + Tether.particle), withoutSpare(scaled(unit(jerk), excess)));
}

export function pullTethers(row: usize): void {
  const offsets = Particles.offset();
  for (let tether = firstOf(row), end = endOf(row); tether < end; tether += Tether.size) {
    const at = offsets + QUAD * load<usize>(tether + Tether.particle);
    const start = get(tether + Tether.gap);
    const gap = add(start, sub(get(at), get(offsets + QUAD * load<usize>(tether + Tether.pin))));
    const squared = quadLengthSquared(gap);
    const longest = spare(start);
    if (squared > longest * longest && spare(get(at)) > 0)
      set(at, add(get(at), withoutSpare(scaled(gap, longest / sqrt<f32>(squared) - 1))));
  }
}
