import { linksAcrossSweep, linksAcrossTriangle } from "../collision/blades.js";
import { kernelText } from "../generated/kernel3d.js";
import type { Vector3 } from "../math/vector.js";
import { KernelModule } from "../state/kernel.js";
import { SHAPES } from "./collider-shapes3d.js";
import type { WorldEvent } from "./events.js";
import { buildRayGrab, type Grab } from "./grab.js";
import type { BalloonOptions, SoftBodyOptions3D } from "./jelly-options.js";
import { Balloon, buildBalloon, buildSoftBody, CoarseBody, SoftBody } from "./jelly3d.js";
import type { GrabOptions, WorldOptions } from "./options.js";
import { BaseWorld } from "./world.js";

const kernel = new KernelModule(3, kernelText);

export class World extends BaseWorld<Vector3> {
  constructor(options: WorldOptions<Vector3> = {}) {
    super(kernel, SHAPES, { balloon: Balloon, softBody: SoftBody, coarseBody: CoarseBody }, options);
  }

  /** A closed skin that keeps its volume. */
  addBalloon(options: BalloonOptions): Balloon {
    return this.make("addBalloon", options, () => buildBalloon(this.context, options));
  }

  /** An elastic solid. */
  addSoftBody(options: SoftBodyOptions3D): SoftBody {
    return this.make("addSoftBody", options, () => buildSoftBody(this.context, options));
  }

  /** Cuts every link that passes through the triangle, and returns the events. */
  cut(a: Vector3, b: Vector3, c: Vector3): WorldEvent<Vector3>[] {
    return this.cutWith("cut", { a, b, c }, ({ sim }, corners) => linksAcrossTriangle(sim, corners));
  }

  /** Cuts every link that a straight blade crosses as its ends A and B move, and returns the events. */
  cutSwept(fromA: Vector3, fromB: Vector3, toA: Vector3, toB: Vector3): WorldEvent<Vector3>[] {
    return this.cutWith("cutSwept", { fromA, fromB, toA, toB }, ({ sim }, ends) => linksAcrossSweep(sim, ends));
  }

  /** Takes hold of the first movable thing along a ray, or else of the nearest within reach of it. */
  grabByRay(origin: Vector3, direction: Vector3, options: GrabOptions = {}): Grab<Vector3> | undefined {
    return buildRayGrab(this.context, origin, direction, options);
  }
}
