// Phaser's Canvas renderer, which `Phaser.AUTO` falls back on, and for which Phaser has no mesh of its own.
import type Phaser from "phaser";
import type { FlatMesh } from "../shared/flat-mesh.js";
import { type Camera, type Matrix, viewMatrixOf } from "./view-matrix.js";

/** In screen pixels. */
const OVERLAP = 0.7;

/** Returns the `renderCanvas` of an image that shows a mesh. Like that renderer's sprites, it has no tint. */
export function canvasRenderer(image: Phaser.GameObjects.Image, mesh: FlatMesh) {
  const viewMatrix = viewMatrixOf(image);
  return (renderer: Phaser.Renderer.Canvas.CanvasRenderer, _: unknown, camera: Camera, parent?: Matrix): void => {
    const context = renderer.currentContext;
    const view = viewMatrix(camera, parent);
    camera.addToRenderList(image);
    context.save();
    view.setToContext(context);
    context.globalCompositeOperation = renderer.blendModes[image.blendMode as number];
    context.globalAlpha = camera.alpha * image.alpha;
    context.imageSmoothingEnabled = !image.frame.source.scaleMode;
    for (let at = 0; at < mesh.indices.length; at += 3) drawTriangle(context, image.frame, mesh, at, 1 / view.scaleX);
    context.restore();
  };
}

/** `pixel` is the length of a screen pixel. */
function drawTriangle(
  context: CanvasRenderingContext2D,
  { source, cutX, cutY, cutWidth, cutHeight }: Phaser.Textures.Frame,
  { positions, uvs, indices }: FlatMesh,
  at: number,
  pixel: number,
): void {
  const first = 2 * indices[at];
  const second = 2 * indices[at + 1];
  const third = 2 * indices[at + 2];
  const x1 = positions[second] - positions[first];
  const y1 = positions[second + 1] - positions[first + 1];
  const x2 = positions[third] - positions[first];
  const y2 = positions[third + 1] - positions[first + 1];
  const u1 = uvs[second] - uvs[first];
  const v1 = uvs[second + 1] - uvs[first + 1];
  const u2 = uvs[third] - uvs[first];
  const v2 = uvs[third + 1] - uvs[first + 1];
  const determinant = u1 * v2 - u2 * v1;
  const winding = Math.sign(x1 * y2 - x2 * y1);
  if (determinant === 0 || winding === 0) return;

  context.save();
  context.beginPath();
  // Each side is moved out, or the soft edges of the clips would show as cracks.
  for (let side = 0; side < 3; side++) {
    const from = 2 * indices[at + side];
    const to = 2 * indices[at + ((side + 1) % 3)];
    const dx = positions[to] - positions[from];
    const dy = positions[to + 1] - positions[from + 1];
    const out = (winding * OVERLAP * pixel) / Math.sqrt(dx * dx + dy * dy);
    context.lineTo(positions[from] + out * dy, positions[from + 1] - out * dx);
    context.lineTo(positions[to] + out * dy, positions[to + 1] - out * dx);
  }
  context.clip();
  context.transform(
    (x1 * v2 - x2 * v1) / determinant,
    (y1 * v2 - y2 * v1) / determinant,
    (x2 * u1 - x1 * u2) / determinant,
    (y2 * u1 - y1 * u2) / determinant,
    positions[first],
    positions[first + 1],
  );
  const picture = source.image as CanvasImageSource;
  context.drawImage(picture, cutX, cutY, cutWidth, cutHeight, -uvs[first], -uvs[first + 1], 1, 1);
  context.restore();
}
