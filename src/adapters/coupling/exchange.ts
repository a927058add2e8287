// One step of a dynamic host body and its stand-in.
//
// The host goes first, with the ties' expected pull as a force, so that its contacts and joints feel the load. The
// stand-in is then sent along the path that the body took, less that pull, and the ties act on it. Whatever they did
// beyond the expected is given to the body. In free flight the expected pull cancels, and the result is that of one
// exact solve. Where the host holds the body, the pull builds up as in an augmented Lagrangian method.
import { Quat, Screw, Vec } from "./algebra.js";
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

  /** Between the host's step and the world's. */
  send(standIn: StandIn, before: BodyState, after: BodyState, { seconds, moveShare }: Stride): void {
    const { mass, centre, moments } = standIn.inertia;
    standIn.momentumOf(before, start);
    this.#reaction.copy(gain.copy(standIn.momentumOf(after, this.#reached)).add(start, -1));
    const known = scratch.copy(this.pull);
    known.linear.add(before.acceleration, mass);
    known.scale(seconds);
    this.#reaction.add(known, -1);
    // A force that is applied each step would keep the world awake.
    if (this.rests && after.asleep) {
      if (!standIn.isPerched) standIn.perch(force.copy(this.pull).scale(-1), PERCH_RATE / seconds);
      this.#aim.clear();
      return;
    }
    if (standIn.isPerched) standIn.unperch();
    // Only the gain that known forces account for is spread over the step. The rest may be an impact.
    const smooth = this.#aim.copy(gain).scale(shareOf(standIn, gain, known));

    // It starts with the momentum that takes it to where the body went.
    turn.copy(before.angularVelocity).scale((1 - moveShare) * seconds);
    turn.add(after.angularVelocity, moveShare * seconds);
    point.turnBetween(expected.copy(standIn.rotation).turnAbout(turn), after.rotation);
    start.angular.add(standIn.alongAxes(point, standIn.rotation, moments), 1 / seconds).add(gain.angular, moveShare);
    place(centre, after, start.linear)
      .add(standIn.centre, -1)
      .scale(mass / seconds);
    start.add(smooth, -moveShare);
    // Where the host resists the pull, it also pushes overlaps apart. Taken for speed, that would make a load bounce.
    const resisted = Math.min(1, shareOf(standIn, scratch.copy(this.pull).scale(-seconds), this.#reaction) / RESISTED);
    start.add(scratch.copy(this.#reached).add(smooth, -1).add(start, -1), resisted);
    force
      .copy(smooth)
      .scale(1 / seconds)
      .add(this.pull, -1);
    standIn.launch(start, force, turn);
    this.#aim.add(start);
  }

  /** After the world's step. Corrects `state`, or returns false if the body is best left to sleep. */
  collect(standIn: StandIn, state: BodyState, { seconds }: Stride): boolean {
    const { mass, centre, inverseMoments, turns } = standIn.inertia;
    standIn.measure(state.rotation);
    correction.copy(standIn.momentum).add(this.#aim, -1);
    const given = force.copy(this.pull).add(correction, 1 / seconds);
    const load = (Math.sqrt(standIn.inner(given, given)) + state.acceleration.length()) * seconds;
    if (standIn.isPerched && strayOf(standIn, state, seconds) <= STILL * load) return false;
    scratch.copy(given).add(this.#written, -1).scale(seconds);
    this.rests =
      !standIn.isPerched &&
      standIn.inner(this.#reached, this.#reached) <= (STILL * load) ** 2 &&
      standIn.inner(scratch, scratch) <= (STILL * load) ** 2 &&
      standIn.inner(correction, correction) <= (UNCHANGED * load) ** 2;

    // A pull that the host held back never moved the body, so taking it off again must not throw the body away.
    scratch.copy(this.pull).scale(-seconds);
    const lost = shareOf(standIn, scratch, correction);
    scratch.scale(lost > LET_GO ? -Math.min(lost, shareOf(standIn, scratch, this.#reaction)) : 0);
    correction.add(scratch);

    // A jerk is over by the next step: only what two steps running have given is expected again.
    this.pull.copy(given).scale(shareOf(standIn, given, this.#given));
    this.#given.copy(given);
    if (!this.rests) this.#written.copy(given);
    else if (state.asleep) return false;

    const shift = start.linear.copy(standIn.centre).add(scratch.linear, seconds / (2 * mass));
    shift.add(place(centre, state, point), -1).multiply(state.freedom);
    state.position.copy(point).add(shift);
    turn.turnBetween(state.rotation, standIn.rotation);
    turn.add(standIn.alongAxes(scratch.angular, state.rotation, inverseMoments), seconds / 2);
    state.rotation.turnAbout(standIn.alongAxes(turn, state.rotation, turns));
    state.angle += turn.z;
    state.position.add(point.copy(centre).rotate(state.rotation), -1);

    state.velocity.add(correction.linear.multiply(state.freedom), 1 / mass);
    const spin = standIn.alongAxes(correction.angular.add(this.#reached.angular), state.rotation, inverseMoments);
    state.angularVelocity.add(standIn.alongAxes(spin.add(state.angularVelocity, -1), state.rotation, turns));
    return true;
  }
}

/** The top speed of a stand-in's swing on its perch. */
function strayOf(standIn: StandIn, state: BodyState, seconds: number): number {
  const { mass, centre, moments } = standIn.inertia;
  place(centre, state, scratch.linear).add(standIn.centre, -1).scale(mass);
  standIn.alongAxes(scratch.angular.turnBetween(standIn.rotation, state.rotation), state.rotation, moments);
  scratch.scale(PERCH_RATE / seconds);
  return Math.sqrt(standIn.inner(scratch, scratch) + standIn.inner(standIn.momentum, standIn.momentum));
}

/** How much of `whole`, from 0 to 1, there is in `other`. */
function shareOf(standIn: StandIn, whole: Screw, other: Screw): number {
  const size = standIn.inner(whole, whole);
  return size > 0 ? Math.max(0, Math.min(1, standIn.inner(whole, other) / size)) : 0;
}
