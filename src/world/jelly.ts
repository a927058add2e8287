// From a closed surface to a blob, a balloon or a soft body: what 2D and 3D share.
import { norm, readPoint } from "../math/vector.js";
import type { Filling } from "../shapes/filling.js";
import type { Shape } from "../shapes/shape.js";
import { determinantOf, edgesOf, meanEdge, type Skin, sideOf, volumeWithin } from "../shapes/skin.js";
import { BodyType } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { Cell } from "../state/solid-tables.js";
import { setCells } from "../topology/cells.js";
import type { LinkKind } from "../topology/edits.js";
import { facesOf } from "../topology/faces.js";
import { addSolid, cornersOfCell, currentSolid, forEachCell } from "../topology/solids.js";
import type { Body } from "./body.js";
import { BODY, build } from "./builders.js";
import * as check from "./check.js";
import { MeshBody } from "./mesh-body.js";

const DEFAULT_SOFTNESS = 0.1;
/** In sizes per second squared. With less gravity, or none, a body is as firm as it would be with this. */
const LEAST_GRAVITY = 5;
/** The default damping, as a share of the pace. */
const DAMPING_PER_PACE = 0.8;
const RADIUS_PER_EDGE = 0.2;
const MOST_RADIUS_PER_SIZE = 0.03;
/** A skin's tension at a strain of 1, in its mass times its pace squared: times its size in 2D, per length in 3D. */
const SKIN_STIFFNESS = { 2: 30, 3: 3 };
/** In density times size squared times pace squared. */
const SHEAR_MODULUS = { 2: 0.11, 3: 0.15 };
/** As a share of the mean. A lighter particle would give way to every contact. */
const LEAST_WEIGHT = 0.3;
const MOST_SOFT_PARTICLES = 200_000;

const JELLY = { softness: check.between(0.001, 1), damping: check.nonNegative, ...BODY };
export const SKIN = { pressure: check.between(0.01, 100), breakForce: check.unlimited, ...JELLY };
export const ELASTIC = { spacing: check.positive, yieldStrain: check.unlimited, ...JELLY };

type Options = check.Checked<typeof SKIN & typeof ELASTIC>;

/** Its size, and its pace: about how fast it wobbles, in radians a second. */
function scalesOf(sim: Simulation, { positions, faces }: Skin, { softness = DEFAULT_SOFTNESS }: Options) {
  const { dimension } = sim;
  const size = sideOf(volumeWithin(positions, faces, dimension), dimension);
  const gravity = Math.max(norm(readPoint(sim.settings.gravity, 0, dimension)) / size, LEAST_GRAVITY);
  return { size, pace: Math.sqrt(gravity / softness) };
}

/** The total, or what it would be if the body could move. */
const massOf = ({ mass }: Options, count: number): number => (mass && mass < Infinity ? mass : count);

function buildSolid(sim: Simulation, call: string, skin: Skin, shape: Shape, kinds: LinkKind[], options: Options) {
  const { size, pace } = scalesOf(sim, skin, options);
  const {
    radius = Math.min(RADIUS_PER_EDGE * meanEdge(skin, sim.dimension), MOST_RADIUS_PER_SIZE * size),
    selfCollides = false,
    damping = DAMPING_PER_PACE * pace,
    pressure: volume = 1,
    yieldStrain = Infinity,
  } = options;
  const body = build(sim, call, BodyType.solid, shape, kinds, { ...options, radius, selfCollides, damping: 0 });
  return { body, solid: addSolid(sim, body, skin.faces, { volume, size, damping, yieldStrain }) };
}

/** A spring along each edge, around a fixed volume. */
export function buildSkin(sim: Simulation, call: string, skin: Skin, options: Options): number {
  const { dimension } = sim;
  const { size, pace } = scalesOf(sim, skin, options);
  const whole = SKIN_STIFFNESS[dimension] * massOf(options, skin.positions.length / dimension) * pace * pace;
  // The springs of an outline are in series. A sheet of springs is as stiff at any resolution.
  const stiffness = dimension === 2 ? (whole * size) / meanEdge(skin, 2) : whole;
  const shape = { positions: skin.positions, families: [{ pairs: edgesOf(skin.faces, dimension) }] };
  return buildSolid(sim, call, skin, shape, [{ stiffness }], options).body;
}

