import type * as Flat from "../2d.js";
import type * as Solid from "../3d.js";
import {
  type AnyWorld,
  type Body,
  type BodyThing,
  type Collider,
  coordinatesOf,
  dimensionOf,
  type End,
  type Handle,
  type Particle,
  type Place,
  particlesOf,
  type Thing,
  type Type,
  type World,
} from "./engine.js";
import { SceneError } from "./error.js";
import { headings } from "./load.js";
import { areNear, isZero, plain, short, unlessDefault, unlessEmpty } from "./plain.js";
import { checkScene } from "./read.js";
import { type Names, positionOf, saveBody } from "./save-body.js";
import { type Scene, type Scene2D, type Scene3D, VERSION } from "./schema.js";

export interface SaveOptions {
  /** What to save for a `userData`, or `undefined` for nothing. Default: itself, which must then be plain JSON data. */
  userData?: (userData: unknown) => unknown;
}

const SETTINGS = [
  "gravity",
  "wind",
  "gusts",
  "origin",
  "timeStep",
  "substeps",
  "iterations",
  "sleep",
  "bounds",
] as const;
const MEASURED_BY_GRAVITY = ["addBlob", "addBalloon", "addSoftBody"];

function settingsOf(world: World, defaults: World): Scene["world"] {
  const settings = plain(Object.fromEntries(SETTINGS.map((key) => [key, unlessDefault(world[key], defaults[key])])));
  const { bounds } = settings as NonNullable<Scene["world"]>;
  for (const key of ["friction", "restitution"] as const) if (bounds?.[key]) bounds[key] = short(bounds[key]);
  return settings;
}

const labelOf = (type: string, name: unknown): string =>
  name === undefined ? `an unnamed ${type}` : `the ${type} ${JSON.stringify(name)}`;

/** The thing as it was made. */
function recipeOf(world: World, { made, name }: Handle): Record<string, unknown> {
  if (!made)
    throw new SceneError([], `saveScene: cannot save ${labelOf("thing", name)}: it has no record of how it was made`);
  const { by, options, gravity } = made;
  const type = by === "addCloth" && options.positions ? "meshCloth" : by[3].toLowerCase() + by.slice(4);
  const needsGravity = MEASURED_BY_GRAVITY.includes(by) || Number(options.terminalSpeed) < Infinity;
  return plain({ type, ...options, madeInGravity: needsGravity ? unlessDefault(gravity, world.gravity) : undefined });
}

function colliderOf({ position, rotation, shape }: Collider, made: Record<string, unknown>): object {
  const key = "point" in made ? "point" : "position";
  const isUnturned =
    typeof rotation === "number" ? rotation === 0 : rotation.w === 1 && isZero(coordinatesOf(rotation));
  const { tiles, size } = made as { tiles?: unknown[][]; size?: Solid.Vector };
  return {
    [key]: key in made || !isZero(position) ? position : undefined,
    rotation: isUnturned ? undefined : rotation,
    tiles: tiles?.map((row) => row.map((tile) => (Number.isFinite(tile) ? tile : Number(Boolean(tile))))),
    ...(shape === "heightField" && { size: { x: size?.x, z: size?.z } }),
  };
}

function particleOf(particle: Particle, made: Record<string, unknown>, names: Names): object {
  const { velocity, attachment, inverseMass } = particle;
  return {
    position: positionOf(particle),
    velocity: isZero(velocity) || !inverseMass ? undefined : velocity,
    mass: unlessDefault(particle.mass, 1, made.mass),
    radius: unlessDefault(short(particle.radius), 0, made.radius),
    pinned: (particle.pinned && !attachment) || undefined,
    attach: attachment && names.of(attachment.collider),
  };
}

function hingeOf(hinge: Solid.Hinge, made: Record<string, unknown>, names: Names): object {
  const { point, otherPoint, axis, angle } = hinge.placement;
  const speed = unlessDefault(short(hinge.speed), 0, made.speed);
  return {
    a: names.of(hinge.a),
    b: hinge.b && names.of(hinge.b),
    point,
    otherPoint: areNear(coordinatesOf(point), coordinatesOf(otherPoint)) ? undefined : otherPoint,
    axis,
    angle: angle || undefined,
    speed,
    maxTorque: unlessDefault(short(hinge.maxTorque), 0, speed),
  };
}

/** Gives an id to each thing that is referred to, unless its name is enough. */
function namer(
  handles: Handle[],
  { userData: convert = (value) => value }: SaveOptions,
): Names & { ids: Map<Handle, string> } {
  const uses = new Map<string | undefined, number>();
  for (const { name } of handles) uses.set(name, (uses.get(name) ?? 0) + 1);
  const ids = new Map<Handle, string>();
  let last = 0;
  return {
    ids,
    of(handle) {
      if (handle.name !== undefined && uses.get(handle.name) === 1) return handle.name;
      while (!ids.has(handle)) if (!uses.has(`#${++last}`)) ids.set(handle, `#${last}`);
      return ids.get(handle) as string;
    },
    labelsOf({ name, userData }) {
      const data = userData === undefined ? undefined : convert(userData);
      return { ...(name !== undefined && { name }), ...(data !== undefined && { userData: data }) };
    },
  };
}

