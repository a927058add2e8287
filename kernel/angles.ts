// Elements of an assembly that resist turning: a rope's bending, clamps, and angle constraints.
import { addScaled, dot3, dotOf, put, VECTOR, xOf, yOf, zOf } from "./doubles";
import { Angles, Element, Kinds, Links, Particles } from "./generated/layout";
import { HAS_Z } from "./lanes";
import { RIGID_COMPLIANCE } from "./link";
import { doubleAt, intAt, POINT, QUAD } from "./state";
import { addConstraint, addForce, addStiffness, armBetween, vectorAt } from "./system";

/** Bending is taken a little after the present, which damps what the substep cannot resolve. */
const BEND_PAST: f32 = 0.3;
/** Radians. Nearer than this to straight or folded, a 3D joint has no plane of its own. */
const STRAIGHT: f64 = 1e-3;
/** An arm of under this share of the other has no direction to speak of, and its angle does nothing. */
const SHORTEST_ARM: f64 = 1e-4;

/** A joint is hard if its stiffness, over a substep, is this many times a particle's inertia. */
const HARD_JOINT: f64 = 100;

/** An angle made linear, in its scratch: three gradients, and these. */
const STIFFNESS: usize = 96;
const FORCE: usize = 104;
const SHAKE: usize = 112; // resistance to sideways motion that comes from the torque
const WAY: usize = 120; // as for `straighten`, or 0 if it is neither straight nor folded
const PAST: usize = 124; // the share of a straight joint's force that comes from two substeps ago

function lengthOf(arm: usize): f64 {
  return max(sqrt(dotOf(arm, arm)), 1e-30);
}

function inverseInertiaOf(particle: usize): f64 {
  return <f64>load<f32>(Particles.offset() + QUAD * particle + 12);
}

/**
 * Resists `c0 u0 + c1 u1 + c2 u2`, given the mean of the two unit directions in `along`, with three spare vectors after it.
 * A joint that is nearly as stiff as its links must leave that direction to them, or they cannot keep their lengths.
 */
function addStiffnessAcross(element: usize, stiffness: f64, c0: f64, c2: f64, inverseInertia: f64, along: usize): void {
  addStiffness(element, stiffness, c0, -c0 - c2, c2);
  if (stiffness * c0 * c0 * inverseInertia < HARD_JOINT) return;
  for (let i: usize = 0; i < 3; i++) {
    put(along + VECTOR * (i + 1), 0, 0, 0);
    addScaled(along + VECTOR * (i + 1), i === 0 ? c0 : i === 1 ? -c0 - c2 : c2, along);
  }
  addConstraint(element, along + VECTOR, -stiffness, 0);
}

/**
 * Pulls two arms into line with the energy `stiffness / 2 * |way * arm2 / length2 - arm1 / length1|²`. `way` is 1, or -1
 * to fold them onto each other.
 */
function straighten(
  element: usize,
  a: usize,
  b: usize,
  c: usize,
  way: f64,
  stiffness: f64,
  past: f32,
  arms: usize,
): void {
  const second = arms + VECTOR;
  armBetween(a, b, past, arms);
  armBetween(b, c, past, second);
  const c0 = 1 / lengthOf(arms);
  const c2 = way / lengthOf(second);
  const x = stiffness * (c2 * xOf(second) - c0 * xOf(arms));
  const y = stiffness * (c2 * yOf(second) - c0 * yOf(arms));
  const z = stiffness * (c2 * zOf(second) - c0 * zOf(arms));
  addForce(element, x, y, z, c0, -c0 - c2, c2);
  put(arms, (c0 / 2) * xOf(arms), (c0 / 2) * yOf(arms), (c0 / 2) * zOf(arms));
  addScaled(arms, c2 / 2, second);
  const inverseInertia = max(inverseInertiaOf(a), max(inverseInertiaOf(b), inverseInertiaOf(c)));
  addStiffnessAcross(element, stiffness * (1 - past), c0, c2, inverseInertia, arms);
}

/** A joint stands for half of the rope on each side of it, so its stiffness is EI over that length. */
export function addBend(element: usize, h: f64, arms: usize): void {
  const link = load<usize>(element + Element.id);
  const a = load<usize>(element + Element.behind);
  const b = intAt(Links.a(), link);
  const c = intAt(Links.b(), link);
  armBetween(a, b, 0, arms);
  armBetween(b, c, 0, arms + VECTOR);
  const span = (lengthOf(arms) + lengthOf(arms + VECTOR)) / 2;
  straighten(
    element,
    a,
    b,
    c,
    1,
    (doubleAt(Kinds.bending(), intAt(Links.kind(), link)) * h * h) / span,
    BEND_PAST,
    arms,
  );
}

