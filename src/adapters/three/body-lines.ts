import type { Material } from "three";
import type { Body } from "../../3d.js";
import { Drawing, fitBounds, LastDrawn, liveAttribute, replaceBuffers } from "./buffers.js";
import { checkBody, checkMaterial } from "./check.js";
import { LiveLines } from "./live-objects.js";

class Edges extends Drawing {
  readonly #last = new LastDrawn();

  constructor(private readonly body: Body) {
    super();
  }

  update(): void {
    const { geometry, body } = this;
    if (body.removed) {
      this.drawNothing();
      return;
    }
    const { positions, edges } = body;
    const isNew =
      edges !== geometry.index?.array ||
      positions !== geometry.attributes.position.array ||
      geometry.drawRange.count !== edges.length;
    if (isNew) replaceBuffers(geometry, { position: liveAttribute(positions, 3) }, edges);
    if (!this.#last.replaceWith(positions) && !isNew) return;
    geometry.setDrawRange(0, edges.length);
    geometry.attributes.position.needsUpdate = true;
    fitBounds(geometry, positions);
  }
}

/** A line for each of a body's `edges`: for nets and webs, or to see how any body is made. */
export class BodyLines extends LiveLines {
  readonly body: Body;

  constructor(body: Body, material?: Material) {
    checkBody("BodyLines", body, "edges", "a body");
    checkMaterial("BodyLines", material);
    super(new Edges(body), material);
    this.body = body;
  }
}
