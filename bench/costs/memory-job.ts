import { loadTautly } from "../engine.js";
import { sheet } from "./sheet.js";

/** Enough for the first check for sleep, which has a table of its own. */
const STEPS = 20;

// Held here so that the collector cannot take what is being weighed.
const keptAlive: unknown[] = [];

/** The bytes that a world with one default cloth holds, once it has been stepped and read for drawing. */
export async function weighCloth(side: number) {
  const { World } = await loadTautly[3]();
  const before = bytesInUse();
  const world = new World();
  const cloth = world.addCloth(sheet(side));
  for (let i = 0; i < STEPS; i++) world.step();
  keptAlive.push(world, cloth, cloth.positions, cloth.edges, cloth.triangles);
  const after = bytesInUse();
  return { particles: cloth.count, heap: after.heapUsed - before.heapUsed, external: after.external - before.external };
}

/**
 * `external` counts each array buffer and WebAssembly memory once; adding `arrayBuffers` would count the former twice.
 * It leaves out shared WebAssembly memory, so a threaded world cannot be weighed this way.
 */
function bytesInUse(): NodeJS.MemoryUsage {
  if (!globalThis.gc) throw new Error("weighing memory needs node --expose-gc");
  // Buffers are freed in the background after a collection; the next one waits for that.
  globalThis.gc();
  globalThis.gc();
  return process.memoryUsage();
}
