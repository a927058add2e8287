import type { Vector, World } from "../../2d.js";
import { PointHands, reachInPixels } from "../shared/hands.js";
import { listenToPointers } from "../shared/pointer-events.js";
import { type Gesture, startCut, startDrag } from "./gestures.js";
import type { Tool } from "./options.js";
import type { Pen } from "./pen.js";
import type { Projection } from "./projection.js";

const LEFT_BUTTON = 0;
const RIGHT_BUTTON = 2;

/** Turns the pointer events of a canvas into gestures, one for each finger or mouse. */
export class Pointers {
  readonly #gestures = new Map<number, Gesture>();
  readonly #hands: PointHands;
  readonly #listening = new AbortController();
  readonly #pageTouchAction: string;
  #tool: Tool = "none";

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly world: World,
    private readonly project: () => Projection,
  ) {
    this.#hands = new PointHands(world);
    this.#pageTouchAction = canvas.style.touchAction;
    const { signal } = this.#listening;
    listenToPointers(
      canvas,
      { press: (event) => this.#start(event), move: (event) => this.#move(event), lift: (id) => this.#end(id) },
      signal,
    );
    canvas.addEventListener("contextmenu", (event) => this.#tool !== "none" && event.preventDefault(), { signal });
  }

  get tool(): Tool {
    return this.#tool;
  }

  set tool(tool: Tool) {
    this.#tool = tool;
    // Otherwise the browser takes a moving finger for itself, to scroll the page.
    this.canvas.style.touchAction = tool === "none" ? this.#pageTouchAction : "none";
  }

  draw(pen: Pen, color: string): void {
    if (this.#gestures.size > 0) for (const gesture of this.#gestures.values()) gesture.draw(pen, color);
  }

  dispose(): void {
    this.#listening.abort();
    for (const id of this.#gestures.keys()) this.#end(id);
    this.tool = "none";
  }

  #start(event: PointerEvent): boolean {
    const { button, pointerId, pointerType } = event;
    if (this.#tool === "none" || (button !== LEFT_BUTTON && button !== RIGHT_BUTTON)) return false;
    this.#end(pointerId);
    const point = this.#pointOf(event);
    const reach = reachInPixels(pointerType) / this.project().scale;
    const cuts = this.#tool === "cut" || button === RIGHT_BUTTON;
    this.#gestures.set(pointerId, cuts ? startCut(this.world, point) : startDrag(this.#hands, pointerId, point, reach));
    return true;
  }

  #move(event: PointerEvent): void {
    this.#gestures.get(event.pointerId)?.moveTo(this.#pointOf(event));
  }

  #end(pointerId: number): void {
    this.#gestures.get(pointerId)?.end?.();
    this.#gestures.delete(pointerId);
  }

  #pointOf({ offsetX, offsetY }: PointerEvent): Vector {
    return this.project().fromPixel({ x: offsetX, y: offsetY });
  }
}
