import assert from "node:assert/strict";
import fc from "fast-check";
import { expect, test } from "vitest";
import { anyEdit, applyEdit, newScene, removeEverything } from "./support/edits.js";
import { isFiniteEverywhere, stateOf } from "./support/measures.js";
import { inEachSpace } from "./support/spaces.js";
import { checkStructure, rowsInUse, simulationOf, unplacedCount } from "./support/structure.js";

/** For a longer search: `SEED=7 RUNS=5000 npx vitest run random-edits`. */
const search = {
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.RUNS ?? 60),
  includeErrorInReport: true,
  // Shrinking a failure takes minutes, so it is only for a search that was asked for.
  endOnFailure: !process.env.SEED,
};
const sequences = fc.array(anyEdit, { maxLength: 40, size: "max" });

function runFrame(world, frame) {
  if (frame === "step") world.step();
  else if (frame > 0) world.advance(frame);
}

function play(space, scene, edits, afterEach = () => {}) {
  for (const edit of edits) {
    applyEdit(space, scene, edit);
    runFrame(scene.world, edit.frame);
    afterEach();
  }
  return scene.world;
}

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

inEachSpace((space) => {
  test("any sequence of edits keeps positions finite and indices in range", () => {
    const property = fc.property(sequences, (edits) => {
      const scene = newScene(space);
      const world = play(space, scene, edits, () => checkArrays(scene.world, space.dimension));
      expect(isFiniteEverywhere(world)).toBe(true);
    });
    fc.assert(property, search);
  });

  test("any sequence of edits gives the same result twice, whether or not it is drawn", () => {
    const property = fc.property(sequences, (edits) => {
      const drawn = newScene(space);
      play(space, drawn, edits, () => drawn.world.bodies.map(({ positions, edges }) => [positions, edges]));
      expect(JSON.stringify(stateOf(drawn.world))).toBe(JSON.stringify(stateOf(play(space, newScene(space), edits))));
    });
    fc.assert(property, search);
  });

  test("any sequence of edits keeps the tables consistent, and leaks nothing", () => {
    const property = fc.property(sequences, (edits) => {
      const scene = newScene(space);
      const sim = simulationOf(scene.world);
      const world = play(space, scene, edits, () => checkStructure(sim));
      // A reel or a break changes links as the step ends. Otherwise a step leaves nothing without a solver.
      const isReeling = sim.reels.used > 0;
      world.step();
      checkStructure(sim);
      if (!isReeling && world.events.length === 0) expect(unplacedCount(sim)).toBe(0);
      removeEverything(scene);
      checkStructure(sim);
      expect(rowsInUse(sim)).toBe(0);
    });
    fc.assert(property, search);
  });
});
