import type { Body, Bounds, Particle, Vector, World } from "tautly/2d";
import type { World as SolidWorld, Vector as Vector3 } from "tautly/3d";

/** In canvas pixels, with y down. */
export const GRAVITY = { x: 0, y: 980 };

/** A scene keeps the colour to draw a thing with in its `userData`. */
export const PALETTE = { sky: "#5cc8ff", mint: "#5eead4", amber: "#fbbf24", coral: "#fb7185", violet: "#a78bfa" };
export const COLORS = Object.values(PALETTE);

/** One run of a scene. */
export interface Play<W> {
  world: W;
  /** Call it before advancing the world by this long. */
  update?(seconds: number): void;
  /** All that `update` remembers outside the world. Keep a copy with each snapshot, to go back in time. */
  memory?: Record<string, number | boolean>;
  /** What a pointer does in place of dragging. */
  pointer?: { press(point: Vector): void; lift(): void };
  /** A game's score, in a line. */
  status?(): string;
}

export interface Scene {
  /** What to try, in a sentence or two. */
  hint: string;
  /** The least room that it needs. */
  bounds: Bounds;
  /** Whether dragging and pinning would be cheating. */
  cutsOnly?: boolean;
  create(bounds: Bounds): Play<World>;
}

/** A 3D scene, in metres, on a floor at y = 0. */
export interface SolidScene {
  hint: string;
  /** It shows all that is within `radius` of `target`. */
  camera: { target: Vector3; radius: number };
  create(): Play<SolidWorld>;
}

export function nearestOf(body: Body, { x, y }: Vector): Particle {
  const gap = ({ position: at }: Particle) => (at.x - x) * (at.x - x) + (at.y - y) * (at.y - y);
  return Array.from({ length: body.count }, (_, i) => body.particle(i)).reduce((a, b) => (gap(b) < gap(a) ? b : a));
}
