import type { Vector, World } from "tautly/2d";
import type { Area } from "tautly/canvas";
import { COLORS } from "../../scenes/scene.js";
import { inWorld } from "../../src/adapters/shared/hands.js";
import { attempt } from "../message.js";
import { FlatStage } from "../stage/flat-stage.js";
import type { Stroke } from "../stage/follow-pointer.js";
import { addDot } from "../stage/overlays.js";
import { gapBetween, type Pixel } from "../stage/stage.js";
import { drawWith, eraseAt, PENS, type Pen, type Sheet } from "./pens.js";

export interface Framing {
  area: Area;
  yUp: boolean;
}

export const DOTS = 600;
/** In CSS pixels. */
const ERASER_STEP = 8;

let colorsUsed = 0;

export function sheetOf(world: World, { area: { min, max }, yUp }: Framing): Sheet {
  const dot = Math.min(max.x - min.x, max.y - min.y) / DOTS;
  return { world, dot, down: yUp ? -1 : 1, nextColor: () => COLORS[colorsUsed++ % COLORS.length] };
}

function drawPreview(context: CanvasRenderingContext2D, { preview }: Pen, pixels: Pixel[]): void {
  const [from, to] = [pixels[0], pixels[pixels.length - 1]];
  const path = new Path2D();
  if (preview === "box") path.rect(from.x, from.y, to.x - from.x, to.y - from.y);
  else if (preview === "circle") addDot(path, from, gapBetween(from, to));
  else for (const { x, y } of pixels) path.lineTo(x, y);
  context.setLineDash([2, 7]);
  Object.assign(context, { strokeStyle: "#fff", lineWidth: 3 }).stroke(path);
}

/** A 2D stage that can be drawn on. */
export class SandboxStage extends FlatStage {
  readonly sheet: Sheet;

  /** `beginEdit` is called before a stroke that may change the scene, and what it returns is called after. */
  constructor(
    canvas: HTMLCanvasElement,
    world: World,
    readonly framing: Framing,
    private readonly beginEdit: () => () => void,
  ) {
    super(canvas, { world }, framing);
    this.sheet = sheetOf(world, framing);
  }

  /** The nearest point to a pixel that is in the picture. */
  pointAt(pixel: Pixel): Vector {
    const { min, max } = this.framing.area;
    const { x, y } = this.view.fromPixel(pixel);
    return inWorld(this.world, { x: Math.max(min.x, Math.min(max.x, x)), y: Math.max(min.y, Math.min(max.y, y)) });
  }

  protected override press(pixel: Pixel, button: number): Stroke | undefined {
    if (button === 0 && this.tool === "drag") return undefined;
    const end = this.beginEdit();
    const pen = PENS[this.tool];
    if (button !== 0) return { end };
    if (pen) return { ...this.#draw(pen, pixel), end };
    return { ...(this.tool === "erase" ? this.#erase(pixel) : super.press(pixel, button)), end };
  }

  #draw(pen: Pen, start: Pixel): Stroke {
    const pixels = [start];
    return {
      moveTo: (pixel) => pixels.push(pixel),
      draw: (context) => drawPreview(context, pen, pixels),
      finish: () =>
        attempt(`That makes no ${this.tool}`, () =>
          drawWith(
            pen,
            this.sheet,
            pixels.map((pixel) => this.pointAt(pixel)),
          ),
        ),
    };
  }

  #erase(start: Pixel): Stroke {
    let last = start;
    eraseAt(this.sheet, this.pointAt(start));
    return {
      moveTo: ({ x, y }) => {
        const steps = Math.ceil(gapBetween(last, { x, y }) / ERASER_STEP);
        for (let left = steps - 1; left >= 0; left--)
          eraseAt(
            this.sheet,
            this.pointAt({ x: x + ((last.x - x) * left) / steps, y: y + ((last.y - y) * left) / steps }),
          );
        last = { x, y };
      },
    };
  }
}
