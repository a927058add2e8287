// Reading the tables: cells, points, quads and the step's settings.
import { Heap, Particles, Settings } from "./generated/layout";
import { HAS_Z, lowHalves } from "./lanes";

export const QUAD: usize = 16;
export const POINT: usize = 8 * DIMENSION;

export function intAt(column: usize, row: usize): usize {
  return load<usize>(column + 4 * row);
}

export function floatAt(column: usize, row: usize): f32 {
  return load<f32>(column + 4 * row);
}

export function doubleAt(column: usize, row: usize): f64 {
  return load<f64>(column + 8 * row);
}

export function heapBlock(block: usize): usize {
  return Heap.words() + QUAD * block;
}

export function lengthOfList(block: usize): usize {
  return block ? load<usize>(heapBlock(block) - 12) : 0;
}

export function substeps(): f64 {
  return <f64>load<i32>(Settings.substeps());
}

/** Seconds. */
export function substepTime(): f64 {
  return load<f64>(Settings.timeStep()) / substeps();
}

/** A point is two registers of doubles: x and y, then z. */
export function pointXY(point: usize): v128 {
  return v128.load(point);
}

export function pointZ(point: usize): v128 {
  return HAS_Z ? v128.load64_zero(point + 16) : f64x2.splat(0);
}

export function setPoint(point: usize, xy: v128, z: v128): void {
  v128.store(point, xy);
  if (HAS_Z) v128.store64_lane(point + 16, z, 0);
}

export function toQuad(xy: v128, z: v128): v128 {
  const flat = f32x4.demote_f64x2_zero(xy);
  return HAS_Z ? lowHalves(flat, f32x4.demote_f64x2_zero(z)) : flat;
}

export function quadXY(quad: v128): v128 {
  return f64x2.promote_low_f32x4(quad);
}

export function quadZ(quad: v128): v128 {
  return f64x2.promote_low_f32x4(v128.shuffle<f32>(quad, quad, 2, 3, 2, 3));
}

export function scaledPoint(point: usize, scale: f64): v128 {
  const factor = f64x2.splat(scale);
  return toQuad(f64x2.mul(pointXY(point), factor), f64x2.mul(pointZ(point), factor));
}

/** `to - from`, rounded to float32 only after the subtraction: this is what keeps far-off scenes exact. */
export function between(from: usize, to: usize): v128 {
  return toQuad(f64x2.sub(pointXY(to), pointXY(from)), f64x2.sub(pointZ(to), pointZ(from)));
}

export function positionOf(particle: usize): usize {
  return Particles.position() + POINT * particle;
}

export function withoutSpare(quad: v128): v128 {
  return v128.and(quad, i32x4(-1, -1, -1, 0));
}

export function spare(quad: v128): f32 {
  return f32x4.extract_lane(quad, 3);
}

export function spareInAllLanes(quad: v128): v128 {
  return v128.shuffle<f32>(quad, quad, 3, 3, 3, 3);
}

export function quadLengthSquared(quad: v128): f32 {
  const squares = f32x4.mul(quad, quad);
  const flat = f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1);
  return HAS_Z ? flat + f32x4.extract_lane(squares, 2) : flat;
}

export function scaled(quad: v128, factor: f32): v128 {
  return f32x4.mul(quad, f32x4.splat(factor));
}

/** The quad, shortened to `limit` if it is longer. */
export function capped(quad: v128, limit: f32): v128 {
  const squared = quadLengthSquared(quad);
  return squared > limit * limit ? scaled(quad, limit / sqrt<f32>(squared)) : quad;
}
