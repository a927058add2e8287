import type { Bounds, Vector, World } from "../src/2d.js";
import type { World as SolidWorld, Vector as Vector3 } from "../src/3d.js";

/** In canvas pixels, with y down. */
export const GRAVITY = { x: 0, y: 980 };

/** A scene keeps the colour to draw a thing with in its `userData`. */
export const PALETTE = { sky: "#5cc8ff", mint: "#5eead4", amber: "#fbbf24", coral: "#fb7185", violet: "#a78bfa" };

/** One run of a scene. */
export interface Play<W> {
  world: W;
  /** Call it before advancing the world by this long. */
  update?(seconds: number): void;
  /** What a pointer does in place of dragging. */
  pointer?: { press(point: Vector): void; lift(): void };
}

interface Titled {
  title: string;
  /** What to try, in one sentence. */
  hint: string;
}

export interface Scene extends Titled {
  /** The least room that it needs. */
  bounds: Bounds;
  create(bounds: Bounds): Play<World>;
}

/** A 3D scene of cloth and balls, in metres, on a floor at y = 0. */
export interface SolidScene extends Titled {
  /** It shows all that is within `radius` of `target`. */
  camera: { target: Vector3; radius: number };
  create(): Play<SolidWorld>;
}
