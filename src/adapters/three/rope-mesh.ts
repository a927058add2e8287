import type { BufferAttribute, Material } from "three";
import type { Rope } from "../../3d.js";
import { checkOptionNames, checkPositive, checkWhole } from "../shared/checks.js";
import type { Piece } from "../shared/rope-pieces.js";
import { fitBounds, liveAttribute, NO_POINTS, replaceBuffers } from "./buffers.js";
import { checkMaterial } from "./check.js";
import { LiveMesh } from "./live-objects.js";
import { HEADROOM, RopeDrawing, type RopeLineOptions } from "./rope-curves.js";
import { newCircle, newFrame, type Rings, sweep } from "./sweep.js";

export interface RopeMeshOptions extends RopeLineOptions {
  /** In the world's units. Default: the radius that the rope collides with, or a 200th of its length if that is 0. */
  radius?: number;
  /** Sides round the tube. Default 8. */
  radialSegments?: number;
  /** The length of rope over which u rises by 1; v goes once round. Default: the rope's length now. */
  textureLength?: number;
}

/** One piece of the rope. */
interface Stretch {
  readonly rope: Piece["rope"];
  /** Of its first cap. */
  readonly firstRing: number;
  readonly marks: Float64Array;
  readonly frame: Float64Array;
}

class Tube extends RopeDrawing {
  readonly #sides: number;
  readonly #textureLength: number;
  #rings: Rings;
  #stretches: Stretch[] = [];

  constructor(rope: Rope, options: RopeMeshOptions) {
    checkOptionNames("RopeMesh", options, ["radius", "radialSegments", "textureLength", "subdivisions"]);
    super("RopeMesh", rope, options.subdivisions);
    checkPositive("RopeMesh: radius", options.radius);
    checkPositive("RopeMesh: textureLength", options.textureLength);
    checkWhole("RopeMesh: radialSegments", options.radialSegments, 3, 256);
    // An end may have been made larger, as a load.
    const radius = options.radius ?? (rope.particle((rope.count - 1) >> 1).radius || rope.length / 200);
    this.#sides = options.radialSegments ?? 8;
    this.#textureLength = options.textureLength ?? (rope.length || 1);
    this.#rings = { positions: NO_POINTS, normals: NO_POINTS, circle: newCircle(radius, this.#sides) };
  }

  protected layOut(): void {
    let rings = 0;
    this.#stretches = this.curves.map(({ piece: { rope, marks }, points }) => {
      const firstRing = rings;
      rings += points.length / 3 + 2;
      return { rope, firstRing, marks, frame: this.#frameFor(rope, marks[0]) };
    });
    const { geometry } = this;
    const width = this.#sides + 1;
    if (!geometry.index || 3 * width * rings > this.#rings.positions.length)
      this.#allocate(geometry.index ? Math.ceil(HEADROOM * rings) : rings);
    const index = geometry.index as BufferAttribute;
    let count = 0;
    for (const stretch of this.#stretches) {
      const segments = stretch.marks.length - 1;
      this.#writeUvs(stretch, segments);
      for (let ring = 0; ring < segments * this.subdivisions + 2; ring++) {
        for (let side = 0, a = width * (stretch.firstRing + ring); side < this.#sides; side++, a++, count += 6)
          index.array.set([a, a + 1, a + width, a + 1, a + width + 1, a + width], count);
      }
    }
    index.needsUpdate = true;
    geometry.setDrawRange(0, count);
  }

  protected draw(all: Float32Array): void {
    const { geometry, curves } = this;
    for (let i = 0, start = 0; i < curves.length; i++) {
      const stretch = this.#stretches[i];
      start = sweep(this.#rings, start, curves[i].points, stretch.frame);
      if (curves[i].piece.followReel()) this.#writeUvs(stretch, 1);
    }
    geometry.attributes.position.needsUpdate = geometry.attributes.normal.needsUpdate = true;
    fitBounds(geometry, all, this.#rings.circle);
  }

  #allocate(rings: number): void {
    const vertices = (this.#sides + 1) * rings;
    const positions = new Float32Array(3 * vertices);
    const normals = new Float32Array(3 * vertices);
    this.#rings = { positions, normals, circle: this.#rings.circle };
    const attributes = {
      position: liveAttribute(positions, 3),
      normal: liveAttribute(normals, 3),
      uv: liveAttribute(new Float32Array(2 * vertices), 2),
    };
    replaceBuffers(this.geometry, attributes, new Uint32Array(6 * this.#sides * Math.max(0, rings - 1)));
  }

  /** A new piece starts with the frame of the ring that was drawn there, so that its texture does not turn. */
  #frameFor(rope: Piece["rope"], mark: number): Float64Array {
    const own = this.#stretches.find((stretch) => stretch.rope === rope);
    if (own) return own.frame;
    const frame = newFrame();
    const source = this.#stretches.find(({ marks }) => mark >= marks[0] && mark < marks[marks.length - 1]);
    if (!source) return frame;
    const particle = source.marks.findIndex((each) => each > mark);
    const at = 3 * (this.#sides + 1) * (source.firstRing + 1 + particle * this.subdivisions);
    const [ax, ay, az, bx, by, bz] = this.#rings.normals.subarray(at, at + 6);
    const tangent = [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
    frame.set([...tangent.map((part) => part / Math.hypot(...tangent)), ax, ay, az]);
    return frame;
  }

  /** Of the first `segments` of a piece, with the caps. */
  #writeUvs({ firstRing, marks }: Stretch, segments: number): void {
    const { subdivisions } = this;
    const sides = this.#sides;
    const { uv } = this.geometry.attributes;
    const uvs = uv.array;
    const last = subdivisions * (marks.length - 1);
    const end = segments === marks.length - 1 ? last + 1 : segments * subdivisions;
    for (let point = -1, to = 2 * (sides + 1) * firstRing; point <= end; point++) {
      const within = Math.max(0, Math.min(last, point));
      const segment = Math.min(marks.length - 2, Math.floor(within / subdivisions));
      const mark = marks[segment] + (within / subdivisions - segment) * (marks[segment + 1] - marks[segment]);
      for (let side = 0; side <= sides; side++) {
        uvs[to++] = mark / this.#textureLength;
        uvs[to++] = side / sides;
      }
    }
    uv.needsUpdate = true;
  }
}

/** A rope as a closed tube, with normals and UVs. It also draws the pieces that part from the rope. */
export class RopeMesh extends LiveMesh {
  readonly rope: Rope;

  constructor(rope: Rope, material?: Material, options: RopeMeshOptions = {}) {
    checkMaterial("RopeMesh", material);
    super(new Tube(rope, options), material);
    this.rope = rope;
  }
}
