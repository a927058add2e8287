import { millisecondsOf } from "../harness/timing.js";
import type { Scene } from "../scenes/scene.js";

/** A scene running in one engine, on one thread and with sleep off. */
export interface Simulation {
  /** Runs one frame. Only this is timed. */
  step(): void;
  /** Writes the flat coordinates of every particle, in the scene's order. */
  readPositions(out: Float32Array): void;
  saves?: { snapshot(reused?: Uint8Array): Uint8Array; restore(bytes: Uint8Array): void };
  dispose?(): void;
}

export type Simulator<Kind extends Scene = Scene> = (scene: Kind) => Simulation;

/** `ms` is the mean time for a frame. */
export function simulate(simulator: Simulator, scene: Scene, frames: number) {
  const simulation = simulator(scene);
  const meter = scene.createMeter();
  const positions = new Float32Array(scene.positions.length);
  let totalMs = 0;
  for (let frame = 0; frame < frames; frame++) {
    totalMs += millisecondsOf(simulation.step);
    simulation.readPositions(positions);
    meter.observe(positions, frame);
  }
  simulation.dispose?.();
  return { ms: totalMs / frames, meter };
}
