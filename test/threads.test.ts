// A worker cannot run TypeScript, so these take the threads entry from the build.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { startThreads } from "../dist/threads/node.js";
import { World } from "../src/3d.js";
import { startPool } from "../src/threads/pool.js";
import { anyEditOfAll, playEdit } from "./support/edits.js";
import { squareMesh } from "./support/meshes.js";
import { addCurtain } from "./support/scenes.js";
import { search } from "./support/search.js";
import { flatSpace, inEachSpace, solidSpace } from "./support/spaces.js";
import { range } from "./support/vectors.js";

const built = (file) => JSON.stringify(new URL(`../dist/${file}`, import.meta.url).href);

/** By default these share every phase, however short. */
async function eagerThreads(workers, threshold = 0) {
  const threads = await startThreads({ workers, threshold });
  onTestFinished(() => threads.stop());
  return threads;
}

function hashAfter(world, steps) {
  for (let i = 0; i < steps; i++) world.step();
  return world.hash();
}

/** Enough discs for two zones, thrown together so that they mix. */
function addCrowd({ dimension, aligned }, world) {
  const side = dimension === 2 ? 65 : 16;
  const positions = range(4300).flatMap((i) => {
    const [x, z, y] = [i % side, Math.floor(i / side) % side, Math.floor(i / side ** (dimension - 1))];
    return [0.1 + 0.101 * x + 0.04 * (y % 2), 0.06 + 0.1 * y, 0.1 + 0.101 * z].slice(0, dimension);
  });
  world.bounds = { min: aligned(0, 0, 0), max: aligned(0.13 * side, 50, 0.13 * side) };
  const crowd = world.addParticles({ positions, radius: 0.05 });
  for (let i = 0; i < crowd.count; i += 37) crowd.particle(i).velocity = aligned(i % 2 ? 6 : -6, 0, 0);
  return crowd;
}

const SCENES = {
  crowd: addCrowd,
  "cloth over a ball": (space, world) => {
    const { v } = space;
    world.addCollider({ shape: "ball", position: v(0.5, -0.6, 0.3), radius: 0.3 });
    const down = space.dimension === 2 ? v(0.7, -0.2) : v(0, 0, 1);
    const cloth = world.addCloth({ origin: v(0, 0), across: v(1, 0), down, columns: 20, rows: 20 });
    cloth.at(0, 0).pin();
  },
  "tangling ropes": ({ v }, world) => {
    world.addAttractor({ position: v(0, -1), strength: 20 });
    for (const i of range(14)) {
      const rope = world.addRope({ from: v(0, 0.1 * i), to: v(i % 2 ? 1 : -1, 0.1 * i), segments: 10 + i });
      rope.first.pin();
      if (i % 5 === 0) rope.last.mass = 20;
    }
  },
};

inEachSpace((space) => {
  test.each(Object.keys(SCENES))("%s has the same hash with no threads, and with 1 or 3 workers", async (name) => {
    const run = (threads) => {
      const world = new space.World({ threads });
      SCENES[name](space, world);
      return hashAfter(world, name === "crowd" ? 12 : 30);
    };
    const alone = run();
    for (const workers of [1, 3]) expect(run(await eagerThreads(workers))).toBe(alone);
  });

  test("any sequence of edits gives the same hash with a worker as without", async () => {
    const threads = await eagerThreads(1);
    const shared = new space.World({ threads });
    const empty = shared.snapshot();
    const play = (world, edits) => {
      world.restore(empty);
      for (const edit of edits) playEdit(space, world, edit);
      return world.hash();
    };
    const property = fc.property(fc.array(anyEditOfAll, { maxLength: 30, size: "max" }), (edits) => {
      expect(play(shared, edits)).toBe(play(new space.World(), edits));
    });
    fc.assert(property, search(15));
  });
});

test("a mesh cloth, whose strands are short, has the same hash with workers", async () => {
  const run = (threads) => {
    const world = new World({ threads });
    const { positions, indices } = squareMesh(12, (x, y) => [x, 0, y], "rough");
    world.addCloth({ positions, indices }).particle(0).pin();
    return hashAfter(world, 20);
  };
  expect(run(await eagerThreads(2))).toBe(run());
});

