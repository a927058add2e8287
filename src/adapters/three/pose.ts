// A pose is a place and a turn, without the scale that three's matrices also hold.
import { type Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { checkOptionNames } from "../shared/checks.js";
import { checkThat } from "./check.js";

export interface OffsetOptions {
  /** Whether the two stay as they lie now, one against the other. Default false: the one that follows jumps. */
  keepOffset?: boolean;
}

export function readKeepOffset(call: string, options: OffsetOptions): boolean {
  checkOptionNames(call, options, ["keepOffset"]);
  const { keepOffset = false } = options;
  checkThat(typeof keepOffset === "boolean", `${call}: keepOffset`, "true or false", keepOffset);
  return keepOffset;
}

export const UNSCALED = /* @__PURE__ */ new Vector3(1, 1, 1);

const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();
const scale = /* @__PURE__ */ new Vector3();

/** In the scene, now. */
export function poseMatrixOf(object: Object3D, out: Matrix4): Matrix4 {
  object.updateWorldMatrix(true, false);
  object.matrixWorld.decompose(position, rotation, scale);
  // Under a parent that is scaled unevenly, the axes are not square and the quaternion is not of unit length.
  return out.compose(position.setFromMatrixPosition(object.matrixWorld), rotation.normalize(), UNSCALED);
}
