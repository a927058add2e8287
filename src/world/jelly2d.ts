// Blobs and soft bodies from outlines.
import type { Vector2 } from "../math/vector.js";
import { triangulate } from "../shapes/delaunay2d.js";
import { fill } from "../shapes/filling.js";
import { insideTest } from "../shapes/inside.js";
import { isOnOneLine, withoutRepeats } from "../shapes/outline.js";
import { refined } from "../shapes/resample.js";
import { findSelfCrossing } from "../shapes/self-crossing.js";
import { loopFaces, type Skin, volumeWithin } from "../shapes/skin.js";
import { extentOf } from "../shapes/surface.js";
import { inSpace } from "../shapes/welded-mesh.js";
import * as check from "./check.js";
import type { Context } from "./context.js";
import { buildElastic, buildSkin, checkSpacing, ELASTIC, ElasticBody, SKIN, volumeOf } from "./jelly.js";
import type { BlobOptions, SoftBodyOptions2D } from "./jelly-options.js";
import { MOST_POINTS } from "./limits.js";
import { MeshBody } from "./mesh-body.js";

/** A closed skin that keeps its area. */
export class Blob extends MeshBody<Vector2> {
  /** Within its particles' centres; negative while it is inside out, and 0 once it is cut. */
  get area(): number {
    return volumeOf(this, "Blob.area");
  }
}

export class SoftBody extends ElasticBody<Vector2> {
  /** Within its surface particles' centres; negative while it is inside out, and 0 once it has lost one of them. */
  get area(): number {
    return volumeOf(this, "SoftBody.area");
  }
}

/** A loop of points in the order given, with its edges wound counterclockwise. */
function outline(value: unknown, where: string): Skin {
  const { points } = withoutRepeats(check.vectors(3, MOST_POINTS)(value, where, 2));
  if (isOnOneLine(points)) throw new RangeError(`${where} has no area: its points are on one line. Move them apart`);
  const crossing = findSelfCrossing(points);
  if (crossing) {
    throw new RangeError(
      `${where} crosses or touches itself at (${crossing.join(", ")}). Reorder its points, or split it there`,
    );
  }
  const faces = loopFaces(points);
  return { positions: points, faces: volumeWithin(points, faces, 2) < 0 ? faces.reverse() : faces };
}

const BLOB = { outline, ...SKIN };

export function buildBlob(context: Context<Vector2>, input: BlobOptions): Blob {
  const options = check.readOptions("addBlob", input, 2, BLOB, ["outline"]);
  const skin = options.outline;
  return new Blob(context, buildSkin(context.sim, "addBlob", skin, options), options, () => ({
    points: inSpace(skin.positions, 2),
    seats: new Int32Array(skin.positions.length / 2).map((_, i) => i),
    indices: new Uint32Array(fill(skin, 2, Infinity, triangulate).cells),
  }));
}

function holes(value: unknown, where: string): Skin[] {
  if (!Array.isArray(value)) check.refuse(where, "an array of outlines", value);
  return Array.from(value, (hole, i) => outline(hole, `${where}[${i}]`));
}

/** One skin, with the holes wound the other way. */
function pierced(outer: Skin, holes: Skin[]): Skin {
  const skin = { positions: [...outer.positions], faces: [...outer.faces] };
  const tests = [outer, ...holes].map((loop) => insideTest(loop, 2));
  holes.forEach(({ positions, faces }, i) => {
    const wrong = tests.findIndex(
      (isInside, loop) => loop !== i + 1 && isInside([positions[0], positions[1]]) === loop > 0,
    );
    const place = wrong ? `inside holes[${wrong - 1}]` : "outside the outline";
    if (wrong >= 0) throw new RangeError(`addSoftBody: holes[${i}] starts ${place}. Move it, or leave it out`);
    const first = skin.positions.length / 2;
    for (const vertex of faces.reverse()) skin.faces.push(first + vertex);
    for (const value of positions) skin.positions.push(value);
  });
  try {
    if (holes.length > 0) triangulate(skin.positions, skin.faces);
  } catch (cause) {
    throw new RangeError("addSoftBody: a hole crosses or touches the outline or another hole. Move it clear", {
      cause,
    });
  }
  return skin;
}

const SOFT_BODY = { outline, holes, ...ELASTIC };
/** By default, along the side of a square of its area. */
const ELEMENTS_ACROSS = 5;

export function buildSoftBody(context: Context<Vector2>, input: SoftBodyOptions2D): SoftBody {
  const options = check.readOptions("addSoftBody", input, 2, SOFT_BODY, ["outline"]);
  const given = pierced(options.outline, options.holes ?? []);
  const extent = extentOf(given.positions, 2);
  const side = Math.sqrt(volumeWithin(given.positions, given.faces, 2));
  const { spacing = Math.max(side / ELEMENTS_ACROSS, extent / 200) } = options;
  checkSpacing(spacing, extent, 2);
  const skin = refined(given, 2, spacing);
  const filling = fill(skin, 2, spacing, triangulate);
  return new SoftBody(context, buildElastic(context.sim, skin, filling, options), options, { indices: filling.cells });
}
