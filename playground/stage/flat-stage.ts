import type { Bounds, World } from "tautly/2d";
import { type Area, CanvasView } from "tautly/canvas";
import type { Play } from "../../scenes/index.js";
import { fleshOut } from "./flesh-out.js";
import type { Stroke } from "./follow-pointer.js";
import { type Pixel, type Projector, Stage } from "./stage.js";

const COLORS = { line: "#b8c4ea", dot: "#b8c4ea", pin: "#ffffff", collider: "#7f8fc0", pointer: "#ffffff" };

/** Grows bounds sideways or downward to the shape of the canvas, so that its edges are the walls. */
export function fillCanvas(bounds: Bounds, { clientWidth, clientHeight }: HTMLCanvasElement): Bounds {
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

/** As in a scene file: `userData` is a colour, or has one. */
function colorOf({ userData }: { userData: unknown }): string | undefined {
  const color = (userData as { color?: unknown } | undefined)?.color ?? userData;
  return typeof color === "string" ? color : undefined;
}

/** A 2D scene, drawn by `tautly/canvas`. */
export class FlatStage extends Stage<World> {
  readonly view: CanvasView;
  readonly earthGravity: number;

  constructor(
    canvas: HTMLCanvasElement,
    play: Play<World>,
    { area, yUp = false, cutsOnly = false }: { area: Area; yUp?: boolean; cutsOnly?: boolean },
  ) {
    super(canvas, play);
    this.view = new CanvasView(canvas, play.world, { area, yUp, colors: COLORS, colorOf });
    this.earthGravity = yUp ? -9.81 : 980;
    this.cutsOnly = cutsOnly;
    this.tool = cutsOnly ? "cut" : "drag";
  }

  projector(): Projector {
    const [zero, one] = [0, 1].map((at) => this.view.toPixel({ x: at, y: at }));
    return ({ x, y }) => ({ x: zero.x + x * (one.x - zero.x), y: zero.y + y * (one.y - zero.y) });
  }

  override dispose(): void {
    this.view.dispose();
    super.dispose();
  }

  protected drawWorld(): void {
    this.view.draw();
    fleshOut(this.context, this.world, this.projector(), (thing) => colorOf(thing) ?? COLORS.line);
  }

  protected useTool(tool: string): void {
    this.view.tool = tool === "cut" || (tool === "drag" && !this.play.pointer) ? tool : "none";
  }

  protected override press(pixel: Pixel, button: number): Stroke | undefined {
    const { pointer } = this.play;
    if (!pointer || this.tool !== "drag") return super.press(pixel, button);
    pointer.press(this.view.fromPixel(pixel));
    return { end: () => pointer.lift() };
  }
}
