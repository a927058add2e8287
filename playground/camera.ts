import type { SolidScene } from "../scenes/index.js";
import type { Vector as Pixel } from "../src/2d.js";
import type { Vector } from "../src/3d.js";

/** In radii of what is shown. */
const DISTANCE = 4;
const RADIANS_PER_PIXEL = 0.008;
/** Radians above the floor. */
const LOWEST = 0.05;
const HIGHEST = 1.4;

/** A point on the canvas, with how far it is in front of the camera and the pixels in one unit of length there. */
export interface Spot extends Pixel {
  depth: number;
  scale: number;
}

/** Looks at a point in perspective, from anywhere around it. Pixels are CSS pixels. */
export class Camera {
  #yaw = 0.5;
  #pitch = 0.35;
  #centre: Pixel = { x: 0, y: 0 };
  /** Pixels in one unit of length, at a depth of 1. */
  #focus = 1;

  constructor(private readonly framing: SolidScene["camera"]) {}

  get eye(): Vector {
    return this.along(this.#centre, 0);
  }

  fit(width: number, height: number): void {
    this.#centre = { x: width / 2, y: height / 2 };
    this.#focus = (DISTANCE * Math.min(width, height)) / 2 || 1;
  }

  orbit(by: Pixel): void {
    this.#yaw -= RADIANS_PER_PIXEL * by.x;
    this.#pitch = Math.min(HIGHEST, Math.max(LOWEST, this.#pitch + RADIANS_PER_PIXEL * by.y));
  }

  project(point: Vector): Spot {
    const { target, radius } = this.framing;
    const [x, forward] = turn(point.x - target.x, point.z - target.z, this.#yaw);
    const [y, z] = turn(point.y - target.y, forward, this.#pitch);
    const depth = DISTANCE * radius - z;
    // What is dragged behind the camera is thrown far out of the picture, not mirrored into it.
    const scale = this.#focus / Math.max(depth, radius / 100);
    return { x: this.#centre.x + scale * x, y: this.#centre.y - scale * y, depth, scale };
  }

  /** The point that is seen at a pixel, at this depth. */
  along(pixel: Pixel, depth: number): Vector {
    const { target, radius } = this.framing;
    const size = depth / this.#focus;
    const [y, forward] = turn(size * (this.#centre.y - pixel.y), DISTANCE * radius - depth, -this.#pitch);
    const [x, z] = turn(size * (pixel.x - this.#centre.x), forward, -this.#yaw);
    return { x: target.x + x, y: target.y + y, z: target.z + z };
  }

  /** The origin and direction of the ray through a pixel. */
  ray(pixel: Pixel): [Vector, Vector] {
    const { eye } = this;
    const { x, y, z } = this.along(pixel, 1);
    return [eye, { x: x - eye.x, y: y - eye.y, z: z - eye.z }];
  }
}

function turn(a: number, b: number, angle: number): [number, number] {
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return [a * cos - b * sin, a * sin + b * cos];
}
