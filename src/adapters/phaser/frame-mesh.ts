import type Phaser from "phaser";
import type { FlatMesh } from "../shared/flat-mesh.js";

/** A mesh as Phaser 4 takes it, with its UVs moved into a frame of a texture. */
export class FrameMesh {
  /** x, y, u and v. */
  vertices = new Float32Array(0);
  /** Three vertices, and which of the texture's sources they show. */
  indices = new Uint32Array(0);
  #frame: Phaser.Textures.Frame | undefined;

  constructor(readonly source: FlatMesh) {}

  update(frame: Phaser.Textures.Frame): void {
    if (this.source.update() || frame !== this.#frame) this.#layOut(frame);
    const { vertices } = this;
    const { positions } = this.source;
    for (let i = 0; i < positions.length; i += 2) {
      vertices[2 * i] = positions[i];
      vertices[2 * i + 1] = positions[i + 1];
    }
  }

  #layOut(frame: Phaser.Textures.Frame): void {
    const { uvs, indices } = this.source;
    const { u0, v0, u1, v1, rotated, sourceIndex } = frame;
    this.#frame = frame;
    if (this.vertices.length !== 2 * uvs.length) this.vertices = new Float32Array(2 * uvs.length);
    if (3 * this.indices.length !== 4 * indices.length) this.indices = new Uint32Array((4 * indices.length) / 3);
    for (let i = 0; i < uvs.length; i += 2) {
      this.vertices[2 * i + 2] = u0 + (u1 - u0) * uvs[rotated ? i + 1 : i];
      this.vertices[2 * i + 3] = v0 + (v1 - v0) * uvs[rotated ? i : i + 1];
    }
    for (let from = 0, to = 0; to < this.indices.length; to++)
      this.indices[to] = to % 4 === 3 ? sourceIndex : indices[from++];
  }
}
