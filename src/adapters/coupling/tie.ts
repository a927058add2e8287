import type { Link, Particle } from "../../3d.js";
import { Vec } from "./algebra.js";

/** A particle that is held to a point on a host's body. */
export class Tie<P, Body> {
  /** @internal From the particle to its body's stand-in. */
  links: Link[] = [];
  #isRemoved = false;

  /** @internal */
  constructor(
    readonly particle: P,
    readonly body: Body,
    /** @internal In the body's frame, and the world's units. */
    readonly local: Vec,
    /** @internal */
    readonly collides: boolean | undefined,
  ) {}

  /** @internal The code is written for 3D, whose vectors a 2D world accepts too. */
  get held(): Particle {
    return this.particle as Particle;
  }

  /** The size of its mean force over the last step, in the world's units. */
  get tension(): number {
    if (this.removed || this.links.some((link) => link.removed)) return 0;
    if (this.links.length === 1) return Math.abs(this.links[0].tension);
    const force = new Vec();
    for (const { a, b, tension } of this.links) {
      const along = new Vec().from(b.position).subtract(new Vec().from(a.position));
      force.addScaled(along, tension / (along.length() || 1));
    }
    return force.length();
  }

  /** True once it or its particle has been removed, and from the step after its body was. */
  get removed(): boolean {
    return this.#isRemoved || this.held.removed;
  }

  /** Lets go. Both keep their velocity. */
  remove(): void {
    this.#isRemoved = true;
    for (const link of this.links.splice(0)) if (!link.removed) link.remove();
  }
}
