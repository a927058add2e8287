import type { Body, World } from "../../dist/3d.js";
import { startThreads, type ThreadOptions } from "../../dist/threads/node.js";
import { loadWorld } from "../engine.js";
import { meanMillisecondsOf } from "../harness/timing.js";
import { PILE_HALF_WIDTH, pile } from "../scenes/pile.js";
import { sheet } from "./sheet.js";

const WARM_UP_MS = 500;
const LEAST_TIMED_MS = 500;

function dropCloth(world: World, side: number): Body[] {
  const cloth = world.addCloth(sheet(side));
  for (const column of [0, side - 1]) cloth.at(column, 0).pin();
  return [cloth];
}

/** Level, as in the races, but far enough apart to miss each other. Each strikes itself as it whips. */
function dropRopes(world: World, count: number): Body[] {
  return Array.from({ length: count }, (_, i) => {
    const rope = world.addRope({ from: { x: 0, y: 0, z: i / 2 }, to: { x: 5, y: 0, z: i / 2 }, segments: 50 });
    rope.first.pin();
    return rope;
  });
}

/** The `pile` race's depth, from 10,000 discs up. */
function dropDiscs(world: World, count: number): Body[] {
  const halfWidth = PILE_HALF_WIDTH[2] * Math.max(count / 10_000, Math.sqrt(count / 10_000));
  const { positions, radius } = pile(2, count, halfWidth);
  world.bounds = { min: { x: -halfWidth, y: 0, z: 0 }, max: { x: halfWidth, y: 100, z: 0 } };
  return [world.addParticles({ positions, radius })];
}

const SCENES = {
  cloth: { dimension: 3, frames: 90, fill: dropCloth },
  ropes: { dimension: 3, frames: 180, fill: dropRopes },
  discs: { dimension: 2, frames: 180, fill: dropDiscs },
} as const;
export type ThreadScene = keyof typeof SCENES;

let sharedMs = 0;
let jobs = 0;

/** Times the kernels' one import, which runs each phase that they share out. */
function watchSharing(): void {
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, [module, { env }]) {
      const shareOut = (...job: number[]): number => {
        const start = performance.now();
        const result = env.shareOut(...job);
        sharedMs += performance.now() - start;
        jobs++;
        return result;
      };
      return new Instance(module, { env: { ...env, shareOut } });
    },
  });
}

/** Times frames at default settings, drawing included, from the second on. With no `options` there are no threads. */
export async function timeThreads(name: ThreadScene, size: number, options: ThreadOptions | null) {
  const { dimension, frames, fill } = SCENES[name];
  const World = await loadWorld(dimension);
  if (options) watchSharing();
  const run = async (mostMs: number) => {
    const world = new World({ threads: options ? await startThreads(options) : undefined });
    for (const body of fill(world, size)) body.positions;
    world.step();
    sharedMs = jobs = 0;
    const end = performance.now() + mostMs;
    const ms = meanMillisecondsOf(frames, () => performance.now() < end && world.step());
    const hash = world.hash();
    world.dispose();
    return { ms, serialMs: ms - sharedMs / frames, jobs: jobs / frames, hash };
  };
  for (const end = performance.now() + WARM_UP_MS; performance.now() < end; ) await run(WARM_UP_MS);
  const end = performance.now() + LEAST_TIMED_MS;
  const runs = [await run(Infinity)];
  while (performance.now() < end) runs.push(await run(Infinity));
  return runs.sort((a, b) => a.ms - b.ms)[runs.length >> 1];
}
