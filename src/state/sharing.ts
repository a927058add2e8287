// What the core knows about threads. All the rest is in src/threads, which loads only with its own entry.
import type { Kernel, KernelModule } from "./kernel.js";

export const sharingConstants = {
  /**
   * With threads, each has a room of its own between the column addresses and the tables. It begins with the thread's
   * copy of the kernel's static scratch, or for the calling thread with the list of the search's chores.
   */
  Room: { work: 1 << 17, size: 1 << 22 },
  Zone: { most: 32 },
} as const;

export const { Room, Zone } = sharingConstants;

/** The exports of kernel/sharing.ts. */
export interface SharingKernel {
  useThreads(thread: number, threads: number, leastNanoseconds: number): void;
  runTask(task: number, argument: number, from: number, to: number): number;
}

/** The threads that run one world. */
export interface Crew {
  readonly memory: WebAssembly.Memory;
  readonly kernel: Kernel;
  readonly tablesStart: number;
  beginStep(particles: number): void;
  endStep(): void;
  dispose(): void;
}

/** Workers for one world. `startThreads`, from `tautly/threads`, makes them. */
export interface Threads {
  /** How many are running, besides the calling thread. */
  readonly workers: number;
  /** The pieces of work that they have done so far. It stays 0 while the world is too small to share. */
  readonly blocks: number;
  /** Ends the workers. Their world, if they have one, goes on with the calling thread alone. */
  stop(): void;
  /** @internal */
  serve(module: KernelModule): Crew;
}