test("a crowd goes between worlds with and without threads, and loses particles, with the same future", async () => {
  const [first, second] = [new flatSpace.World(), new flatSpace.World({ threads: await eagerThreads(1) })];
  addCrowd(flatSpace, first);
  hashAfter(first, 6);
  second.restore(first.snapshot());
  for (const world of [first, second]) {
    const [crowd] = world.bodies;
    for (let i = crowd.count - 1; i > 0; i -= 9) crowd.particle(i).remove();
  }
  expect(hashAfter(second, 6)).toBe(hashAfter(first, 6));
  first.restore(second.snapshot());
  expect(hashAfter(second, 2)).toBe(hashAfter(first, 2));
});

test("sleepers and what wakes them have the same hash with workers", async () => {
  const run = (threads) => {
    const world = new flatSpace.World({ threads, bounds: { min: { x: 0, y: 0 }, max: { x: 30, y: 9 } } });
    const balls = range(40).map((i) => world.addParticle({ position: { x: 0.5 + i / 2, y: 0.1 }, radius: 0.1 }));
    hashAfter(world, 90);
    expect(world.asleep).toBe(true);
    balls[10].velocity = { x: 8, y: 0 };
    return hashAfter(world, 30);
  };
  expect(run(await eagerThreads(2))).toBe(run());
});

test("what does not fit in a thread's room gives the same hash: a million finds, and very long ropes", async () => {
  const run = (threads) => {
    const world = new flatSpace.World({ threads, substeps: 2 });
    world.addParticles({ positions: new Float32Array(3200), radius: 0.05 });
    for (const y of range(5)) world.addRope({ from: { x: 5, y }, to: { x: 500, y }, segments: 8000 }).first.pin();
    return hashAfter(world, 2);
  };
  expect(run(await eagerThreads(1))).toBe(run());
});

test("a body that blows up is frozen alike with workers, and they go on helping", async () => {
  const threads = await eagerThreads(1);
  const worlds = [new World({ threads, sleep: false }), new World({ sleep: false })];
  for (const world of worlds) {
    SCENES["tangling ropes"](solidSpace, world);
    const rope = world.addRope({ from: { x: 5, y: 0, z: 0 }, to: { x: 6, y: 0, z: 0 }, mass: 1e-12 });
    rope.particle(1).applyForce({ x: 1e12, y: -1e12, z: 0 });
    world.step();
    expect(world.events).toMatchObject([{ type: "frozen" }]);
  }
  const before = threads.blocks;
  for (let step = 0; step < 10_000 && threads.blocks === before; step++) for (const world of worlds) world.step();
  expect(threads.blocks).toBeGreaterThan(before);
  expect(worlds[0].hash()).toBe(worlds[1].hash());
});

test("wherever memory runs out as a crowd is given its zones, the world goes on", () => {
  const { grow } = WebAssembly.Memory.prototype;
  for (let allowed = 0, hasFailed = true; hasFailed; allowed++) {
    const world = new flatSpace.World();
    const crowd = addCrowd(flatSpace, world);
    let calls = 0;
    const spy = vi.spyOn(WebAssembly.Memory.prototype, "grow").mockImplementation(function (pages) {
      if (calls++ === allowed) throw new RangeError("Maximum memory size exceeded");
      return grow.call(this, pages);
    });
    try {
      world.step();
    } catch (error) {
      expect(error.message).toMatch(/^Out of memory/);
    }
    spy.mockRestore();
    hasFailed = calls > allowed;
    hashAfter(world, 2);
    expect(world.events).toEqual([]);
    expect(crowd.positions.every((value) => value > 0 && value < 9)).toBe(true);
  }
});

test("workers take part in a large world's steps, and none in a small one's", async () => {
  const [small, large] = [await eagerThreads(1, 6), await eagerThreads(1, 6)];
  const worlds = [new World({ threads: small }), new World({ threads: large, sleep: false })];
  addCurtain(solidSpace, worlds[0]);
  addCrowd(solidSpace, worlds[1]);
  while (large.blocks === 0) for (const world of worlds) world.step();
  expect(small.blocks).toBe(0);
});

