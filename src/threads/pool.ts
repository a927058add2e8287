// Starting and ending workers, on any platform.
import type { KernelModule } from "../state/kernel.js";
import type { Crew, Threads } from "../state/sharing.js";
import * as check from "../world/check.js";
import { SharedCrew } from "./crew.js";
import type { Orders } from "./worker.js";

const MOST_WORKERS = 31;
const MOST_BY_DEFAULT = 7;
const DEFAULT_THRESHOLD = 50;
const OPTIONS = { workers: check.whole(0, MOST_WORKERS), threshold: check.between(0, 1e6) };

export interface ThreadOptions {
  /** Threads besides the calling one, from 0 to 31. By default one fewer than the processor runs at once, up to 7. */
  workers?: number;
  /** Microseconds. A phase of the step that is expected to take less stays on the calling thread. Default 50. */
  threshold?: number;
}

export interface PlatformWorker {
  postMessage(orders: Orders): void;
  terminate(): unknown;
}

/** `onEnd` is for a worker that cannot start, or dies. */
export type Spawn = (onReady: () => void, onEnd: (cause: unknown) => void) => PlatformWorker;

/** Workers hold a world's memory, so they have to end when it is collected. */
const orphans = new FinalizationRegistry<Pool>((pool) => pool.stop());

export class Pool implements Threads {
  blocks = 0;
  private readonly running = new Set<PlatformWorker>();
  private isTaken = false;
  private loss: Error | undefined;

  constructor(readonly leastNanoseconds: number) {}

  get workers(): number {
    return this.running.size;
  }

  stop(): void {
    for (const worker of this.running) worker.terminate();
    this.running.clear();
  }

  serve(module: KernelModule): Crew {
    if (this.isTaken) throw new Error("World: these threads have been given to another world. Call startThreads again");
    const crew = new SharedCrew(this, module);
    this.isTaken = true;
    orphans.register(crew, this);
    return crew;
  }

  hire(spawn: Spawn): Promise<void> {
    return new Promise((resolve, reject) => {
      const worker = spawn(resolve, (cause) => {
        if (!this.running.delete(worker)) return;
        worker.terminate();
        this.loss = new Error("step: a worker thread has died. The world is intact: step again to go on without it", {
          cause,
        });
        reject(
          new Error("startThreads: a worker could not start. Check that its script is served, and allowed to run", {
            cause,
          }),
        );
      });
      this.running.add(worker);
    });
  }

  /** Threads count from 1, after the calling one. */
  brief(ordersFor: (thread: number) => Orders): void {
    for (const [index, worker] of [...this.running].entries()) worker.postMessage(ordersFor(index + 1));
  }

  /** Throws, once, if a worker has died. */
  reportLoss(): void {
    const { loss } = this;
    this.loss = undefined;
    if (loss) throw loss;
  }
}

export async function startPool(input: ThreadOptions, cores: number, spawn: Spawn): Promise<Threads> {
  const options = check.readOptions("startThreads", input, 3, OPTIONS);
  const { workers = Math.min(cores - 1, MOST_BY_DEFAULT), threshold = DEFAULT_THRESHOLD } = options;
  const pool = new Pool(1000 * threshold);
  try {
    await Promise.all(Array.from({ length: workers }, () => pool.hire(spawn)));
  } catch (error) {
    pool.stop();
    throw error;
  }
  return pool;
}
