// Verlet integration. A step begins and ends with half a kick, so velocities are those of whole steps.
import { Bodies, Drives, ParticleFlag, Particles, Settings } from "./generated/layout";
import { add, addMul, get, least, most, mul, set, splat, sub, subMul } from "./lanes";
import {
  between,
  doubleAt,
  floatAt,
  heapBlock,
  intAt,
  POINT,
  pointXY,
  pointZ,
  positionOf,
  QUAD,
  quadXY,
  quadZ,
  scaled,
  scaledPoint,
  setPoint,
  spare,
  spareInAllLanes,
  substeps,
  substepTime,
  withoutSpare,
} from "./state";

/** Smaller moves become zero: their squares would be subnormal, which slows some processors a hundredfold. */
const NEGLIGIBLE_MOVE: f32 = 1e-18;

/** What drag leaves, on average, of the speed that any force gives during a substep (an exponential integrator). */
function forceShare(body: usize): f64 {
  const decay = <f64>floatAt(Bodies.drag(), body) * substepTime();
  return decay < 1e-3 ? 1 - decay / 2 : (1 - <f64>floatAt(Bodies.dragFactor(), body)) / decay;
}

/** Half a substep keeps the square root of `kept`, and gives this share of the kick: a half, with no drag. */
function halfKickShare(kept: f32): f32 {
  return 1 / (1 + sqrt<f32>(kept));
}

function bracedInverseInertia(particle: usize): f32 {
  const inverse = floatAt(Particles.inverseInertia(), particle);
  const bracing = floatAt(Particles.bracing(), particle);
  return bracing > 0 ? inverse / (1 + inverse * bracing) : inverse;
}

/** The share of a particle's inertia that has weight: what a grab or bracing adds has none. */
export function weightShare(particle: usize): f32 {
  const mass = <f32>doubleAt(Particles.mass(), particle) + floatAt(Particles.ballast(), particle);
  return mass * inline.always(bracedInverseInertia(particle));
}

/** Sets each particle's kick for the step, from gravity and wind, and starts its offset at zero. */
export function beginStep(from: usize, to: usize): void {
  const bodies = Particles.body();
  const offsets = Particles.offset();
  const starts = Particles.start();
  const moves = Particles.move();
  const kicks = Particles.kick();
  const h = substepTime();
  let body: usize = 0;
  let gravityKick = splat(0);
  let windKick = splat(0);
  let halfKick = splat(0);
  let undoHalfDrag = splat(0);
  let response: f32 = 0;
  for (let particle = from; particle < to; particle++) {
    if (intAt(bodies, particle) !== body) {
      body = intAt(bodies, particle);
      const kept = floatAt(Bodies.dragFactor(), body);
      response = <f32>forceShare(body);
      gravityKick = scaledPoint(Settings.gravity(), h * h * forceShare(body) * floatAt(Bodies.gravityScale(), body));
      windKick = f32x4.replace_lane(scaledPoint(Settings.wind(), h * (1 - kept)), 3, kept);
      halfKick = withoutSpare(splat(halfKickShare(kept)));
      undoHalfDrag = splat(1 / sqrt<f32>(kept));
    }
    const at = QUAD * particle;
    const inverseInertia = inline.always(bracedInverseInertia(particle));
    let kick = f32x4(0, 0, 0, 1);
    let move = splat(0);
    if (inverseInertia > 0) {
      kick = add(windKick, scaled(gravityKick, inline.always(weightShare(particle))));
      move = mul(subMul(get(moves + at), kick, halfKick), undoHalfDrag);
    }
    const offset = f32x4.replace_lane(splat(0), 3, inverseInertia * response);
    set(kicks + at, kick);
    set(moves + at, move);
    // As if a substep had just ended here, with nothing to correct.
    set(starts + at, sub(offset, move));
    set(offsets + at, offset);
  }
}

/** Changes a particle's velocity so that `integrate` does not take the change for a constraint's. */
export function addToMove(particle: usize, change: v128): void {
  const at = QUAD * particle;
  set(Particles.move() + at, add(get(Particles.move() + at), change));
  set(Particles.start() + at, sub(get(Particles.start() + at), change));
}

/** Adds this step's forces, and sets moving pins on their way. Runs after `beginStep`. */
export function applyDrives(from: usize, to: usize): void {
  for (let drive = from; drive < to; drive++) {
    const particle = intAt(Drives.particle(), drive);
    if (!particle) continue;
    const at = QUAD * particle;
    let change = splat(0);
    if (intAt(Drives.moving(), drive)) {
      change = scaled(between(positionOf(particle), Drives.goal() + POINT * drive), <f32>(1 / substeps()));
    } else {
      const perImpulse = (substepTime() / substeps()) * spare(get(Particles.offset() + at));
      const kick = scaledPoint(Drives.impulse() + POINT * drive, perImpulse);
      const kept = spare(get(Particles.kick() + at));
      set(Particles.kick() + at, add(get(Particles.kick() + at), kick));
      change = scaled(kick, -halfKickShare(kept) / sqrt<f32>(kept));
    }
    addToMove(particle, change);
  }
}