test("dispose ends the workers, and after stop a world goes on alone", async () => {
  const started = once(process, "worker");
  const threads = await eagerThreads(1);
  const [worker] = await started;
  new World({ threads }).dispose();
  expect(threads.workers).toBe(0);
  await once(worker, "exit");

  const stopped = await eagerThreads(2);
  const worlds = [new World({ threads: stopped }), new World()];
  for (const world of worlds) {
    addCurtain(solidSpace, world);
    world.step();
  }
  stopped.stop();
  expect(hashAfter(worlds[0], 5)).toBe(hashAfter(worlds[1], 5));
});

test("the workers of a world that is dropped end when it is collected", async () => {
  const threads = await eagerThreads(1);
  (() => new World({ threads }).step())();
  for (let tries = 0; threads.workers > 0 && tries < 100; tries++) {
    gc();
    await pause(10);
  }
  expect(threads.workers).toBe(0);
});

test("workers do not keep a process alive", () => {
  const script = `
    import { World } from ${built("2d.js")};
    import { startThreads } from ${built("threads/node.js")};
    globalThis.world = new World({ threads: await startThreads({ workers: 2 }) });
    world.step();
    console.log(world.time > 0);`;
  const options = { encoding: "utf8", timeout: 100_000 };
  expect(spawnSync(process.execPath, ["--input-type=module", "--eval", script], options)).toMatchObject({
    status: 0,
    stdout: "true\n",
  });
});

test("a worker that dies between steps makes one step throw, and leaves the world intact", async () => {
  const started = once(process, "worker");
  const threads = await eagerThreads(2);
  const [worker] = await started;
  const worlds = [new World({ threads }), new World()];
  for (const world of worlds) addCurtain(solidSpace, world);
  await worker.terminate();
  expect(() => worlds[0].step()).toThrow(/a worker thread has died. The world is intact/);
  expect(threads.workers).toBe(1);
  expect(hashAfter(worlds[0], 5)).toBe(hashAfter(worlds[1], 5));
});

/** A pool of one real worker, whose kernels do this in place of their first block. */
function poolThatDoes(fault) {
  const script = `
    WebAssembly.Instance = class { exports = { useThreads() {}, runTask() { ${fault} } } };
    import(${built("threads/node-worker.js")});`;
  return startPool({ threshold: 0 }, 2, (onReady, onEnd) =>
    new Worker(script, { eval: true, execArgv: [] }).on("message", onReady).on("error", onEnd),
  );
}

test.each([
  ["throws", "throw new Error('trap')"],
  ["vanishes", "process.exit()"],
])("a worker that %s in the middle of its work makes every step throw", async (_, fault) => {
  const threads = await poolThatDoes(fault);
  const world = new World({ threads, sleep: false });
  addCurtain(solidSpace, world);
  expect(() => {
    for (;;) world.step();
  }).toThrow(/died or stalled in the middle of a step/);
  expect(() => world.step()).toThrow(/Make a new World/);
  expect(threads.workers).toBe(0);
});

test("the calling thread does all the work of a worker that never comes", async () => {
  const threads = await startPool({ threshold: 0 }, 2, (onReady) => {
    onReady();
    return { postMessage() {}, terminate() {} };
  });
  const worlds = [new World({ threads }), new World()];
  for (const world of worlds) addCurtain(solidSpace, world);
  expect(hashAfter(worlds[0], 5)).toBe(hashAfter(worlds[1], 5));
});

test("bad input is refused by name", async () => {
  await expect(startThreads({ workers: 1.5 })).rejects.toThrow(
    /startThreads: workers must be a whole number from 0 to 31/,
  );
  await expect(startThreads({ count: 2 })).rejects.toThrow(/there is no option "count"/);
  const pending = eagerThreads(0);
  for (const threads of [pending, 4, null]) expect(() => new World({ threads })).toThrow(/await startThreads\(\)/);
  const threads = await pending;
  expect(() => new World({ threads, substeps: 0 })).toThrow(/substeps/);
  new World({ threads }).step();
  expect(() => new World({ threads })).toThrow(/given to another world/);
});
