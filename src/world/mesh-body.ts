import { counting } from "../shapes/indices.js";
import { fillNormals } from "../shapes/normals.js";
import { nextCorner } from "../shapes/triangles.js";
import { cornersOf, distinctTriangles, type RestMesh } from "../shapes/welded-mesh.js";
import { particlesOf } from "../topology/bodies.js";
import { carriedBinding, ownBinding } from "./bindings.js";
import { Body } from "./body.js";
import * as check from "./check.js";
import type { Context } from "./context.js";
import { type Binding, type DrawnMesh, LiveMesh, resized } from "./drawn-mesh.js";
import { MOST_LINKS, MOST_PARTICLES } from "./limits.js";
import type { Labels, MeshOptions } from "./options.js";
import { type Particle, particleAt } from "./particle.js";

export const meshChecks = {
  positions: check.flatNumbers(3 * MOST_PARTICLES),
  indices: check.flatNumbers(MOST_LINKS, 3),
};

/** A checked copy of a mesh's indices. With none, each three vertices are a triangle. */
export function readIndices(call: string, count: number, indices: ArrayLike<number> | undefined): Uint32Array {
  if (!indices && count % 3 !== 0)
    throw new RangeError(`${call}: positions has ${count} vertices, not three for each triangle. Give indices too`);
  const copy = new Uint32Array(indices ?? counting(count));
  for (let i = 0; indices && i < copy.length; i++)
    if (copy[i] !== indices[i] || copy[i] >= count) check.whole(0, count - 1)(indices[i], `${call}: indices[${i}]`);
  return copy;
}

/** @internal The user's mesh. Both arrays are copied. */
export interface MeshSource {
  /** The index of each vertex's particle, or -1 if it has none. Default: one vertex for each particle. */
  seats?: ArrayLike<number>;
  /** Triples of vertices. */
  indices: ArrayLike<number>;
}

/** A body with a surface of triangles. */
export class MeshBody<V> extends Body<V> {
  #rest: RestMesh | (() => RestMesh);
  #triangles: { indices: Uint32Array; version: number } | undefined;
  #normals: Float32Array | undefined;
  #mesh: DrawnMesh | undefined;
  readonly #meshes: LiveMesh[] = [];
  #shadedStamp = -1;
  #shadedVersion = -1;

  /** @internal The body must be as it was built. A function is called only when the mesh is first needed. */
  constructor(context: Context<V>, row: number, labels: Labels | undefined, source: MeshSource | (() => RestMesh)) {
    super(context, row, labels);
    if (typeof source === "function") {
      this.#rest = source;
      return;
    }
    const { particles, dimension } = context.sim;
    const members = particlesOf(context.sim, row);
    const points = new Float64Array(3 * members.length);
    for (let i = 0; i < members.length; i++)
      for (let axis = 0; axis < dimension; axis++)
        points[3 * i + axis] = particles.position[dimension * members[i] + axis];
    const seats = source.seats ? new Int32Array(source.seats) : counting(members.length);
    this.#rest = { points, seats, indices: new Uint32Array(source.indices) };
  }

  /** Triples of indices into `positions`. */
  get triangles(): Uint32Array {
    this.row("Body.triangles");
    const { version } = this;
    if (this.#triangles?.version !== version) this.#triangles = { indices: this.makeTriangles(), version };
    return this.#triangles.indices;
  }

  /** A unit vector for each particle, refreshed like `positions`. Empty in 2D. */
  get normals(): Float32Array {
    this.row("Body.normals");
    if (!this.#normals) this.#shadedStamp = -1;
    this.#normals ??= new Float32Array(0);
    void this.positions;
    return this.#normals;
  }

  /** The mesh that it was made from, with its seams and order kept, so that its UVs still fit. */
  get mesh(): DrawnMesh {
    this.row("Body.mesh");
    this.#mesh ??= this.#follow(ownBinding(this.restMesh(), this.sim.dimension));
    return this.#mesh;
  }

  /** Has the nearest faces carry a more detailed mesh. Give it where it belongs on the body as that was made. */
  carry(mesh: MeshOptions): DrawnMesh {
    this.row("Body.carry");
    const { dimension } = this.sim;
    const { positions, indices } = check.readOptions("Body.carry", mesh, dimension, meshChecks, ["positions"]);
    const checked = readIndices("Body.carry", positions.length / dimension, indices);
    const binding = carriedBinding(this.restMesh(), positions, checked, dimension);
    if (!binding) throw new RangeError("Body.carry: the body has no triangle with any area to carry a mesh on");
    return this.#follow(binding);
  }

  /** The particle that a vertex of the mesh was welded into. */
  particleOf(vertex: number): Particle<V> {
    const { sim } = this;
    const members = particlesOf(sim, this.row("Body.particleOf"));
    const { seats } = this.restMesh();
    const seat = seats[check.whole(0, seats.length - 1)(vertex, "Body.particleOf: vertex")];
    const particle = members.find((member) => sim.particles.seat[member] === seat);
    if (!particle) throw new Error(`Body.particleOf: vertex ${vertex} is in no triangle, or its particle was removed`);
    return particleAt(this.context, particle);
  }

  /** @internal */
  override notes(): object {
    return this.restMesh();
  }

  /** @internal */
  override draw(): Float32Array {
    const positions = super.draw();
    const { stamp } = this.context.drawing;
    const { version } = this;
    if (this.#shadedStamp === stamp && this.#shadedVersion === version) return positions;
    for (let i = 0; i < this.#meshes.length; i++) {
      if (this.#shadedVersion !== version) this.#meshes[i].rebuild(this.#corners(), this.count);
      this.#meshes[i].refresh(positions);
    }
    if (this.#normals && this.sim.dimension === 3)
      this.#normals = fillNormals(resized(this.#normals, positions.length), positions, this.triangles);
    this.#shadedStamp = stamp;
    this.#shadedVersion = version;
    return positions;
  }

  /** @internal What `triangles` gives; asked once for each version. */
  protected makeTriangles(): Uint32Array {
    return new Uint32Array(distinctTriangles(this.#corners()));
  }

  /** @internal A new array with the seat that each corner of the mesh is now at; -1 for a triangle that is gone. */
  protected cornerSeats(): Int32Array {
    return cornersOf(this.restMesh());
  }

  /** @internal */
  protected restMesh(): RestMesh {
    if (typeof this.#rest === "function") this.#rest = this.#rest();
    return this.#rest;
  }

  /** `cornerSeats` as indices into `positions`. */
  #corners(): Int32Array {
    const { sim } = this;
    const indexOf: number[] = [];
    particlesOf(sim, this.row("Body.mesh")).forEach((particle, index) => {
      indexOf[sim.particles.seat[particle]] = index;
    });
    const corners = this.cornerSeats().map((seat) => indexOf[seat] ?? -1);
    return corners.map((index, at) =>
      corners[nextCorner(at)] < 0 || corners[nextCorner(nextCorner(at))] < 0 ? -1 : index,
    );
  }

  #follow(binding: Binding): DrawnMesh {
    const { positions } = this;
    const mesh = new LiveMesh(binding, this.sim.dimension, () => this.draw());
    mesh.rebuild(this.#corners(), this.count);
    mesh.refresh(positions);
    this.#meshes.push(mesh);
    return mesh;
  }
}
