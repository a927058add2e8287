// The options of every call. `V` is the vector type: `Vector2` or `Vector3`. Time is in seconds and angles are in
// radians; length and mass are in any units that you keep to.

import type { Threads } from "../state/sharing.js";
import type { AirOptions, Gusts } from "./air.js";

export interface WorldOptions<V> {
  /** Acceleration, in length per second squared. Default 9.81 along -y. */
  gravity?: V;
  /** The air's velocity, in length per second, felt through `drag` and `terminalSpeed`. Default zero. */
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
  /** The corner with the lowest coordinates. */
  min: V;
  /** The corner with the highest. */
  max: V;
  /** From 0 to 1. Default 0. */
  restitution?: number;
  /** The coefficient, static and sliding. Default 0.5. */
  friction?: number;
}

export interface Labels {
  /** For `world.find`. Default none. */
  name?: string;
  /** Anything of yours. It is kept, not copied. Default none. */
  userData?: unknown;
}

export interface Material {
  /** The coefficient, static and sliding. Two combine by geometric mean. Default 0.5. */
  friction?: number;
  /** The coefficient before it slips. Default `friction`. */
  staticFriction?: number;
  /** From 0 to 1. Two combine by maximum. Default 0. */
  restitution?: number;
  /** In 1/s: speed through the air decays as e^(-drag t). Default 0.1 for ropes and cloth, 0 for the rest. */
  drag?: number;
  /** With other things. `bounds` holds everything either way. Default true. */
  collides?: boolean;
  /** With itself. Default true, but false for 2D cloth, cloth with a follower and jelly, and when `collides` is false. */
  selfCollides?: boolean;
  /** Bits. Two things collide when each one's `group` meets the other's `mask`. Default 1. */
  group?: number;
  /** Bits: the groups that it collides with. Default all. */
  mask?: number;
  /** Whether its contacts are listed in `world.contactEvents`. Default false. */
  contactEvents?: boolean;
}

export interface BodyOptions<V> extends Material, Labels, AirOptions {
  /** The total; 0 or `Infinity` means immovable. Default 1 for a rope, cloth or rigid body, else 1 a particle. */
  mass?: number;
  /**
   * Of each particle, as a length. Default a fifth of the mean link length, or 0 with no links; jelly's is at most 3%
   * of its size.
   */
  radius?: number;
  /** Length per second. Default zero. */
  velocity?: V;
  /** A multiple of the world's gravity. Default 1. */
  gravityScale?: number;
}

export interface ParticleOptions<V> extends BodyOptions<V> {
  /** Where it starts. Default zero. */
  position?: V;
}

export interface ParticlesOptions<V> extends BodyOptions<V> {
  /** Flat coordinates. */
  positions: ArrayLike<number>;
}

export interface LinkedBodyOptions<V> extends BodyOptions<V> {
  /** The tension, as a force, above which a link breaks. Default `Infinity`. */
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
  /** Where the `first` end is. Give this and `to`, or else `points`: there is no default. */
  from?: V;
  /** Where the `last` end is. It goes with `from`, and has no default. */
  to?: V;
  /** How many links, with `from` and `to`. Default 20. */
  segments?: number;
  /** One for each particle, in place of `from`, `to` and `segments`. Default none. */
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
  /** The edge from `origin` to the last column. */
  across: V;
  /** The edge from `origin` to the last row. */
  down: V;
  /** Particles across. Default 20. */
  columns?: number;
  /** Particles down. Default 20. */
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
  /** A hard stop: the shortest length. Default none. */
  minLength?: number;
  /** A hard stop: the longest length. Default none. */
  maxLength?: number;
  /** The tension, as a force, above which it breaks. Default `Infinity`. */
  breakForce?: number;
}

/** An angle is the turn from a-b to b-c: 0 is straight. In 2D it is signed, +x toward +y; in 3D it is 0 to π. */
export interface AngleOptions extends Labels {
  /** The rest angle, in radians. Default: the present one. */
  angle?: number;
  /** Torque per radian. Default `Infinity`, rigid; or 0, free between its limits, with `min` or `max`. */
  stiffness?: number;
  /** Torque per radian a second. Default 0. */
  damping?: number;
  /** A hard lower limit, in radians. Default none. */
  min?: number;
  /** A hard upper limit, in radians. Default none. */
  max?: number;
}

export interface AttractorOptions<V> extends Labels {
  /** The point that it pulls toward. */
  position: V;
  /** The acceleration at a distance of 1, in length per second squared. Negative repels. */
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
  /**
   * The most force that it pulls with. Default ten times the weight of all that is tied to the particle. The hand has
   * an eighth of that inertia itself.
   */
  maxForce?: number;
}