/** Refuses a spacing that would take more time and memory than can be meant. */
export function checkSpacing(spacing: number, extent: number, dimension: number): void {
  const across = extent / spacing;
  if (across * across * (dimension === 3 ? across : 1) > MOST_SOFT_PARTICLES)
    check.refuse("addSoftBody: spacing", `larger, for a body ${extent} across`, spacing);
}

/** Elastic elements, within a fixed volume. */
export function buildElastic(sim: Simulation, skin: Skin, filling: Filling, options: Options): number {
  const { dimension } = sim;
  const { positions, cells } = filling;
  if (cells.length === 0) throw new RangeError("addSoftBody: the shape is too thin to fill. Give a smaller spacing");
  const shares = new Float64Array(positions.length / dimension);
  let total = 0;
  for (let at = 0; at < cells.length; at += dimension + 1) {
    const volume = determinantOf(positions, dimension, cells[at], cells[at + 1], cells[at + 2], cells[at + 3]);
    for (let corner = 0; corner <= dimension; corner++) shares[cells[at + corner]] += volume;
    total += (dimension + 1) * volume;
  }
  const weights = shares.map((share) => Math.max(LEAST_WEIGHT, (share * shares.length) / total));
  const { body, solid } = buildSolid(sim, "addSoftBody", skin, { positions, weights, families: [] }, [], options);
  const { pace } = scalesOf(sim, skin, options);
  const modulus = SHEAR_MODULUS[dimension] * massOf(options, shares.length) * pace * pace;
  setCells(sim, solid, filling, modulus / (dimension === 2 ? 2 : 6));
  return body;
}

export interface Element {
  /** As in `firstIndices`. */
  corners: number[];
  /** Its rest shape. With D its rest edges from the first corner: det D (DᵀD)⁻¹, as xx, xy, yy, then xz, yz, zz. */
  metric: number[];
}

/** An elastic solid. It has no links: its `edges` are those of its surface. */
export class ElasticBody<V> extends MeshBody<V> {
  /** A new list of its triangles or tetrahedra. Assign it with other metrics to dent the body, or to mend it. */
  get elements(): Element[] {
    const { sim } = this;
    return this.#cells().map((word) => ({
      corners: cornersOfCell(sim, word).map((particle) => sim.particles.seat[particle]),
      metric: this.#metricWords(word).map((at) => sim.store.heapFloats[at]),
    }));
  }

  set elements(values: readonly Element[]) {
    const words = this.#cells().flatMap((word) => this.#metricWords(word));
    const metrics = Array.from(values ?? [], (value) => value?.metric).flat();
    if (metrics.length !== words.length) check.refuse("SoftBody.elements", "a list like the one that it has", values);
    for (const value of metrics) check.finite(value, "SoftBody.elements: each number of a metric");
    for (let i = 0; i < words.length; i++) this.sim.store.heapFloats[words[i]] = metrics[i];
    this.wake();
  }

  #cells(): number[] {
    const words: number[] = [];
    forEachCell(this.sim, currentSolid(this.sim, this.row("SoftBody.elements")), (word) => words.push(word));
    return words;
  }

  #metricWords(cell: number): number[] {
    return Array.from({ length: 3 * this.sim.dimension - 3 }, (_, i) => cell + Cell.metric / 4 + 4 * i);
  }

  /** @internal */
  protected override seatPairs(): Uint32Array {
    const { sim } = this;
    const pairs = edgesOf(facesOf(sim, this.row("Body.edges")), sim.dimension);
    return Uint32Array.from(pairs, (particle) => sim.particles.seat[particle]);
  }
}

/** What a body's faces enclose at the last whole step; 0 once they have a hole. */
export function volumeOf<V>(body: Body<V>, where: string): number {
  const { sim } = body;
  const row = body.row(where);
  const solid = currentSolid(sim, row);
  return sim.solids.volume[solid] > 0 ? volumeWithin(sim.particles.position, facesOf(sim, row), sim.dimension) : 0;
}
