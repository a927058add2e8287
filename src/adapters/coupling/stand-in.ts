// Hidden particles that take a host body's place in the world, so that the exact solver feels the whole load.
import type { Particle, World } from "../../3d.js";
import { by, dot, length, Quat, type Scalar, Screw, Vec } from "./algebra.js";
import type { BodyState } from "./host.js";
import { applyTensor, type Inertia, inertiaOf } from "./inertia.js";
import type { Tie } from "./tie.js";

/** A change of mass or inertia by more than this share calls for a new stand-in. */
const NOTICEABLE = 1e-3;
const MOST_FITS = 12;
const FITTED = 1e-14;
const DAMPING_RATIO = 0.1;
const PROBE = new Vec().set(0.48, 0.6, 0.64);

const motion = new Float64Array(6);
const [point, arm, turn] = [new Vec(), new Vec(), new Vec()];
const twist = new Screw();
const halfway = new Quat();

export function addHiddenParticle(
  world: World,
  position: Vec,
  mass: number,
  velocity?: Vec,
  gravityScale = 0,
): Particle {
  const particle = world.addParticle({ position, velocity, mass, gravityScale, drag: 0, collides: false });
  particle.hidden = true;
  return particle;
}

/** Where a point of a body is in the world. */
export function place(local: Vec, pose: BodyState, out = new Vec()): Vec {
  return out.copy(local).rotate(pose.rotation).add(pose.position);
}

export class StandIn {
  readonly inertia: Inertia;
  /** As of the last `measure`. */
  readonly centre = new Vec();
  readonly rotation = new Quat();
  readonly momentum = new Screw();
  readonly #particles: Particle[];
  readonly #offsets: Vec[];
  readonly #perches: Particle[] = [];
  readonly #dimension: 2 | 3;
  readonly #localCentre = new Vec();
  /** What the host's inverse inertia made of `PROBE`, in the body's frame. */
  readonly #probed = new Vec();

