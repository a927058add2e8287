import type { Play, SolidScene } from "../scenes/index.js";
import type { Vector as Pixel } from "../src/2d.js";
import type { World } from "../src/3d.js";
import { prepareSurface } from "../src/adapters/canvas/surface.js";
import type { Tool } from "../src/adapters/canvas.js";
import { Camera } from "./camera.js";
import { drawSolid } from "./draw-solid.js";
import { followPointer, type Stroke } from "./follow-pointer.js";

/** Metres. */
const REACH = 0.08;
const BLADE_LENGTH = 20;
const RIGHT_BUTTON = 2;

/** One run of a 3D scene on the canvas. */
export class SolidStage {
  readonly world: World;
  readonly camera: Camera;
  tool: Tool = "drag";
  readonly #play: Play<World>;
  readonly #context: CanvasRenderingContext2D;
  readonly #stopListening: () => void;

  constructor(canvas: HTMLCanvasElement, scene: SolidScene) {
    this.#context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.#play = scene.create();
    this.world = this.#play.world;
    this.camera = new Camera(scene.camera);
    this.resize();
    this.#stopListening = followPointer(canvas, (pixel, button) =>
      this.tool === "cut" || button === RIGHT_BUTTON ? this.#cut(pixel) : (this.#drag(pixel) ?? this.#orbit(pixel)),
    );
  }

  resize(): void {
    const { clientWidth, clientHeight } = this.#context.canvas;
    this.camera.fit(clientWidth, clientHeight);
  }

  advance(seconds: number): void {
    this.#play.update?.(seconds);
    this.world.advance(seconds);
  }

  draw(): void {
    prepareSurface(this.#context);
    drawSolid(this.#context, this.camera, this.world);
  }

  dispose(): void {
    this.#stopListening();
    this.world.dispose();
  }

  #drag(start: Pixel): Stroke | undefined {
    const grab = this.world.grabByRay(...this.camera.ray(start), { reach: REACH });
    return grab && { moveTo: (pixel) => grab.moveToRay(...this.camera.ray(pixel)), end: () => grab.release() };
  }

  #orbit(start: Pixel): Stroke {
    return this.#inSteps(start, (from, to) => this.camera.orbit({ x: to.x - from.x, y: to.y - from.y }));
  }

  #cut(start: Pixel): Stroke {
    const blade = (pixel: Pixel) => [this.camera.along(pixel, 1), this.camera.along(pixel, BLADE_LENGTH)] as const;
    return this.#inSteps(start, (from, to) => this.world.cutSwept(...blade(from), ...blade(to)));
  }

  #inSteps(start: Pixel, step: (from: Pixel, to: Pixel) => void): Stroke {
    let last = start;
    return {
      moveTo(pixel) {
        step(last, pixel);
        last = pixel;
      },
    };
  }
}
