// Tearing and cutting cloth made from a mesh. No triangle is lost: edges crack, and a particle whose triangles are
// then in separate fans becomes one particle for each fan.
import { cross, dot, minus, norm, type Point, readPoint } from "../math/vector.js";
import { previousCorner } from "../shapes/sheet.js";
import { nextCorner, triangleOf } from "../shapes/triangles.js";
import { ParticleFlag } from "../state/constants.js";
import { free, listLength, storeList } from "../state/heap.js";
import { Side } from "../state/sheet-tables.js";
import { nextSerial, type Simulation } from "../state/simulation.js";
import { isMovable, linksAt, otherEnd } from "./adjacency.js";
import { bodyOfLink, particleCount, removeBodyLink } from "./bodies.js";
import { addLink, moveLinkEnd, updateInertia } from "./edits.js";
import { splitPieceIfParted } from "./pieces.js";

/** Of its mass, what a held particle keeps when the cloth is torn off it. */
const KEPT_WHEN_PLUCKED = 0.1;
const CUT = Side.cutAtStart | Side.cutAtEnd;

/** One edge at a corner: the side, the particle at its far end, and the `Side` bit for a cut near this end. */
interface Spoke {
  corner: number;
  side: number;
  far: number;
  near: number;
}

const listView = (sim: Simulation, list: number): Int32Array =>
  sim.heap.words.subarray(4 * list, 4 * list + listLength(sim, list));

function placesOf(list: Int32Array, particle: number): number[] {
  const places = [];
  for (let at = list.indexOf(particle); at >= 0; at = list.indexOf(particle, at + 1)) places.push(at);
  return places;
}

/** Edits to one sheet. */
export class Tears {
  private readonly sheet: number;

  constructor(
    private readonly sim: Simulation,
    private readonly body: number,
  ) {
    this.sheet = sim.sheets.body.indexOf(body);
  }

  /** A view of the heap, which any allocation may move. */
  get corners(): Int32Array {
    return listView(this.sim, this.sim.sheets.corners[this.sheet]);
  }

  private get sides(): Int32Array {
    return this.sim.heap.words.subarray(4 * this.sim.sheets.sides[this.sheet]);
  }

  /**
   * A blade has crossed a link. Once it has crossed two sides of a triangle, the edge between their nearer ends
   * cracks. So a cut follows the blade as closely as edges can, however many strokes it takes.
   */
  cut(link: number, share: number): void {
    const { a, b } = this.sim.links;
    const [near, far] = share < 0.5 ? [a[link], b[link]] : [b[link], a[link]];
    const { corners, sides } = this;
    const touched = new Set([near]);
    for (const spoke of this.spokesAt(near)) {
      if (spoke.far !== far) continue;
      sides[spoke.side] = (sides[spoke.side] & ~CUT) | spoke.near;
      const own = [spoke.side, nextCorner(spoke.side), previousCorner(spoke.side)];
      const ends = own.map(
        (side) => sides[side] & CUT && corners[sides[side] & Side.cutAtStart ? side : nextCorner(side)],
      );
      for (const side of own) {
        if (!ends.includes(corners[side]) || !ends.includes(corners[nextCorner(side)])) continue;
        this.crack(corners[side], corners[nextCorner(side)]);
        touched.add(corners[side]).add(corners[nextCorner(side)]);
      }
    }
    for (const particle of touched) this.separate(particle, ({ side, near }) => (this.sides[side] & near) !== 0);
  }

  /** A link is overloaded. One of its ends splits across it, and by choice the one at the tip of a tear. */
  tear(link: number): void {
    const { a, b } = this.sim.links;
    const plans = [this.planTear(a[link], b[link]), this.planTear(b[link], a[link])];
    const { particle, leaving, cracks } = plans[plans[1].rank > plans[0].rank ? 1 : 0];
    for (const far of cracks) this.crack(particle, far);
    this.separate(particle, ({ corner }) => leaving.has(corner), cracks.length === 0);
    for (const far of cracks) this.separate(far, () => false);
  }

  /** Gives some of the corners at a particle a new one, with half of its mass. */
  split(particle: number, corners: readonly number[]): void {
    const fan = this.spokesAt(particle).filter(({ corner }) => corners.includes(corner));
    this.splitOff(particle, fan, this.sim.particles.mass[particle] / 2);
  }

  /** Takes out the triangles at a particle that is about to be removed, and the links that only they had. */
  dropAround(particle: number): void {
    const { corners } = this;
    const rims = placesOf(corners, particle).map((at) => {
      const rim = [corners[nextCorner(at)], corners[previousCorner(at)]];
      corners.fill(0, 3 * triangleOf(at), 3 * triangleOf(at) + 3);
      return rim;
    });
    for (const [a, b] of rims) {
      if (this.spokesAt(a).some(({ far }) => far === b)) continue;
      for (const link of this.ownLinks(a)) if (otherEnd(this.sim, link, a) === b) removeBodyLink(this.sim, link);
    }
  }

  private planTear(particle: number, other: number) {
    const { corners } = this;
    const spokes = this.spokesAt(particle);
    const along = this.arm(particle, other);
    const leaving = new Set<number>();
    for (const { corner, far } of spokes) {
      const reach = [nextCorner(corner), previousCorner(corner)].map((at) =>
        dot(this.arm(particle, corners[at]), along),
      );
      if (far === other || reach[0] + reach[1] > 0) leaving.add(corner);
    }
    const cracks = spokes
      .filter(({ corner, far }) => leaving.has(corner) && spokes.some((s) => s.far === far && !leaving.has(s.corner)))
      .map(({ far }) => far);
    const isOnBorder = spokes.length < 2 * new Set(spokes.map(({ far }) => far)).size;
    // With nothing behind it, the cloth can only come off the particle, which helps if that is what holds it.
    const rank = cracks.length > 0 ? 1 + Number(isOnBorder) : 3 * Number(this.isHeld(particle));
    return { particle, leaving, cracks, rank };
  }

