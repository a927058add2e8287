import fc from "fast-check";
import { expect, test } from "vitest";
import { scenes } from "../scenes/index.js";
import { loadScene, parseScene, saveScene, stringifyScene } from "../src/scene.js";
import { anyEdit, applyEdit, newScene } from "./support/edits.js";
import { everyParticle, furthestApart, positionsOf, run, stateOf } from "./support/measures.js";
import { inEachSpace } from "./support/spaces.js";
import { distance, highest, norm } from "./support/vectors.js";

const copyOf = (world, options?) => loadScene(stringifyScene(saveScene(world, options)), world.constructor).world;
const LISTS = ["bodies", "particles", "links", "angles", "hinges", "colliders", "attractors"];

/** All that must be the same exactly. */
const structureOf = (world) => ({
  counts: LISTS.map((list) => world[list].length),
  labels: LISTS.flatMap((list) => world[list].map(({ name, userData }) => [name, userData])),
  bodies: world.bodies.map(({ count, edges, triangles }) => [count, edges.length, triangles?.length]),
  pins: everyParticle(world).map(({ pinned }) => pinned),
  settings: JSON.stringify([world.gravity, world.wind, world.gusts, world.timeStep, world.substeps, world.bounds]),
});

const placesOf = (world) => everyParticle(world).map((particle) => particle.attachment?.position ?? particle.position);
const sizeOf = (world) => Math.max(1, highest(placesOf(world).map(norm)));

function expectSame(copy, world) {
  expect(structureOf(copy)).toEqual(structureOf(world));
  const particles = everyParticle(world);
  if (particles.length === 0) return;
  // A rigid body's points are rebuilt from a pose that is held in float32.
  expect(furthestApart(placesOf(copy), placesOf(world))).toBeLessThan(1e-4 * sizeOf(world));
  const faults = everyParticle(copy).flatMap(({ mass, radius, velocity, body }, i) => {
    const own = particles[i];
    const isSame = {
      mass: mass === own.mass || Math.abs(mass / own.mass - 1) < 1e-4,
      radius: radius === own.radius,
      velocity: own.inverseMass === 0 || body?.pointAt || distance(velocity, own.velocity) === 0,
    };
    return Object.keys(isSame)
      .filter((key) => !isSame[key])
      .map((key) => `the ${key} of particle ${i}`);
  });
  expect(faults).toEqual([]);
}

test.each(Object.entries(scenes))("the scene %s loads as it was saved, and then moves alike", (_, scene) => {
  const { world, update } = scene.create(scene.bounds);
  const fresh = copyOf(world);
  expectSame(fresh, world);
  for (const each of [world, fresh]) run(each, 0.1);
  expect(furthestApart(placesOf(fresh), placesOf(world))).toBeLessThan(1e-3 * sizeOf(world));

  run(world, 0.3, () => update?.(world.timeStep));
  const before = JSON.stringify(stateOf(world));
  const moving = copyOf(world);
  expect(JSON.stringify(stateOf(world))).toBe(before);
  expectSame(moving, world);
  for (const each of [world, moving]) {
    // They follow the clock, which a loaded world starts again.
    each.gusts = undefined;
    // The solver starts with no tensions or contacts, and buckling cloth soon magnifies that.
    each.step();
  }
  expect(furthestApart(placesOf(moving), placesOf(world))).toBeLessThan(5e-3 * sizeOf(world));
});

