import { loadSimulator } from "../contenders/contender.js";
import { simulate } from "../contenders/simulation.js";
import { meanMillisecondsOf } from "../harness/timing.js";
import { RACES, type RaceName } from "../races/catalog.js";

type Kernel = (...values: number[]) => number;

/** The mean milliseconds of a call of each named kernel, over a race at default settings. */
export async function timeKernels(race: RaceName, names: string[]): Promise<number[]> {
  const totals = names.map(() => ({ ms: 0, calls: 0 }));
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, [module, imports]) {
      const exports = { ...new Instance(module, imports).exports } as Record<string, Kernel>;
      for (const [i, name] of names.entries()) {
        const kernel = exports[name];
        exports[name] = (...values) => {
          const start = performance.now();
          const result = kernel(...values);
          totals[i].ms += performance.now() - start;
          totals[i].calls++;
          return result;
        };
      }
      return { exports };
    },
  });
  const scene = RACES[race].scene(RACES[race].usualSize);
  const simulator = await loadSimulator({ engine: "tautly" }, scene.dimension);
  simulate(simulator, scene, scene.frames);
  for (const total of totals) total.ms = total.calls = 0;
  simulate(simulator, scene, scene.frames);
  return totals.map(({ ms, calls }) => ms / calls);
}

/** Reads half of the bytes and writes the other half. */
export function timeCopy(bytes: number): number {
  const memory = new Uint8Array(bytes).fill(1);
  return meanMillisecondsOf(5000, () => memory.copyWithin(0, bytes / 2));
}