function thingsOf(world: World, workshop: World, options: SaveOptions): Thing[] {
  const { colliders, bodies, particles, attractors, links, angles, hinges } = world;
  // One that has lost its rope leaves at the next step.
  const sliders = world.sliders.filter(({ rope }) => rope?.count > 1);
  const handles: Handle[] = [
    ...colliders,
    ...bodies,
    ...particles,
    ...attractors,
    ...links,
    ...angles,
    ...hinges,
    ...sliders,
  ];
  const names = namer(handles, options);
  const places = new Map<Particle, Place>();
  const placers = new Map<Body, (index: number) => Place>();
  const endOf = (particle: Particle): End => {
    const { body } = particle;
    if (!body) return names.of(particle);
    const placeOf = placers.get(body);
    if (placeOf) for (const [i, each] of particlesOf(body).entries()) places.set(each, placeOf(i));
    placers.delete(body);
    return { body: names.of(body), at: plain(places.get(particle)) };
  };
  const changed = <H extends Handle>(list: H[], now: (handle: H, made: Record<string, unknown>) => object): Thing[] =>
    list.map((handle) => {
      const made = recipeOf(world, handle);
      return plain({ ...made, ...now(handle, made) });
    });
  // First, because other things name places in them.
  const savedBodies = bodies.map((body) => {
    const { thing, placeOf } = saveBody(workshop, body, recipeOf(world, body) as BodyThing, names);
    placers.set(body, placeOf);
    return thing;
  });
  const things = [
    ...changed(colliders, (collider, made) => {
      const ignore = collider.ignored.filter(({ hidden }) => !hidden).map(endOf);
      return { ...colliderOf(collider, made), ignore: unlessEmpty(ignore) };
    }),
    ...savedBodies,
    ...changed(particles, (particle, made) => particleOf(particle, made, names)),
    ...changed(attractors, ({ position, strength }) => ({ position, strength })),
    ...changed(links, ({ a, b, length }, made) => ({
      a: endOf(a),
      b: endOf(b),
      length,
      // Giving a length would make a slack link with stops rigid.
      stiffness:
        made.stiffness ??
        (made.slack && made.length === undefined && (made.minLength ?? made.maxLength) !== undefined ? 0 : undefined),
    })),
    ...changed(angles, ({ particles: [a, b, c], angle }) => ({ a: endOf(a), b: endOf(b), c: endOf(c), angle })),
    ...changed(hinges, (hinge, made) => hingeOf(hinge, made, names)),
    ...sliders.map(
      ({ particle, rope }): Thing => ({ type: "slider", particle: endOf(particle), rope: names.of(rope) }),
    ),
  ];
  return things.map(({ type, ...rest }, i) => {
    const id = names.ids.get(handles[i]);
    return { type: type as Type, ...(id && { id }), ...names.labelsOf(handles[i]), ...rest } as Thing;
  });
}

/**
 * Describes a world as it is now: each thing with the options that it was made with, its rest shape and its present
 * pose and speed. It leaves the world as it is, and throws if anything in it cannot be described.
 */
export function saveScene(world: Flat.World, options?: SaveOptions): Scene2D;
export function saveScene(world: Solid.World, options?: SaveOptions): Scene3D;
export function saveScene(world: AnyWorld, options?: SaveOptions): Scene;
export function saveScene(given: AnyWorld, options: SaveOptions = {}): Scene {
  if (typeof given?.addRope !== "function") throw new TypeError("saveScene: give it a World");
  for (const [key, value] of Object.entries(options)) {
    if (key !== "userData") throw new TypeError(`saveScene: there is no option "${key}". The only one is userData`);
    if (value !== undefined && typeof value !== "function")
      throw new TypeError(`saveScene: userData must be a function, got ${value}`);
  }
  const world = given as World;
  const workshop = new (world.constructor as new () => World)();
  let things: Thing[] = [];
  try {
    const settings = settingsOf(world, workshop);
    workshop.gravity = world.gravity;
    things = thingsOf(world, workshop, options);
    const { $schema, description, view } = headings.get(world) ?? {};
    const head = plain({
      $schema,
      version: VERSION,
      dimension: dimensionOf(world),
      description,
      world: settings,
      view,
    });
    const scene = { ...(head as object), things };
    checkScene(scene);
    // So that the scene shares no `userData` with the world.
    return structuredClone(scene) as Scene;
  } catch (cause) {
    const thing = cause instanceof SceneError && things[cause.path[1] as number];
    if (!thing) throw cause;
    const remedy = cause.path.includes("userData") ? ". Give saveScene a userData function that converts it" : "";
    throw new SceneError(
      cause.path,
      `saveScene: cannot save ${labelOf(thing.type, thing.name)}: this ${cause.reason}${remedy}`,
      { cause },
    );
  } finally {
    workshop.dispose();
  }
}
