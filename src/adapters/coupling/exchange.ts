// One step of a dynamic host body and its stand-in.
//
// The host goes first, with the ties' expected pull as a force, so that its contacts and joints feel the load. The
// stand-in is then sent along the path that the body took, less that pull, and the ties act on it. Whatever they did
// beyond the expected is given to the body. In free flight the expected pull cancels, and the result is that of one
// exact solve. Where the host holds the body, the pull builds up as in an augmented Lagrangian method.
import { by, length, Quat, type Scalar, Screw, Vec } from "./algebra.js";
import type { BodyState } from "./host.js";
import { place, type StandIn } from "./stand-in.js";

/** Shares of what its load would add to its speed in a step. A body with less speed and less correction may sleep. */
const STILL = 1e-2;
const UNCHANGED = 1e-3;
/** A pull that loses more than this share in one step has been let go of. */
const LET_GO = 0.5;
/** When the host resists this share of the pull, only the body's velocity is trusted, and not its move. */
const RESISTED = 0.25;
/** Radians a step, of the springs that hold a sleeping body's stand-in. They are too soft to take much off a jerk. */
const PERCH_RATE = 0.25;

const [start, gain, scratch, correction, force] = [new Screw(), new Screw(), new Screw(), new Screw(), new Screw()];
const [turn, point] = [new Vec(), new Vec()];
const expected = new Quat();

/** What is the same for every body in a step. */
export class Stride {
  seconds = 1 / 60;
  /** See `Host.moveShare`. */
  moveShare = 1;
}

export class Exchange {
  /** The force and torque that the ties are expected to give in the next step. */
  readonly pull = new Screw();
  /** Whether the last step left the body so still, under so steady a pull, that its host may put it to sleep. */
  rests = false;
  /** What they gave in the last step, and in the last one that kept the body awake. */
  readonly #given = new Screw();
  readonly #written = new Screw();
  /** The body's momentum after the host's step, and what the host's contacts and joints added to that. */
  readonly #reached = new Screw();
  readonly #reaction = new Screw();
  /** The momentum that the stand-in will have if the ties give what is expected. */
  readonly #aim = new Screw();

  forget(): void {
    this.pull.clear();
    this.#given.clear();
  }

  /** For a body that sleeps. A force that is applied each step would keep the world awake. */
  perch(standIn: StandIn, { seconds }: Stride): void {
    standIn.perch(force.copy(this.pull).times(by(-1)), PERCH_RATE / seconds);
  }

