// From the options of each `add` call to a body: checks, defaults, and the shape.
import { across, distanceBetween, minus, norm, normalised, readPoint, times } from "../math/vector.js";
import { clothShape, gridMesh } from "../shapes/cloth.js";
import { picked } from "../shapes/indices.js";
import { ropeBetween, ropeThrough } from "../shapes/rope.js";
import type { Shape } from "../shapes/shape.js";
import { hingesOf, isWoven, sheetOf, threadsOf, weightsOf } from "../shapes/sheet.js";
import { BodyType, KindFlag } from "../state/schema.js";
import type { Simulation } from "../state/simulation.js";
import { createBody, linkCountOf, linksOf, particlesOf } from "../topology/bodies.js";
import type { LinkKind } from "../topology/edits.js";
import { splitIntoPieces } from "../topology/pieces.js";
import { addSheet } from "../topology/sheets.js";
import { airChecks, setAir } from "./air.js";
import { Body } from "./body.js";
import * as check from "./check.js";
import { Cloth } from "./cloth.js";
import type { Context } from "./context.js";
import { labelChecks } from "./handle.js";
import { checkRoom, MOST_LINKS, MOST_PARTICLES, MOST_SEGMENTS } from "./limits.js";
import { materialChecks, withDefaults } from "./material.js";
import { meshChecks, readIndices } from "./mesh-body.js";
import { MeshCloth, readPins } from "./mesh-cloth.js";
import type {
  ClothOptions,
  MeshClothOptions,
  NetworkOptions,
  ParticleOptions,
  ParticlesOptions,
  RopeOptions,
} from "./options.js";
import { type Particle, particleAt } from "./particle.js";
import { Rope } from "./rope.js";

/** For ropes and cloth, in 1/s. */
const DEFAULT_DRAG = 0.1;
const DEFAULT_DAMPING = 0.6;
const RADIUS_PER_LINK_LENGTH = 0.2;
/** A cloth's default stiffnesses go with its mass and size, so that they suit any units and any resolution. */
const SHEAR_PER_MASS = 30;
const SHEAR_DAMPING_SECONDS = 0.005;
const FOLD_PER_SIZE = 0.02;
const TYPICAL_GRAVITY_PER_SIZE = 5;

export const BODY = {
  mass: check.mass,
  radius: check.nonNegative,
  velocity: check.vector,
  gravityScale: check.finite,
  ...materialChecks,
  ...labelChecks,
  ...airChecks,
};
export const LINKED_BODY = { breakForce: check.unlimited, damping: check.nonNegative, ...BODY };
const positions = check.flatNumbers(MOST_PARTICLES);

function meanLinkLength(sim: Simulation, { positions, families }: Shape): number {
  const [{ pairs, rests } = { pairs: [], rests: undefined }] = families;
  let sum = 0;
  for (let i = 0; i < pairs.length; i += 2)
    sum += rests?.[i / 2] ?? distanceBetween(positions, pairs[i], pairs[i + 1], sim.dimension);
  return sum / (pairs.length / 2 || 1);
}

export function build(
  sim: Simulation,
  call: string,
  type: number,
  shape: Shape,
  kinds: LinkKind[],
  options: check.Checked<typeof LINKED_BODY>,
): number {
  const count = shape.positions.length / sim.dimension;
  checkRoom(sim, call, count, linkCountOf(shape));
  const isFabric = type === BodyType.rope || type === BodyType.cloth;
  const { drag = isFabric ? DEFAULT_DRAG : 0, breakForce } = options;
  const body = createBody(
    sim,
    shape,
    kinds.map((kind) => ({ breakForce, ...kind })),
    {
      type,
      mass: options.mass ?? (isFabric ? 1 : count),
      radius: options.radius ?? RADIUS_PER_LINK_LENGTH * meanLinkLength(sim, shape),
      velocity: options.velocity,
      gravityScale: options.gravityScale ?? 1,
      drag,
      // No drag asks for a body that keeps its energy.
      damping: options.damping ?? (isFabric && drag > 0 ? DEFAULT_DAMPING : 0),
      ...withDefaults(options),
      selfCollides:
        options.selfCollides ?? (options.collides !== false && !(type === BodyType.cloth && sim.dimension === 2)),
    },
  );
  setAir(sim, body, options);
  return body;
}

const PARTICLE = { position: check.vector, ...BODY };

export function buildParticle<V>(context: Context<V>, input: ParticleOptions<V>): Particle<V> {
  const { sim } = context;
  const options = check.readOptions("addParticle", input, sim.dimension, PARTICLE);
  const shape = { positions: options.position ?? new Float64Array(sim.dimension), families: [] };
  const particle = particleAt(
    context,
    particlesOf(sim, build(sim, "addParticle", BodyType.particle, shape, [], options))[0],
  );
  particle.name = options.name;
  particle.userData = options.userData;
  return particle;
}

