// Balloons and soft bodies from closed meshes.
import { readPoint, type Vector3 } from "../math/vector.js";
import { tetrahedralise } from "../shapes/delaunay3d.js";
import { fill } from "../shapes/filling.js";
import { picked } from "../shapes/indices.js";
import { MESH_TOLERANCE } from "../shapes/mesh.js";
import { coarsened, refined } from "../shapes/resample.js";
import { meanEdge, type Skin, sideOf, volumeWithin } from "../shapes/skin.js";
import { extentOf } from "../shapes/surface.js";
import { measureTriangles, ringSides } from "../shapes/triangles.js";
import { distinctTriangles, weldInOrder } from "../shapes/welded-mesh.js";
import { woundOutward } from "../shapes/winding.js";
import * as check from "./check.js";
import type { Context } from "./context.js";
import type { DrawnMesh } from "./drawn-mesh.js";
import { buildElastic, buildSkin, checkSpacing, ELASTIC, ElasticBody, SKIN, volumeOf } from "./jelly.js";
import type { BalloonOptions, SoftBodyOptions3D } from "./jelly-options.js";
import { MeshBody, meshChecks, readIndices } from "./mesh-body.js";
import type { MeshOptions } from "./options.js";
import type { Particle } from "./particle.js";

/** A closed skin that keeps its volume. */
export class Balloon extends MeshBody<Vector3> {
  /** Within its particles' centres; negative while it is inside out, and 0 once it is cut. */
  get volume(): number {
    return volumeOf(this, "Balloon.volume");
  }
}

export class SoftBody extends ElasticBody<Vector3> {
  /** Within its surface particles' centres; negative while it is inside out, and 0 once it has lost one of them. */
  get volume(): number {
    return volumeOf(this, "SoftBody.volume");
  }
}

/** @internal One that stands for a denser mesh, and carries it. */
export class CoarseBody extends SoftBody {
  /** With the particle that stands for each vertex. */
  given!: { mesh: MeshOptions; seats: Int32Array };
  #mesh: DrawnMesh | undefined;

  override get mesh(): DrawnMesh {
    this.row("Body.mesh");
    this.#mesh ??= this.carry(this.given.mesh);
    return this.#mesh;
  }

  override notes(): object {
    return { ...super.notes(), own: { given: this.given } };
  }

  override particleOf(vertex: number): Particle<Vector3> {
    const { seats } = this.given;
    return super.particleOf(seats[check.whole(0, seats.length - 1)(vertex, "Body.particleOf: vertex")]);
  }
}

function readSkin(call: string, mesh: MeshOptions) {
  const indices = readIndices(call, mesh.positions.length / 3, mesh.indices);
  const { points: positions, seats } = weldInOrder(mesh.positions, indices, 3);
  const thinnest = MESH_TOLERANCE * extentOf(positions, 3);
  const triangles = distinctTriangles(picked(seats, indices));
  const faces = woundOutward(positions, triangles, thinnest);
  if (faces?.length) return { skin: { positions, faces }, seats, indices };
  const border = ringSides(triangles).findIndex((next, side) => next === side);
  throw new RangeError(
    border < 0
      ? `${call}: the mesh encloses no volume: it is flat, or has walls inside it. Give just an outer surface`
      : `${call}: the mesh is open: an edge at (${readPoint(positions, triangles[border], 3).join(", ")}) has only one triangle. Close the hole`,
  );
}

const BALLOON = { ...meshChecks, ...SKIN };

export function buildBalloon(context: Context<Vector3>, input: BalloonOptions): Balloon {
  const options = check.readOptions("addBalloon", input, 3, BALLOON, ["positions"]);
  const { skin, ...source } = readSkin("addBalloon", options);
  return new Balloon(context, buildSkin(context.sim, "addBalloon", skin, options), options, source);
}

const SOFT_BODY = { ...meshChecks, ...ELASTIC };
/** A mesh with more vertices is dense. Its default spacing leaves this much of its area for each square of that side. */
const MOST_VERTICES = 1000;
const COARSE_AREA = 1 / 400;
/** By default, at most this many along the side of a cube of its volume. */
const ELEMENTS_ACROSS = 5;
/** Strain changes more slowly inside than at the surface, so the elements there are this much larger. */
const INNER_COARSENESS = 1.3;

const areaOf = ({ positions, faces }: Skin): number =>
  measureTriangles(positions, faces, 0).areas.reduce((sum, area) => sum + area);

export function buildSoftBody(context: Context<Vector3>, input: SoftBodyOptions3D): SoftBody {
  const options = check.readOptions("addSoftBody", input, 3, SOFT_BODY, ["positions"]);
  const { skin: whole, seats, indices } = readSkin("addSoftBody", options);
  const { spacing } = options;
  if (spacing) checkSpacing(spacing, extentOf(whole.positions, 3), 3);
  const isDense = whole.positions.length / 3 > MOST_VERTICES;
  const coarse = isDense ? coarsened(whole, spacing ?? Math.sqrt(COARSE_AREA * areaOf(whole))) : undefined;
  const skin = spacing ? refined(coarse ?? whole, 3, spacing) : (coarse ?? whole);
  const volume = volumeWithin(skin.positions, skin.faces, 3);
  if (!(volume > 0)) throw new RangeError("addSoftBody: the shape is too thin to fill. Give a smaller spacing");
  const inner = spacing ?? INNER_COARSENESS * Math.max(meanEdge(skin, 3), sideOf(volume, 3) / ELEMENTS_ACROSS);
  const row = buildElastic(context.sim, skin, fill(skin, 3, inner, tetrahedralise), options);
  if (!coarse) return new SoftBody(context, row, options, { seats, indices });
  const body = new CoarseBody(context, row, options, { indices: skin.faces });
  body.given = {
    mesh: { positions: new Float64Array(options.positions), indices },
    seats: seats.map((seat) => coarse.seats[seat] ?? -1),
  };
  return body;
}
