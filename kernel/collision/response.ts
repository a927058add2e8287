// The contact law, four contacts at a time: no approach beyond a target, and Coulomb friction.
// Impulses are forces times the substep squared, as for links, and velocities are moves in one substep.
import { Search } from "../generated/layout";
import {
  add,
  addMul,
  choose,
  div,
  dot,
  get,
  getY,
  getZ,
  least,
  lengthSquared,
  most,
  mul,
  set,
  setVector,
  splat,
  sub,
  subMul,
  TINY,
} from "../lanes";

/** An impact no faster than this many substeps of falling does not bounce, so that bouncing comes to an end. */
const RESTING_KICKS: f32 = 4;

/** Overlapping things part at no more than this many times their summed radii a second. */
export const PARTING_SPEED: f32 = 1.5;
/** Contacts with colliders are solved again while one still moves something by this share of its radius and this many kicks. */
export const NOTICEABLE: f32 = 0.05;
export const USUAL_KICKS: f32 = 8;

/**
 * Where contacts pile up they are springs, which close this share of an overlap in a substep and are this firm. One pass
 * a substep can hold a stiffness of only about twice the mass; these give 1.8 times, and damp the ringing of a deep pile.
 */
export const CLOSING: f32 = 0.025;
export const FIRMNESS: f32 = 0.986;

/** A contact that pushes by less than this many kicks bears no more than its particle's weight. */
export const LIGHT_KICKS: f32 = 1.2;
/** The share of its last impulse that a linked particle starts from. All of it would keep the links from resting. */
const LINKED_WARMTH: f32 = 0.5;

/** In a stack, a contact's usual load follows its impulse by this much a substep, and this share of it needs no overlap. */
const SETTLING: f32 = 0.01;
const PRELOAD: f32 = 0.9;
/** Softer than between particles: a stack that is any stiffer starts to sway. */
export const RIGID_FIRMNESS: f32 = 0.972;

/** Stiffer springs take up their load more slowly, or the stack would sway. */
function stackStiffening(): f32 {
  return load<f32>(Search.stackStiffening());
}

/** Links would answer the repeat of an impact, so linked things start only from a share of a force that has lasted. */
export function warmShare(earlier: v128, last: v128): v128 {
  return div(mul(least(last, earlier), splat(LINKED_WARMTH)), add(last, splat(TINY)));
}

export function usualLoad(usual: v128, last: v128): v128 {
  return addMul(usual, sub(last, usual), splat(SETTLING / stackStiffening()));
}

/** Whether a contact in a stack is a spring at this depth. */
export function yields(depth: v128, noticeable: v128, withCollider: bool): v128 {
  const deepest = withCollider ? mul(noticeable, splat(4)) : splat(Infinity);
  return v128.and(f32x4.gt(depth, f32x4.neg(noticeable)), f32x4.lt(depth, deepest));
}

/** That of a spring, as between loose particles, that slowly takes up its usual load, given here over its mass. */
export function stackedTarget(depth: v128, usual: v128): v128 {
  return addMul(
    least(depth, mul(depth, splat(CLOSING * stackStiffening()))),
    usual,
    splat((<f32>1 / RIGID_FIRMNESS - 1) * PRELOAD),
  );
}

export const VECTORS: usize = 16 * DIMENSION;

/** Each field has one value a lane. `impulse` and `friction` are the sums so far in this substep. */
export namespace Law {
  export const impulse: usize = 0;
  export const mass: usize = 16;
  export const staticFriction: usize = 32;
  export const slidingFriction: usize = 48;
  export const normal: usize = 64;
  export const friction: usize = normal + VECTORS;
  export const size: usize = friction + VECTORS;
}

export function alongNormal(row: usize, x: v128, y: v128, z: v128): v128 {
  return dot(x, y, z, get(row + Law.normal), getY(row + Law.normal), getZ(row + Law.normal));
}

/** The impulse that `respond` has just added. */
export let pushX = f32x4(0, 0, 0, 0);
export let pushY = f32x4(0, 0, 0, 0);
export let pushZ = f32x4(0, 0, 0, 0);

/**
 * Brings the relative move (x, y, z) up to `target` along the normal, and to rest across it as far as friction can.
 * `firmness` is 1 for a rigid contact, and `k / (k + mass)` for one of stiffness k. `grip` is the mass across it.
 */
export function respond(law: usize, x: v128, y: v128, z: v128, target: v128, firmness: v128, grip: v128): void {
  const nx = get(law + Law.normal);
  const ny = getY(law + Law.normal);
  const nz = getZ(law + Law.normal);
  const mass = get(law + Law.mass);
  const before = get(law + Law.impulse);
  const impulse = most(splat(0), mul(firmness, addMul(before, mass, sub(target, dot(x, y, z, nx, ny, nz)))));
  set(law + Law.impulse, impulse);

  const oldX = get(law + Law.friction);
  const oldY = getY(law + Law.friction);
  const oldZ = getZ(law + Law.friction);
  let fx = subMul(oldX, grip, x);
  let fy = subMul(oldY, grip, y);
  let fz = subMul(oldZ, grip, z);
  const outward = dot(fx, fy, fz, nx, ny, nz);
  fx = subMul(fx, outward, nx);
  fy = subMul(fy, outward, ny);
  fz = subMul(fz, outward, nz);
  const needed = f32x4.sqrt(lengthSquared(fx, fy, fz));
  const holds = f32x4.le(needed, mul(impulse, get(law + Law.staticFriction)));
  const given = choose(
    holds,
    splat(1),
    least(splat(1), div(mul(impulse, get(law + Law.slidingFriction)), add(needed, splat(TINY)))),
  );
  fx = mul(fx, given);
  fy = mul(fy, given);
  fz = mul(fz, given);
  setVector(law + Law.friction, fx, fy, fz);

  const extra = sub(impulse, before);
  pushX = addMul(sub(fx, oldX), extra, nx);
  pushY = addMul(sub(fy, oldY), extra, ny);
  if (DIMENSION === 3) pushZ = addMul(sub(fz, oldZ), extra, nz);
}

/**
 * The move with which to leave a contact, or zero. `approach` is the velocity halfway through the substep and `kick`
 * its gain in one; free fall from there gives the speed at the surface. `rest` is the size of a typical kick.
 */
export function rebound(restitution: v128, gap: v128, approach: v128, kick: v128, rest: v128): v128 {
  const toSurface = subMul(most(gap, splat(0)), approach, splat(0.5));
  const impact = f32x4.sqrt(most(addMul(mul(approach, approach), add(kick, kick), toSurface), splat(0)));
  const leaving = mul(impact, restitution);
  const bounces = v128.and(f32x4.gt(leaving, mul(rest, splat(RESTING_KICKS))), f32x4.gt(approach, splat(0)));
  return v128.and(bounces, addMul(leaving, kick, splat(0.5)));
}
