import { cornersOf, firstTwins } from "../shapes/welded-mesh.js";
import { Tears } from "../topology/tears.js";
import * as check from "./check.js";
import { MeshBody } from "./mesh-body.js";
import type { Particle } from "./particle.js";

/** The pinned vertices, from their indices or from one flag for each of `count`. */
export function readPins(count: number, pinned: unknown = []): number[] {
  const where = "addCloth: pinned";
  if (!Array.isArray(pinned) && !(ArrayBuffer.isView(pinned) && "length" in pinned))
    check.refuse(where, "an array of vertex indices, or of one flag for each vertex", pinned);
  const items = Array.from(pinned as ArrayLike<unknown>);
  if (items.length === count && items.every((item) => typeof item === "boolean" || item === 0 || item === 1))
    return items.flatMap((item, vertex) => (item ? [vertex] : []));
  if (typeof items[0] === "boolean") check.refuse(where, `one flag for each of the ${count} vertices`, items);
  return items.map((item, i) => check.whole(0, count - 1)(item, `${where}[${i}]`));
}

/** Cloth made from a mesh. Tears and cuts add particles, after the others, and lose no triangle. */
export class MeshCloth<V> extends MeshBody<V> {
  /** A new array, three to each of the `triangles` that it was made with: see `firstIndices`. -1 once that is gone. */
  get corners(): Int32Array {
    return this.#tears().corners.map((particle) => (particle ? this.sim.particles.seat[particle] : -1));
  }

  /** Tears by hand: these places in `corners`, which share a particle, get a new one, with half of its mass. */
  split(corners: readonly number[]): Particle<V> {
    const tears = this.#tears();
    const at = tears.corners;
    if (!Array.isArray(corners)) check.refuse("MeshCloth.split: corners", "an array", corners);
    const owners = corners.map((corner) => at[check.whole(0, at.length - 1)(corner, "MeshCloth.split: each corner")]);
    if (owners.some((owner) => !owner || owner !== owners[0]))
      throw new RangeError("MeshCloth.split: the corners are not all at one particle. Split each by itself");
    tears.split(owners[0] ?? this.particle(0).row("MeshCloth.split"), corners);
    return this.particle(this.count - 1);
  }

  /** Not for this kind of cloth, whose links are the sides of its triangles. */
  override unlink(): never {
    throw new Error("Body.unlink: cloth from a mesh parts at its particles. Use split or world.cut");
  }

  /** @internal A link has been cut `share` of the way along, or else is overloaded. */
  rip(link: number, share: number | undefined): undefined {
    if (share === undefined) this.#tears().tear(link);
    else this.#tears().cut(link, share);
  }

  /** @internal */
  override removeParticle(particle: number): void {
    this.#tears().dropAround(particle);
    super.removeParticle(particle);
  }

  /** @internal A doubled triangle goes wherever its twin does. */
  protected override cornerSeats(): Int32Array {
    const { corners } = this.#tears();
    const { seat } = this.sim.particles;
    const built = cornersOf(this.restMesh());
    const twins = firstTwins(built);
    let count = 0;
    const places = twins.map((twin, triangle) => (twin === triangle ? 3 * count++ : 0));
    return built.map((own, at) => {
      const twin = twins[(at / 3) | 0];
      if (twin < 0) return own;
      const particle = corners[places[twin] + built.indexOf(own, 3 * twin) - 3 * twin];
      return particle ? seat[particle] : -1;
    });
  }

  #tears(): Tears {
    return new Tears(this.sim, this.row("Body.mesh"));
  }
}
