// The calling thread's side of one world on shared memory.

import { TABLES_START } from "../state/constants.js";
import type { Kernel, KernelModule } from "../state/kernel.js";
import { type Crew, Room } from "../state/sharing.js";
import { compileShared, MOST_PAGES } from "./binary.js";
import { createBoard, Hand, post, Word } from "./board.js";
import type { Pool } from "./pool.js";

/** A worker that keeps a block for this many milliseconds after all others are done is taken for dead. */
const PATIENCE = 900;
/** A longer gap between two looks at the clock means that this thread was stopped too, as when a laptop is closed. */
const LONGEST_GAP = 50;
const SPINS_PER_LOOK = 50_000;
/** A world of fewer particles fits one core's cache, and moving it to another's pays only for much longer phases. */
const SMALL_WORLD = 12_000;
const SMALL_WORLD_CAUTION = 8;
const HALF_DONE =
  "step: a worker thread died or stalled in the middle of a step, and left this world half stepped. Make a new World, and restore a snapshot into it";

const compiled = new WeakMap<KernelModule, ReturnType<typeof compileShared>>();

export class SharedCrew implements Crew {
  readonly memory: WebAssembly.Memory;
  readonly kernel: Kernel;
  readonly tablesStart: number;
  private readonly board = createBoard();
  private readonly threads: number;
  private readonly hand: Hand;

  constructor(
    private readonly pool: Pool,
    module: KernelModule,
  ) {
    const { board } = this;
    const threads = pool.workers + 1;
    const memory = new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared: true });
    const { code, constants } = compiled.get(module) ?? compileShared(module.binary());
    compiled.set(module, { code, constants });
    const env = { memory, shareOut: this.shareOut.bind(this) };
    new WebAssembly.Instance(constants, { env });
    this.memory = memory;
    this.kernel = new WebAssembly.Instance(code, { env }).exports as unknown as Kernel;
    this.threads = threads;
    this.tablesStart = TABLES_START + threads * Room.size;
    this.hand = new Hand(board, memory, this.kernel, 0, threads);
    pool.brief((thread) => ({ board, memory, code, thread, threads }));
  }

  beginStep(particles: number): void {
    if (this.board[Word.hasFailed]) throw new Error(HALF_DONE);
    this.pool.reportLoss();
    const least = this.pool.leastNanoseconds * (particles < SMALL_WORLD ? SMALL_WORLD_CAUTION : 1);
    // A worker that has been told to end may still run for a moment, and must find nothing to claim.
    this.kernel.useThreads(0, this.pool.workers > 0 ? this.threads : 1, least);
    Atomics.store(this.board, Word.isStepping, 1);
  }

  endStep(): void {
    Atomics.store(this.board, Word.isStepping, 0);
    this.pool.blocks += Atomics.exchange(this.board, Word.helped, 0);
  }

  dispose(): void {
    this.pool.stop();
  }

  /** The kernels call this. See kernel/env.ts. */
  private shareOut(task: number, argument: number, from: number, to: number, blocks: number, pages: number): number {
    const { board } = this;
    board[Word.pages] = pages;
    this.hand.work(post(board, task, argument, from, to, blocks));
    for (let spins = 0; Atomics.load(board, Word.unfinished) > 0; spins++) if (spins === SPINS_PER_LOOK) this.linger();
    return Atomics.load(board, Word.sum);
  }

  /** A page's main thread may not sleep, and hears of a worker's end only between steps, so it watches the clock. */
  private linger(): void {
    const { board } = this;
    let waited = 0;
    for (let last = performance.now(); Atomics.load(board, Word.unfinished) > 0; ) {
      const now = performance.now();
      waited += Math.min(now - last, LONGEST_GAP);
      last = now;
      if (waited < PATIENCE && !Atomics.load(board, Word.hasFailed)) continue;
      Atomics.store(board, Word.hasFailed, 1);
      this.pool.stop();
      throw new Error(HALF_DONE);
    }
  }
}
