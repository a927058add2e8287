// The options of `addCollider`. A shape's own coordinates are relative to the collider's position and rotation.
import type { Vector2, Vector3 } from "../math/vector.js";
import type { Labels, Material } from "./options.js";

/** In 2D, radians from +x toward +y. In 3D, a quaternion. */
export type Rotation<V> = V extends Vector3 ? Vector3 & { readonly w: number } : number;

/** `drag` and `selfCollides` mean nothing for a collider. They are accepted so that it can share a body's material. */
export interface BaseColliderOptions<V> extends Material, Labels {
  /** The shape's own coordinates are relative to this. Default zero. */
  position?: V;
  /** Radians in 2D, a quaternion in 3D. Default none. */
  rotation?: Rotation<V>;
  /** Force per depth on each particle, for a soft response. Default `Infinity`: nothing sinks in. */
  stiffness?: number;
  /**
   * A direction in its own frame. It only pushes that way, and only things that arrive from that side. Default none.
   */
  oneWay?: V;
  /** Things pass through it, and that gives contact events. Default false. */
  sensor?: boolean;
}

interface Hollow {
  /** Only a thin skin: what is inside stays in, and what is outside stays out. Default false. */
  hollow?: boolean;
}

export interface PlaneOptions<V> {
  shape: "plane";
  /** Another name for its `position`. Default zero. */
  point?: V;
  /** It is solid behind this. */
  normal: V;
}

export interface BallOptions extends Hollow {
  shape: "ball";
  /** A length. */
  radius: number;
}

export interface BoxOptions<V> extends Hollow {
  shape: "box";
  /** Its lengths from side to side. */
  size: V;
}

export interface CapsuleOptions<V> {
  shape: "capsule";
  /** The centre of one round end. */
  from: V;
  /** The centre of the other. */
  to: V;
  /** A length: half its thickness. */
  radius: number;
}

export interface PolygonOptions<V> extends Hollow {
  shape: "polygon";
  /** In either winding. It may be concave, but must not cross or touch itself. */
  outline: readonly V[];
}

/** An open line that is solid from both sides. */
export interface PolylineOptions<V> {
  shape: "polyline";
  /** Its corners, in order. */
  points: readonly V[];
  /** A length: half its thickness. Default 0. */
  radius?: number;
}

export interface TilesOptions<V> {
  shape: "tiles";
  /** Rows, along +y. A truthy entry is solid, except for -1. */
  tiles: readonly ArrayLike<unknown>[];
  /** The tile at column c and row r spans c to c + 1 of these in x, and r to r + 1 in y. */
  tileSize: number | V;
}

/** The smallest convex shape around some points. */
export interface HullOptions<V> extends Hollow {
  shape: "hull";
  /** Vectors, or flat coordinates. */
  points: readonly V[] | ArrayLike<number>;
}

/** Solid if it is closed, once split seams are welded. Otherwise a sheet with two sides. */
export interface MeshColliderOptions extends Hollow {
  shape: "mesh";
  /** Flat coordinates. */
  positions: ArrayLike<number>;
  /** Flat triples, in any winding. Default: each three positions are a triangle. */
  indices?: ArrayLike<number>;
}

/** Terrain with y up, centred on its position in x and z. */
export interface HeightFieldOptions {
  shape: "heightField";
  /** Rows along z, of heights along x. */
  heights: readonly ArrayLike<number>[];
  /** Its lengths from side to side, centred on its `position`. */
  size: { readonly x: number; readonly z: number };
}

export type ColliderOptions<V> = BaseColliderOptions<V> &
  (
    | PlaneOptions<V>
    | BallOptions
    | BoxOptions<V>
    | CapsuleOptions<V>
    | (V extends Vector3
        ? HullOptions<V> | MeshColliderOptions | HeightFieldOptions
        : PolygonOptions<V> | PolylineOptions<V> | TilesOptions<V>)
  );

export type ShapeName = ColliderOptions<Vector2>["shape"] | ColliderOptions<Vector3>["shape"];
