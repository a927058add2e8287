// A rope and all that has parted from it, in 2D or 3D.
import type * as Flat from "../../2d.js";
import type * as Solid from "../../3d.js";
import { versionOf } from "./shapes.js";

type Rope = Flat.Rope | Solid.Rope;

/** A reeled segment is marked again when its length has changed by this share. */
const REEL_TOLERANCE = 0.002;

export class Piece {
  /**
   * How far along the whole rope, as it was first drawn, each particle is, at rest. A texture goes by these marks, so
   * that it stays on the rope when that stretches, is reeled or is cut.
   */
  readonly marks: Float64Array;
  readonly #length: number;
  #isReeled: boolean;

  /** `known` has the marks that were given before, and gains these. */
  constructor(
    readonly rope: Rope,
    known: WeakMap<object, number>,
  ) {
    const particles = Array.from({ length: rope.count }, (_, i) => rope.particle(i));
    const marks = new Float64Array(particles.length);
    rope.restLengths.forEach((rest, i) => {
      marks[i + 1] = marks[i] + rest;
    });
    // The last known particle decides, because rope comes and goes at the first.
    const shift = particles.reduce((last, particle, i) => (known.get(particle) ?? marks[i] + last) - marks[i], 0);
    particles.forEach((particle, i) => {
      marks[i] += shift;
      known.set(particle, marks[i]);
    });
    this.marks = marks;
    this.#length = rope.length;
    this.#isReeled = rope.reeled;
  }

  /** Returns whether the first mark moved. A reel lets out only as much as is drawn from it, whatever `length` allows. */
  followReel(): boolean {
    const { marks, rope } = this;
    const { positions } = rope;
    const dimension = positions.length / marks.length;
    let squared = 0;
    for (let axis = 0; axis < dimension; axis++) squared += (positions[dimension + axis] - positions[axis]) ** 2;
    const drawn = Math.sqrt(squared);
    if (Math.abs(marks[1] - marks[0] - drawn) <= REEL_TOLERANCE * drawn) return false;
    this.#isReeled ||= rope.length !== this.#length;
    if (this.#isReeled) marks[0] = marks[1] - drawn;
    return this.#isReeled;
  }
}

export class RopePieces {
  /** Those that are in the world and have a segment. */
  list: Piece[] = [];
  readonly #known = new WeakMap<object, number>();
  #offcuts: readonly Rope[] | undefined;
  /** Removed ones too, since a restore can bring them back. */
  #ropes: Rope[] = [];
  #versions: number[] = [];

  constructor(private readonly whole: Rope) {}

  /** Returns whether `list` was replaced. */
  update(): boolean {
    let hasChanged = this.whole.offcuts !== this.#offcuts;
    for (let i = 0; i < this.#ropes.length; i++) hasChanged ||= versionOf(this.#ropes[i]) !== this.#versions[i];
    if (hasChanged) this.#listPieces();
    return hasChanged;
  }

  #listPieces(): void {
    this.#offcuts = this.whole.offcuts;
    this.#ropes = [this.whole, ...this.#offcuts];
    this.#versions = this.#ropes.map(versionOf);
    this.list = this.#ropes
      .filter((rope) => !rope.removed && rope.count > 1)
      .map((rope) => new Piece(rope, this.#known));
  }
}
