// A smooth band along a rope and its pieces. Vertices come in pairs, one on each side.
import type { Rope } from "../../2d.js";
import { type FlatMesh, floats, joinPairs } from "./flat-mesh.js";
import { RopePieces } from "./rope-pieces.js";
import { smooth, smoothedCount } from "./smoothing.js";

export interface StripShape {
  width: number;
  /** Of one copy of the texture. */
  textureLength: number;
  subdivisions: number;
}

/**
 * The pairs on the curves come first. Then each place where the texture starts again has two more, one for each of
 * its ends: a sampler that repeats would not work in an atlas.
 */
export class RopeStrip implements FlatMesh {
  positions: Float32Array = new Float32Array(0);
  uvs: Float32Array = new Float32Array(0);
  indices = new Uint32Array(0);
  readonly #pieces: RopePieces;
  readonly #shape: StripShape;
  /** Room for the longest piece. */
  #curve: Float32Array = new Float32Array(0);
  /** For each seam, the pair before it, and its share of the way to the next. */
  #seamPairs = new Uint32Array(0);
  #seamShares: Float32Array = new Float32Array(0);

  constructor(rope: Rope, shape: StripShape) {
    this.#pieces = new RopePieces(rope);
    this.#shape = shape;
    this.update();
  }

  update(): boolean {
    let hasChanged = this.#pieces.update();
    const { list } = this.#pieces;
    for (let i = 0; i < list.length; i++) hasChanged = list[i].followReel() || hasChanged;
    if (hasChanged) this.#layOut();
    let at = 0;
    for (let i = 0; i < list.length; i++) at = this.#placePiece(list[i].rope.positions, at);
    this.#placeSeams(at);
    return hasChanged;
  }

  /** Sizes the arrays, and returns how many pairs are on curves. */
  #makeRoom(): number {
    const { list } = this.#pieces;
    const { textureLength, subdivisions } = this.#shape;
    let pairs = 0;
    let quads = 0;
    let seams = 0;
    for (let i = 0; i < list.length; i++) {
      const { marks } = list[i];
      const count = smoothedCount(marks.length, subdivisions);
      if (this.#curve.length < 2 * count) this.#curve = new Float32Array(2 * count);
      pairs += count;
      quads += count - 1;
      seams += Math.floor(marks[marks.length - 1] / textureLength) - Math.floor(marks[0] / textureLength);
    }
    this.positions = floats(this.positions, 4 * pairs + 8 * seams);
    this.uvs = floats(this.uvs, this.positions.length);
    this.#seamShares = floats(this.#seamShares, seams);
    if (this.#seamPairs.length !== seams) this.#seamPairs = new Uint32Array(seams);
    if (this.indices.length !== 6 * (quads + seams)) this.indices = new Uint32Array(6 * (quads + seams));
    return pairs;
  }

  #layOut(): void {
    const firstSeam = this.#makeRoom();
    const { uvs, indices } = this;
    const { list } = this.#pieces;
    const { textureLength, subdivisions } = this.#shape;
    for (let at = 0; at < uvs.length; at += 4) uvs[at + 3] = 1;
    let pair = 0;
    let seam = 0;
    let written = 0;
    for (let piece = 0; piece < list.length; piece++) {
      const { marks } = list[piece];
      const count = smoothedCount(marks.length, subdivisions);
      let before = 0;
      for (let point = 0; point < count; point++, pair++) {
        const particle = Math.floor(point / subdivisions);
        const share = (point % subdivisions) / subdivisions;
        const copies = (marks[particle] + (share && share * (marks[particle + 1] - marks[particle]))) / textureLength;
        uvs[4 * pair] = uvs[4 * pair + 2] = copies - Math.floor(copies);
        let from = pair - 1;
        for (let whole = Math.floor(before) + 1; point > 0 && whole <= copies; whole++, seam++) {
          const end = firstSeam + 2 * seam;
          this.#seamPairs[seam] = pair - 1;
          this.#seamShares[seam] = (whole - before) / (copies - before);
          uvs[4 * end] = uvs[4 * end + 2] = 1;
          uvs[4 * end + 4] = uvs[4 * end + 6] = 0;
          written = joinPairs(indices, written, 2 * from, 2 * end);
          from = end + 1;
        }
        if (point > 0) written = joinPairs(indices, written, 2 * from, 2 * pair);
        before = copies;
      }
    }
  }

  /** Returns where the next piece goes in `positions`. */
  #placePiece(particles: Float32Array, start: number): number {
    const { positions } = this;
    const { width, subdivisions } = this.#shape;
    const curve = this.#curve;
    smooth(particles, 2, subdivisions, curve);
    const last = (particles.length - 2) * subdivisions;
    let at = start;
    for (let i = 0; i <= last; i += 2, at += 4) {
      const before = i > 0 ? i - 2 : i;
      const after = i < last ? i + 2 : i;
      const dx = curve[after] - curve[before];
      const dy = curve[after + 1] - curve[before + 1];
      const scale = (0.5 * width) / (Math.sqrt(dx * dx + dy * dy) || 1);
      const x = curve[i];
      const y = curve[i + 1];
      positions[at] = x + scale * dy;
      positions[at + 1] = y - scale * dx;
      positions[at + 2] = x - scale * dy;
      positions[at + 3] = y + scale * dx;
    }
    return at;
  }

  #placeSeams(start: number): void {
    const { positions } = this;
    const pairs = this.#seamPairs;
    const shares = this.#seamShares;
    for (let seam = 0, at = start; seam < pairs.length; seam++, at += 8) {
      const from = 4 * pairs[seam];
      const share = shares[seam];
      const rest = 1 - share;
      positions[at] = positions[at + 4] = rest * positions[from] + share * positions[from + 4];
      positions[at + 1] = positions[at + 5] = rest * positions[from + 1] + share * positions[from + 5];
      positions[at + 2] = positions[at + 6] = rest * positions[from + 2] + share * positions[from + 6];
      positions[at + 3] = positions[at + 7] = rest * positions[from + 3] + share * positions[from + 7];
    }
  }
}