const PARTICLES = { positions, ...BODY };

export function buildParticles<V>(context: Context<V>, input: ParticlesOptions<V>): Body<V> {
  const { sim } = context;
  const options = check.readOptions("addParticles", input, sim.dimension, PARTICLES, ["positions"]);
  const row = build(sim, "addParticles", BodyType.plain, { positions: options.positions, families: [] }, [], options);
  return new Body(context, row, options, true);
}

const NETWORK = { positions, links: check.flatNumbers(MOST_LINKS, 2), stiffness: check.stiffness, ...LINKED_BODY };

export function buildNetwork<V>(context: Context<V>, input: NetworkOptions<V>): Body<V> {
  const { sim } = context;
  const options = check.readOptions("addNetwork", input, sim.dimension, NETWORK, ["positions", "links"]);
  const { links, stiffness } = options;
  const count = options.positions.length / sim.dimension;
  for (let i = 0; i < links.length; i++) {
    if (!(Number.isInteger(links[i]) && links[i] >= 0 && links[i] < count))
      check.whole(0, count - 1)(links[i], `addNetwork: links[${i}]`);
    if (i % 2 && links[i] === links[i - 1])
      check.refuse(`addNetwork: links[${i}]`, `another particle than links[${i - 1}]`, links[i]);
  }
  const shape = { positions: options.positions, families: [{ pairs: links }] };
  const row = build(sim, "addNetwork", BodyType.plain, shape, [{ stiffness }], options);
  splitIntoPieces(sim, row, particlesOf(sim, row));
  return new Body(context, row, options);
}

const ROPE = {
  from: check.vector,
  to: check.vector,
  segments: check.whole(1, MOST_SEGMENTS),
  points: check.vectors(2, MOST_SEGMENTS + 1),
  length: check.positive,
  stiffness: check.stiffness,
  bendStiffness: check.nonNegative,
  ...LINKED_BODY,
};

function ropePoints(
  sim: Simulation,
  { from, to, points, segments, length, gravityScale = 1 }: check.Checked<typeof ROPE>,
): number[] {
  if (points) {
    if (from || to || segments)
      throw new TypeError("addRope: points sets every particle. Leave out from, to and segments");
    return points;
  }
  if (!from || !to) throw new TypeError("addRope: give both from and to, or else points");
  const down = times(readPoint(sim.settings.gravity, 0, sim.dimension), gravityScale);
  return ropeBetween(from, to, segments ?? 20, length ?? norm(minus(to, from)), down);
}

export function buildRope<V>(context: Context<V>, input: RopeOptions<V>): Rope<V> {
  const { sim } = context;
  const options = check.readOptions("addRope", input, sim.dimension, ROPE);
  const shape = ropeThrough(ropePoints(sim, options), sim.dimension, options.length);
  const segments = linkCountOf(shape);
  const { length = meanLinkLength(sim, shape) * segments, stiffness = Infinity, bendStiffness = 0 } = options;
  if (length === 0)
    throw new RangeError("addRope: all of its points are in one place. Move them apart, or give a length");
  // One segment has no joint at which to go slack.
  const flags = (bendStiffness > 0 ? KindFlag.bendsExactly : 0) | (segments === 1 ? KindFlag.slack : 0);
  const row = build(
    sim,
    "addRope",
    BodyType.rope,
    shape,
    [{ flags, stiffness: stiffness * segments, bending: bendStiffness }],
    options,
  );
  sim.bodies.length[row] = length;
  sim.bodies.segmentLength[row] = length / segments;
  sim.bodies.particleMass[row] *= (segments + 1) / segments;
  if (options.length) for (const link of linksOf(sim, row)) sim.displacedLinks.push(link);
  return new Rope(context, row, options);
}

const FABRIC = {
  stretchStiffness: check.stiffness,
  shearStiffness: check.stiffness,
  bendStiffness: check.nonNegative,
  ...LINKED_BODY,
};

/** The kind of a cloth's diagonals, and its `bendStiffness`. */
function fabricOf(options: check.Checked<typeof FABRIC>, area: number) {
  const mass = options.mass && options.mass < Infinity ? options.mass : 1;
  const size = Math.sqrt(area);
  const fold = FOLD_PER_SIZE * size;
  const {
    shearStiffness: stiffness = SHEAR_PER_MASS * mass,
    bendStiffness = ((mass * TYPICAL_GRAVITY_PER_SIZE) / size) * fold * fold * fold,
  } = options;
  return { shear: { stiffness, damping: stiffness < Infinity ? stiffness * SHEAR_DAMPING_SECONDS : 0 }, bendStiffness };
}

