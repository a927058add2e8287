// The options of `addCollider`. A shape's own coordinates are relative to the collider's position and rotation.
import type { Vector2, Vector3 } from "../math/vector.js";
import type { Labels, Material } from "./options.js";

/** In 2D, radians from +x toward +y. In 3D, a quaternion. */
export type Rotation<V> = V extends Vector3 ? Vector3 & { readonly w: number } : number;

/** `drag` and `selfCollides` mean nothing for a collider. They are accepted so that it can share a body's material. */
interface CommonOptions<V> extends Material, Labels {
  /** Default zero. */
  position?: V;
  /** Default none. */
  rotation?: Rotation<V>;
  /** Force per depth on each particle, for a soft response. Default `Infinity`: nothing sinks in. */
  stiffness?: number;
  /** A direction in its own frame. It only pushes that way, and only things that arrive from that side. */
  oneWay?: V;
  /** Things pass through it, and that gives contact events. Default false. */
  sensor?: boolean;
}

interface Hollow {
  /** Only a thin skin: what is inside stays in, and what is outside stays out. Default false. */
  hollow?: boolean;
}

interface Plane<V> {
  shape: "plane";
  /** Another name for its `position`. */
  point?: V;
  /** It is solid behind this. */
  normal: V;
}

interface Ball extends Hollow {
  shape: "ball";
  radius: number;
}

interface Box<V> extends Hollow {
  shape: "box";
  /** From side to side. */
  size: V;
}

interface Capsule<V> {
  shape: "capsule";
  from: V;
  to: V;
  radius: number;
}

interface Polygon<V> extends Hollow {
  shape: "polygon";
  /** In either winding. It may be concave, but must not cross or touch itself. */
  outline: readonly V[];
}

/** An open line that is solid from both sides. */
interface Polyline<V> {
  shape: "polyline";
  points: readonly V[];
  /** Default 0. */
  radius?: number;
}

interface Tiles<V> {
  shape: "tiles";
  /** Rows, along +y. A truthy entry is solid, except for -1. */
  tiles: readonly ArrayLike<unknown>[];
  /** The tile at column c and row r spans c to c + 1 of these in x, and r to r + 1 in y. */
  tileSize: number | V;
}

/** The smallest convex shape around some points. */
interface Hull<V> extends Hollow {
  shape: "hull";
  /** Vectors, or flat coordinates. */
  points: readonly V[] | ArrayLike<number>;
}

/** Solid if it is closed, once split seams are welded. Otherwise a sheet with two sides. */
interface Mesh extends Hollow {
  shape: "mesh";
  /** Flat coordinates. */
  positions: ArrayLike<number>;
  /** Flat triples, in any winding. Default: each three positions are a triangle. */
  indices?: ArrayLike<number>;
}

/** Terrain with y up, centred on its position in x and z. */
interface HeightField {
  shape: "heightField";
  /** Rows along z, of heights along x. */
  heights: readonly ArrayLike<number>[];
  size: { readonly x: number; readonly z: number };
}

export type ColliderOptions<V> = CommonOptions<V> &
  (
    | Plane<V>
    | Ball
    | Box<V>
    | Capsule<V>
    | (V extends Vector3 ? Hull<V> | Mesh | HeightField : Polygon<V> | Polyline<V> | Tiles<V>)
  );

export type ShapeName = ColliderOptions<Vector2>["shape"] | ColliderOptions<Vector3>["shape"];
