// Rapier comes as many packages, so its objects are taken by their shape.
import type { VectorLike } from "../coupling/algebra.js";

export type Quaternion = Readonly<Record<"x" | "y" | "z" | "w", number>>;

/** What is used of a `RigidBody`, in 2D or 3D. Each call that reads a vector fills the one that it is given. */
export interface RapierBody {
  readonly handle: number;
  isDynamic(): boolean;
  isEnabled(): boolean;
  isSleeping(): boolean;
  wakeUp(): void;
  mass(): number;
  gravityScale(): number;
  translation(target?: VectorLike): VectorLike;
  rotation(target?: Quaternion): Quaternion | number;
  linvel(target?: VectorLike): VectorLike;
  angvel(target?: VectorLike): VectorLike | number;
  localCom(target?: VectorLike): VectorLike;
  userForce(target?: VectorLike): VectorLike;
  effectiveInvMass(target?: VectorLike): VectorLike;
  effectiveWorldInvInertia(target?: { elements: ArrayLike<number> }): { elements: ArrayLike<number> } | number;
  setTranslation(translation: VectorLike, wakeUp: boolean): void;
  setRotation(rotation: Quaternion | number, wakeUp: boolean): void;
  setLinvel(velocity: VectorLike, wakeUp: boolean): void;
  setAngvel(velocity: VectorLike | number, wakeUp: boolean): void;
  addForce(force: VectorLike, wakeUp: boolean): void;
  addTorque(torque: VectorLike | number, wakeUp: boolean): void;
}

/** What is used of a `Collider`. */
export interface RapierCollider {
  readonly shape: { readonly type: number };
  clearShapeCache(): void;
  parent(): RapierBody | null;
  isSensor(): boolean;
  isEnabled(): boolean;
  friction(): number;
  restitution(): number;
  translation(target?: VectorLike): VectorLike;
  rotation(target?: Quaternion): Quaternion | number;
}

/** What is used of a `World`. */
export interface RapierWorld<Body extends RapierBody = RapierBody, Part extends RapierCollider = RapierCollider> {
  readonly gravity: VectorLike;
  readonly numSolverIterations: number;
  timestep: number;
  step(): void;
  getRigidBody(handle: number): Body;
  forEachCollider(visit: (collider: Part) => void): void;
}
