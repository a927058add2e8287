import { Box3, DetachedBindMode, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { Body, Follower, FollowOptions, MeshBody, Particle, World } from "../../3d.js";
import { checkOptionNames } from "../shared/checks.js";
import { particlesOf } from "../shared/shapes.js";
import { checkBody, checkObject, checkWorld } from "./check.js";
import { jumpBetween } from "./jump.js";
import { INFLUENCES, type Weights, weightsFor } from "./skin-weights.js";
import { isSkinned, updateMatrices } from "./triangles.js";

/** One number, one for each particle, or a function of where a particle is in the scene now. */
export type PerParticle = number | ArrayLike<number> | ((point: Vector3, index: number) => number);

export interface SkinFollowerOptions extends Pick<FollowOptions, "inertia" | "maxAcceleration"> {
  /** How far a particle may be from where the bones put it. 0 pins it. Default `Infinity`, except for pins. */
  maxDistance?: PerParticle;
  /** How far a particle may go into the wearer, from where the bones put it. Default 0; `Infinity` is no limit. */
  backstop?: PerParticle;
  /** Out of the wearer, as things lie now. Default: the body's own normals, if it has any, facing away from it. */
  normals?: FollowOptions["normals"];
}

const matrix = /* @__PURE__ */ new Matrix4();
const detachment = /* @__PURE__ */ new Matrix4();
const unused = /* @__PURE__ */ new Vector3();

/** As for `Follower.moveTo`, a turn of over 75° in one frame takes the body round with it. */
const SNAP = 1.309;

const pointsOf = (flat: ArrayLike<number>): Vector3[] =>
  Array.from({ length: flat.length / 3 }, (_, i) => new Vector3().fromArray(flat, 3 * i));

function middleOf(wearer: Object3D): Vector3 {
  const places = (isSkinned(wearer) ? wearer.skeleton.bones : [wearer]).map((each) =>
    each.getWorldPosition(new Vector3()),
  );
  return new Box3().setFromPoints(places).getCenter(new Vector3());
}

/** All are flipped or none, since a surface's normals agree with each other. */
function outwardNormals(body: Body, points: Vector3[], wearer: Object3D): Float32Array | undefined {
  if (!("normals" in body)) return undefined;
  const { normals } = body as MeshBody;
  const middle = middleOf(wearer);
  const facing = pointsOf(normals).reduce((sum, normal, i) => sum + normal.dot(points[i].clone().sub(middle)), 0);
  return normals.map((part) => (facing < 0 ? -part : part));
}

/** Has a cape, a skirt or hair go with a `SkinnedMesh`'s bones, or with any other object as one piece. */
export class SkinFollower {
  /** The engine's own, for `inertia` and `remove`. */
  readonly follower: Follower;
  readonly wearer: Object3D;
  readonly #world: World;
  /** Those that have targets, in the targets' order. */
  readonly #particles: Particle[];
  readonly #weights: Weights;
  /** The joint that the body hangs from, and its rotation in this frame and the last. */
  readonly #anchor: number;
  readonly #facing = new Quaternion();
  readonly #lastFacing = new Quaternion();
  /** 16 numbers for each joint: from the bind pose to the scene. */
  readonly #matrices: Float64Array;
  readonly #restPositions: Float64Array;
  readonly #restNormals: Float64Array;
  readonly #positions: Float64Array;
  readonly #normals: Float64Array;

  /** The body must lie where it belongs on the wearer, in the wearer's present pose. */
  constructor(world: World, body: Body, wearer: Object3D, options: SkinFollowerOptions = {}) {
    checkWorld("SkinFollower", world);
    checkBody("SkinFollower", body, "follow", "cloth, a rope or another body");
    checkObject("SkinFollower: the third argument", wearer);
    checkOptionNames("SkinFollower", options, ["maxDistance", "backstop", "normals", "inertia", "maxAcceleration"]);
    const particles = particlesOf(body);
    if (options.maxDistance === undefined && !particles.some((particle) => particle.pinned))
      throw new Error("SkinFollower: nothing holds the body on. Pin some of its particles first, or give maxDistance");
    updateMatrices(wearer);
    const { origin } = world;
    const points = particles.map(({ position }) => new Vector3().copy(position).sub(origin));
    const forEach = (value: PerParticle | undefined) =>
      typeof value === "function" ? points.map((point, i) => value(point.clone(), i)) : value;
    const { normals = outwardNormals(body, points, wearer) } = options;
    this.wearer = wearer;
    this.#world = world;
    this.#particles = particles;
    this.#weights = weightsFor(wearer, body.positions);
    this.follower = body.follow({
      ...options,
      maxDistance: forEach(options.maxDistance),
      backstop: forEach(options.backstop),
      normals,
    });
    const held =
      INFLUENCES *
      Math.max(
        0,
        particles.findIndex(({ pinned }) => pinned),
      );
    const shares = this.#weights.shares.subarray(held, held + INFLUENCES);
    this.#anchor = this.#weights.indices[held + shares.indexOf(Math.max(...shares))];
    this.#matrices = new Float64Array(16 * this.#weights.joints.length);
    this.#positions = new Float64Array(3 * points.length);
    this.#normals = this.#positions.slice();
    this.#restPositions = this.#positions.slice();
    this.#restNormals = this.#positions.slice();
    this.#bind(points, normals);
  }

  /** Call it each frame, after animating the wearer and before `advance`. */
  update(): void {
    if (this.follower.removed) return;
    this.#skin();
    if (this.#facing.angleTo(this.#lastFacing) > SNAP) this.#carry();
    this.follower.setTargets(this.#positions, this.#normals);
  }

  /** Call it in place of `update` when the wearer has jumped. The body goes along, and keeps its shape and its motion. */
  teleport(): void {
    if (this.follower.removed) return;
    this.#skin();
    this.#carry();
    this.follower.setTargets(this.#positions, this.#normals);
  }

  /** Teleports the body from its last targets to the new ones. */
  #carry(): void {
    const { body, state } = this.follower;
    const targets = new Map(pointsOf(state.targets).map((target, i) => [body.particle(i), target]));
    const moves = pointsOf(this.#positions).flatMap((to, i) => {
      const from = targets.get(this.#particles[i]);
      return from ? [{ from, to, isHeld: this.#particles[i].pinned }] : [];
    });
    if (moves.length > 0) body.teleport(jumpBetween(moves.find(({ isHeld }) => isHeld) ?? moves[0], moves));
  }

  #skin(): void {
    this.#poseJoints();
    const { indices, shares } = this.#weights;
    const matrices = this.#matrices;
    const rest = this.#restPositions;
    const restNormals = this.#restNormals;
    const positions = this.#positions;
    const normals = this.#normals;
    const { origin } = this.#world;
    positions[0] = origin.x;
    positions[1] = origin.y;
    positions[2] = origin.z;
    for (let at = 3; at < positions.length; at++) positions[at] = positions[at - 3];
    normals.fill(0);
    for (let at = 0, slot = 0; at < rest.length; at += 3) {
      for (let i = 0; i < INFLUENCES; i++, slot++) {
        for (let axis = 0; axis < 3 && shares[slot] !== 0; axis++) {
          const row = 16 * indices[slot] + axis;
          const x = shares[slot] * matrices[row];
          const y = shares[slot] * matrices[row + 4];
          const z = shares[slot] * matrices[row + 8];
          positions[at + axis] +=
            x * rest[at] + y * rest[at + 1] + z * rest[at + 2] + shares[slot] * matrices[row + 12];
          normals[at + axis] += x * restNormals[at] + y * restNormals[at + 1] + z * restNormals[at + 2];
        }
      }
    }
  }

  #poseJoints(): void {
    const { wearer } = this;
    const { joints } = this.#weights;
    const isDetached = isSkinned(wearer) && wearer.bindMode === DetachedBindMode;
    if (isDetached) {
      wearer.updateWorldMatrix(true, false);
      detachment.copy(wearer.bindMatrix).invert().premultiply(wearer.matrixWorld);
    }
    for (let i = 0; i < joints.length; i++) {
      joints[i].object.updateWorldMatrix(true, false);
      matrix.multiplyMatrices(joints[i].object.matrixWorld, joints[i].inverse);
      if (isDetached) matrix.premultiply(detachment);
      this.#matrices.set(matrix.elements, 16 * i);
      if (i !== this.#anchor) continue;
      this.#lastFacing.copy(this.#facing);
      matrix.decompose(unused, this.#facing, unused);
    }
  }

  /** Works back from the present pose to the bind pose, so that the wearer need not be standing in that. */
  #bind(points: Vector3[], normals: SkinFollowerOptions["normals"]): void {
    this.#poseJoints();
    const { indices, shares } = this.#weights;
    points.forEach((point, particle) => {
      const { elements } = matrix;
      elements.fill(0);
      for (let slot = INFLUENCES * particle; slot < INFLUENCES * (particle + 1); slot++)
        for (let i = 0; i < 16; i++) elements[i] += shares[slot] * this.#matrices[16 * indices[slot] + i];
      matrix.invert();
      point.applyMatrix4(matrix).toArray(this.#restPositions, 3 * particle);
      if (!normals) return;
      const normal = "x" in normals ? point.copy(normals) : point.fromArray(normals, 3 * particle);
      normal.transformDirection(matrix).toArray(this.#restNormals, 3 * particle);
    });
  }
}