/** What constraints did to a particle in this substep. Exactly zero in free flight, whatever the rounding. */
function correction(offset: v128, start: v128, move: v128): v128 {
  return sub(offset, add(start, move));
}

/** Takes the last substep's corrections into the velocity, and predicts the next position. */
export function integrate(from: usize, to: usize): void {
  const offsets = Particles.offset();
  const starts = Particles.start();
  const befores = Particles.before();
  const moves = Particles.move();
  const kicks = Particles.kick();
  for (let at = QUAD * from; at < QUAD * to; at += QUAD) {
    const offset = get(offsets + at);
    const start = get(starts + at);
    const kick = get(kicks + at);
    const lastMove = get(moves + at);
    const move = addMul(withoutSpare(kick), add(lastMove, correction(offset, start, lastMove)), spareInAllLanes(kick));
    set(befores + at, start);
    set(starts + at, offset);
    set(moves + at, move);
    set(offsets + at, add(offset, move));
  }
}

function shiftPosition(position: usize, offset: v128): void {
  setPoint(position, f64x2.add(pointXY(position), quadXY(offset)), f64x2.add(pointZ(position), quadZ(offset)));
}

/** Moves the step's displacement into the float64 position, and works out the velocity. */
export function endStep(from: usize, to: usize): void {
  const positions = Particles.position();
  const velocities = Particles.velocity();
  const offsets = Particles.offset();
  const starts = Particles.start();
  const moves = Particles.move();
  const kicks = Particles.kick();
  const perSecond = f64x2.splat(1 / substepTime());
  let kept: f32 = -1;
  let halfDrag = splat(0);
  let halfKick = splat(0);
  for (let particle = from; particle < to; particle++) {
    const at = QUAD * particle;
    if (load<f32>(kicks + at + 12) !== kept) {
      kept = load<f32>(kicks + at + 12);
      halfDrag = splat(sqrt<f32>(kept));
      halfKick = splat(halfKickShare(kept));
    }
    const offset = get(offsets + at);
    const kick = withoutSpare(get(kicks + at));
    const corrected = correction(offset, get(starts + at), get(moves + at));
    const move = addMul(mul(add(get(moves + at), corrected), halfDrag), kick, halfKick);
    set(moves + at, v128.and(move, f32x4.gt(f32x4.abs(move), splat(NEGLIGIBLE_MOVE))));
    // The constraints' share of the last half kick is not known yet. Their last pull stands in for it, so that what
    // hangs still reads as still; it is capped at the applied kick, so that an impact is not counted twice.
    const limit = f32x4.abs(kick);
    const reported = addMul(move, least(most(corrected, f32x4.neg(limit)), limit), halfKick);
    const velocity = velocities + POINT * particle;
    setPoint(velocity, f64x2.mul(quadXY(reported), perSecond), f64x2.mul(quadZ(reported), perSecond));
    shiftPosition(positions + POINT * particle, offset);
  }
}

/** Starts a round in which the flagged particles move to satisfy their links, and time stands still. */
export function beginSettle(from: usize, to: usize): void {
  for (let particle = from; particle < to; particle++) {
    const settling = intAt(Particles.flags(), particle) & ParticleFlag.settling;
    const offset = f32x4.replace_lane(splat(0), 3, settling ? floatAt(Particles.inverseInertia(), particle) : 0);
    set(Particles.offset() + QUAD * particle, offset);
    set(Particles.start() + QUAD * particle, offset);
    set(Particles.before() + QUAD * particle, offset);
  }
}

/** Keeps the new positions, and none of the speed that it took to reach them. */
export function endSettle(from: usize, to: usize): void {
  for (let particle = from; particle < to; particle++) {
    shiftPosition(positionOf(particle), get(Particles.offset() + QUAD * particle));
  }
}

/** Packs the positions for drawing of the particles `from` to `to - 1` of a list, as float32s at `out`. */
export function drawParticles(list: usize, out: usize, from: usize, to: usize): void {
  const positions = Particles.position();
  const offsets = Particles.offset();
  const ids = heapBlock(list);
  const origin = Settings.origin();
  const lag = splat(<f32>load<f64>(Settings.lag()));
  for (let index = from; index < to; index++) {
    const particle = intAt(ids, index);
    // The spare lanes are written too, and the next particle covers them.
    set(
      out + (POINT / 2) * (index - from),
      subMul(between(origin, positions + POINT * particle), lag, get(offsets + QUAD * particle)),
    );
  }
}
