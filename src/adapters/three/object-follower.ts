import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { Collider, Particle, World } from "../../3d.js";
import { checkObject, checkThat, checkWorld, has } from "./check.js";
import { type OffsetOptions, poseMatrixOf, readKeepOffset, UNSCALED } from "./pose.js";

const isCollider = (thing: Collider | Particle): thing is Collider => "shape" in thing;

/** Has a collider, or a particle that it pins, go wherever an object goes. The object's scale is not followed. */
export class ObjectFollower<Thing extends Collider | Particle = Collider | Particle> {
  /** The collider or particle. */
  readonly thing: Thing;
  readonly object: Object3D;
  readonly #world: World;
  /** The thing's pose in the object's. */
  readonly #offset = new Matrix4();
  readonly #pose = new Matrix4();
  readonly #lastPose = new Matrix4();
  readonly #position = new Vector3();
  readonly #rotation = new Quaternion();

  constructor(world: World, thing: Thing, object: Object3D, options: OffsetOptions = {}) {
    checkWorld("ObjectFollower", world);
    const isThing = has(thing, "moveTo") && has(thing, "position") && "z" in thing.position;
    checkThat(isThing, "ObjectFollower: the second argument", "a 3D collider or particle", thing);
    checkObject("ObjectFollower: the third argument", object);
    const keepOffset = readKeepOffset("ObjectFollower", options);
    this.thing = thing;
    this.object = object;
    this.#world = world;
    if (isCollider(thing)) this.#rotation.copy(thing.rotation);
    else thing.pin();
    if (keepOffset) {
      this.#offset.compose(this.#position.copy(thing.position).sub(world.origin), this.#rotation, UNSCALED);
      this.#offset.premultiply(poseMatrixOf(object, this.#lastPose).clone().invert());
    } else this.teleport();
  }

  /** Call it each frame, after moving the object and before `advance`. A particle that you unpin is left alone. */
  update(): void {
    const { thing } = this;
    if (thing.removed || !(isCollider(thing) || thing.pinned)) return;
    if (poseMatrixOf(this.object, this.#pose).equals(this.#lastPose)) return;
    this.#aim();
    if (isCollider(thing)) thing.moveTo(this.#position, this.#rotation);
    else thing.moveTo(this.#position);
  }

  /** Call it in place of `update` when the object has jumped, so that nothing is swept along the way. */
  teleport(): void {
    const { thing } = this;
    poseMatrixOf(this.object, this.#pose);
    this.#aim();
    thing.position = this.#position;
    if (isCollider(thing)) thing.rotation = this.#rotation;
  }

  #aim(): void {
    this.#lastPose.copy(this.#pose);
    this.#pose.multiply(this.#offset);
    this.#position.setFromMatrixPosition(this.#pose).add(this.#world.origin);
    this.#rotation.setFromRotationMatrix(this.#pose);
  }
}
