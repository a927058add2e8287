import type { Link, Vector } from "../../2d.js";
import { loopsOf } from "../shared/shapes.js";
import type { Projection } from "./projection.js";

const LABEL_FONT = "12px sans-serif";
const LABEL_GAP = 6;

const ONE_EDGE = Uint32Array.of(0, 1);
const ends = new Float32Array(4);

/** A body or collider gives a new array when its edges change. */
const knownLoops = new WeakMap<Uint32Array, number[][]>();

/** What is used of a 2D context. A page's, an `OffscreenCanvas`'s and those of Node's canvas packages all have it. */
export interface DrawingContext
  extends Pick<
    CanvasRenderingContext2D,
    "save" | "restore" | "beginPath" | "closePath" | "moveTo" | "lineTo" | "arc" | "fillText" | "font"
  > {
  readonly canvas: { readonly width: number; readonly height: number };
  fillStyle: unknown;
  strokeStyle: unknown;
  globalAlpha: number;
  lineWidth: number;
  lineJoin: string;
  getTransform(): Record<"a" | "b" | "c" | "d" | "e" | "f", number>;
  fill(): void;
  stroke(): void;
}

/** Builds a path from drawn positions, then paints it. Widths and radii are in CSS pixels. */
export class Pen {
  /** The context's own. */
  #opacity = 1;

  constructor(
    private readonly context: DrawingContext,
    readonly projection: Projection,
  ) {}

  /** Before each picture. */
  begin(): void {
    const { context } = this;
    this.#opacity = context.globalAlpha;
    context.lineJoin = "round";
    context.beginPath();
  }

  line(from: Vector, to: Vector): void {
    const start = this.projection.toPixel(from);
    const end = this.projection.toPixel(to);
    this.context.moveTo(start.x, start.y);
    this.context.lineTo(end.x, end.y);
  }

  link({ a, b }: Link): void {
    a.readDrawPosition(ends);
    b.readDrawPosition(ends, 2);
    this.edges(ends, ONE_EDGE);
  }

  circle(centre: Vector, radius: number): void {
    const { x, y } = this.projection.toPixel(centre);
    this.context.moveTo(x + radius, y);
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** A line for each pair of indices. They are not joined, since a long line with corners is slow to paint. */
  edges(positions: ArrayLike<number>, edges: ArrayLike<number>): void {
    const { context } = this;
    const { offset, scale, scaleY } = this.projection;
    for (let i = 0; i < edges.length; i += 2) {
      const from = 2 * edges[i];
      const to = 2 * edges[i + 1];
      context.moveTo(offset.x + scale * positions[from], offset.y + scaleY * positions[from + 1]);
      context.lineTo(offset.x + scale * positions[to], offset.y + scaleY * positions[to + 1]);
    }
  }

  /** A circle at each position whose radius is above 0. */
  circles(positions: ArrayLike<number>, radii: ArrayLike<number>): void {
    const { context } = this;
    const { offset, scale, scaleY } = this.projection;
    for (let i = 0; 2 * i < positions.length; i++) {
      if (radii[i] === 0) continue;
      const x = offset.x + scale * positions[2 * i];
      const y = offset.y + scaleY * positions[2 * i + 1];
      context.moveTo(x + radii[i], y);
      context.arc(x, y, radii[i], 0, 2 * Math.PI);
    }
  }

  /** A closed shape. One that is wound the other way makes a hole in it. */
  loop(positions: ArrayLike<number>, corners: readonly number[]): void {
    const { context } = this;
    const { offset, scale, scaleY } = this.projection;
    for (let i = 0; i < corners.length; i++) {
      const x = offset.x + scale * positions[2 * corners[i]];
      const y = offset.y + scaleY * positions[2 * corners[i] + 1];
      if (i === 0) context.moveTo(x, y);
      else context.lineTo(x, y);
    }
    context.closePath();
  }

  /** The closed shapes that some edges make. */
  outline(positions: ArrayLike<number>, edges: Uint32Array): void {
    const loops = knownLoops.get(edges) ?? loopsOf(edges);
    knownLoops.set(edges, loops);
    for (let i = 0; i < loops.length; i++) this.loop(positions, loops[i]);
  }

  /** Up and to the right of a point. */
  label(text: string, point: Vector, color: string): void {
    const { x, y } = this.projection.toPixel(point);
    this.context.font = LABEL_FONT;
    this.context.fillStyle = color;
    this.context.fillText(text, x + LABEL_GAP, y - LABEL_GAP);
  }

  /** The outline of all that is within `radius` of the line between two of the positions. */
  capsule(positions: ArrayLike<number>, from: number, to: number, radius: number): void {
    const { context } = this;
    const { offset, scale, scaleY } = this.projection;
    const startX = offset.x + scale * positions[2 * from];
    const startY = offset.y + scaleY * positions[2 * from + 1];
    const endX = offset.x + scale * positions[2 * to];
    const endY = offset.y + scaleY * positions[2 * to + 1];
    const side = Math.atan2(endY - startY, endX - startX) + Math.PI / 2;
    context.moveTo(startX + radius * Math.cos(side), startY + radius * Math.sin(side));
    context.arc(startX, startY, radius, side, side + Math.PI);
    context.arc(endX, endY, radius, side + Math.PI, side);
    context.closePath();
  }

  /** Fills the path faintly, and keeps it for a stroke. */
  tint(color: string, opacity: number): void {
    this.context.fillStyle = color;
    this.context.globalAlpha = this.#opacity * opacity;
    this.context.fill();
    this.context.globalAlpha = this.#opacity;
  }

  stroke(color: string, width: number, opacity = 1): void {
    this.context.strokeStyle = color;
    this.context.lineWidth = width;
    if (opacity < 1) this.context.globalAlpha = this.#opacity * opacity;
    this.context.stroke();
    if (opacity < 1) this.context.globalAlpha = this.#opacity;
    this.context.beginPath();
  }

  fill(color: string): void {
    this.context.fillStyle = color;
    this.context.fill();
    this.context.beginPath();
  }
}
