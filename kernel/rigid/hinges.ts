// Hinges between rigid bodies, with limits and motors. Body 0 is the world, whose frame never moves.

import { Hinges, Particles, Rigids, Search } from "../generated/layout";
import { add, addMul, get, HAS_Z, set, splat, sub } from "../lanes";
import { cross, greater, lane0, lesser, sizeOf, swing, unit } from "../quads";
import { between, floatAt, intAt, POINT, QUAD, scaled, spare, substepTime, withoutSpare } from "../state";
import { Frame, firstParticleOf, frameOf, isRigidAwake, moveAt, originOf, pushAt, turnedRest, twist } from "./bodies";
import { applyTensor, composed, fullInner, invertRows, undone } from "./spin";

/** The share of an error that a substep closes, and of its last impulses that it starts from. */
const CLOSING: f32 = 0.25;
const WARMTH: f32 = 0.9;
/** Radians, or shares of a lever. A hinge that still has to move this much calls for another round. */
const UNSETTLED: f32 = 5e-4;
/** Radians. */
const MOST_LAG: f32 = 0.01;

/** A hinge's working state, in `hinges.work`. */
namespace Work {
  export const levers: usize = 0;
  export const error: usize = 32;
  export const mass: usize = 48;
  export const axis: usize = 96;
  /** How far the first body's axis has tipped from the second one's. */
  export const tilt: usize = 112;
  /** The impulses so far: at the point, against tilting, and of the motor and the two stops. */
  export const pull: usize = 128;
  export const bend: usize = 144;
  export const motor: usize = 160;
  export const stops: usize = 164;
  /** The radians by which the motor has fallen behind its speed. */
  export const lag: usize = 172;
  export const size: usize = 176;
}

const WORLD: usize = memory.data(<i32>Frame.rest, 16);

function frameAt(column: usize, hinge: usize): usize {
  return intAt(column, hinge) ? frameOf(intAt(column, hinge)) : WORLD;
}

function workOf(hinge: usize): usize {
  return Hinges.work() + Work.size * hinge;
}

function endOfHinges(): usize {
  return intAt(Search.hingeEnd(), 0);
}

/** The hinge's point in this body when the substep began, from its first particle's position. */
function pointIn(rigid: usize, rest: v128): v128 {
  const frame = frameOf(rigid);
  return withoutSpare(
    add(get(Particles.start() + QUAD * firstParticleOf(rigid)), turnedRest(frame, sub(rest, get(frame + Frame.rest)))),
  );
}

function responseTo(frame: usize, lever: v128, impulse: v128): v128 {
  const spin = applyTensor(frame + Frame.inverseInertia, cross(lever, impulse));
  return add(scaled(impulse, spare(get(frame + Frame.centre))), cross(spin, lever));
}

function pull(a: usize, b: usize, work: usize, impulse: v128): void {
  pushAt(a, get(work + Work.levers), impulse);
  pushAt(b, get(work + Work.levers + QUAD), f32x4.neg(impulse));
}

function turnApart(a: usize, b: usize, angular: v128): void {
  twist(a, angular);
  twist(b, f32x4.neg(angular));
}

function strongestOf(hinge: usize): f32 {
  const h = <f32>substepTime();
  return floatAt(Hinges.maxTorque(), hinge) * h * h;
}

/** A motor makes up what the solver has lost, or a brake would creep; not what it was too weak for, or a stop took. */
function lagAfter(hinge: usize, turned: f32): f32 {
  const work = workOf(hinge);
  const isStopped = load<f32>(work + Work.stops) + load<f32>(work + Work.stops + 4) > 0;
  if (isStopped || abs(load<f32>(work + Work.motor)) >= strongestOf(hinge)) return 0;
  const lag = load<f32>(work + Work.lag) + floatAt(Hinges.speed(), hinge) * <f32>substepTime() - turned;
  return greater(-MOST_LAG, lesser(MOST_LAG, lag));
}

function prepare(hinge: usize): void {
  const work = workOf(hinge);
  const first = intAt(Hinges.a(), hinge);
  const second = intAt(Hinges.b(), hinge);
  const a = frameAt(Hinges.a(), hinge);
  const b = frameAt(Hinges.b(), hinge);
  // Pushes leave these at zero, unless one was not finite.
  set(WORLD + Frame.shift, splat(0));
  set(WORLD + Frame.spin, splat(0));
  set(WORLD + Frame.rotation, f32x4(0, 0, 0, 1));
  const inA = pointIn(first, get(Hinges.pointA() + QUAD * hinge));
  const inB = second ? pointIn(second, get(Hinges.pointB() + QUAD * hinge)) : splat(0);
  const leverA = withoutSpare(sub(inA, get(a + Frame.centre)));
  const leverB = withoutSpare(sub(inB, get(b + Frame.centre)));
  set(work + Work.levers, leverA);
  set(work + Work.levers + QUAD, leverB);
  set(
    work + Work.error,
    add(between(second ? originOf(second) : Hinges.anchor() + POINT * hinge, originOf(first)), sub(inA, inB)),
  );
  for (let axis = 0; axis < 3; axis++) {
    const along = v128.and(splat(1), i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(axis)));
    set(work + Work.mass + 16 * axis, add(responseTo(a, leverA, along), responseTo(b, leverB, along)));
  }
  invertRows(work + Work.mass, get(work + Work.mass), get(work + Work.mass + 16), get(work + Work.mass + 32));

  // The turn of the first body against the second since the hinge was made, in the second one's frame.
  const local = get(Hinges.axis() + QUAD * hinge);
  const turn = composed(
    composed(undone(get(b + Frame.rotation)), get(a + Frame.rotation)),
    get(Hinges.twist() + QUAD * hinge),
  );
  const axis = turnedRest(b, local);
  set(work + Work.axis, axis);
  set(work + Work.tilt, cross(axis, turnedRest(b, add(local, swing(turn, local)))));
  const last = load<f64>(Hinges.angle() + 8 * hinge);
  const angle = 2 * Math.atan2(fullInner(turn, local), spare(turn));
  const unwound = angle - 2 * Math.PI * nearest((angle - last) / (2 * Math.PI));
  store<f64>(Hinges.angle() + 8 * hinge, unwound);
  const lag = lagAfter(hinge, <f32>(unwound - last));

  for (let at = work + Work.pull; at <= work + Work.motor; at += 16) set(at, scaled(get(at), WARMTH));
  store<f32>(work + Work.lag, lag);
  pull(a, b, work, get(work + Work.pull));
  const about = load<f32>(work + Work.motor) + load<f32>(work + Work.stops) - load<f32>(work + Work.stops + 4);
  turnApart(a, b, addMul(get(work + Work.bend), axis, splat(about)));
}

