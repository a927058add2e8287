// Objects that bring their geometry up to date whenever three renders, as its own helpers do.
import { type BufferGeometry, LineSegments, type Material, Mesh } from "three";
import type { Drawing } from "./buffers.js";

export abstract class LiveMesh extends Mesh<BufferGeometry> {
  readonly #drawing: Drawing;

  /** @internal */
  constructor(drawing: Drawing, material: Material | Material[] | undefined) {
    super(drawing.geometry, material);
    this.#drawing = drawing;
    // The vertices are in the scene's coordinates already.
    this.matrixWorldAutoUpdate = false;
    drawing.update();
  }

  /** Rendering does this for you. Call it to raycast, or to read bounds, between a step and the next render. */
  update(): void {
    this.#drawing.update();
  }

  override updateMatrixWorld(force?: boolean): void {
    this.#drawing.update();
    super.updateMatrixWorld(force);
  }

  /** A plain mesh that shares this one's geometry, and so moves with it. */
  override clone(recursive?: boolean): this {
    return new Mesh().copy(this, recursive) as this;
  }

  /** Frees its geometry on the GPU. The material and the body are yours, and stay. */
  override dispose(): void {
    this.geometry.dispose();
    this.dispatchEvent({ type: "dispose" });
  }
}

export abstract class LiveLines extends LineSegments<BufferGeometry> {
  readonly #drawing: Drawing;

  /** @internal */
  constructor(drawing: Drawing, material: Material | undefined) {
    super(drawing.geometry, material);
    this.#drawing = drawing;
    this.matrixWorldAutoUpdate = false;
    drawing.update();
  }

  /** Rendering does this for you. Call it to raycast, or to read bounds, between a step and the next render. */
  update(): void {
    this.#drawing.update();
  }

  override updateMatrixWorld(force?: boolean): void {
    this.#drawing.update();
    super.updateMatrixWorld(force);
  }

  /** Plain lines that share this one's geometry, and so move with it. */
  override clone(recursive?: boolean): this {
    return new LineSegments().copy(this, recursive) as this;
  }

  /** Frees its geometry on the GPU. The material and the body are yours, and stay. */
  override dispose(): void {
    this.geometry.dispose();
    this.dispatchEvent({ type: "dispose" });
  }
}