/** A clamp's `stiffness` is its rope's EI, which acts over half of the end segment; infinite holds that segment. */
export function addClamp(element: usize, springsAct: bool, h: f64, arm: usize): void {
  const clamp = load<usize>(element + Element.id);
  if (!springsAct && doubleAt(Angles.stiffness(), clamp) < Infinity) return;
  const a = intAt(Angles.a(), clamp);
  const direction = Angles.direction() + POINT * clamp;
  armBetween(intAt(Angles.b(), clamp), a, 0, arm);
  const length = lengthOf(arm);
  const rigid = (length * length) / (RIGID_COMPLIANCE * inverseInertiaOf(a) + 1e-30);
  const stiffness = min(rigid, (2 * doubleAt(Angles.stiffness(), clamp) * h * h) / length);
  const x = stiffness * (xOf(arm) / length - xOf(direction));
  const y = stiffness * (yOf(arm) / length - yOf(direction));
  const z = stiffness * (zOf(arm) / length - zOf(direction));
  addForce(element, x, y, z, 1 / length, -1 / length, 0);
  put(arm, xOf(arm) / (2 * length), yOf(arm) / (2 * length), zOf(arm) / (2 * length));
  addScaled(arm, 0.5, direction);
  addStiffnessAcross(element, stiffness, 1 / length, 0, inverseInertiaOf(a), arm);
}

/** The turn from one arm to the next, signed in 2D. Leaves their cross product in `axis` (in 3D). */
export function turnBetween(first: usize, second: usize, axis: usize): f64 {
  const z = xOf(first) * yOf(second) - yOf(first) * xOf(second);
  if (!HAS_Z) return Math.atan2(z, dotOf(first, second));
  put(
    axis,
    yOf(first) * zOf(second) - zOf(first) * yOf(second),
    zOf(first) * xOf(second) - xOf(first) * zOf(second),
    z,
  );
  return Math.atan2(sqrt(dotOf(axis, axis)), dotOf(first, second));
}

/** The same angle, within half a turn of `centre`. */
function near(angle: f64, centre: f64): f64 {
  return HAS_Z ? angle : angle - 2 * Math.PI * nearest((angle - centre) / (2 * Math.PI));
}

/** Writes `scale * axis x arm`: the way that the arm's tip moves as it turns. */
function putSwing(out: usize, scale: f64, axis: usize, arm: usize): void {
  const ax = HAS_Z ? xOf(axis) : 0;
  const ay = HAS_Z ? yOf(axis) : 0;
  const az = HAS_Z ? zOf(axis) : 1;
  const x = ay * zOf(arm) - az * yOf(arm);
  const y = az * xOf(arm) - ax * zOf(arm);
  const z = ax * yOf(arm) - ay * xOf(arm);
  const factor = scale / (sqrt(dot3(x, y, z, x, y, z)) * lengthOf(arm) + 1e-300);
  put(out, factor * x, factor * y, factor * z);
}

