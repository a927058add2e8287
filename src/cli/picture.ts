// What a picture shows, and at what size.
import type { World as FlatWorld } from "../2d.js";
import { type Area, type DrawingContext, drawWorld } from "../adapters/canvas.js";
import { type AnyWorld, coordinatesOf, type Vector, type World } from "../scene/engine.js";
import type { Scene3D } from "../scene.js";
import { type Camera, flatCamera, orbitCamera } from "./camera.js";
import { asColor, colorOf } from "./colors.js";
import { drawSolidWorld } from "./draw-solid.js";
import type { Loaded } from "./open-scene.js";
import type { RunOptions } from "./recorder.js";

/** As a share of the longer side of what is shown. */
const MARGIN = 0.06;
/** The range of a picture's height over its width, unless it is told its area. */
const [FLATTEST, TALLEST] = [0.4, 1];
const MOST_PIXELS = 4096;

export class Picture {
  /** Whether the scene says what to show. If not, it shows all that it is told to `include`. */
  readonly isFramed: boolean;
  readonly #camera: Camera;
  readonly #view: NonNullable<Scene3D["view"]>;
  readonly #min = [Infinity, Infinity];
  readonly #max = [-Infinity, -Infinity];

  constructor(
    private readonly loaded: Loaded,
    private readonly options: RunOptions,
  ) {
    const { bounds, origin } = loaded.world as World;
    this.#view = (loaded.scene as Scene3D).view ?? {};
    this.#camera = loaded.scene.dimension === 2 ? flatCamera : orbitCamera(this.#view.yaw, this.#view.pitch);
    const box = this.#view.area ?? bounds;
    this.isFramed = box !== undefined;
    for (let corner = 0; box && corner < 8; corner++) {
      const pick = (axis: keyof Vector, bit: number): number => (corner & bit ? box.max : box.min)[axis] - origin[axis];
      this.#cover(pick("x", 1), pick("y", 2), pick("z", 4), 0);
    }
    this.include(loaded.world);
  }

  get size(): { width: number; height: number } {
    const { min, max } = this.#area();
    const shape = (max.y - min.y) / (max.x - min.x);
    const fitted = this.options.width * (this.#view.area ? shape : Math.min(TALLEST, Math.max(FLATTEST, shape)));
    return {
      width: this.options.width,
      height: this.options.height ?? Math.min(MOST_PIXELS, Math.max(1, Math.round(fitted))),
    };
  }

  include(world: AnyWorld): void {
    if (this.isFramed) return;
    const { bodies, colliders, particles } = world as World;
    const coverAll = (positions: ArrayLike<number>, radius: number): void => {
      for (let i = 0; i < positions.length; i += this.loaded.scene.dimension)
        this.#cover(positions[i], positions[i + 1], positions[i + 2], radius);
    };
    for (const body of bodies) if (body.count > 0) coverAll(body.positions, body.particle(0).radius);
    for (const particle of particles) coverAll(coordinatesOf(particle.drawPosition), particle.radius);
    for (const collider of colliders) if (collider.shape !== "plane") coverAll(collider.positions, collider.radius);
  }

  draw(context: DrawingContext): void {
    const { world, scene } = this.loaded;
    const { width, height } = context.canvas;
    // White first, so that a background with some transparency still hides the frame before.
    for (const color of new Set(["#ffffff", asColor(this.#view.background) ?? "#ffffff"])) {
      context.beginPath();
      for (const [x, y] of [
        [0, 0],
        [width, 0],
        [width, height],
        [0, height],
      ])
        context.lineTo(x, y);
      context.fillStyle = color;
      context.fill();
    }
    const debug = this.options.names ? (["names"] as const) : [];
    const options = { area: this.#area(), yUp: this.#view.yUp ?? world.gravity.y <= 0, colorOf, debug };
    if (scene.dimension === 2) drawWorld(context, world as FlatWorld, options);
    else drawSolidWorld(context, world as World, this.#camera, options);
  }

  #cover(x: number, y: number, z: number, radius: number): void {
    const seen = this.#camera(x, y, z);
    for (const axis of [0, 1]) {
      this.#min[axis] = Math.min(this.#min[axis], seen[axis] - radius);
      this.#max[axis] = Math.max(this.#max[axis], seen[axis] + radius);
    }
  }

  #area(): Area {
    const [[left, bottom], [right, top]] =
      this.#min[0] <= this.#max[0]
        ? [this.#min, this.#max]
        : [
            [0, 0],
            [0, 0],
          ];
    const isExact = this.#view.area && right > left && top > bottom;
    const margin = isExact ? 0 : MARGIN * Math.max(right - left, top - bottom, 1e-6 * Math.hypot(left, top)) || 1;
    return { min: { x: left - margin, y: bottom - margin }, max: { x: right + margin, y: top + margin } };
  }
}
