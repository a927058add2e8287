// The smoothed centre line of a rope, and of every piece that has parted from it.
import type { Rope } from "../../3d.js";
import { checkWhole } from "../shared/checks.js";
import { type Piece, RopePieces } from "../shared/rope-pieces.js";
import { smooth, smoothedCount } from "../shared/smoothing.js";
import { Drawing, LastDrawn } from "./buffers.js";
import { checkBody } from "./check.js";

export interface RopeLineOptions {
  /** Drawn segments for each of the rope's; 1 is no smoothing. Default: enough for 48 in all, and at most 4. */
  subdivisions?: number;
}

export interface Curve {
  readonly piece: Piece;
  readonly last: LastDrawn;
  readonly points: Float32Array;
}

const USUAL_SEGMENTS = 48;
/** Buffers have this much to spare once a rope has grown, so that a reel seldom replaces them. */
export const HEADROOM = 1.5;

export abstract class RopeDrawing extends Drawing {
  protected readonly subdivisions: number;
  protected curves: Curve[] = [];
  /** The points of all the curves, one after another. */
  #points = new Float32Array(0);
  readonly #pieces: RopePieces;

  constructor(call: string, rope: Rope, subdivisions: number | undefined) {
    super();
    checkBody(call, rope, "offcuts", "a rope");
    checkWhole(`${call}: subdivisions`, subdivisions, 1, 64);
    this.#pieces = new RopePieces(rope);
    this.subdivisions = subdivisions ?? Math.min(4, Math.ceil(USUAL_SEGMENTS / (rope.count - 1)));
  }

  update(): void {
    let hasChanged = this.#pieces.update();
    if (hasChanged) this.#listCurves();
    const { curves } = this;
    for (let i = 0; i < curves.length; i++) {
      const { positions } = curves[i].piece.rope;
      if (!curves[i].last.replaceWith(positions)) continue;
      smooth(positions, 3, this.subdivisions, curves[i].points);
      hasChanged = true;
    }
    if (hasChanged) this.draw(this.#points);
  }

  /** Makes room for `curves`, whose points are not yet written. */
  protected abstract layOut(): void;

  protected abstract draw(points: Float32Array): void;

  #listCurves(): void {
    const { list } = this.#pieces;
    const lengths = list.map(({ rope }) => 3 * smoothedCount(rope.count, this.subdivisions));
    this.#points = new Float32Array(lengths.reduce((sum, length) => sum + length, 0));
    let end = 0;
    this.curves = list.map((piece, i) => {
      end += lengths[i];
      return { piece, last: new LastDrawn(), points: this.#points.subarray(end - lengths[i], end) };
    });
    this.layOut();
  }
}
