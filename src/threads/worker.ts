// The life of a worker, on any platform.
import type { SharingKernel } from "../state/sharing.js";
import { Hand, Word } from "./board.js";

/** Within a step, a worker looks for the next job this many times, for about half a millisecond, before it sleeps. */
const MOST_SPINS = 25_000;

/** The one message that a worker gets. */
export interface Orders {
  readonly board: Int32Array;
  readonly memory: WebAssembly.Memory;
  readonly code: WebAssembly.Module;
  readonly thread: number;
  readonly threads: number;
}

function nextTicket(board: Int32Array, last: number): number {
  for (let spins = 0; Atomics.load(board, Word.ticket) === last; spins++) {
    if (spins < MOST_SPINS && Atomics.load(board, Word.isStepping)) continue;
    Atomics.add(board, Word.sleepers, 1);
    Atomics.wait(board, Word.ticket, last);
    Atomics.sub(board, Word.sleepers, 1);
  }
  return Atomics.load(board, Word.ticket);
}

/** Never returns: a worker is ended from outside. */
export function followOrders({ board, memory, code, thread, threads }: Orders): void {
  // Only the calling thread shares work out.
  const env = { memory, shareOut: () => 0 };
  const kernel = new WebAssembly.Instance(code, { env }).exports as unknown as SharingKernel;
  kernel.useThreads(thread, 1, 0);
  const hand = new Hand(board, memory, kernel, thread, threads);
  try {
    for (let ticket = 0; ; hand.work(ticket)) ticket = nextTicket(board, ticket);
  } finally {
    Atomics.store(board, Word.hasFailed, 1);
  }
}
