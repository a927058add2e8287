import type { Material } from "three";
import type { Rope } from "../../3d.js";
import { checkOptionNames } from "../shared/checks.js";
import { fitBounds, liveAttribute, replaceBuffers } from "./buffers.js";
import { checkMaterial } from "./check.js";
import { LiveLines } from "./live-objects.js";
import { HEADROOM, RopeDrawing, type RopeLineOptions } from "./rope-curves.js";

class Segments extends RopeDrawing {
  protected layOut(): void {
    const { geometry } = this;
    const count = this.curves.reduce((sum, { points }) => sum + 2 * (points.length / 3 - 1), 0);
    const { position } = geometry.attributes;
    if (!position || count > position.count) {
      const capacity = position ? 2 * Math.ceil((HEADROOM * count) / 2) : count;
      replaceBuffers(geometry, { position: liveAttribute(new Float32Array(3 * capacity), 3) });
    }
    geometry.setDrawRange(0, count);
  }

  protected draw(all: Float32Array): void {
    const { geometry, curves } = this;
    const { position } = geometry.attributes;
    const ends = position.array;
    for (let i = 0, to = 0; i < curves.length; i++) {
      const { points } = curves[i];
      for (let start = 0; start + 3 < points.length; start += 3)
        for (let at = start; at < start + 6; at++) ends[to++] = points[at];
    }
    position.needsUpdate = true;
    fitBounds(geometry, all);
  }
}

/** A rope as a smooth line, one pixel wide. It also draws the pieces that part from the rope. */
export class RopeLine extends LiveLines {
  readonly rope: Rope;

  constructor(rope: Rope, material?: Material, options: RopeLineOptions = {}) {
    checkMaterial("RopeLine", material);
    checkOptionNames("RopeLine", options, ["subdivisions"]);
    super(new Segments("RopeLine", rope, options.subdivisions), material);
    this.rope = rope;
  }
}