  private arm(from: number, to: number): Point {
    const [start, end] = [from, to].map((at) => readPoint(this.sim.particles.position, at, this.sim.dimension));
    return [...minus(end, start), 0].slice(0, 3);
  }

  private spokesAt(particle: number): Spoke[] {
    const { corners } = this;
    return placesOf(corners, particle).flatMap((corner) => [
      { corner, side: corner, far: corners[nextCorner(corner)], near: Side.cutAtStart },
      { corner, side: previousCorner(corner), far: corners[previousCorner(corner)], near: Side.cutAtEnd },
    ]);
  }

  private ownLinks(particle: number): number[] {
    return linksAt(this.sim, particle).filter((link) => bodyOfLink(this.sim, link) === this.body);
  }

  /** Whether anything but the cloth has hold of it. */
  private isHeld(particle: number): boolean {
    const { sim } = this;
    const isTied = linksAt(sim, particle).length > this.ownLinks(particle).length;
    return isTied || !isMovable(sim, particle) || sim.grabs.particle.includes(particle);
  }

  private crack(a: number, b: number): void {
    for (const { side, far } of this.spokesAt(a)) if (far === b) this.sides[side] |= Side.cracked;
  }

  /** Gives each fan a particle. This one, and whatever holds it, stays with a fan of which no spoke `leaves`. */
  private separate(particle: number, leaves: (spoke: Spoke) => boolean, mustPart = false): void {
    const { sides } = this;
    const spokes = this.spokesAt(particle);
    const left = new Set(spokes);
    const fans: Spoke[][] = [];
    for (const seed of left) {
      const fan = [seed];
      left.delete(seed);
      for (const { corner, far, side } of fan) {
        for (const next of left) {
          const isJoined = next.corner === corner || (next.far === far && !(sides[side] & Side.cracked));
          if (isJoined && left.delete(next)) fan.push(next);
        }
      }
      fans.push(fan);
    }
    const staying = fans.filter((fan) => !fan.some(leaves));
    const isHeld = this.isHeld(particle);
    if (staying.length === 0 && !isHeld && !mustPart) staying.push(fans[0]);
    const areaOf = (fan: Spoke[]): number =>
      fan.reduce((sum, { corner, far }) => {
        const before = this.corners[previousCorner(corner)];
        return sum + norm(cross(this.arm(particle, far), this.arm(particle, before)));
      }, 0);
    const whole = areaOf(spokes);
    // A little goes by count, so that a fan of slivers has some mass too.
    const shares = fans.map(
      (fan) => (0.9 * areaOf(fan)) / (whole || 1) + ((whole ? 0.1 : 1) * fan.length) / spokes.length,
    );
    const mass = this.sim.particles.mass[particle] * (staying.length > 0 ? 1 : 1 - KEPT_WHEN_PLUCKED);
    fans.forEach((fan, i) => {
      if (!(isHeld ? staying.includes(fan) : fan === staying[0])) this.splitOff(particle, fan, mass * shares[i]);
    });
  }

  private splitOff(particle: number, fan: Spoke[], mass: number): void {
    const { sim, body } = this;
    const { particles, bodies, links } = sim;
    const copy = particles.clone(particle, nextSerial(sim));
    for (const key of ["firstLink", "firstAngle", "colours", "drive", "ballast", "bracing"] as const)
      particles[key][copy] = 0;
    particles.flags[copy] = (particles.flags[copy] & ParticleFlag.inFace) | ParticleFlag.fresh;
    particles.seat[copy] = sim.sheets.nextSeat[this.sheet]++;
    if (particles.piece[copy]) sim.pieces.size[particles.piece[copy]]++;
    particles.mass[copy] = mass;
    if (mass < Infinity) particles.mass[particle] -= mass;
    for (const each of [particle, copy]) updateInertia(sim, each);
    const members = new Int32Array(particleCount(sim, body) + 1).fill(copy);
    members.set(listView(sim, bodies.particles[body]));
    free(sim, bodies.particles[body]);
    const list = storeList(sim, members);
    bodies.particles[body] = list;
    bodies.version[body]++;

    // The faces are the triangles that are not gone, in the same order.
    const { corners, sides } = this;
    const faces = listView(sim, bodies.faces[body]);
    const inFaces = placesOf(faces, particle);
    placesOf(corners, particle).forEach((at, i) => {
      if (!fan.some(({ corner }) => corner === at)) return;
      corners[at] = copy;
      if (faces.length > 0) faces[inFaces[i]] = copy;
    });
    for (const { side, near } of fan) sides[side] &= ~near;
    const kept = this.spokesAt(particle);
    for (const link of this.ownLinks(particle)) {
      const other = otherEnd(sim, link, particle);
      if (!fan.some(({ far }) => far === other)) continue;
      const [a, b] = links.a[link] === other ? [other, copy] : [copy, other];
      if (kept.some(({ far }) => far === other)) addLink(sim, links.kind[link], a, b, links.rest[link]);
      else moveLinkEnd(sim, link, particle, copy);
    }
    splitPieceIfParted(sim, particle, copy);
  }
}
