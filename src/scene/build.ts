// From one thing of a scene to the calls that make it.
import {
  type Body,
  type BodyThing,
  type Cloth,
  coordinatesOf,
  dimensionOf,
  type MeshBody,
  type MeshCloth,
  type Particle,
  type Place,
  particlesOf,
  type Rigid,
  type Rope,
  type SoftBody,
  type State,
  type Thing,
  type Vector,
  vectorOf,
  type World,
} from "./engine.js";
import { type Path, SceneError, within } from "./error.js";

const OWN_KEYS = new Set([
  "type",
  "id",
  "madeInGravity",
  "pins",
  "attach",
  "follow",
  "state",
  "clamps",
  "ties",
  "ignore",
]);

const toNumbers = (value: unknown): unknown =>
  Array.isArray(value) ? value.map(toNumbers) : value === "Infinity" ? Infinity : value;

/** What the engine's call takes. The schema has checked the types, and the engine checks them again. */
export function optionsOf(thing: object, ...others: string[]): never {
  const entries = Object.entries(thing).filter(([key]) => !OWN_KEYS.has(key) && !others.includes(key));
  return Object.fromEntries(
    entries.map(([key, value]) => [
      key,
      key === "name" ? value : key === "userData" ? structuredClone(value) : toNumbers(value),
    ]),
  ) as never;
}

export function inGravityOf<T>(world: World, { madeInGravity }: { madeInGravity?: Vector }, make: () => T): T {
  if (!madeInGravity) return make();
  const { gravity } = world;
  world.gravity = madeInGravity;
  const made = make();
  world.gravity = gravity;
  return made;
}

const CALLS = {
  particles: "addParticles",
  network: "addNetwork",
  rope: "addRope",
  cloth: "addCloth",
  meshCloth: "addCloth",
  rigid: "addRigid",
  blob: "addBlob",
  balloon: "addBalloon",
  softBody: "addSoftBody",
} as const;

export const isBody = (thing: Thing): thing is BodyThing => thing.type in CALLS;

/** The points that a scene has fixed to each rigid body, so that naming one twice gives one particle. */
const ties = new WeakMap<Body, Map<string, Particle>>();

function tie(body: Rigid, point: Vector, isShared: boolean): Particle {
  const known = ties.get(body) ?? new Map<string, Particle>();
  const key = coordinatesOf(point).join();
  const particle = (isShared && known.get(key)) || body.pointAt(point);
  if (!known.has(key)) ties.set(body, known.set(key, particle));
  return particle;
}

function nearestTo(body: Body, point: Vector): Particle {
  const distanceTo = (particle: Particle): number =>
    coordinatesOf(particle.position).reduce((sum, value, axis) => sum + (value - coordinatesOf(point)[axis]) ** 2, 0);
  return particlesOf(body).reduce(
    (best, each) => (distanceTo(each) < distanceTo(best) ? each : best),
    body.particle(0),
  );
}

export function particleAt(body: Body, place: Place, path: Path): Particle {
  return within(path, undefined, () => {
    if (typeof place !== "object")
      return body.particle(place === "first" ? 0 : place === "last" ? body.count - 1 : place);
    if ("x" in place) return "pointAt" in body ? tie(body as Rigid, place, true) : nearestTo(body, place);
    if ("column" in place && "at" in body) return (body as Cloth).at(place.column, place.row);
    if ("vertex" in place && "particleOf" in body) return (body as MeshBody).particleOf(place.vertex);
    throw new Error(`this body has no ${"column" in place ? "columns" : "vertices"}. Give an index or a point`);
  });
}

const ONLY_FOR = {
  splits: "meshCloth",
  lostTriangles: "meshCloth",
  restLengths: "rope",
  reelTo: "rope",
  dents: "softBody",
};

function tear(cloth: MeshCloth, { splits = [], lostTriangles = [] }: State, path: Path): void {
  for (const [i, corners] of splits.entries()) within([...path, "splits", i], undefined, () => cloth.split(corners));
  for (const [i, triangle] of lostTriangles.entries())
    within([...path, "lostTriangles", i], undefined, () => cloth.split([3 * triangle]).remove());
}

function dent(body: SoftBody, dents: NonNullable<State["dents"]>, path: Path): void {
  const { elements } = body;
  const byCorners = new Map(elements.map((element) => [element.corners.join(), element]));
  dents.forEach(({ corners, metric }, i) => {
    const element = byCorners.get(corners.join());
    if (element?.metric.length !== metric.length)
      throw new SceneError([...path, i], "the body has no element like this");
    element.metric = metric;
  });
  body.elements = elements;
}

