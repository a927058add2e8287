import { BufferAttribute, type BufferGeometry, DoubleSide, type Material, MeshBasicMaterial } from "three";
import type { Cloth, DrawnMesh, MeshBody } from "../../3d.js";
import { checkOptionNames } from "../shared/checks.js";
import { givenCount, gridUvs, uvsFrom } from "../shared/uvs.js";
import { Drawing, fitBounds, LastDrawn, liveAttribute, replaceBuffers } from "./buffers.js";
import { checkBody, checkMaterial, checkThat } from "./check.js";
import { LiveMesh } from "./live-objects.js";

export interface BodyMeshOptions {
  /** The geometry that the body was made from, for its UVs, colours and groups. Default: a grid's UVs span 0 to 1. */
  geometry?: BufferGeometry;
  /** What `body.carry` returned, to draw that. Default `body.mesh`. */
  mesh?: DrawnMesh;
}

/** These describe the shape as it was, or move it, and the body has taken over both. */
const OUTDATED = ["position", "normal", "tangent", "skinIndex", "skinWeight"];

/** As on a `PlaneGeometry`: row 0 is the top of the picture. */
const planeUvs = (cloth: Cloth, sources: Uint32Array): BufferAttribute =>
  new BufferAttribute(
    uvsFrom(gridUvs(cloth), sources).map((value, i) => (i % 2 ? 1 - value : value)),
    2,
  );

/** Plain floats, whether the original is interleaved or quantised. */
function copied(original: BufferGeometry["attributes"][string], sources: Uint32Array): BufferAttribute {
  const size = original.itemSize;
  const values = new Float32Array(size * sources.length);
  for (let at = 0; at < values.length; at++) values[at] = original.getComponent(sources[(at / size) | 0], at % size);
  return new BufferAttribute(values, size);
}

/** The triangles that are left are in their first order, so each group shrinks by those that it has lost. */
function copyGroups({ groups, index, attributes }: BufferGeometry, to: BufferGeometry, mesh: DrawnMesh): void {
  if (groups.length === 0) return;
  const { indices, sources } = mesh;
  const count = (index ?? attributes.position).count;
  const keptBefore = [0];
  for (let at = 0, kept = 0; at < count; at += 3) {
    const corners = [at, at + 1, at + 2].map((corner) => (index ? index.getX(corner) : corner));
    if ([0, 1, 2].every((i) => corners.includes(sources[indices[kept + i]]))) kept += 3;
    keptBefore.push(kept);
  }
  const place = (corner: number): number => keptBefore[Math.floor(Math.min(corner, count) / 3)];
  to.clearGroups();
  for (const { start, count, materialIndex } of groups)
    to.addGroup(place(start), place(start + count) - place(start), materialIndex);
}

class Surface extends Drawing {
  readonly #last = new LastDrawn();
  readonly #mesh: DrawnMesh;
  readonly #original: BufferGeometry | undefined;
  readonly #isGrid: boolean;

  constructor(
    private readonly body: MeshBody,
    options: BodyMeshOptions,
  ) {
    super();
    checkBody("BodyMesh", body, "mesh", "cloth, a balloon or a soft body. A rigid body takes an ObjectDriver");
    checkOptionNames("BodyMesh", options, ["geometry", "mesh"]);
    const { geometry, mesh = body.mesh } = options;
    checkThat(mesh?.sources, "BodyMesh: mesh", "what body.carry returned", mesh);
    const count = givenCount(mesh);
    checkThat(
      geometry === undefined || geometry?.attributes?.position?.count === count,
      "BodyMesh: geometry",
      `the BufferGeometry of ${count} vertices that the body was made from`,
      geometry,
    );
    this.#mesh = mesh;
    this.#original = geometry;
    this.#isGrid = "columns" in body && !options.mesh;
  }

  update(): void {
    const { geometry } = this;
    if (this.body.removed) {
      this.drawNothing();
      return;
    }
    const { positions, indices } = this.#mesh;
    const isNew = indices !== geometry.index?.array || geometry.drawRange.count !== indices.length;
    if (isNew) this.#rebuild();
    if (!this.#last.replaceWith(positions) && !isNew) return;
    geometry.attributes.position.needsUpdate = geometry.attributes.normal.needsUpdate = true;
    fitBounds(geometry, positions);
  }

  #rebuild(): void {
    const { positions, normals, indices, sources } = this.#mesh;
    const attributes: Record<string, BufferAttribute> = {
      position: liveAttribute(positions, 3),
      normal: liveAttribute(normals, 3),
    };
    if (this.#isGrid) attributes.uv = planeUvs(this.body as Cloth, sources);
    for (const [name, attribute] of Object.entries(this.#original?.attributes ?? {}))
      if (!OUTDATED.includes(name)) attributes[name] = copied(attribute, sources);
    replaceBuffers(this.geometry, attributes, indices);
    this.geometry.setDrawRange(0, indices.length);
    if (this.#original) copyGroups(this.#original, this.geometry, this.#mesh);
  }
}

/** Cloth, a balloon or a soft body, with normals, UVs and bounds. Give cloth a material with `side: DoubleSide`. */
export class BodyMesh<Body extends MeshBody = MeshBody> extends LiveMesh {
  readonly body: Body;

  constructor(
    body: Body,
    material: Material | Material[] = new MeshBasicMaterial({ side: DoubleSide }),
    options: BodyMeshOptions = {},
  ) {
    checkMaterial("BodyMesh", material);
    super(new Surface(body, options), material);
    this.body = body;
  }
}
