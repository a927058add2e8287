/** Textured triangles in 2D, for a host to draw. */
export interface FlatMesh {
  readonly positions: Float32Array;
  /** From 0 to 1 across the picture, with 0 at its left and top. Staying in that range suits a frame of an atlas. */
  readonly uvs: Float32Array;
  readonly indices: Uint32Array;
  /** Follows the body. Returns whether more than the numbers in `positions` changed, so that all must be read again. */
  update(): boolean;
}

export const floats = (array: Float32Array, length: number): Float32Array =>
  array.length === length ? array : new Float32Array(length);

/** Two triangles between two pairs of vertices, each given by its first. Returns where the next ones go. */
export function joinPairs(indices: Uint32Array, at: number, from: number, to: number): number {
  indices[at] = from;
  indices[at + 1] = indices[at + 3] = to;
  indices[at + 2] = indices[at + 5] = from + 1;
  indices[at + 4] = to + 1;
  return at + 6;
}
