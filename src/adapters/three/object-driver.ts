import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { Particle, Rigid } from "../../3d.js";
import { checkObject, checkThat, has } from "./check.js";
import { type OffsetOptions, readKeepOffset, UNSCALED } from "./pose.js";

const isRigid = (body: Rigid | Particle): body is Rigid => "readDrawMatrix" in body;

const pose = /* @__PURE__ */ new Matrix4();
const toParent = /* @__PURE__ */ new Matrix4();
const rotation = /* @__PURE__ */ new Quaternion();
const scale = /* @__PURE__ */ new Vector3();

/** Moves an object, under any parent, to where a rigid body or a particle is drawn. A particle does not turn it. */
export class ObjectDriver<Body extends Rigid | Particle = Rigid | Particle> {
  /** The rigid body or particle. */
  readonly body: Body;
  readonly object: Object3D;
  /** The object's pose in the body's. */
  readonly #offset = new Matrix4();

  constructor(body: Body, object: Object3D, options: OffsetOptions = {}) {
    const isBody = has(body, "drawPosition") && "z" in body.drawPosition;
    checkThat(isBody, "ObjectDriver: the first argument", "a 3D rigid body or particle", body);
    checkObject("ObjectDriver: the second argument", object);
    const keepOffset = readKeepOffset("ObjectDriver", options);
    this.body = body;
    this.object = object;
    if (keepOffset) {
      object.updateWorldMatrix(true, false);
      this.#offset.compose(object.position, object.quaternion, UNSCALED);
      if (object.parent) this.#offset.premultiply(object.parent.matrixWorld);
      this.#offset.premultiply(this.#readPose().invert());
    } else this.update();
  }

  /** Call it each frame, after `advance`. Once the body is removed, the object stays where it is. */
  update(): void {
    const { body, object } = this;
    if (body.removed) return;
    this.#readPose().multiply(this.#offset);
    if (object.parent) {
      object.parent.updateWorldMatrix(true, false);
      pose.premultiply(toParent.copy(object.parent.matrixWorld).invert());
    }
    if (isRigid(body)) {
      pose.decompose(object.position, rotation, scale);
      object.quaternion.copy(rotation.normalize());
    } else object.position.setFromMatrixPosition(pose);
    if (!object.matrixAutoUpdate) object.updateMatrix();
  }

  #readPose(): Matrix4 {
    const { body } = this;
    if (isRigid(body)) body.readDrawMatrix(pose.elements);
    else body.readDrawPosition(pose.identity().elements, 12);
    return pose;
  }
}
