import type { Vector } from "../../2d.js";
import type { Area } from "./options.js";

/** Between drawn positions and CSS pixels on the canvas. */
export class Projection {
  /** Pixels in one unit of length. */
  readonly scale: number;
  /** The drawn position in the middle of the canvas, and the length from one corner to the other. */
  readonly centre: Vector;
  readonly diagonal: number;
  readonly #scaleY: number;
  readonly #offset: Vector;

  constructor({ clientWidth: width, clientHeight: height }: HTMLCanvasElement, area: Area | undefined, yUp: boolean) {
    const { min, max } = area ?? { min: { x: 0, y: 0 }, max: { x: width, y: height } };
    // A hidden canvas has no size, and a scale of 0 could not be undone.
    this.scale = Math.min(width / (max.x - min.x), height / (max.y - min.y)) || 1;
    this.centre = { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 };
    this.diagonal = Math.hypot(width, height) / this.scale;
    this.#scaleY = yUp ? -this.scale : this.scale;
    this.#offset = {
      x: (width - this.scale * (min.x + max.x)) / 2,
      y: (height - this.#scaleY * (min.y + max.y)) / 2,
    };
  }

  toPixel({ x, y }: Vector): Vector {
    return { x: this.#offset.x + this.scale * x, y: this.#offset.y + this.#scaleY * y };
  }

  fromPixel({ x, y }: Vector): Vector {
    return { x: (x - this.#offset.x) / this.scale, y: (y - this.#offset.y) / this.#scaleY };
  }
}
