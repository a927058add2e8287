// `tautly/threads` in a browser.
import type { Threads } from "./state/sharing.js";
import { type Spawn, startPool, type ThreadOptions } from "./threads/pool.js";

export type { ThreadOptions, Threads };

const spawn: Spawn = (onReady, onEnd) => {
  // Bundlers look for exactly this form.
  const worker = new Worker(new URL("./threads/web-worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("message", onReady);
  worker.addEventListener("error", onEnd);
  return worker;
};

/** Starts workers for one world: `new World({ threads: await startThreads() })`. */
export async function startThreads(options: ThreadOptions = {}): Promise<Threads> {
  if (typeof SharedArrayBuffer === "undefined") {
    throw new Error(
      "startThreads: this page cannot share memory. Serve it over HTTPS or from localhost, with the headers " +
        '"Cross-Origin-Opener-Policy: same-origin" and "Cross-Origin-Embedder-Policy: require-corp"',
    );
  }
  return startPool(options, navigator.hardwareConcurrency, spawn);
}
