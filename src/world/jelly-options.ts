import type { Vector2, Vector3 } from "../math/vector.js";
import type { BodyOptions } from "./options.js";

export interface JellyOptions<V> extends BodyOptions<V> {
  /**
   * From 0.001 to 1, whatever the units and the number of points: it is measured against the body's own weight, in
   * the gravity that the world has when it is made. At the default, 0.1, it loses 5 to 15% of its height.
   */
  softness?: number;
  /** In 1/s: how fast a wobble dies away. It does not slow flight or spin. The default goes with the wobble's pace. */
  damping?: number;
}

interface SkinOptions<V> extends JellyOptions<V> {
  /** The area or volume that it keeps, as a multiple of that given. Default 1. */
  pressure?: number;
  /** The tension above which a link of the skin breaks, and lets the air out. Default `Infinity`. */
  breakForce?: number;
}

interface ElasticOptions<V> extends JellyOptions<V> {
  /**
   * The size of its elements, as a length. Longer edges of its surface are split. Default in 2D: a fifth of the square
   * root of its area. In 3D: the surface as given, or a few hundred vertices of one with over 1,000.
   */
  spacing?: number;
  /** The strain beyond which it keeps a dent: 0.1 is a squeeze of a tenth. Default `Infinity`. */
  yieldStrain?: number;
}

interface Outline {
  /** In either winding. It must not cross itself. */
  outline: readonly Vector2[];
}

interface ClosedMesh {
  /** Flat coordinates of a closed surface. Vertices in one place become one particle. */
  positions: ArrayLike<number>;
  /** Three for each triangle. Default: each three vertices in turn. */
  indices?: ArrayLike<number>;
}

export interface BlobOptions extends SkinOptions<Vector2>, Outline {}
export interface BalloonOptions extends SkinOptions<Vector3>, ClosedMesh {}
export interface SoftBodyOptions2D extends ElasticOptions<Vector2>, Outline {
  /** The outline of each hole. Default none. */
  holes?: readonly (readonly Vector2[])[];
}
export interface SoftBodyOptions3D extends ElasticOptions<Vector3>, ClosedMesh {}
