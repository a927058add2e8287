import type Phaser from "phaser";
import type { Body } from "../../2d.js";
import { checkOptionNames, refuse } from "../shared/checks.js";
import type { FlatMesh } from "../shared/flat-mesh.js";
import { meshOf, ROPE_OPTIONS, type TextureOptions } from "../shared/mesh-of.js";
import { FrameMesh } from "./frame-mesh.js";
import { canvasRenderer } from "./render-canvas.js";
import { pipelineRenderer } from "./render-pipeline.js";
import { beforeEachRender, checkScene } from "./scene.js";

export interface BodyMeshOptions extends TextureOptions {
  /** A frame of an atlas or a sprite sheet. Default the texture's first. */
  frame?: string | number;
}

/** A game object, with those of a sprite's components that a mesh has in both Phaser 3 and 4. */
export interface BodyMesh
  extends Phaser.GameObjects.GameObject,
    Phaser.GameObjects.Components.AlphaSingle,
    Phaser.GameObjects.Components.BlendMode,
    Phaser.GameObjects.Components.Depth,
    Phaser.GameObjects.Components.ScrollFactor,
    Phaser.GameObjects.Components.Texture,
    Phaser.GameObjects.Components.Transform,
    Phaser.GameObjects.Components.Visible {
  setTint(color: number): this;
  clearTint(): this;
}

/** Phaser 4's, which Phaser 3's types do not have. */
interface Mesh2D extends BodyMesh {
  vertices: ArrayLike<number>;
  indices: ArrayLike<number>;
  renderAsTriangles: boolean;
}

const CALL = "addBodyMesh";

/**
 * Adds a textured rope, cloth or jelly to a scene. It follows the body whenever the scene renders, and a rope's mesh
 * also shows the pieces that are cut from it. The texture runs along a rope from left to right.
 */
export function addBodyMesh(
  scene: Phaser.Scene,
  body: Body,
  texture: string | Phaser.Textures.Texture,
  options: BodyMeshOptions = {},
): BodyMesh {
  checkScene(CALL, scene);
  checkOptionNames(CALL, options, ["frame", "uvs", ...ROPE_OPTIONS]);
  const frame = readFrame(scene.sys.textures, texture, options.frame);
  const source = meshOf(CALL, body, frame, options);
  // The renderers are told apart by what they have. A headless game has none.
  const hasNodes = "renderNodes" in (scene.sys.renderer ?? {});
  return hasNodes ? addMesh2D(scene, frame, source) : addImage(scene, frame, source);
}

function readFrame(
  textures: Phaser.Textures.TextureManager,
  texture: string | Phaser.Textures.Texture,
  name: string | number | undefined,
): Phaser.Textures.Frame {
  if (typeof texture === "string" ? !textures.exists(texture) : !texture?.frames)
    refuse(`${CALL}: texture`, "the key of a texture that has been loaded, or a Texture", texture);
  const found = typeof texture === "string" ? textures.get(texture) : texture;
  if (name !== undefined && !found.has(String(name))) refuse(`${CALL}: frame`, `a frame of "${found.key}"`, name);
  return found.get(name);
}

function addMesh2D(scene: Phaser.Scene, frame: Phaser.Textures.Frame, source: FlatMesh): BodyMesh {
  const add = scene.sys.add as unknown as { mesh2d?(x: number, y: number, texture: object): Mesh2D };
  if (!add.mesh2d) throw new Error(`${CALL}: this Phaser 4 has no Mesh2D. Update it to 4.2 or later`);
  const object = add.mesh2d(0, 0, frame.texture).setFrame(frame.name);
  const mesh = new FrameMesh(source);
  const update = (): void => {
    mesh.update(object.frame);
    object.vertices = mesh.vertices;
    object.indices = mesh.indices;
  };
  object.renderAsTriangles = true;
  update();
  beforeEachRender(object, update);
  return object;
}

/** An image has all that a game object needs, and only its drawing is replaced. */
function addImage(scene: Phaser.Scene, frame: Phaser.Textures.Frame, source: FlatMesh): BodyMesh {
  const image = scene.sys.add.image(0, 0, frame.texture, frame.name);
  const mesh = new FrameMesh(source);
  const update = (): void => mesh.update(image.frame);
  update();
  beforeEachRender(image, update);
  return Object.assign(image, {
    renderWebGL: pipelineRenderer(image, mesh),
    renderCanvas: canvasRenderer(image, source),
  });
}
