import { Session } from "node:inspector/promises";
import type { World } from "../../dist/3d.js";
import { loadWorld } from "../engine.js";
import { meanMillisecondsOf, millisecondsOf } from "../harness/timing.js";
import { FRAMES, GRAVITY } from "../scenes/scene.js";
import { HOSTS, type HostName } from "./hosts.js";

/** Enough for the compiler to have finished with the coupling's code. */
const WARM_UP_TIES = 60_000;
const MOST_WARM_UP_FRAMES = 6000;
const ROPE_SEGMENTS = 50;
const ROPE_SPACING = 12;
const SAMPLING = {
  samplingInterval: 256,
  includeObjectsCollectedByMajorGC: true,
  includeObjectsCollectedByMinorGC: true,
};

interface Allocations {
  callFrame: { url: string };
  selfSize: number;
  children: Allocations[];
}

/** What our own functions allocated. That includes any of the host's that the compiler has inlined in them. */
function ourBytesIn({ callFrame: { url }, selfSize, children }: Allocations): number {
  const isOurs = url.startsWith(new URL("../../dist/", import.meta.url).href);
  return children.reduce((sum, child) => sum + ourBytesIn(child), isOurs ? selfSize : 0);
}

/** Times the three parts of a frame in which 5 kg boxes swing on 0.1 kg ropes. */
export async function timeCoupling(name: HostName, ropes: number) {
  const { dimension, make } = HOSTS[name];
  const world: World = new (await loadWorld(dimension))({ gravity: { x: 0, y: -GRAVITY, z: 0 }, sleep: false });
  const { coupling, stepHost, addBox } = await make(world);
  for (let i = 0; i < ropes; i++) {
    const x = i * ROPE_SPACING;
    const ends = { from: { x, y: 0, z: 0 }, to: { x: x + 3, y: -4, z: 0 } };
    const rope = world.addRope({ ...ends, segments: ROPE_SEGMENTS, mass: 0.1 });
    rope.first.pin();
    coupling.tie(rope.last, addBox(x + 3, -4.2));
  }
  const frame = (): void => {
    coupling.beforeStep();
    stepHost();
    coupling.afterStep();
  };
  meanMillisecondsOf(Math.min(WARM_UP_TIES / ropes, MOST_WARM_UP_FRAMES), frame);

  const session = new Session();
  session.connect();
  await session.post("HeapProfiler.startSampling", SAMPLING);
  meanMillisecondsOf(FRAMES, frame);
  const bytes = ourBytesIn((await session.post("HeapProfiler.stopSampling")).profile.head) / FRAMES;

  let [worldMs, hostMs] = [0, 0];
  const stepWorld = world.step.bind(world);
  world.step = () => {
    worldMs += millisecondsOf(stepWorld) / FRAMES;
  };
  const frameMs = meanMillisecondsOf(FRAMES, () => {
    coupling.beforeStep();
    hostMs += millisecondsOf(stepHost) / FRAMES;
    coupling.afterStep();
  });
  return { worldMs, hostMs, couplingMs: frameMs - worldMs - hostMs, bytes };
}
