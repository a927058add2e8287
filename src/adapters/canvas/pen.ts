import type { Vector } from "../../2d.js";
import type { Projection } from "./projection.js";

/** Builds a path from drawn positions, then paints it. Widths and radii are in CSS pixels. */
export class Pen {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    readonly projection: Projection,
  ) {
    context.lineJoin = "round";
    context.beginPath();
  }

  line(from: Vector, to: Vector): void {
    const start = this.projection.toPixel(from);
    const end = this.projection.toPixel(to);
    this.context.moveTo(start.x, start.y);
    this.context.lineTo(end.x, end.y);
  }

  circle(centre: Vector, radius: number): void {
    const { x, y } = this.projection.toPixel(centre);
    this.context.moveTo(x + radius, y);
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** A closed shape. One that is wound the other way makes a hole in it. */
  loop(points: Vector[]): void {
    for (const [i, point] of points.entries()) {
      const { x, y } = this.projection.toPixel(point);
      if (i === 0) this.context.moveTo(x, y);
      else this.context.lineTo(x, y);
    }
    this.context.closePath();
  }

  /** The outline of all that is within `radius` of a line. */
  capsule(from: Vector, to: Vector, radius: number): void {
    const start = this.projection.toPixel(from);
    const end = this.projection.toPixel(to);
    const side = Math.atan2(end.y - start.y, end.x - start.x) + Math.PI / 2;
    this.context.moveTo(start.x + radius * Math.cos(side), start.y + radius * Math.sin(side));
    this.context.arc(start.x, start.y, radius, side, side + Math.PI);
    this.context.arc(end.x, end.y, radius, side + Math.PI, side);
    this.context.closePath();
  }

  /** Fills the path faintly, and keeps it for a stroke. */
  tint(color: string, opacity: number): void {
    this.context.fillStyle = color;
    this.context.globalAlpha = opacity;
    this.context.fill();
    this.context.globalAlpha = 1;
  }

  stroke(color: string, width: number): void {
    this.context.strokeStyle = color;
    this.context.lineWidth = width;
    this.context.stroke();
    this.context.beginPath();
  }

  fill(color: string): void {
    this.context.fillStyle = color;
    this.context.fill();
    this.context.beginPath();
  }
}
