import { Container, type DestroyOptions, Mesh, MeshGeometry, type MeshOptions, Texture } from "pixi.js";
import type { Body } from "../../2d.js";
import { checkOptionNames, refuse } from "../shared/checks.js";
import type { FlatMesh } from "../shared/flat-mesh.js";
import { meshOf, ROPE_OPTIONS, type TextureOptions } from "../shared/mesh-of.js";

/** It also takes the options of Pixi's `Mesh`, such as `tint`, `alpha` and `zIndex`. */
export interface BodyMeshOptions
  extends TextureOptions,
    Omit<MeshOptions, "geometry" | "width" | "height" | "onRender"> {
  /** A rope, a cloth, a blob or a soft body. */
  body: Body;
  /** It runs along a rope from left to right. Default plain white, for `tint` to colour. */
  texture?: Texture;
}

const OWN_OPTIONS = ["body", "texture", "uvs", ...ROPE_OPTIONS];
const MESH_OPTIONS = ["shader", "state", "roundPixels", "autoGarbageCollect"];

/** WebGPU has no buffer of no size, so an empty mesh is one triangle with no area. */
const NOTHING = { positions: new Float32Array(2), uvs: new Float32Array(2), indices: new Uint32Array(3) };

/** Pixi takes any property of a container as an option, and would pass over a misspelt one. */
function checkOptions(options: BodyMeshOptions): void {
  const model = new Container();
  const pixis = Object.keys(options ?? {}).filter(
    (name) => name !== "height" && (MESH_OPTIONS.includes(name) || name in model || /^on[a-z]+$/.test(name)),
  );
  checkOptionNames("BodyMesh", options, [...OWN_OPTIONS, ...pixis]);
  if (options.texture !== undefined && !options.texture?.isTexture)
    refuse("BodyMesh: texture", "a Texture (await Assets.load first)", options.texture);
}

/**
 * A textured rope, cloth or jelly, in its parent's coordinates. It follows the body whenever Pixi renders, through
 * `onRender`. A rope's mesh also shows the pieces that are cut from it.
 */
export class BodyMesh extends Mesh {
  readonly body: Body;
  readonly #source: FlatMesh;
  readonly #geometry: MeshGeometry;

  constructor(options: BodyMeshOptions) {
    checkOptions(options);
    const { body, texture = Texture.WHITE, width, textureLength, subdivisions, uvs, ...rest } = options;
    const source = meshOf("BodyMesh", body, texture, { width, textureLength, subdivisions, uvs });
    const geometry = new MeshGeometry({ ...NOTHING });
    // A batch copies every vertex once more, and misses a change of indices that keeps their number.
    geometry.batchMode = "no-batch";
    super({ label: "BodyMesh", ...rest, texture, geometry });
    this.body = body;
    this.#source = source;
    this.#geometry = geometry;
    this.#takeArrays();
    this.onRender = () => this.update();
  }

  /** Rendering does this for you. Call it to read bounds, or to hit-test, between a step and the next render. */
  update(): void {
    if (this.#source.update()) this.#takeArrays();
    else this.#geometry.getBuffer("aPosition").update();
  }

  /** Also destroys its geometry. The body stays in its world. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    super.destroy(options);
    this.#geometry.destroy(true);
  }

  #takeArrays(): void {
    const { positions, uvs, indices } = this.#source.indices.length > 0 ? this.#source : NOTHING;
    this.#geometry.uvs = uvs;
    this.#geometry.positions = positions;
    this.#geometry.indices = indices;
  }
}