inEachSpace((space) => {
  const { World, v } = space;

  // For a longer search: `SEED=7 RUNS=3000 npx vitest run scene-round-trips -t "any sequence"`.
  test("a world from any sequence of edits loads as it was saved", () => {
    const property = fc.property(fc.array(anyEdit, { maxLength: 25, size: "max" }), (edits) => {
      const scene = newScene(space);
      for (const edit of edits) {
        applyEdit(space, scene, edit);
        if (edit.frame) scene.world.step();
      }
      scene.world.step();
      expectSame(copyOf(scene.world), scene.world);
    });
    const { SEED, RUNS = 30 } = process.env;
    fc.assert(property, {
      seed: Number(SEED ?? 1),
      numRuns: Number(RUNS),
      endOnFailure: !SEED,
      includeErrorInReport: true,
    });
  });

  test("a stretched spring keeps its rest length, and a cut rope its pieces' lengths", () => {
    const world = new World();
    const rope = world.addRope({ from: v(0, 0), to: v(2, 0), segments: 10 });
    const weight = world.addParticle({ position: v(0, -1), name: "weight" });
    rope.first.pin();
    world.addLink(rope.first, weight, { stiffness: 20, damping: 5 });
    rope.cut(0.7);
    run(world, 0.5);
    const copy = copyOf(world);
    expect(copy.bodies[0].length).toBeNear(0.7, 1e-6);
    expect(copy.bodies[1].length).toBeNear(1.3, 1e-6);
    run(copy, 5);
    expect(copy.particles[0].position.y).toBeWithinPercent(-1 - 9.81 / 20, 1);
  });

  test("a crumpled cloth keeps its rest shape", () => {
    const world = new World();
    const cloth = world.addCloth({ origin: v(0, 0), across: v(1, 0), down: v(0, -1), columns: 4, rows: 4 });
    for (let column = 0; column < 4; column++) cloth.at(column, 0).pin();
    cloth.at(1, 3).position = v(0.3, -0.8);
    const copy = copyOf(world);
    run(copy, 3);
    expect(copy.bodies[0].at(1, 3).position).toBeNear(v(1 / 3, -1), 0.01);
  });

  test("worstStretch is that of the rigid links alone", () => {
    const world = new World();
    const [a, b, c] = [0, 2, 5].map((x) => world.addParticle({ position: v(x, 0), mass: 0 }));
    world.addLink(a, c, { length: 1, stiffness: 10 });
    world.addLink(b, c, { length: 4, slack: true });
    expect(world.worstStretch).toBe(0);
    world.addLink(a, b, { length: 1.6 });
    expect(world.worstStretch).toBeNear(0.25, 1e-6);
  });

  test("things with one name between them stay apart", () => {
    const world = new World();
    const [a, b, c] = [0, 1, 3].map((x) => world.addParticle({ position: v(x, 0), name: x < 3 ? "bead" : "#1" }));
    world.addLink(b, c);
    world.addLink(a, b);
    const copy = copyOf(world);
    expect(copy.links.map((link) => positionsOf([link.a, link.b]))).toEqual(
      world.links.map((link) => positionsOf([link.a, link.b])),
    );
  });

  test("what a collider ignores, and that nothing may sleep, are kept", () => {
    const world = new World({ sleep: false });
    const floor = world.addCollider({ shape: "box", position: v(0, -1), size: space.aligned(9, 1, 9) });
    const [gone, ghost] = [-3, -2, -1].map((x) => world.addParticle({ position: v(x, 0), radius: 0.1 }));
    floor.ignore([gone, ghost, world.addRope({ from: v(0, 0), to: v(1, 0) }).last]);
    gone.remove();
    const copy = copyOf(world);
    run(copy, 1);
    expect([...copy.particles, copy.bodies[0].particle(0)].map(({ position }) => position.y < -2)).toEqual([
      true,
      false,
      true,
    ]);
    expect(copy.sleep).toBe(false);
  });

  test("userData that is not JSON is refused by name, unless it is converted", () => {
    const world = new World();
    world.addParticle({ name: "hero", userData: new Map([["id", 7]]) });
    expect(() => saveScene(world)).toThrow(/cannot save the particle "hero".*userData function/);
    expect(copyOf(world, { userData: Object.fromEntries }).particles[0].userData).toEqual({ id: 7 });
  });

  test("a loaded scene keeps its description and view, and infinity survives JSON", () => {
    const heading = { version: 1, dimension: space.dimension, description: "Ünï 糸", view: { background: "navy" } };
    const things = [{ type: "particle", name: "Infinity", mass: "Infinity" }];
    const { world } = loadScene({ ...heading, things }, World);
    expect([world.particles[0].name, world.particles[0].inverseMass]).toEqual(["Infinity", 0]);
    expect(parseScene(stringifyScene(saveScene(world)))).toMatchObject({ ...heading, things });
  });
});
