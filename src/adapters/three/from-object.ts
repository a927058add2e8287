// Colliders and rigid bodies in the shape of an object, where it stands in the scene.
import { Box3, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { Collider, ColliderOptions, Rigid, RigidOptions, World } from "../../3d.js";
import { checkOneOf } from "../shared/checks.js";
import { checkObject, checkWorld, withShape } from "./check.js";
import { ObjectDriver } from "./object-driver.js";
import { ObjectFollower } from "./object-follower.js";
import { poseMatrixOf } from "./pose.js";
import { meshesIn, trianglesOf, updateMatrices } from "./triangles.js";

const SHAPES = ["mesh", "hull", "box", "ball"] as const;

/** The object's own triangles, the convex shape round them, or the box or ball that holds them. */
export type FittedShape = (typeof SHAPES)[number];

type Unfitted<Options> = Omit<Extract<Options, { shape: "box" }>, "shape" | "size" | "position" | "rotation">;

export interface ColliderFromObjectOptions extends Unfitted<ColliderOptions> {
  /** What to fit to the object. Default `"mesh"`. */
  shape?: FittedShape;
}

export interface RigidFromObjectOptions extends Unfitted<RigidOptions> {
  /** What to fit to the object. Default `"hull"`. */
  shape?: FittedShape;
}

/** The shape is in the object's own axes, with its scale worked in. */
function fittedShape(call: string, world: World, object: Object3D, shape: FittedShape) {
  checkWorld(call, world);
  checkObject(`${call}: the second argument`, object);
  checkOneOf(`${call}: shape`, shape, SHAPES);
  updateMatrices(object);
  const frame = poseMatrixOf(object, new Matrix4());
  const { positions, indices } = trianglesOf(meshesIn(object), frame.clone().invert());
  if (indices.length === 0)
    throw new RangeError(`${call}: the object has no triangles. Give a Mesh, or something that has one below it`);
  const poseAt = (centre: Vector3) => ({
    position: centre.clone().applyMatrix4(frame).add(world.origin),
    rotation: new Quaternion().setFromRotationMatrix(frame),
  });
  if (shape === "mesh") return { shape, positions, indices, ...poseAt(new Vector3()) };
  if (shape === "hull") return { shape, points: positions, ...poseAt(new Vector3()) };
  const box = new Box3().setFromArray(positions);
  const centre = box.getCenter(new Vector3());
  if (shape === "box") return { shape, size: box.getSize(new Vector3()), ...poseAt(centre) };
  const point = new Vector3();
  let radius = 0;
  for (let at = 0; at < positions.length; at += 3)
    radius = Math.max(radius, point.fromArray(positions, at).distanceTo(centre));
  return { shape, radius, ...poseAt(centre) };
}

/** A collider for an object and the meshes below it. If the object moves, call the result's `update` each frame. */
export function colliderFromObject(
  world: World,
  object: Object3D,
  options: ColliderFromObjectOptions = {},
): ObjectFollower<Collider> {
  const shape = fittedShape("colliderFromObject", world, object, options.shape ?? "mesh");
  return new ObjectFollower(world, world.addCollider(withShape("colliderFromObject", options, shape)), object, {
    keepOffset: true,
  });
}

/** A rigid body for an object and the meshes below it. The result's `update` moves the object to the body. */
export function rigidFromObject(
  world: World,
  object: Object3D,
  options: RigidFromObjectOptions = {},
): ObjectDriver<Rigid> {
  const shape = fittedShape("rigidFromObject", world, object, options.shape ?? "hull");
  return new ObjectDriver(world.addRigid(withShape("rigidFromObject", options, shape)), object, { keepOffset: true });
}
