import { wholeTriangles } from "../shapes/cloth.js";
import { listLength } from "../state/heap.js";
import { particleList } from "../topology/bodies.js";
import * as check from "./check.js";
import { MeshBody } from "./mesh-body.js";
import { type Particle, particleAt } from "./particle.js";

/** A grid of cloth. A triangle goes when one of its links is torn or cut. */
export class Cloth<V> extends MeshBody<V> {
  get columns(): number {
    return this.sim.bodies.columns[this.row("Cloth.columns")];
  }

  get rows(): number {
    return this.sim.bodies.rows[this.row("Cloth.rows")];
  }

  at(column: number, row: number): Particle<V> {
    const { sim } = this;
    const list = particleList(sim, this.row("Cloth.at"));
    check.whole(0, this.columns - 1)(column, "Cloth.at: column");
    const seat = column + this.columns * check.whole(0, this.rows - 1)(row, "Cloth.at: row");
    // Each removal moves the later particles one place down the list.
    for (let index = Math.min(seat, listLength(sim, list) - 1); index >= 0; index--) {
      const particle = sim.heap.words[4 * list + index];
      if (sim.particles.seat[particle] === seat) return particleAt(this.context, particle);
    }
    throw new Error(`Cloth.at: the particle at column ${column}, row ${row} has been removed`);
  }

  /** @internal */
  protected override makeTriangles(): Uint32Array {
    return this.toIndices(this.#wholeTriangles());
  }

  /** @internal The whole triangles are in the order of all that there were. */
  protected override cornerSeats(): Int32Array {
    const whole = this.#wholeTriangles();
    const corners = super.cornerSeats();
    for (let at = 0, next = 0; at < corners.length; at += 3) {
      if ([0, 1, 2].every((i) => corners[at + i] === whole[next + i])) next += 3;
      else corners.fill(-1, at, at + 3);
    }
    return corners;
  }

  #wholeTriangles(): Uint32Array {
    return wholeTriangles(this, this.seatPairs(), this.sim.bodies.hasDiagonals[this.row("Cloth.triangles")] !== 0);
  }
}
