import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { anyEditOfAll, applyEdit, playEdit, removeEverything } from "./support/edits.js";
import { isFiniteEverywhere, run, stateOf } from "./support/measures.js";
import { addHangingRope, addSheet } from "./support/scenes.js";
import { search } from "./support/search.js";
import { flatSpace, inEachSpace } from "./support/spaces.js";
import { checkStructure, rowsInUse, simulationOf } from "./support/structure.js";

afterEach(() => vi.restoreAllMocks());

const refuse = () => {
  throw new RangeError("Maximum memory size exceeded");
};

/** Runs `work` with every growth of a table refused after the first few. Returns whether any was. */
function starved({ store }, allowed, work) {
  const { resize } = store;
  let left = allowed;
  store.resize = (...parameters) => (left-- > 0 ? resize.apply(store, parameters) : refuse());
  try {
    work();
  } catch (error) {
    if (left >= 0) throw error;
  }
  store.resize = resize;
  return left < 0;
}

test("a million particles fall, and are saved and restored", () => {
  const world = new flatSpace.World();
  const positions = Float64Array.from({ length: 2e6 }, (_, i) => (i % 2 ? Math.floor(i / 2000) : (i / 2) % 1000));
  const body = world.addParticles({ positions, radius: 0.1 });
  world.step();
  const bytes = world.snapshot();
  world.step();
  const hash = world.hash();
  expect(body.particle(999_999).position).toBeNear({ x: 999, y: 999 - 9.81 / 2 / 900 }, 1e-6);
  world.restore(bytes);
  world.step();
  expect(world.hash()).toBe(hash);
  world.dispose();
});

inEachSpace((space) => {
  const { World, v, dimension } = space;

  test("50,000 particles at one point neither hang nor exhaust memory", () => {
    const world = new World({ substeps: 2 });
    const body = world.addParticles({ positions: new Float32Array(50_000 * dimension), radius: 0.1 });
    world.step();
    world.step();
    expect(body.positions.every((value) => Math.abs(value) < 10)).toBe(true);
    expect(body.sim.store.memory.buffer.byteLength).toBeLessThan(400e6);
    world.dispose();
  });

  test("when memory runs out, a builder and a step say so and leave the world as it was", () => {
    const world = new World();
    const rope = addHangingRope(space, world);
    world.step();
    const hash = world.hash();
    const grow = vi.spyOn(WebAssembly.Memory.prototype, "grow").mockImplementation(refuse);
    const addLargeSheet = () => addSheet(space, world, { origin: v(3, 0), columns: 50, rows: 50 });
    expect(addLargeSheet).toThrow(/^Out of memory: the world would need \d+ MB/);
    expect(world.hash()).toBe(hash);

    grow.mockRestore();
    const cloth = addLargeSheet();
    const state = stateOf(world);
    vi.spyOn(WebAssembly.Memory.prototype, "grow").mockImplementation(refuse);
    expect(() => world.step()).toThrow(/^Out of memory/);
    expect(stateOf(world)).toEqual(state);
    cloth.remove();
    run(world, 0.5);
    expect(rope.last.position).toBeNear(v(0, -2), 0.002);
  });

  test("wherever in an edit or a step memory runs out, the world stays whole", () => {
    const edits = fc.array(fc.tuple(anyEditOfAll, fc.nat(4), fc.nat(6)), { minLength: 10, maxLength: 25 });
    const property = fc.property(edits, (sequence) => {
      const world = new World();
      const sim = simulationOf(world);
      for (const [edit, inEdit, inStep] of sequence) {
        const before = JSON.stringify(stateOf(world));
        if (!/^add(?!Slider|Point$)/.test(edit.name)) playEdit(space, world, edit);
        else if (starved(sim, inEdit, () => applyEdit(space, { world }, edit)))
          expect(JSON.stringify(stateOf(world)), edit.name).toBe(before);
        checkStructure(sim);
        starved(sim, inStep, () => world.step());
        checkStructure(sim);
        expect(world.events.filter(({ type }) => type === "frozen")).toEqual([]);
      }
      world.step();
      expect(isFiniteEverywhere(world)).toBe(true);
      removeEverything(world);
      expect(rowsInUse(sim)).toBe(0);
    });
    fc.assert(property, search(30));
  });
});
