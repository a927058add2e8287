// `tautly/threads` in Node.
/// <reference types="node" />
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Threads } from "../state/sharing.js";
import { type Spawn, startPool, type ThreadOptions } from "./pool.js";

export type { ThreadOptions, Threads };

const spawn: Spawn = (onReady, onEnd) => {
  // A worker would inherit the process's flags, and some, such as --input-type, keep it from starting.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  worker.once("message", () => {
    worker.unref();
    onReady();
  });
  return worker.on("error", onEnd).on("exit", onEnd);
};

/** Starts workers for one world: `new World({ threads: await startThreads() })`. */
export function startThreads(options: ThreadOptions = {}): Promise<Threads> {
  return startPool(options, availableParallelism(), spawn);
}
