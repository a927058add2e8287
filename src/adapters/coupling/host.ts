// What another engine has to offer to be coupled. Everything here is in the host's unit of length, and in seconds.
import type * as Flat from "../../2d.js";
import type * as Solid from "../../3d.js";
import { by, Quat, Vec } from "./algebra.js";

/** The options of `addCollider`. Its `position` and `rotation` are relative to the pose of the host's shape. */
export type Shape = Flat.ColliderOptions | Solid.ColliderOptions;

export class Pose {
  /** Of its origin. */
  readonly position = new Vec();
  /** In 2D: radians from +x toward +y. */
  angle = 0;
  /** In 3D. */
  readonly rotation = new Quat();
  /** Of its centre of mass, in length a second. */
  readonly velocity = new Vec();
}

export class BodyState extends Pose {
  /** Radians a second, along its axis. In 2D that is z. */
  readonly angularVelocity = new Vec();
  /** What gravity and the user's own forces are about to give it. */
  readonly acceleration = new Vec();
  /** `Infinity` for a fixed or kinematic body, which then needs none of the rest. */
  mass = Infinity;
  /** Whether the host has put it to sleep. */
  asleep = false;
  /** Its centre of mass, in its own frame. */
  readonly localCentre = new Vec();
  /** 1 for each of the world's axes that it can move along, and 0 for one that is locked. */
  readonly freedom = new Vec().set(1, 1, 1);
  /** About its centre of mass, on the world's axes: xx, xy, xz, yy, yz, zz. In 2D only the last. 0 cannot turn. */
  readonly inverseInertia = new Float64Array(6);
}

/** `Body` and `Part` are the host's own objects for a body, and for one of the shapes that things collide with. */
export interface Host<Body, Part> extends Partial<HostShapes<Body, Part>> {
  /** The seconds in a step, if the host keeps that as a setting. */
  readonly timeStep?: number;
  /** The seconds that its last step covered, if it knows. */
  readonly lastStep?: number;
  /** The share of a step's gain in velocity that shows in that step's move. Default 1, as for symplectic Euler. */
  readonly moveShare?: number;
  /** Whether a force lasts until it is taken off. Default false: a step clears it. */
  readonly keepsForces?: boolean;

  step(seconds: number): void;
  /** Fills in `state`. Returns false if this is not, or no longer, a body in the host's world. */
  readBody(body: Body, state: BodyState): boolean;
  /** Gives a dynamic body the pose and the two velocities in `state`, and restarts its wait for sleep if `wake`. */
  writeBody(body: Body, state: BodyState, wake: boolean): void;
  /** Adds a force at its centre of mass and a torque, without waking it. */
  push(body: Body, force: Vec, torque: Vec): void;
}

/** What a host adds to have its shapes mirrored. */
export interface HostShapes<Body, Part> {
  /** Visits each solid shape that is in the host's world now. */
  forEachPart(visit: (part: Part, body: Body | undefined) => void): void;
  /** The colliders that make up a shape. */
  describe(part: Part): Shape[];
  /** Whether it has changed since `describe`. Default: never. */
  hasChanged?(part: Part): boolean;
  readPart(part: Part, pose: Pose): void;
}

const AS_TURN = new Vec();
const UNTURNED = new Quat();

/** A host, read and written in the units of the world that it is coupled to. */
export class ScaledHost<Body, Part> {
  readonly #force = new Vec();
  readonly #torque = new Vec();

  constructor(
    readonly host: Host<Body, Part>,
    readonly dimension: 2 | 3,
    readonly scale: number,
  ) {}

  readPart(part: Part, pose: Pose): void {
    this.host.readPart?.(part, pose);
    this.#takePose(pose);
  }

  readBody(body: Body, state: BodyState): boolean {
    if (!this.host.readBody(body, state)) return false;
    this.#takePose(state);
    state.acceleration.times(by(this.scale));
    state.localCentre.times(by(this.scale));
    for (let i = 0; i < 6; i++) state.inverseInertia[i] /= this.scale * this.scale;
    return true;
  }

  writeBody(body: Body, state: BodyState, wake: boolean): void {
    state.position.times(by(1 / this.scale));
    state.velocity.times(by(1 / this.scale));
    this.host.writeBody(body, state, wake);
    state.position.times(by(this.scale));
    state.velocity.times(by(this.scale));
  }

  push(body: Body, force: Vec, torque: Vec, sign: 1 | -1): void {
    this.#force.copy(force).times(by(sign / this.scale));
    this.#torque.copy(torque).times(by(sign / (this.scale * this.scale)));
    this.host.push(body, this.#force, this.#torque);
  }

  #takePose(pose: Pose): void {
    pose.position.times(by(this.scale));
    pose.velocity.times(by(this.scale));
    AS_TURN.z = pose.angle;
    if (this.dimension === 2) pose.rotation.copy(UNTURNED).turnAbout(AS_TURN);
    else pose.rotation.normalise();
  }
}
