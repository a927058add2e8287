// From a body and its options to the mesh that shows it.
import type { Body, Cloth, MeshBody, Rope } from "../../2d.js";
import { checkPositive, checkWhole, refuse } from "./checks.js";
import type { FlatMesh } from "./flat-mesh.js";
import { RopeStrip } from "./rope-strip.js";
import { isFlatBody, isRope } from "./shapes.js";
import { SurfaceMesh } from "./surface-mesh.js";
import { boxUvs, givenCount, gridUvs } from "./uvs.js";

export interface TextureOptions {
  /** For a rope: how wide it is drawn, in the world's units. Default twice its radius, or else the texture's height. */
  width?: number;
  /** For a rope: the length that one copy of the texture covers. Default: what keeps the texture's proportions. */
  textureLength?: number;
  /** For a rope: how many parts each segment is smoothed into. Default one for every 6 units, from 2 to 8. */
  subdivisions?: number;
  /**
   * For cloth and jelly: u and v, from 0 to 1, for each vertex of `body.mesh`. By default a grid has the texture from
   * corner to corner, and anything else has it over the box round it as it is now.
   */
  uvs?: ArrayLike<number>;
}

export const ROPE_OPTIONS = ["width", "textureLength", "subdivisions"] as const;

const UNITS_PER_SUBDIVISION = 6;
const MOST_SUBDIVISIONS = 64;
const MOST_COPIES = 100_000;

interface Size {
  readonly width: number;
  readonly height: number;
}

export function meshOf(call: string, body: Body, texture: Size, options: TextureOptions): FlatMesh {
  if (!isFlatBody(body) || !(isRope(body) || "mesh" in body))
    refuse(`${call}: body`, 'a rope, cloth, blob or soft body of "tautly/2d" (for others, use follow)', body);
  for (const name of isRope(body) ? (["uvs"] as const) : ROPE_OPTIONS) {
    if (options[name] !== undefined)
      throw new TypeError(`${call}: ${name} is ${isRope(body) ? "not" : "only"} for ropes. Leave it out`);
  }
  return isRope(body) ? stripOf(call, body, texture, options) : surfaceOf(call, body as MeshBody, options.uvs);
}

function stripOf(call: string, rope: Rope, texture: Size, options: TextureOptions): FlatMesh {
  checkPositive(`${call}: width`, options.width);
  checkPositive(`${call}: textureLength`, options.textureLength);
  checkWhole(`${call}: subdivisions`, options.subdivisions, 1, MOST_SUBDIVISIONS);
  const segment = rope.length / Math.max(1, rope.count - 1);
  const {
    // An end may have been made larger, as a load.
    width = 2 * rope.particle((rope.count - 1) >> 1).radius || texture.height,
    // A texture of one column is the same all along.
    textureLength = texture.width > 1 ? (width * texture.width) / texture.height : rope.length || 1,
    subdivisions = Math.min(8, Math.max(2, Math.ceil(segment / UNITS_PER_SUBDIVISION))),
  } = options;
  if (rope.length > MOST_COPIES * textureLength)
    refuse(`${call}: textureLength`, `longer, for at most ${MOST_COPIES} copies along the rope`, textureLength);
  return new RopeStrip(rope, { width, textureLength, subdivisions });
}

function surfaceOf(call: string, body: MeshBody, uvs: ArrayLike<number> | undefined): FlatMesh {
  if (uvs === undefined) return new SurfaceMesh(body, "columns" in body ? gridUvs(body as Cloth) : boxUvs(body.mesh));
  const count = givenCount(body.mesh);
  if (uvs?.length !== 2 * count) refuse(`${call}: uvs.length`, `${2 * count}, two for each vertex`, uvs?.length);
  const checked = (value: number, i: number): number =>
    Number.isFinite(value) ? value : refuse(`${call}: uvs[${i}]`, "a finite number", value);
  return new SurfaceMesh(body, Float32Array.from(uvs, checked));
}