  /** It has the pose and the velocity of `start`, and the mass of `weighed`. */
  constructor(
    private readonly world: World,
    dimension: 2 | 3,
    ties: readonly Tie<unknown, unknown>[],
    start: BodyState,
    weighed: BodyState,
    readonly isPerched: boolean,
  ) {
    const points = ties.map((tie) => tie.local);
    this.inertia = inertiaOf(weighed, points, dimension);
    const { corners, centre, mass } = this.inertia;
    this.#dimension = dimension;
    this.#localCentre.copy(weighed.localCentre);
    this.#probed.copy(probe(weighed));
    place(centre, start, this.centre);
    this.rotation.copy(start.rotation);
    this.momentumOf(start, this.momentum);
    this.#offsets = corners.map((corner) => new Vec().copy(corner).rotate(start.rotation));
    this.#particles = this.#offsets.map((offset) => {
      const velocity = new Vec().copy(start.velocity).addCross(start.angularVelocity, offset);
      const position = new Vec().copy(this.centre).add(offset);
      // The world gives what is weightless too little room to tremble for it ever to sleep.
      return addHiddenParticle(world, position, mass / corners.length, velocity, Number(isPerched));
    });
    this.#particles.forEach((particle, i) => {
      for (const other of this.#particles.slice(0, i)) world.addLink(particle, other);
    });
    for (const tie of ties) {
      tie.links = this.#particles.map((particle, i) => {
        const span = corners.length === 1 ? 0 : length(arm.copy(tie.local).subtract(centre).subtract(corners[i])).value;
        return world.addLink(tie.held, particle, { length: span });
      });
    }
  }

  /** Whether it still has the body's mass. */
  matches(state: BodyState): boolean {
    const { mass, corners } = this.inertia;
    const size = Math.max(length(corners[0]).value, length(this.#localCentre).value);
    return (
      Math.abs(state.mass - mass) <= NOTICEABLE * mass &&
      length(point.copy(state.localCentre).subtract(this.#localCentre)).value <= NOTICEABLE * size &&
      length(probe(state).subtract(this.#probed)).value <= NOTICEABLE * length(this.#probed).value
    );
  }

  /** Multiplies a vector by one factor for each principal axis of the body at this rotation. */
  alongAxes(vector: Vec, rotation: Quat, factors: Vec): Vec {
    const { axes } = this.inertia;
    if (this.#dimension === 2) return vector.multiply(factors);
    return vector.rotate(rotation, -1).rotate(axes, -1).multiply(factors).rotate(axes).rotate(rotation);
  }

  momentumOf(state: BodyState, out: Screw): Screw {
    out.linear.copy(state.velocity).times(by(this.inertia.mass));
    this.alongAxes(out.angular.copy(state.angularVelocity), state.rotation, this.inertia.moments);
    return out;
  }

  /** The product of two momenta that gives, for one with itself, the mean squared speed of the body's mass. */
  inner(a: Screw, b: Screw): Scalar {
    const { mass, inverseMoments } = this.inertia;
    const spin = this.alongAxes(turn.copy(a.angular), this.rotation, inverseMoments);
    return by((dot(a.linear, b.linear).value / mass + dot(spin, b.angular).value) / mass);
  }

  /** Gives it this momentum now, and a force for the next step, in which it will turn by about `turned`. */
  launch(momentum: Screw, force: Screw, turned: Vec): void {
    const particles = this.#particles;
    this.#share(twist.copy(momentum).subtract(this.momentum), this.rotation);
    for (let i = 0; i < particles.length; i++) particles[i].applyImpulse(this.#partAt(i, this.rotation));
    // Each particle's force keeps its direction while the body turns, so it is aimed for the middle of the step.
    halfway.copy(this.rotation).turnAbout(turn.copy(turned).times(by(0.5)));
    this.#share(twist.copy(force), halfway);
    for (let i = 0; i < particles.length; i++) particles[i].applyForce(this.#partAt(i, halfway));
  }

  /** Hangs it on springs that, with its weight, give this force where it is now, and on which it swings at `rate` radians a second. */
  perch(force: Screw, rate: number): void {
    twist.copy(force).linear.addScaled(point.from(this.world.gravity), -this.inertia.mass);
    this.#share(twist, this.rotation);
    this.#particles.forEach((particle, i) => {
      const stiffness = particle.mass * rate * rate;
      const position = new Vec().from(particle.position).addTimes(this.#partAt(i, this.rotation), by(1 / stiffness));
      const pin = addHiddenParticle(this.world, position, Infinity);
      this.world.addLink(particle, pin, { length: 0, stiffness, damping: 2 * DAMPING_RATIO * particle.mass * rate });
      this.#perches.push(pin);
    });
  }

  /** Reads its pose and momentum from its particles. `guess` is a rotation that is near its own. */
  measure(guess: Quat): void {
    const { mass, corners, inverseMoments } = this.inertia;
    const offsets = this.#offsets;
    const { linear, angular } = this.momentum.clear();
    const count = offsets.length;
    const first = this.centre;
    arm.set(0, 0, 0);
    for (let i = 0; i < count; i++) {
      this.#particles[i].readMotion(motion);
      this.#unpack(0, offsets[i]);
      if (i === 0) first.copy(offsets[0]);
      arm.add(offsets[i].subtract(first));
      this.#unpack(this.#dimension, point);
      linear.add(point);
      angular.addCross(offsets[i], point);
    }
    this.centre.add(arm.times(by(1 / count)));
    angular.addCross(linear, arm);
    this.momentum.times(by(mass / count));

    // Gauss-Newton on the particles' distances from their places.
    this.rotation.copy(guess);
    for (let fit = 0; fit < MOST_FITS && count > 1; fit++) {
      turn.set(0, 0, 0);
      for (let i = 0; i < count; i++) turn.addCross(arm.copy(corners[i]).rotate(this.rotation), offsets[i]);
      this.rotation.turnAbout(this.alongAxes(turn.times(by(mass / count)), this.rotation, inverseMoments));
      if (dot(turn, turn).value < FITTED) break;
    }
  }

  remove(): void {
    for (const particle of [...this.#perches, ...this.#particles]) if (!particle.removed) particle.remove();
  }

  #unpack(at: number, out: Vec): void {
    out.x = motion[at];
    out.y = motion[at + 1];
    out.z = this.#dimension === 2 ? 0 : motion[at + 2];
  }

  /** Turns a momentum or a force into the twist that gives one particle's part of it. */
  #share(screw: Screw, rotation: Quat): void {
    const { mass, corners, inverseMoments } = this.inertia;
    screw.linear.times(by(1 / corners.length));
    this.alongAxes(screw.angular, rotation, inverseMoments).times(by(mass / corners.length));
  }

  #partAt(corner: number, rotation: Quat): Vec {
    return point.copy(twist.linear).addCross(twist.angular, arm.copy(this.inertia.corners[corner]).rotate(rotation));
  }
}

function probe({ inverseInertia, rotation }: BodyState): Vec {
  return applyTensor(inverseInertia, point.copy(PROBE).rotate(rotation)).rotate(rotation, -1);
}
