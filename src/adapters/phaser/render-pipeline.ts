// Phaser 3 in WebGL. Its own Mesh keeps an object for every corner, so the triangles go straight to the sprites' batch.
import type Phaser from "phaser";
import type { FrameMesh } from "./frame-mesh.js";
import { type Camera, type Matrix, viewMatrixOf } from "./view-matrix.js";

/** What is used of Phaser 3's classes, which Phaser 4's types do not have. */
interface Pipeline {
  vertexViewF32: Float32Array;
  vertexViewU32: Uint32Array;
  vertexCount: number;
  vertexCapacity: number;
  currentShader: { vertexComponentCount: number };
  currentBatch: { start: number; count: number };
  setGameObject(object: object): number;
  shouldFlush(vertices: number): boolean;
  flush(): void;
}

interface Renderer {
  pipelines: {
    set(pipeline: unknown, object: object): Pipeline;
    preBatch(object: object): void;
    postBatch(object: object): void;
  };
}

type Image = Phaser.GameObjects.Image & { pipeline?: unknown; tintFill?: unknown };

/** Returns the `renderWebGL` of an image that shows a mesh. */
export function pipelineRenderer(image: Image, mesh: FrameMesh) {
  const viewMatrix = viewMatrixOf(image);
  return ({ pipelines }: Renderer, _: unknown, camera: Camera, parent?: Matrix): void => {
    const { vertices, indices } = mesh;
    const { matrix } = viewMatrix(camera, parent);
    const tint = (Math.round(255 * camera.alpha * image.alpha) << 24) | image.tintTopLeft;
    const tintEffect = image.tintFill ? 1 : 0;
    camera.addToRenderList(image);
    const pipeline = pipelines.set(image.pipeline, image);
    pipelines.preBatch(image);
    for (let next = 0; next < indices.length; ) {
      if (pipeline.shouldFlush(3)) pipeline.flush();
      const unit = pipeline.setGameObject(image);
      const { vertexViewF32: floats, vertexViewU32: words, vertexCount, currentBatch } = pipeline;
      const stride = pipeline.currentShader.vertexComponentCount;
      const end = Math.min(indices.length, next + 4 * Math.floor((pipeline.vertexCapacity - vertexCount) / 3));
      let at = vertexCount * stride;
      for (; next < end; next++) {
        if ((next & 3) === 3) continue;
        const vertex = 4 * indices[next];
        floats[at] = matrix[0] * vertices[vertex] + matrix[2] * vertices[vertex + 1] + matrix[4];
        floats[at + 1] = matrix[1] * vertices[vertex] + matrix[3] * vertices[vertex + 1] + matrix[5];
        floats[at + 2] = vertices[vertex + 2];
        floats[at + 3] = vertices[vertex + 3];
        floats[at + 4] = unit;
        floats[at + 5] = tintEffect;
        words[at + 6] = tint;
        at += stride;
      }
      pipeline.vertexCount = at / stride;
      currentBatch.count = pipeline.vertexCount - currentBatch.start;
    }
    pipelines.postBatch(image);
  };
}
