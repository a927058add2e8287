import type { Play, Scene } from "../scenes/index.js";
import type { Bounds, World } from "../src/2d.js";
import { CanvasView, type Tool } from "../src/adapters/canvas.js";
import { followPointer } from "./follow-pointer.js";

/** Grows bounds sideways or downward to the shape of the canvas, so that its edges are the walls. */
function fillCanvas(bounds: Bounds, { clientWidth, clientHeight }: HTMLCanvasElement): Bounds {
  const { min, max } = bounds;
  const scale = Math.min(clientWidth / (max.x - min.x), clientHeight / (max.y - min.y));
  if (scale === 0) return bounds;
  const margin = (clientWidth / scale - (max.x - min.x)) / 2;
  return {
    ...bounds,
    min: { x: min.x - margin, y: min.y },
    max: { x: max.x + margin, y: min.y + clientHeight / scale },
  };
}

/** One run of a 2D scene on the canvas. */
export class FlatStage {
  readonly world: World;
  readonly view: CanvasView;
  readonly #play: Play<World>;
  readonly #stopListening: () => void;
  #tool: Tool = "drag";

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly scene: Scene,
  ) {
    const bounds = fillCanvas(scene.bounds, canvas);
    this.#play = scene.create(bounds);
    this.world = this.#play.world;
    this.view = new CanvasView(canvas, this.world, {
      area: bounds,
      colors: { pin: "#fb7185", collider: "#7f8fc0", pointer: "#ffffff" },
      colorOf: (thing) => thing.userData as string | undefined,
    });
    this.#stopListening = followPointer(canvas, (pixel) => {
      const { pointer } = this.#play;
      if (!pointer || this.#tool !== "drag") return undefined;
      pointer.press(this.view.fromPixel(pixel));
      return { end: () => pointer.lift() };
    });
  }

  get tool(): Tool {
    return this.#tool;
  }

  set tool(tool: Tool) {
    this.#tool = tool;
    this.view.tool = tool === "drag" && this.#play.pointer ? "none" : tool;
  }

  resize(): void {
    this.view.area = this.world.bounds = fillCanvas(this.scene.bounds, this.canvas);
  }

  advance(seconds: number): void {
    this.#play.update?.(seconds);
    this.world.advance(seconds);
  }

  draw(): void {
    this.view.draw();
  }

  dispose(): void {
    this.#stopListening();
    this.view.dispose();
    this.world.dispose();
  }
}
