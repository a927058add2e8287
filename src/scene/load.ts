import { buildBody, inGravityOf, isBody, optionsOf, particleAt } from "./build.js";
import {
  type AnyWorld,
  type Body,
  type Collider,
  dimensionOf,
  type End,
  type Handle,
  type Particle,
  type Rigid,
  type Rope,
  type Thing,
  type Type,
  type World,
} from "./engine.js";
import { type Path, SceneError, within } from "./error.js";
import { checkScene, parseScene } from "./read.js";
import type { Scene } from "./schema.js";

type Result<W, Call extends string> = W extends Record<Call, (...args: never[]) => infer Made> ? Made : never;
type Grid<W> = W extends { addCloth: { (options: never): infer Made; (options: never): unknown } } ? Made : never;
type HandleOf<W, T extends Type> = T extends "cloth"
  ? Grid<W>
  : Result<W, T extends "meshCloth" ? "addCloth" : `add${Capitalize<T>}`>;

export interface LoadedScene<W> {
  readonly world: W;
  /** The checked description that it was made from. */
  readonly scene: Scene;
  /** The handle of each of the scene's `things`, in their order. */
  readonly things: readonly HandleOf<W, Type>[];
  /** The thing with this `id` or `name`. It throws unless there is just one, of this `type` if that is given. */
  find<T extends Type = Type>(name: string, type?: T): HandleOf<W, T>;
}

/** What a scene says beside its world, kept so that saving that world loses none of it. */
export const headings = new WeakMap<object, Pick<Scene, "$schema" | "description" | "view">>();

/** Finds things by `id`, or else by `name`. */
function finderFor(things: Thing[]): (name: string, path: Path, type?: Type | "body") => number {
  const [byId, byName] = [new Map<string, number[]>(), new Map<string, number[]>()];
  things.forEach(({ id, name }, i) => {
    for (const [key, found] of [
      [id, byId],
      [name, byName],
    ] as const) {
      if (key !== undefined) found.set(key, [...(found.get(key) ?? []).slice(0, 1), i]);
    }
  });
  return (name, path, type) => {
    const [first, second] = byId.get(name) ?? byName.get(name) ?? [];
    const quoted = JSON.stringify(name);
    if (first === undefined) throw new SceneError(path, `no thing is named ${quoted}`);
    if (second !== undefined)
      throw new SceneError(
        path,
        `things[${first}] and things[${second}] are both named ${quoted}. Give one an id of its own`,
      );
    if (!type || (type === "body" ? isBody(things[first]) : things[first].type === type)) return first;
    const remedy = type === "particle" && isBody(things[first]) ? `. Use { "body": ${quoted}, "at": … }` : "";
    throw new SceneError(path, `${quoted} is of type "${things[first].type}", and this needs a ${type}${remedy}`);
  };
}

function addThing(world: World, thing: Thing, path: Path): Handle | undefined {
  if (isBody(thing)) return buildBody(world, thing, path);
  if (thing.type === "collider") return world.addCollider(optionsOf(thing));
  if (thing.type === "attractor") return world.addAttractor(optionsOf(thing));
  if (thing.type !== "particle") return undefined;
  const particle = inGravityOf(world, thing, () => world.addParticle(optionsOf(thing, "pinned")));
  if (thing.pinned) particle.pin();
  return particle;
}

/** Makes a joint, or the attachments of something that is already `made`. */
function join(
  world: World,
  thing: Thing,
  made: Handle | undefined,
  path: Path,
  get: (name: string, path: Path, type: Type | "body") => unknown,
): Handle {
  const at = (...keys: Path): Path => [...path, ...keys];
  const end = (value: End, ...keys: Path): Particle =>
    typeof value === "string"
      ? (get(value, at(...keys), "particle") as Particle)
      : particleAt(get(value.body, at(...keys, "body"), "body") as Body, value.at, at(...keys, "at"));
  switch (thing.type) {
    case "link":
      return world.addLink(end(thing.a, "a"), end(thing.b, "b"), optionsOf(thing, "a", "b"));
    case "angle":
      return world.addAngle(end(thing.a, "a"), end(thing.b, "b"), end(thing.c, "c"), optionsOf(thing, "a", "b", "c"));
    case "hinge": {
      const b = thing.b === undefined ? undefined : (get(thing.b, at("b"), "rigid") as Rigid);
      return world.addHinge(get(thing.a, at("a"), "rigid") as Rigid, b, optionsOf(thing, "a", "b"));
    }
    case "slider": {
      const slider = world.addSlider(end(thing.particle, "particle"), get(thing.rope, at("rope"), "rope") as Rope);
      return Object.assign(slider, optionsOf(thing, "particle", "rope") as object);
    }
    case "collider":
      if (thing.ignore) (made as Collider).ignore(thing.ignore.map((each, i) => end(each, "ignore", i)));
      break;
    case "particle":
      if (thing.attach !== undefined)
        (made as Particle).attach(get(thing.attach, at("attach"), "collider") as Collider);
  }
  for (const [i, attachment] of ((isBody(thing) && thing.attach) || []).entries()) {
    const collider = get(attachment.to, at("attach", i, "to"), "collider") as Collider;
    particleAt(made as Body, attachment.at, at("attach", i, "at")).attach(collider);
  }
  return made as Handle;
}

/**
 * Makes a new world from a scene, or from the text or bytes of a scene file. Give it the `World` of `tautly/2d` or of
 * `tautly/3d`, to match the scene's `dimension`: so a page downloads only the one that it uses.
 */
export function loadScene<W extends AnyWorld>(
  source: Scene | string | Uint8Array,
  World: new (options?: never) => W,
): LoadedScene<W> {
  if (typeof World !== "function")
    throw new TypeError('loadScene: the second argument must be the World class of "tautly/2d" or "tautly/3d"');
  const scene = typeof source === "string" || source instanceof Uint8Array ? parseScene(source) : checkScene(source);
  const things = scene.things as Thing[];
  const world = new World() as W & World;
  try {
    if (dimensionOf(world) !== scene.dimension)
      throw new SceneError(["dimension"], `this scene needs the World of "tautly/${scene.dimension}d"`);
    // Gusts are sized by gravity, so that comes first whatever the order of the keys.
    const { gravity = world.gravity, ...settings } = scene.world ?? {};
    for (const [key, value] of Object.entries({ gravity, ...settings }))
      if (value !== undefined) within(["world", key], value, () => Object.assign(world, { [key]: value }));
    const indexOf = finderFor(things);
    const made = things.map((thing, i) => within(["things", i], thing, () => addThing(world, thing, ["things", i])));
    const get = (name: string, path: Path, type?: Type | "body"): unknown => made[indexOf(name, path, type)];
    things.forEach((thing, i) => {
      made[i] = within(["things", i], thing, () => join(world, thing, made[i], ["things", i], get));
    });
    const { $schema, description, view } = scene;
    headings.set(world, structuredClone({ $schema, description, view }));
    return { world, scene, things: made as never, find: (name, type) => get(name, [], type) as never };
  } catch (error) {
    world.dispose();
    throw error;
  }
}
