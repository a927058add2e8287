// The options of every call. `V` is the vector type: `Vector2` or `Vector3`. Time is in seconds and angles are in
// radians; length and mass are in any units that you keep to.

import type { Threads } from "../state/sharing.js";
import type { AirOptions, Gusts } from "./air.js";

export interface WorldOptions<V> {
  /** Acceleration. Default 9.81 along -y. */
  gravity?: V;
  /** The air's velocity, felt through `drag` and `terminalSpeed`. Default zero. */
  wind?: V;
  /** How the wind varies in time and space. Default: it is steady. */
  gusts?: Gusts;
  /** Subtracted from drawn positions, to keep them exact far out. Default zero. */
  origin?: V;
  /** Seconds in one step. Default 1/60. */
  timeStep?: number;
  /** Substeps in one step. Default 8. */
  substeps?: number;
  /** Passes over cloth and other dense networks in each substep. Default 1. */
  iterations?: number;
  /** Whether things at rest are left out of the steps until something disturbs them. Default true. */
  sleep?: boolean;
  /** A box that keeps everything in. Default none. */
  bounds?: Bounds<V>;
  /** Workers that share the steps, from `startThreads` in `tautly/threads`. They change no result. Default none. */
  threads?: Threads;
}

export interface Bounds<V> {
  min: V;
  max: V;
  /** From 0 to 1. Default 0. */
  restitution?: number;
  /** Default 0.5. */
  friction?: number;
}

export interface Labels {
  name?: string;
  /** Anything of yours. It is kept, not copied. */
  userData?: unknown;
}

export interface Material {
  /** Static and sliding. Two combine by geometric mean. Default 0.5. */
  friction?: number;
  /** Default `friction`. */
  staticFriction?: number;
  /** From 0 to 1. Two combine by maximum. Default 0. */
  restitution?: number;
  /** In 1/s: speed through the air decays as e^(-drag t). Default 0.1 for ropes and cloth, 0 for the rest. */
  drag?: number;
  /** With other things. `bounds` holds everything either way. Default true. */
  collides?: boolean;
  /** With itself. Default true, but false for 2D cloth. */
  selfCollides?: boolean;
  /** Bits. Two things collide when each one's `group` meets the other's `mask`. Default 1. */
  group?: number;
  /** Default all bits. */
  mask?: number;
  /** Whether its contacts are listed in `world.contactEvents`. Default false. */
  contactEvents?: boolean;
}

export interface BodyOptions<V> extends Material, Labels, AirOptions {
  /** The total; 0 or `Infinity` means immovable. Default 1 for a rope or cloth, and otherwise 1 a particle. */
  mass?: number;
  /** Of each particle. Default a fifth of the mean link length, or 0 with no links. */
  radius?: number;
  /** Default zero. */
  velocity?: V;
  /** Default 1. */
  gravityScale?: number;
}

export interface ParticleOptions<V> extends BodyOptions<V> {
  /** Default zero. */
  position?: V;
}

export interface ParticlesOptions<V> extends BodyOptions<V> {
  /** Flat coordinates. */
  positions: ArrayLike<number>;
}

export interface LinkedBodyOptions<V> extends BodyOptions<V> {
  /** The tension above which a link breaks. Default `Infinity`. */
  breakForce?: number;
  /**
   * In 1/s: how fast motion within the body dies away. It does not slow a free body as a whole, nor a heavy load.
   * Default 0.6 for ropes and cloth, or 0 when `drag` is 0; 0 for a network.
   */
  damping?: number;
}

export interface NetworkOptions<V> extends LinkedBodyOptions<V> {
  /** Flat coordinates. */
  positions: ArrayLike<number>;
  /** Flat pairs of indices into `positions`. Each link rests at its present length. */
  links: ArrayLike<number>;
  /** Force per length, of each link. Default `Infinity`: rigid. */
  stiffness?: number;
}

export interface RopeOptions<V> extends LinkedBodyOptions<V> {
  /** Give `from` and `to`, or else `points`. */
  from?: V;
  to?: V;
  /** With `from` and `to`. Default 20. */
  segments?: number;
  /** One for each particle. */
  points?: readonly V[];
  /** The rest length. More than the gap between `from` and `to` makes the rope hang slack. Default: as laid. */
  length?: number;
  /** Force per length, of the whole rope. Default `Infinity`: it does not stretch. */
  stiffness?: number;
  /** EI: force times length squared. Default 0. */
  bendStiffness?: number;
}

/** A mesh of triangles, as three.js and most files hold it. */
export interface MeshOptions {
  /** Flat coordinates. */
  positions: ArrayLike<number>;
  /** Triples of indices into `positions`. Default: each three vertices are a triangle. */
  indices?: ArrayLike<number>;
}

export interface ClothOptions<V> extends LinkedBodyOptions<V> {
  /** The corner at column 0, row 0. */
  origin: V;
  /** The two edges that leave `origin`. */
  across: V;
  down: V;
  /** Counts of particles. Default 20 each. */
  columns?: number;
  rows?: number;
  /** Force per length, of each link across and down. Default `Infinity`: it does not stretch. */
  stretchStiffness?: number;
  /** Force per length, of each diagonal; 0 for none. Default 30 times `mass`, which is soft. */
  shearStiffness?: number;
  /** Force times length: EI for each unit of width. The default gives folds about a fiftieth of the cloth's size. */
  bendStiffness?: number;
}

export interface MeshClothOptions<V>
  extends MeshOptions,
    Omit<ClothOptions<V>, "origin" | "across" | "down" | "columns" | "rows"> {
  /** Indices of vertices, or one flag for each vertex. Default none. */
  pinned?: ArrayLike<number | boolean>;
}

export interface LinkOptions extends Labels {
  /** The rest length. Default: the present distance. */
  length?: number;
  /** Force per length. Default `Infinity`, rigid; or 0, free between its stops, with `minLength` or `maxLength`. */
  stiffness?: number;
  /** Force per speed of stretching. Default 0. */
  damping?: number;
  /** Only pulls, like a string. Default false. */
  slack?: boolean;
  /** Hard stops. Default none. */
  minLength?: number;
  maxLength?: number;
  /** The tension above which it breaks. Default `Infinity`. */
  breakForce?: number;
}

/** An angle is the turn from a-b to b-c: 0 is straight. In 2D it is signed, +x toward +y; in 3D it is 0 to π. */
export interface AngleOptions extends Labels {
  /** The rest angle. Default: the present one. */
  angle?: number;
  /** Torque per radian. Default `Infinity`, rigid; or 0, free between its limits, with `min` or `max`. */
  stiffness?: number;
  /** Torque per radian a second. Default 0. */
  damping?: number;
  /** Hard limits. Default none. */
  min?: number;
  max?: number;
}

export interface AttractorOptions<V> extends Labels {
  position: V;
  /** The acceleration at a distance of 1. Negative repels. */
  strength: number;
  /** The power of the distance that the pull falls with: 0, 1 or 2. Default 2, like gravity. */
  falloff?: 0 | 1 | 2;
  /** Inside this distance the pull fades to nothing. Default 0. */
  radius?: number;
  /** Beyond this distance there is no pull. Default `Infinity`. */
  range?: number;
}

export interface GrabOptions {
  /** How far from the point to look, to the surface of a particle or link. Default: that particle's link length. */
  reach?: number;
  /** Default ten times the weight of all that is tied to the particle. The hand has an eighth of that inertia itself. */
  maxForce?: number;
}