  /** Between the host's step and the world's. */
  send(standIn: StandIn, before: BodyState, after: BodyState, { seconds, moveShare }: Stride): void {
    const { mass, centre, moments } = standIn.inertia;
    standIn.momentumOf(before, start);
    this.#reaction.copy(gain.copy(standIn.momentumOf(after, this.#reached)).subtract(start));
    const known = scratch.copy(this.pull);
    known.linear.addTimes(before.acceleration, by(mass));
    known.times(by(seconds));
    this.#reaction.subtract(known);
    if (standIn.isPerched) {
      this.#aim.clear();
      return;
    }
    // Only the gain that known forces account for is spread over the step. The rest may be an impact.
    const smooth = this.#aim.copy(gain).times(shareOf(standIn, gain, known));

    // It starts with the momentum that takes it to where the body went.
    turn.copy(before.angularVelocity).times(by((1 - moveShare) * seconds));
    turn.addTimes(after.angularVelocity, by(moveShare * seconds));
    point.turnBetween(expected.copy(standIn.rotation).turnAbout(turn), after.rotation);
    start.angular
      .addTimes(standIn.alongAxes(point, standIn.rotation, moments), by(1 / seconds))
      .addTimes(gain.angular, by(moveShare));
    place(centre, after, start.linear)
      .subtract(standIn.centre)
      .times(by(mass / seconds));
    start.addTimes(smooth, by(-moveShare));
    // Where the host resists the pull, it also pushes overlaps apart. Taken for speed, that would make a load bounce.
    const resisted = Math.min(
      1,
      shareOf(standIn, scratch.copy(this.pull).times(by(-seconds)), this.#reaction).value / RESISTED,
    );
    start.addTimes(scratch.copy(this.#reached).subtract(smooth).subtract(start), by(resisted));
    force
      .copy(smooth)
      .times(by(1 / seconds))
      .subtract(this.pull);
    standIn.launch(start, force, turn);
    this.#aim.add(start);
  }

  /** After the world's step. Corrects `state`, or returns false if the body is best left to sleep. */
  collect(standIn: StandIn, state: BodyState, stride: Stride): boolean {
    const { seconds } = stride;
    const { mass, centre, inverseMoments, turns } = standIn.inertia;
    standIn.measure(state.rotation);
    correction.copy(standIn.momentum).subtract(this.#aim);
    const given = force.copy(this.pull).addTimes(correction, by(1 / seconds));
    const load = (Math.sqrt(standIn.inner(given, given).value) + length(state.acceleration).value) * seconds;
    if (standIn.isPerched && strayOf(standIn, state, stride).value <= STILL * load) return false;
    scratch.copy(given).subtract(this.#written).times(by(seconds));
    this.rests =
      !standIn.isPerched &&
      standIn.inner(this.#reached, this.#reached).value <= (STILL * load) ** 2 &&
      standIn.inner(scratch, scratch).value <= (STILL * load) ** 2 &&
      standIn.inner(correction, correction).value <= (UNCHANGED * load) ** 2;

    // A pull that the host held back never moved the body, so taking it off again must not throw the body away.
    scratch.copy(this.pull).times(by(-seconds));
    const lost = shareOf(standIn, scratch, correction).value;
    scratch.times(by(lost > LET_GO ? -Math.min(lost, shareOf(standIn, scratch, this.#reaction).value) : 0));
    correction.add(scratch);

    // A jerk is over by the next step: only what two steps running have given is expected again.
    this.pull.copy(given).times(shareOf(standIn, given, this.#given));
    this.#given.copy(given);
    if (!this.rests) this.#written.copy(given);
    else if (state.asleep) return false;

    const shift = start.linear.copy(standIn.centre).addTimes(scratch.linear, by(seconds / (2 * mass)));
    shift.subtract(place(centre, state, point)).multiply(state.freedom);
    state.position.copy(point).add(shift);
    turn.turnBetween(state.rotation, standIn.rotation);
    turn.addTimes(standIn.alongAxes(scratch.angular, state.rotation, inverseMoments), by(seconds / 2));
    state.rotation.turnAbout(standIn.alongAxes(turn, state.rotation, turns));
    state.angle += turn.z;
    state.position.subtract(point.copy(centre).rotate(state.rotation));

    state.velocity.addTimes(correction.linear.multiply(state.freedom), by(1 / mass));
    const spin = standIn.alongAxes(correction.angular.add(this.#reached.angular), state.rotation, inverseMoments);
    state.angularVelocity.add(standIn.alongAxes(spin.subtract(state.angularVelocity), state.rotation, turns));
    return true;
  }
}

/** The top speed of a stand-in's swing on its perch. */
function strayOf(standIn: StandIn, state: BodyState, { seconds }: Stride): Scalar {
  const { mass, centre, moments } = standIn.inertia;
  place(centre, state, scratch.linear).subtract(standIn.centre).times(by(mass));
  standIn.alongAxes(scratch.angular.turnBetween(standIn.rotation, state.rotation), state.rotation, moments);
  scratch.times(by(PERCH_RATE / seconds));
  return by(Math.sqrt(standIn.inner(scratch, scratch).value + standIn.inner(standIn.momentum, standIn.momentum).value));
}

/** How much of `whole`, from 0 to 1, there is in `other`. */
function shareOf(standIn: StandIn, whole: Screw, other: Screw): Scalar {
  const size = standIn.inner(whole, whole).value;
  return by(size > 0 ? Math.max(0, Math.min(1, standIn.inner(whole, other).value / size)) : 0);
}