export function beginHinges(): void {
  for (let hinge: usize = 1; hinge < endOfHinges(); hinge++) if (isRigidAwake(intAt(Hinges.a(), hinge))) prepare(hinge);
}

/** How much the relative turn about `axis` has to change to be `target`, in impulse. */
function impulseFor(a: usize, b: usize, axis: v128, target: f32): f32 {
  const mobility = fullInner(
    axis,
    add(applyTensor(a + Frame.inverseInertia, axis), applyTensor(b + Frame.inverseInertia, axis)),
  );
  return mobility > 1e-30 ? (target - fullInner(axis, sub(get(a + Frame.spin), get(b + Frame.spin)))) / mobility : 0;
}

/** Adds to the impulse at `sum` about `axis`, within limits. */
function turnToward(a: usize, b: usize, axis: v128, target: f32, sum: usize, lowest: f32, highest: f32): void {
  const impulse = lesser(highest, greater(lowest, load<f32>(sum) + impulseFor(a, b, axis, target)));
  turnApart(a, b, scaled(axis, impulse - load<f32>(sum)));
  store<f32>(sum, impulse);
}

/** `closing` is 0 when only velocities are being put right. */
function solve(hinge: usize, closing: f32): bool {
  const work = workOf(hinge);
  const a = frameAt(Hinges.a(), hinge);
  const b = frameAt(Hinges.b(), hinge);
  const before = sub(get(a + Frame.spin), get(b + Frame.spin));
  const axis = get(work + Work.axis);
  if (v128.any_true(get(Hinges.axis() + QUAD * hinge))) {
    const strongest = strongestOf(hinge);
    const pace = floatAt(Hinges.speed(), hinge) * <f32>substepTime() + closing * load<f32>(work + Work.lag);
    turnToward(a, b, axis, pace, work + Work.motor, -strongest, strongest);
    const angle = <f32>load<f64>(Hinges.angle() + 8 * hinge);
    for (let stop: usize = 0; stop < 2; stop++) {
      const room = stop ? floatAt(Hinges.max(), hinge) - angle : angle - floatAt(Hinges.min(), hinge);
      const target = room > 0 ? -room : -room * closing;
      if (room < Infinity)
        turnToward(a, b, stop ? f32x4.neg(axis) : axis, target, work + Work.stops + 4 * stop, 0, Infinity);
    }
    let across = unit(cross(axis, abs(lane0(axis)) < 0.7 ? f32x4(1, 0, 0, 0) : f32x4(0, 1, 0, 0)));
    for (let side = 0; HAS_Z && side < 2; side++, across = cross(axis, across)) {
      const impulse = scaled(across, impulseFor(a, b, across, -closing * fullInner(across, get(work + Work.tilt))));
      turnApart(a, b, impulse);
      set(work + Work.bend, add(get(work + Work.bend), impulse));
    }
  }
  const leverA = get(work + Work.levers);
  const leverB = get(work + Work.levers + QUAD);
  const miss = addMul(sub(moveAt(a, leverA), moveAt(b, leverB)), get(work + Work.error), splat(closing));
  const mass = work + Work.mass;
  const impulse = f32x4(
    -fullInner(get(mass), miss),
    -fullInner(get(mass + 16), miss),
    HAS_Z ? -fullInner(get(mass + 32), miss) : 0,
    0,
  );
  pull(a, b, work, impulse);
  set(work + Work.pull, add(get(work + Work.pull), impulse));
  const change = sub(sub(get(a + Frame.spin), get(b + Frame.spin)), before);
  return (
    fullInner(change, change) > UNSETTLED * UNSETTLED ||
    sizeOf(miss) > UNSETTLED * floatAt(Rigids.extent(), intAt(Hinges.a(), hinge))
  );
}

/** Returns whether any still had far to move. */
export function solveHinges(closes: bool): bool {
  let moved = false;
  for (let hinge: usize = 1; hinge < endOfHinges(); hinge++) {
    if (isRigidAwake(intAt(Hinges.a(), hinge)) && solve(hinge, closes ? CLOSING : 0)) moved = true;
  }
  return moved;
}
