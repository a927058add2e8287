import assert from "node:assert/strict";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ADDRESSES_START } from "../src/state/constants.js";
import { TRANSIENT } from "../src/state/roles.js";
import { asFromAnotherBuild } from "./support/altered.js";
import { anyEditOfAll, playEdit, removeEverything } from "./support/edits.js";
import { everyParticle, isFiniteEverywhere, stateOf } from "./support/measures.js";
import { search } from "./support/search.js";
import { inEachSpace } from "./support/spaces.js";
import { checkStructure, rowsInUse, simulationOf, unplacedCount } from "./support/structure.js";

const sequences = fc.array(anyEditOfAll, { maxLength: 40, size: "max" });
/** After an edit: nothing, a snapshot, or a rollback to the one with this number. */
const detours = fc.array(fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, fc.constant("save"), fc.nat(9)), {
  minLength: 40,
  maxLength: 40,
});
const LISTS = ["bodies", "links", "angles", "hinges", "colliders", "attractors", "sliders", "grabs"];

const handlesOf = (world) => [...LISTS.flatMap((list) => world[list]), ...everyParticle(world)];
const arraysOf = (world) =>
  [...world.bodies, ...world.colliders].map(({ positions, edges, triangles }) => [positions, edges, triangles]);

/** All that a user can see, as text. */
const sightOf = (world) =>
  JSON.stringify([
    world.hash(),
    stateOf(world),
    handlesOf(world).map(({ constructor: type, name }) => [type.name, name]),
    arraysOf(world).map((arrays) => arrays.map((array) => array?.join())),
  ]);

/** Returns the hash and the kinds of event after each edit. */
const play = (space, world, edits, afterEach = (_index) => {}) =>
  edits.map((edit, i) => {
    playEdit(space, world, edit);
    const events = edit.frame ? world.contactEvents.map(({ type }) => type) : [];
    afterEach(i);
    return [world.hash(), ...events].join();
  });

function checkArrays(world, dimension) {
  for (const { count, positions, edges, triangles = [] } of world.bodies) {
    assert.equal(positions.length, count * dimension, "the length of positions");
    assert.ok(positions.every(Number.isFinite), "a drawn position is not finite");
    assert.ok(
      [...edges, ...triangles].every((index) => index < count),
      "an index is out of range",
    );
  }
}

/** Fills with NaN all the working space that the kernels have used. No step may read what was left there. */
function spoilerOf({ store }) {
  const statics = () => new Int32Array(store.memory.buffer, 0, ADDRESSES_START / 4);
  const constants = statics().slice();
  return () => {
    const words = statics();
    for (let i = 0; i < words.length; i++) if (words[i] !== constants[i]) words[i] = -1;
    for (const { name, layout, end } of store.ordered)
      if (TRANSIENT.has(name)) store.bytes.fill(255, layout[0].address, end);
  };
}

inEachSpace((space) => {
  test("any sequence of edits and rollbacks keeps the state finite and the tables consistent, and leaks nothing", () => {
    const property = fc.property(sequences, detours, (edits, after) => {
      const world = new space.World();
      const sim = simulationOf(world);
      const saves = [];
      play(space, world, edits, (i) => {
        assert.ok(!world.events.some(({ type }) => type === "frozen"), "something was frozen");
        if (after[i] === "save") {
          saves.push({ bytes: world.snapshot(), sight: sightOf(world), handles: handlesOf(world) });
        } else if (after[i] !== undefined && saves.length > 0) {
          const { bytes, sight, handles } = saves[after[i] % saves.length];
          const later = handlesOf(world).filter((handle) => !handles.includes(handle));
          world.restore(bytes);
          assert.equal(sightOf(world), sight);
          assert.ok(
            handlesOf(world).every((handle, j) => handle === handles[j]),
            "a handle has been replaced",
          );
          assert.ok(
            later.every(({ removed }) => removed),
            "something from after the snapshot is still there",
          );
        }
        checkStructure(sim);
        checkArrays(world, space.dimension);
      });
      expect(isFiniteEverywhere(world)).toBe(true);
      // A reel or a break changes links as the step ends. Otherwise a step leaves nothing without a solver.
      const isReeling = sim.reels.used > 0;
      world.step();
      checkStructure(sim);
      if (!isReeling && world.events.length === 0) expect(unplacedCount(sim)).toBe(0);
      removeEverything(world);
      checkStructure(sim);
      expect(rowsInUse(sim)).toBe(0);
    });
    fc.assert(property, search(60));
  });

  test("any sequence of edits gives the same result twice, whether or not it is looked at", () => {
    const property = fc.property(sequences, (edits) => {
      const [watched, alone] = [new space.World(), new space.World()];
      const [sim] = [watched, alone].map(simulationOf);
      const spoil = spoilerOf(sim);
      play(space, watched, edits, () => {
        arraysOf(watched);
        watched.snapshot();
        watched.raycast(space.v(0, 5), space.v(0.1, -1));
        spoil();
      });
      for (const edit of edits) playEdit(space, alone, edit);
      expect(JSON.stringify(stateOf(watched))).toBe(JSON.stringify(stateOf(alone)));
      expect(watched.hash()).toBe(alone.hash());
    });
    fc.assert(property, search(40));
  });

  test("after any edits, a snapshot has the same future in its own world and in another", () => {
    const property = fc.property(sequences, (edits) => {
      const [past, future] = [edits.slice(0, edits.length >> 1), edits.slice(edits.length >> 1)];
      const [world, other] = [new space.World(), new space.World()];
      play(space, world, past);
      const bytes = world.snapshot();
      const hashes = play(space, world, future);
      const sight = sightOf(world);
      play(space, other, future.slice(0, 3));
      for (const each of [world, other]) {
        each.restore(bytes);
        expect(play(space, each, future)).toEqual(hashes);
        expect(sightOf(each)).toBe(sight);
      }
    });
    fc.assert(property, search(40));
  });

  test("after any edits, another release would open a snapshot whole", () => {
    const property = fc.property(sequences, (edits) => {
      const [world, later] = [new space.World(), new space.World()];
      const sim = simulationOf(later);
      play(space, world, edits);
      later.restore(asFromAnotherBuild(world.snapshot()));
      checkStructure(sim);
      expect(sightOf(later).slice(18)).toBe(sightOf(world).slice(18));
      play(space, later, edits.slice(0, 5), () => checkStructure(sim));
      expect(isFiniteEverywhere(later)).toBe(true);
      removeEverything(later);
      expect(rowsInUse(sim)).toBe(0);
    });
    fc.assert(property, search(30));
  });
});
