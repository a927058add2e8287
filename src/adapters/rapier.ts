import { checkDimension } from "./coupling/options.js";
import {
  type AnyWorld,
  type BodyState,
  Coupling,
  type CouplingOptions,
  type Host,
  type Pose,
  type Shape,
  type Vec,
} from "./coupling.js";
import { type RapierShape, shapesOf } from "./rapier/shapes.js";
import type { RapierBody, RapierCollider, RapierWorld } from "./rapier/types.js";
import { refuse } from "./shared/checks.js";

export type { RapierBody, RapierCollider, RapierWorld };

class RapierHost<Body extends RapierBody, Part extends RapierCollider> implements Host<Body, Part> {
  readonly keepsForces = true;
  readonly dimension: 2 | 3;
  /** The shape that each collider had when it was described. */
  readonly #shapes = new WeakMap<Part, object>();
  readonly #tensor: { elements: ArrayLike<number> } = { elements: [] };
  #visit: (part: Part, body: Body | undefined) => void = () => {};

  constructor(private readonly world: RapierWorld<Body, Part>) {
    if (typeof world?.forEachCollider !== "function")
      refuse("RapierCoupling: the second argument", "a Rapier World", world);
    // The gravity is whatever vector the user gave it, and may have a z in 2D.
    this.dimension = "createVehicleController" in world ? 3 : 2;
  }

  get timeStep(): number {
    return this.world.timestep;
  }

  get lastStep(): number {
    return this.world.timestep;
  }

  /** Each of the solver's iterations is a substep of symplectic Euler. */
  get moveShare(): number {
    return (1 + 1 / this.world.numSolverIterations) / 2;
  }

  step(seconds: number): void {
    this.world.timestep = seconds;
    this.world.step();
  }

  readBody(body: Body, state: BodyState): boolean {
    if (typeof body?.handle !== "number" || this.world.getRigidBody(body.handle) !== body) return false;
    this.#readPose(body, state);
    body.linvel(state.velocity);
    const mass = body.isDynamic() && body.isEnabled() ? body.mass() : 0;
    state.mass = mass > 0 ? mass : Infinity;
    if (state.mass === Infinity) return true;
    state.asleep = body.isSleeping();
    body.localCom(state.localCentre);
    body.userForce(state.acceleration);
    const { acceleration, freedom } = state;
    const { gravity } = this.world;
    const gravityScale = body.gravityScale();
    acceleration.x = acceleration.x / mass + gravityScale * gravity.x;
    acceleration.y = acceleration.y / mass + gravityScale * gravity.y;
    body.effectiveInvMass(freedom);
    freedom.set(Math.sign(freedom.x), Math.sign(freedom.y), Math.sign(freedom.z));
    if (this.dimension === 2) {
      state.angularVelocity.z = body.angvel() as number;
      state.inverseInertia[5] = body.effectiveWorldInvInertia() as number;
    } else {
      acceleration.z = acceleration.z / mass + gravityScale * (gravity.z as number);
      body.angvel(state.angularVelocity);
      this.#tensor.elements = state.inverseInertia;
      body.effectiveWorldInvInertia(this.#tensor);
    }
    return true;
  }

  writeBody(body: Body, state: BodyState, wake: boolean): void {
    const isFlat = this.dimension === 2;
    // A setter that changes nothing does not wake it.
    if (wake) body.wakeUp();
    body.setTranslation(state.position, false);
    body.setRotation(isFlat ? state.angle : state.rotation, false);
    body.setLinvel(state.velocity, false);
    body.setAngvel(isFlat ? state.angularVelocity.z : state.angularVelocity, false);
  }

  push(body: Body, force: Vec, torque: Vec): void {
    body.addForce(force, false);
    body.addTorque(this.dimension === 2 ? torque.z : torque, false);
  }

  forEachPart(visit: (part: Part, body: Body | undefined) => void): void {
    this.#visit = visit;
    this.world.forEachCollider(this.#visitIfSolid);
  }

  describe(part: Part): Shape[] {
    // Rapier's copy is not kept up with `setRadius` and the like.
    part.clearShapeCache();
    this.#shapes.set(part, part.shape);
    const material = { friction: part.friction(), restitution: Math.min(1, part.restitution()) };
    return shapesOf(part.shape as RapierShape, this.dimension).map((shape) => ({ ...shape, ...material }));
  }

  hasChanged(part: Part): boolean {
    return this.#shapes.get(part) !== part.shape;
  }

  readPart(part: Part, pose: Pose): void {
    this.#readPose(part, pose);
    pose.velocity.set(0, 0, 0);
    part.parent()?.linvel(pose.velocity);
  }

  readonly #visitIfSolid = (part: Part): void => {
    const body = (part.parent() ?? undefined) as Body | undefined;
    if (!part.isSensor() && part.isEnabled() && body?.isEnabled() !== false) this.#visit(part, body);
  };

  #readPose(thing: Body | Part, pose: Pose): void {
    pose.position.z = 0;
    thing.translation(pose.position);
    if (this.dimension === 2) pose.angle = thing.rotation() as number;
    else thing.rotation(pose.rotation);
  }
}

/** Couples a world to a Rapier world of the same dimension, from any of Rapier's packages. */
export class RapierCoupling<W extends AnyWorld, Body extends RapierBody, Part extends RapierCollider> extends Coupling<
  W,
  Body,
  Part
> {
  constructor(world: W, rapierWorld: RapierWorld<Body, Part>, options?: CouplingOptions<Body, Part>) {
    const host = new RapierHost(rapierWorld);
    checkDimension("RapierCoupling", world, host.dimension);
    super(world, host, options);
  }
}
