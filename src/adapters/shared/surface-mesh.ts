// A picture spread over cloth or jelly.
import type { MeshBody } from "../../2d.js";
import { type FlatMesh, joinPairs } from "./flat-mesh.js";
import { versionOf } from "./shapes.js";
import { uvsFrom } from "./uvs.js";

/** A soft body can lose its area too, but it has no links, and its inside still holds. */
const isCutBlob = (body: MeshBody): boolean => "area" in body && body.area === 0 && body.tensions.length > 0;

const SKIN_INSET = 0.1;

/** Toward their mean. A skin lies on the very edge of its picture, where it would take its neighbours' colours. */
function drawnIn(uvs: Float32Array): Float32Array {
  const mean = [0, 0];
  for (let i = 0; i < uvs.length; i++) mean[i % 2] += (2 * uvs[i]) / uvs.length;
  return uvs.map((value, i) => value + SKIN_INSET * (mean[i % 2] - value));
}

export class SurfaceMesh implements FlatMesh {
  positions: Float32Array = new Float32Array(0);
  uvs: Float32Array = new Float32Array(0);
  indices: Uint32Array = new Uint32Array(0);
  readonly #body: MeshBody;
  readonly #givenUvs: Float32Array;
  #version: number;
  /** Of a cut blob, which is only its skin. */
  #skin: { edges: Uint32Array; radius: number } | undefined;

  /** `uvs` has two numbers for each vertex that the body was made with. */
  constructor(body: MeshBody, uvs: Float32Array) {
    this.#body = body;
    this.#givenUvs = uvs;
    this.#version = body.version;
    this.#layOut();
    this.update();
  }

  update(): boolean {
    const version = versionOf(this.#body);
    const hasChanged = version !== this.#version;
    this.#version = version;
    if (hasChanged) this.#layOut();
    // The world refreshes the array after a step, but after an edit only when it is asked for.
    if (this.#skin) this.#placeSkin(this.#skin);
    else if (!this.#body.removed) this.positions = this.#body.mesh.positions;
    return hasChanged;
  }

  #layOut(): void {
    const body = this.#body;
    this.#skin = undefined;
    if (body.removed) {
      this.positions = this.uvs = new Float32Array(0);
      this.indices = new Uint32Array(0);
    } else if (isCutBlob(body)) {
      const { edges, firstIndices } = body;
      this.#skin = { edges, radius: body.particle(0).radius };
      const sources = new Uint32Array(2 * edges.length).map((_, vertex) => firstIndices[edges[vertex >> 1]]);
      this.uvs = uvsFrom(drawnIn(this.#givenUvs), sources);
      this.positions = new Float32Array(this.uvs.length);
      this.indices = new Uint32Array(3 * edges.length);
      for (let i = 0; i < edges.length; i += 2) joinPairs(this.indices, 3 * i, 2 * i, 2 * i + 2);
    } else {
      this.uvs = uvsFrom(this.#givenUvs, body.mesh.sources);
      this.indices = body.mesh.indices;
    }
  }

  #placeSkin({ edges, radius }: { edges: Uint32Array; radius: number }): void {
    const { positions } = this;
    const particles = this.#body.positions;
    for (let end = 0; end < edges.length; end++) {
      const from = 2 * edges[end & ~1];
      const to = 2 * edges[end | 1];
      const dx = particles[to] - particles[from];
      const dy = particles[to + 1] - particles[from + 1];
      const scale = radius / (Math.sqrt(dx * dx + dy * dy) || 1);
      const x = particles[2 * edges[end]];
      const y = particles[2 * edges[end] + 1];
      positions[4 * end] = x + scale * dy;
      positions[4 * end + 1] = y - scale * dx;
      positions[4 * end + 2] = x - scale * dy;
      positions[4 * end + 3] = y + scale * dx;
    }
  }
}
