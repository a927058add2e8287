// Meshes for drawing, which follow a body's particles.
import type { Dimension } from "../math/vector.js";
import { fillNormals } from "../shapes/normals.js";
import { TripleIndex } from "../shapes/triple-index.js";

/** Every step refreshes these arrays. They are replaced only when the body's `version` rises. */
export interface DrawnMesh {
  /** Packed coordinates: your vertices in your order, then any that tears have added. */
  readonly positions: Float32Array;
  /** One for each vertex. Seams are smooth, and hard edges stay hard. Empty in 2D. */
  readonly normals: Float32Array;
  readonly indices: Uint32Array;
  /** For each vertex, the one of yours that it came from: copy its UV and colour from there. */
  readonly sources: Uint32Array;
}

/** How one mesh follows a body. A vertex has an anchor, such as a particle or a face; -1 is none. */
export interface Binding {
  readonly indices: Uint32Array;
  /** See `shadingGroups`. */
  readonly groups: Int32Array;
  /** The anchor of each corner of `indices`, given the particle at each corner of the body's own triangles. */
  anchor(corners: Int32Array, count: number): Int32Array;
  /** The anchor of each vertex that is in no triangle. */
  readonly homes?: Int32Array;
  /** Returns what writes the positions of these vertices from the body's. */
  follow(sources: Uint32Array, anchors: number[]): (out: Float32Array, positions: Float32Array) => void;
}

export const resized = (array: Float32Array | undefined, length: number): Float32Array =>
  array?.length === length ? array : new Float32Array(length);

export class LiveMesh implements DrawnMesh {
  readonly #binding: Binding;
  readonly #dimension: Dimension;
  readonly #draw: () => void;
  #positions: Float32Array = new Float32Array(0);
  #normals = this.#positions;
  #indices = new Uint32Array(0);
  #sources = this.#indices;
  /** The vertex whose normal each vertex, and each corner, shares. */
  #leaders = this.#indices;
  #slots = this.#indices;
  #place: ReturnType<Binding["follow"]> | undefined;

  /** `draw` brings the body up to date. */
  constructor(binding: Binding, dimension: Dimension, draw: () => void) {
    this.#binding = binding;
    this.#dimension = dimension;
    this.#draw = draw;
  }

  get positions(): Float32Array {
    this.#draw();
    return this.#positions;
  }

  get normals(): Float32Array {
    this.#draw();
    return this.#normals;
  }

  get indices(): Uint32Array {
    this.#draw();
    return this.#indices;
  }

  get sources(): Uint32Array {
    this.#draw();
    return this.#sources;
  }

  /** A vertex whose corners have come to differ in their anchors becomes one vertex for each. */
  rebuild(corners: Int32Array, count: number): void {
    const { indices, groups, homes } = this.#binding;
    const wanted = this.#binding.anchor(corners, count);
    const sources = Array.from(groups, (_, vertex) => vertex);
    const anchors = sources.map(() => -1);
    const copies = new TripleIndex(indices.length);
    const kept: number[] = [];
    indices.forEach((vertex, at) => {
      if (wanted[at] < 0) return;
      if (anchors[vertex] < 0) anchors[vertex] = wanted[at];
      const isCopy = anchors[vertex] !== wanted[at];
      const slot = isCopy ? copies.slot(vertex, wanted[at], 0) : 0;
      if (isCopy && !copies.values[slot]) {
        anchors.push(wanted[at]);
        copies.values[slot] = sources.push(vertex);
      }
      kept.push(isCopy ? copies.values[slot] - 1 : vertex);
    });
    homes?.forEach((home, vertex) => {
      if (anchors[vertex] < 0) anchors[vertex] = home;
    });
    this.#indices = Uint32Array.from(kept);
    this.#sources = Uint32Array.from(sources);
    const shared = new TripleIndex(sources.length);
    this.#leaders = this.#sources.map((source, vertex) => {
      const slot = shared.slot(groups[source], anchors[vertex], 0);
      shared.values[slot] ||= vertex + 1;
      return shared.values[slot] - 1;
    });
    this.#slots = this.#indices.map((vertex) => this.#leaders[vertex]);
    this.#positions = resized(this.#positions, this.#dimension * sources.length);
    this.#normals = resized(this.#normals, this.#dimension === 3 ? 3 * sources.length : 0);
    this.#place = this.#binding.follow(this.#sources, anchors);
  }

  refresh(positions: Float32Array): void {
    const normals = this.#normals;
    const leaders = this.#leaders;
    this.#place?.(this.#positions, positions);
    if (normals.length === 0) return;
    fillNormals(normals, this.#positions, this.#indices, this.#slots);
    for (let vertex = 0; vertex < leaders.length; vertex++)
      for (let axis = 0; axis < 3; axis++) normals[3 * vertex + axis] = normals[3 * leaders[vertex] + axis];
  }
}