/** Makes an angle linear in `out`, as `linearise` does for a link. Returns the squared angle still unsolved. */
export function lineariseAngle(angle: usize, springsAct: bool, h: f64, out: usize, arms: usize): f64 {
  const a = intAt(Angles.a(), angle);
  const b = intAt(Angles.b(), angle);
  const c = intAt(Angles.c(), angle);
  const second = arms + VECTOR;
  const axis = second + VECTOR;
  const rest = doubleAt(Angles.rest(), angle);
  const lowest = doubleAt(Angles.min(), angle);
  const highest = doubleAt(Angles.max(), angle);
  const centre = highest - lowest < Infinity ? (lowest + highest) / 2 : rest;
  armBetween(a, b, 1, arms);
  armBetween(b, c, 1, second);
  const before = turnBetween(arms, second, axis);
  armBetween(a, b, 0, arms);
  armBetween(b, c, 0, second);
  const now = near(turnBetween(arms, second, axis), centre);
  const proportion = lengthOf(arms) / lengthOf(second);
  if (min(proportion, 1 / proportion) < SHORTEST_ARM) {
    memory.fill(out, 0, PAST + 4);
    return 0;
  }
  // An exactly straight 3D joint may bend in any plane.
  if (HAS_Z && dotOf(axis, axis) === 0) put(axis, yOf(arms) - zOf(arms), -xOf(arms), xOf(arms) + 0.5 * yOf(arms));

  // Like a link's pull, a torque does no work in the plane of the mean arms, unless the joint has flipped since.
  armBetween(a, b, 0.5, arms);
  armBetween(b, c, 0.5, second);
  const meanAxis = axis + VECTOR;
  if (HAS_Z) turnBetween(arms, second, meanAxis);
  const pivot = HAS_Z && dotOf(meanAxis, axis) > 0 ? meanAxis : axis;
  putSwing(out, 1, pivot, arms);
  putSwing(out + 2 * VECTOR, 1, pivot, second);
  put(out + VECTOR, 0, 0, 0);
  addScaled(out + VECTOR, -1, out);
  addScaled(out + VECTOR, -1, out + 2 * VECTOR);
  const mobility =
    inverseInertiaOf(a) * dotOf(out, out) +
    inverseInertiaOf(b) * dotOf(out + VECTOR, out + VECTOR) +
    inverseInertiaOf(c) * dotOf(out + 2 * VECTOR, out + 2 * VECTOR) +
    1e-30;

  const spring = springsAct ? doubleAt(Angles.stiffness(), angle) * h * h : 0;
  const earlier =
    spring / (2 + 0.5 * spring * mobility) - (springsAct ? (doubleAt(Angles.damping(), angle) * h) / 2 : 0);
  let stiffness = spring - earlier;
  let force = stiffness * (now - rest) + earlier * (near(before, now) - rest);
  let target = rest;
  const guess = doubleAt(Angles.impulse(), angle);
  const probe = now + (guess - force) * mobility;
  const stopped = lowest === highest || probe > highest || probe < lowest;
  if (stopped) {
    target = probe > highest ? highest : lowest;
    stiffness = 1 / (RIGID_COMPLIANCE * mobility);
    force = stiffness * (now - target);
  }
  const isFolded = (stopped ? lowest : rest) > Math.PI - STRAIGHT;
  const way = !HAS_Z || !(stopped || spring > 0) ? 0 : target < STRAIGHT ? 1 : isFolded ? -1 : 0;
  store<f64>(out + STIFFNESS, stiffness);
  store<f64>(out + FORCE, force);
  store<f64>(out + SHAKE, abs(guess) / (HAS_Z ? max(0.05, min(now, Math.PI - now)) : 1));
  store<i32>(out + WAY, way);
  store<f32>(out + PAST, stopped || spring === 0 ? 0 : <f32>(earlier / spring));
  const unsolved = way
    ? stopped
      ? way > 0
        ? now
        : Math.PI - now
      : 0
    : ((force - guess) * mobility) / (1 + stiffness * mobility);
  return unsolved * unsolved;
}

export function addAngle(element: usize, linear: usize, arms: usize): void {
  const angle = load<usize>(element + Element.id);
  const stiffness = load<f64>(linear + STIFFNESS);
  const way = <f64>load<i32>(linear + WAY);
  if (HAS_Z && way !== 0) {
    const past = load<f32>(linear + PAST);
    const a = intAt(Angles.a(), angle);
    straighten(element, a, intAt(Angles.b(), angle), intAt(Angles.c(), angle), way, stiffness / (1 - past), past, arms);
    return;
  }
  addConstraint(element, linear, stiffness, load<f64>(linear + FORCE));
  const c0 = lengthOf(linear);
  const c2 = lengthOf(linear + 2 * VECTOR);
  addStiffness(element, load<f64>(linear + SHAKE), c0, -c0 - c2, c2);
}

/** The squared share of its length by which the solved step moves the tip of either arm. */
export function swingOfArms(element: usize, linear: usize, tip: usize): f64 {
  let swing: f64 = 0;
  for (let end: usize = 0; end < 3; end += 2) {
    put(tip, 0, 0, 0);
    addScaled(tip, 1, vectorAt(element + Element.node0 + 4 * end));
    addScaled(tip, -1, vectorAt(element + Element.node1));
    // An end's gradient is one over the length of its arm.
    swing = max(swing, dotOf(tip, tip) * dotOf(linear + VECTOR * end, linear + VECTOR * end));
  }
  return swing;
}

/** Takes `share` of the solved step into the angle's impulse. */
export function advanceAngle(element: usize, linear: usize, share: f64): void {
  let turn: f64 = 0;
  for (let i: usize = 0; i < 3; i++) turn += dotOf(linear + VECTOR * i, vectorAt(element + Element.node0 + 4 * i));
  const solved = load<i32>(linear + WAY) ? 0 : load<f64>(linear + FORCE) + load<f64>(linear + STIFFNESS) * turn;
  const impulse = Angles.impulse() + 8 * load<usize>(element + Element.id);
  store<f64>(impulse, load<f64>(impulse) + share * (solved - load<f64>(impulse)));
}
