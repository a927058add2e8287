import { linksAcrossSegment } from "../collision/blades.js";
import { kernelText } from "../generated/kernel2d.js";
import type { Vector2 } from "../math/vector.js";
import { KernelModule } from "../state/kernel.js";
import { SHAPES } from "./collider-shapes2d.js";
import type { WorldEvent } from "./events.js";
import type { BlobOptions, SoftBodyOptions2D } from "./jelly-options.js";
import { Blob, buildBlob, buildSoftBody, SoftBody } from "./jelly2d.js";
import type { WorldOptions } from "./options.js";
import { BaseWorld } from "./world.js";

const kernel = new KernelModule(2, kernelText);

export class World extends BaseWorld<Vector2> {
  constructor(options: WorldOptions<Vector2> = {}) {
    super(kernel, SHAPES, { blob: Blob, softBody: SoftBody }, options);
  }

  /** A closed skin that keeps its area. */
  addBlob(options: BlobOptions): Blob {
    return this.make("addBlob", options, () => buildBlob(this.context, options));
  }

  /** An elastic solid. */
  addSoftBody(options: SoftBodyOptions2D): SoftBody {
    return this.make("addSoftBody", options, () => buildSoftBody(this.context, options));
  }

  /** Cuts every link that crosses the line from `from` to `to`, and returns the events. */
  cut(from: Vector2, to: Vector2): WorldEvent<Vector2>[] {
    return this.cutWith("cut", { from, to }, ({ sim }, [start, end]) => linksAcrossSegment(sim, start, end));
  }
}
