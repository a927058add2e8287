// From the options of an `add` call to a body: checks, defaults, and the shape.
import { distanceBetween, minus, norm, readPoint, times } from "../math/vector.js";
import { ropeBetween, ropeThrough } from "../shapes/rope.js";
import type { Shape } from "../shapes/shape.js";
import { BodyType, KindFlag } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { createBody, linkCountOf, linksOf, particlesOf } from "../topology/bodies.js";
import type { LinkKind } from "../topology/edits.js";
import { splitIntoPieces } from "../topology/pieces.js";
import { airChecks, setAir } from "./air.js";
import { Body } from "./body.js";
import * as check from "./check.js";
import type { Context } from "./context.js";
import { labelChecks } from "./handle.js";
import { checkRoom, MOST_LINKS, MOST_PARTICLES, MOST_SEGMENTS } from "./limits.js";
import { materialChecks, withDefaults } from "./material.js";
import type { NetworkOptions, ParticleOptions, ParticlesOptions, RopeOptions } from "./options.js";
import { type Particle, particleAt } from "./particle.js";
import { Rope } from "./rope.js";

/** For ropes and cloth, in 1/s. */
const DEFAULT_DRAG = 0.1;
const DEFAULT_DAMPING = 0.6;
export const RADIUS_PER_LINK_LENGTH = 0.2;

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
  if (type === BodyType.cloth && options.selfCollides === undefined)
    sim.bodies.selfCollidesUnlessWorn[body] = sim.bodies.selfCollides[body];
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
