import type { Vector } from "../../2d.js";
import type { Area, Style } from "./options.js";

/** Between drawn positions and CSS pixels on the canvas. */
export class Projection {
  /** Pixels in one unit of length. */
  readonly scale: number;
  /** The same, but negative if +y points up. */
  readonly scaleY: number;
  /** The pixel of the drawn position zero. */
  readonly offset: Vector;
  /** The drawn position in the middle of the canvas, and the length from one corner to the other. */
  readonly centre: Vector;
  readonly diagonal: number;

  /** `screen` is the canvas, in pixels. */
  constructor(screen: Area, { area, yUp }: Style) {
    const { min, max } = area ?? screen;
    const width = screen.max.x - screen.min.x;
    const height = screen.max.y - screen.min.y;
    // A hidden canvas has no size, and a scale of 0 could not be undone.
    this.scale = Math.min(width / (max.x - min.x), height / (max.y - min.y)) || 1;
    this.scaleY = yUp ? -this.scale : this.scale;
    this.centre = { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 };
    this.diagonal = Math.hypot(width, height) / this.scale;
    this.offset = {
      x: screen.min.x + width / 2 - this.scale * this.centre.x,
      y: screen.min.y + height / 2 - this.scaleY * this.centre.y,
    };
  }

  toPixel({ x, y }: Vector): Vector {
    return { x: this.offset.x + this.scale * x, y: this.offset.y + this.scaleY * y };
  }

  fromPixel({ x, y }: Vector): Vector {
    return { x: (x - this.offset.x) / this.scale, y: (y - this.offset.y) / this.scaleY };
  }
}
