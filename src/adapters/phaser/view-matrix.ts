import type Phaser from "phaser";

export type Matrix = Phaser.GameObjects.Components.TransformMatrix;
export type Camera = Phaser.Cameras.Scene2D.Camera;
type Placed = Phaser.GameObjects.Components.Transform & Phaser.GameObjects.Components.ScrollFactor;

/** Returns what gives the matrix from an object's coordinates to the screen's. It reuses one matrix. */
export function viewMatrixOf(object: Placed): (camera: Camera, parent?: Matrix) => Matrix {
  const local = object.getLocalTransformMatrix();
  const view = object.getLocalTransformMatrix();
  return (camera, parent) => {
    // Phaser 4's camera has its scroll in a combined matrix, and Phaser 3's has it in none.
    const { matrix, matrixCombined } = camera as Camera & { matrix: Matrix; matrixCombined?: Matrix };
    const applied = matrixCombined ? 1 : 0;
    view.copyFrom(matrixCombined ?? matrix);
    view.translate(
      camera.scrollX * (applied - object.scrollFactorX),
      camera.scrollY * (applied - object.scrollFactorY),
    );
    if (parent) view.multiply(parent);
    view.multiply(object.getLocalTransformMatrix(local));
    return view;
  };
}
