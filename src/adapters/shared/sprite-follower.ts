// Puts a host's sprite where a particle or a body is drawn.
import type { Body, Particle, Rigid } from "../../2d.js";
import { checkOptionNames, refuse } from "./checks.js";
import { isBody, isFlatBody, isRigid } from "./shapes.js";

/** What Pixi's containers and Phaser's game objects have in common. */
export interface Placeable {
  x: number;
  y: number;
  rotation: number;
  visible: boolean;
}

export interface FollowOptions {
  /** Whether the sprite turns with a body. Default true. A particle never turns it. */
  rotate?: boolean;
}

/** Returns what moves the sprite. Once the target is removed, that hides it. */
export function followerOf(sprite: Placeable, target: Body | Particle, options: FollowOptions): () => void {
  checkOptionNames("follow", options, ["rotate"]);
  const { rotate = true } = options;
  if (typeof rotate !== "boolean") refuse("follow: rotate", "true or false", rotate);
  const isFlat = isBody(target) ? isFlatBody(target) : target?.drawPosition && !("z" in target.drawPosition);
  if (!isFlat) refuse("follow: target", 'a particle or a body of "tautly/2d"', target);
  const pose = !isBody(target)
    ? new PointPose(target)
    : isRigid(target)
      ? new RigidPose(target)
      : new FittedPose(target);
  const turns = rotate && isBody(target);
  let isHidden = false;
  return () => {
    if (target.removed !== isHidden) sprite.visible = isHidden;
    isHidden = target.removed;
    if (isHidden) return;
    pose.update();
    sprite.x = pose.x;
    sprite.y = pose.y;
    if (turns) sprite.rotation = pose.rotation;
  };
}

abstract class Pose {
  x = 0;
  y = 0;
  rotation = 0;
  abstract update(): void;
}

const matrix = new Float64Array(16);

class PointPose extends Pose {
  constructor(private readonly particle: Particle) {
    super();
  }

  update(): void {
    this.particle.readDrawPosition(matrix, 12);
    this.x = matrix[12];
    this.y = matrix[13];
  }
}

class RigidPose extends Pose {
  constructor(private readonly body: Rigid) {
    super();
  }

  update(): void {
    this.body.readDrawMatrix(matrix);
    this.x = matrix[12];
    this.y = matrix[13];
    this.rotation = Math.atan2(matrix[1], matrix[0]);
  }
}

/** The mean of a body's particles, and the turn that best carries them from where they were to where they are. */
class FittedPose extends Pose {
  /** The particles, from their mean, as they were at first. By their first indices, which outlast tears and restores. */
  readonly #rest: number[] = [];
  #firstIndices: Int32Array;
  #version: number;

  constructor(private readonly body: Body) {
    super();
    const { positions } = body;
    this.#firstIndices = body.firstIndices;
    this.#version = body.version;
    this.update();
    this.#firstIndices.forEach((first, i) => {
      while (this.#rest.length < 2 * first) this.#rest.push(0);
      this.#rest[2 * first] = positions[2 * i] - this.x;
      this.#rest[2 * first + 1] = positions[2 * i + 1] - this.y;
    });
  }

  update(): void {
    const { positions, version } = this.body;
    if (positions.length === 0) return;
    if (version !== this.#version) this.#firstIndices = this.body.firstIndices;
    this.#version = version;
    let sumX = 0;
    let sumY = 0;
    for (let i = 0; i < positions.length; i += 2) {
      sumX += positions[i];
      sumY += positions[i + 1];
    }
    this.x = sumX / (positions.length / 2);
    this.y = sumY / (positions.length / 2);
    const rest = this.#rest;
    let along = 0;
    let across = 0;
    for (let i = 0; i < positions.length; i += 2) {
      const at = 2 * this.#firstIndices[i >> 1];
      if (at >= rest.length) continue;
      const x = positions[i] - this.x;
      const y = positions[i + 1] - this.y;
      along += rest[at] * x + rest[at + 1] * y;
      across += rest[at] * y - rest[at + 1] * x;
    }
    this.rotation = Math.atan2(across, along);
  }
}
