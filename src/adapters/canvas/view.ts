import type { Vector, World } from "../../2d.js";
import { checkFlatWorld } from "../shared/checks.js";
import { paint } from "./draw-world.js";
import {
  type Area,
  type CanvasViewOptions,
  DRAW_OPTIONS,
  type Overlay,
  readArea,
  readDebug,
  readStyle,
  readTension,
  readTool,
  type Style,
  type Tool,
} from "./options.js";
import { Pen } from "./pen.js";
import { Pointers } from "./pointers.js";
import { Projection } from "./projection.js";
import { prepareSurface } from "./surface.js";

const CALL = "CanvasView";

/**
 * Shows a 2D world on a canvas, and lets mice and fingers drag and cut it. The view keeps the canvas's `width` and
 * `height` at the screen's density, so resize the canvas with CSS, and give it no padding.
 */
export class CanvasView {
  readonly #context: CanvasRenderingContext2D;
  readonly #world: World;
  readonly #style: Style;
  readonly #pointers: Pointers;
  /** Kept while the canvas's size and the area stay. */
  #kept: { width: number; height: number; pen: Pen } | undefined;

  constructor(canvas: HTMLCanvasElement, world: World, options: CanvasViewOptions = {}) {
    const context = canvas?.getContext?.("2d");
    if (!context)
      throw new TypeError(`CanvasView: canvas must be a <canvas> that is free to draw in 2D, got ${canvas}`);
    checkFlatWorld(CALL, world);
    this.#style = readStyle(CALL, options, [...DRAW_OPTIONS, "tool"]);
    const tool = readTool(options.tool);
    this.#context = context;
    this.#world = world;
    this.#pointers = new Pointers(canvas, world, () => this.#pen().projection);
    this.#pointers.tool = tool;
  }

  /** What is shown. Assign it to pan or zoom. */
  get area(): Area | undefined {
    return this.#style.area;
  }

  set area(value: Area | undefined) {
    this.#style.area = readArea(CALL, value);
    this.#kept = undefined;
  }

  get tension(): number | boolean {
    return this.#style.tension;
  }

  set tension(value: number | boolean) {
    this.#style.tension = readTension(CALL, value);
  }

  /** The overlays that are drawn. Assign a list, `true` for all, or `false` for none. */
  get debug(): readonly Overlay[] {
    return this.#style.debug;
  }

  set debug(value: readonly Overlay[] | boolean) {
    this.#style.debug = readDebug(CALL, value);
  }

  get tool(): Tool {
    return this.#pointers.tool;
  }

  set tool(value: Tool) {
    this.#pointers.tool = readTool(value);
  }

  /** Clears the canvas and draws the world. The context is left in CSS pixels, for drawing more on top. */
  draw(): void {
    prepareSurface(this.#context);
    const pen = this.#pen();
    paint(pen, this.#world, this.#style);
    this.#pointers.draw(pen, this.#style.colors.pointer);
  }

  /** Where a drawn position is, in CSS pixels from the canvas's top left corner. */
  toPixel(point: Vector): Vector {
    return this.#pen().projection.toPixel(point);
  }

  /** The reverse of `toPixel`. */
  fromPixel(pixel: Vector): Vector {
    return this.#pen().projection.fromPixel(pixel);
  }

  /** Lets go of whatever is held and stops listening, so that another view can take the canvas. */
  dispose(): void {
    this.#pointers.dispose();
  }

  #pen(): Pen {
    const { clientWidth: width, clientHeight: height } = this.#context.canvas;
    if (this.#kept?.width !== width || this.#kept.height !== height) {
      const projection = new Projection({ min: { x: 0, y: 0 }, max: { x: width, y: height } }, this.#style);
      this.#kept = { width, height, pen: new Pen(this.#context, projection) };
    }
    return this.#kept.pen;
  }
}
