// Two like worlds, of which one is drawn. The step of the drawn one does more: it refreshes positions and normals.
import type { World } from "../../../dist/3d.js";
import { loadWorld } from "../../engine.js";
import { type Swinger, swingingWorld } from "../swingers.js";
import { HOSTS, type Host } from "./hosts.js";

let bare: World;
let drawn: World;
let update: () => void;

// The heap profiler finds these two, and `run`, by name.
const stepDrawn = (): void => drawn.step();
const stepBare = (): void => bare.step();

const bench = {
  async prepare(host: Host, swinger: Swinger): Promise<void> {
    const { dimension, attach } = HOSTS[host];
    const World = await loadWorld(dimension);
    [bare, drawn] = [0, 1].map(() => swingingWorld(World, dimension, swinger).world);
    update = await attach(drawn as never);
  },

  /** What runs only once in a frame takes many frames to be optimised, and allocates until it is. */
  warmUpdate(ms: number): void {
    for (const end = performance.now() + ms; performance.now() < end; ) update();
  },

  /** In ms, for each frame. */
  time(frames: number) {
    return Array.from({ length: frames }, () => {
      const start = performance.now();
      bare.step();
      const stepped = performance.now();
      drawn.step();
      const refreshed = performance.now();
      update();
      return { step: stepped - start, drawnStep: refreshed - stepped, update: performance.now() - refreshed };
    });
  },

  run(frames: number): void {
    for (let frame = 0; frame < frames; frame++) {
      stepBare();
      stepDrawn();
      update();
    }
  },
};

declare global {
  interface Window {
    bench: typeof bench;
  }
}
window.bench = bench;
