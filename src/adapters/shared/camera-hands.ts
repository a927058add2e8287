// Hands that stay under their pointers while the camera moves.
import type { Vector, World } from "../../2d.js";
import { PointHands } from "./hands.js";

export class CameraHands {
  readonly #hands: PointHands;
  /** Where each pointer that holds something is, on the screen. */
  readonly #pixels = new Map<number, Vector>();

  /** `project` turns a place on the screen into a drawn position. */
  constructor(
    world: World,
    private readonly project: (pixel: Vector) => Vector,
  ) {
    this.#hands = new PointHands(world);
  }

  get isHolding(): boolean {
    return this.#pixels.size > 0;
  }

  /** Returns whether anything was within `reach`, which is measured on the screen. */
  press(id: number, { x, y }: Vector, reach: number): boolean {
    const point = this.project({ x, y });
    const edge = this.project({ x: x + reach, y });
    this.release(id);
    if (this.#hands.press(id, point, Math.hypot(edge.x - point.x, edge.y - point.y))) this.#pixels.set(id, { x, y });
    return this.#pixels.has(id);
  }

  move(id: number, { x, y }: Vector): void {
    if (!this.#pixels.has(id)) return;
    this.#pixels.set(id, { x, y });
    this.followCamera();
  }

  /** Call it every frame: a pointer that is still sends no events. */
  followCamera(): void {
    if (this.isHolding) for (const [id, pixel] of this.#pixels) this.#hands.move(id, this.project(pixel));
  }

  release(id: number): void {
    this.#hands.release(id);
    this.#pixels.delete(id);
  }

  releaseAll(): void {
    this.#hands.releaseAll();
    this.#pixels.clear();
  }
}