/** The body with its tears, cuts and dents, but otherwise as it was made. */
export function buildShape(world: World, thing: BodyThing, path: Path): Body {
  const body = within(path, thing, () =>
    inGravityOf(world, thing, (): Body => world[CALLS[thing.type]](optionsOf(thing))),
  );
  if (thing.type === "rigid") for (const point of thing.ties ?? []) tie(body as Rigid, point, false);
  const { state = {} } = thing;
  for (const [key, type] of Object.entries(ONLY_FOR)) {
    if (state[key as keyof State] !== undefined && thing.type !== type)
      throw new SceneError([...path, "state", key], `only a ${type} has this`);
  }
  const edit = <T>(key: keyof State, work: () => T, ...rest: number[]): T =>
    within([...path, "state", key, ...rest], undefined, work);
  const { cuts = [], removed = [], restLengths, reelTo, dents } = state;
  tear(body as MeshCloth, state, [...path, "state"]);
  for (let i = 0; i < cuts.length; i += 2)
    edit("cuts", () => body.unlink(body.particle(cuts[i]), body.particle(cuts[i + 1])), i);
  const leaving = removed.map((index, i) => edit("removed", () => body.particle(index), i));
  for (const [i, particle] of leaving.entries()) edit("removed", () => particle.remove(), i);
  const rope = body as Rope;
  if (restLengths) edit("restLengths", () => Object.assign(rope, { restLengths }));
  // Assigning the length that it has would not put it on a reel.
  if (reelTo) for (const length of [reelTo / 2, reelTo]) edit("reelTo", () => Object.assign(rope, { length }));
  if (dents) edit("dents", () => dent(body as SoftBody, dents, [...path, "state", "dents"]));
  return body;
}

/** Sets one member of every particle from a flat list. */
function assign(
  body: Body,
  key: "mass" | "radius" | "position" | "velocity",
  width: number,
  values: readonly unknown[] | undefined,
  path: Path,
): void {
  if (!values) return;
  if (values.length !== width * body.count)
    throw new SceneError(
      path,
      `must hold ${width * body.count} numbers, to match the body's particles, got ${values.length}`,
    );
  const numbers = toNumbers(values) as number[];
  for (const [i, particle] of particlesOf(body).entries()) {
    const value = width === 1 ? numbers[i] : vectorOf(numbers.slice(width * i, width * (i + 1)));
    within([...path, width * i], undefined, () => Object.assign(particle, { [key]: value }));
  }
}

export function buildBody(world: World, thing: BodyThing, path: Path): Body {
  const body = buildShape(world, thing, path);
  const dimension = dimensionOf(world);
  const { state = {}, follow } = thing;
  const at = (...keys: Path): Path => [...path, ...keys];
  within(path, undefined, () => {
    assign(body, "mass", 1, state.masses, at("state", "masses"));
    assign(body, "radius", 1, state.radii, at("state", "radii"));
    assign(body, "position", dimension, state.positions, at("state", "positions"));
    assign(body, "velocity", dimension, state.velocities, at("state", "velocities"));
    if (!follow) return;
    // A follower takes its targets from where the particles are.
    const positions = follow.targets && particlesOf(body).flatMap((particle) => coordinatesOf(particle.position));
    assign(body, "position", dimension, follow.targets, at("follow", "targets"));
    within(at("follow"), follow, () => body.follow(optionsOf(follow, "targets")));
    assign(body, "position", dimension, positions, path);
  });
  for (const end of ["first", "last"] as const) {
    const direction = thing.type === "rope" && thing.clamps?.[end];
    if (direction) within(at("clamps", end), undefined, () => (body as Rope).clamp(end, direction));
  }
  for (const [i, place] of (thing.pins ?? []).entries()) particleAt(body, place, at("pins", i)).pin();
  for (const [i, index] of (state.unpinned ?? []).entries()) {
    const particle = particleAt(body, index, at("state", "unpinned", i));
    particle.unpin();
    if (state.velocities)
      particle.velocity = vectorOf(state.velocities.slice(dimension * index, dimension * (index + 1)));
  }
  for (const [i, labels] of (state.labels ?? []).entries())
    Object.assign(particleAt(body, labels.at, at("state", "labels", i, "at")), optionsOf(labels, "at"));
  return body;
}