const GRID = {
  origin: check.vector,
  across: check.direction,
  down: check.direction,
  columns: check.whole(2, MOST_SEGMENTS),
  rows: check.whole(2, MOST_SEGMENTS),
  ...FABRIC,
};

function buildGrid<V>(context: Context<V>, input: ClothOptions<V>): Cloth<V> {
  const { sim } = context;
  const options = check.readOptions("addCloth", input, sim.dimension, GRID, ["origin", "across", "down"]);
  const { columns = 20, rows = 20, stretchStiffness } = options;
  const width = norm(options.across);
  const height = norm(across(options.down, normalised(options.across)));
  if (height <= 1e-6 * norm(options.down))
    throw new RangeError("addCloth: across and down are parallel. They must span an area");
  checkRoom(sim, "addCloth", columns * rows, 0);

  const { shear, bendStiffness } = fabricOf(options, width * height);
  const kinds = [
    { stiffness: stretchStiffness, bending: (bendStiffness * height) / (rows - 1) },
    { stiffness: stretchStiffness, bending: (bendStiffness * width) / (columns - 1) },
    shear,
    shear,
  ];
  const shape = clothShape(options.origin, options.across, options.down, { columns, rows }, shear.stiffness > 0);
  const row = build(sim, "addCloth", BodyType.cloth, shape, kinds, options);
  sim.bodies.columns[row] = columns;
  sim.bodies.rows[row] = rows;
  sim.bodies.hasDiagonals[row] = Number(shear.stiffness > 0);
  return new Cloth(context, row, options, gridMesh(options.origin, options.across, options.down, { columns, rows }));
}

/** Hinges do the bending. But strands that have some are solved as closely as cloth needs, and not as a bare network. */
const NOMINAL_BENDING = 1e-20;

const MESH_CLOTH = { ...meshChecks, pinned: check.anything, ...FABRIC };

function buildMeshCloth<V>(context: Context<V>, input: MeshClothOptions<V>): MeshCloth<V> {
  const { sim } = context;
  const { dimension } = sim;
  const options = check.readOptions("addCloth", input, dimension, MESH_CLOTH, ["positions"]);
  const count = options.positions.length / dimension;
  const indices = readIndices("addCloth", count, options.indices);
  const pins = readPins(count, options.pinned);
  const { sheet, seats, positions } = sheetOf(options.positions, indices, dimension);
  const area = sheet.areas.reduce((sum, each) => sum + each, 0);
  if (area === 0) throw new RangeError("addCloth: no triangle has any area. Check positions and indices");

  const { shear, bendStiffness } = fabricOf(options, area);
  const families = threadsOf(sheet);
  const thread = { stiffness: options.stretchStiffness, bending: NOMINAL_BENDING };
  const kinds = families.map(({ isDiagonal }) => (isDiagonal ? shear : thread));
  const shape = { positions, weights: weightsOf(sheet, area), families };
  const radius = options.radius ?? RADIUS_PER_LINK_LENGTH * Math.sqrt((2 * area) / sheet.areas.length);
  const row = build(sim, "addCloth", BodyType.cloth, shape, kinds, { ...options, radius });
  const members = particlesOf(sim, row);
  splitIntoPieces(sim, row, members);
  sim.bodies.hasDiagonals[row] = Number(isWoven(sheet, families));
  const hinges = dimension === 3 && bendStiffness > 0 ? hingesOf(sheet, bendStiffness) : [];
  addSheet(sim, row, picked(members, sheet.corners), hinges);
  const cloth = new MeshCloth(context, row, options, { seats, indices });
  for (const vertex of pins) if (seats[vertex] >= 0) cloth.particle(seats[vertex]).pin();
  return cloth;
}

export function buildCloth<V>(context: Context<V>, input: ClothOptions<V>): Cloth<V>;
export function buildCloth<V>(
  context: Context<V>,
  input: ClothOptions<V> | MeshClothOptions<V>,
): Cloth<V> | MeshCloth<V>;
export function buildCloth<V>(
  context: Context<V>,
  input: ClothOptions<V> | MeshClothOptions<V>,
): Cloth<V> | MeshCloth<V> {
  const { positions, indices } = (input ?? {}) as Partial<MeshClothOptions<V>>;
  return (positions ?? indices) === undefined
    ? buildGrid(context, input as ClothOptions<V>)
    : buildMeshCloth(context, input as MeshClothOptions<V>);
}
