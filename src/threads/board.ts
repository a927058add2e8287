// Where threads meet. The calling thread posts one job at a time, cut into blocks, and any thread may claim a block.
// Nobody waits for a worker to arrive, only for the blocks that it has claimed.
import type { SharingKernel } from "../state/sharing.js";

const MOST_BLOCKS = 64;
const TICKET_STEP = 2 * MOST_BLOCKS;

/** Words of the board. Those that threads spin on, or add to, have a cache line each. */
export const Word = {
  /** A number that changes with each job, with its count of blocks in the low bits. */
  ticket: 0,
  isStepping: 1,
  task: 2,
  argument: 3,
  from: 4,
  to: 5,
  /** Bytes over 65536. */
  pages: 6,
  /** Blocks that are not finished, and the sum of the results of those that are. */
  unfinished: 16,
  sum: 17,
  hasFailed: 18,
  /** Blocks that workers have finished since the calling thread last counted. */
  helped: 19,
  /** Workers that have to be woken. */
  sleepers: 32,
  /** For each block, the ticket until it is claimed. */
  claims: 48,
} as const;

export const createBoard = (): Int32Array => new Int32Array(new SharedArrayBuffer(4 * (Word.claims + MOST_BLOCKS)));

/** Returns the ticket. */
export function post(
  board: Int32Array,
  task: number,
  argument: number,
  from: number,
  to: number,
  wanted: number,
): number {
  const blocks = Math.min(wanted, MOST_BLOCKS);
  // Tickets stay small enough for an engine to keep them off its heap.
  const ticket = ((board[Word.ticket] + TICKET_STEP) & 0x3fffffff & -TICKET_STEP) | blocks;
  board[Word.task] = task;
  board[Word.argument] = argument;
  board[Word.from] = from;
  board[Word.to] = to;
  board[Word.unfinished] = blocks;
  board[Word.sum] = 0;
  for (let block = 0; block < blocks; block++) board[Word.claims + block] = ticket;
  Atomics.store(board, Word.ticket, ticket);
  if (Atomics.load(board, Word.sleepers) > 0) Atomics.notify(board, Word.ticket, blocks - 1);
  return ticket;
}

/** One thread's part in the jobs. */
export class Hand {
  private pages = 0;

  constructor(
    private readonly board: Int32Array,
    private readonly memory: WebAssembly.Memory,
    private readonly kernel: SharingKernel,
    private readonly thread: number,
    private readonly threads: number,
  ) {}

  /**
   * Each thread starts on a stretch of its own, so that it meets the same rows in job after job and finds them in its
   * cache. It then takes what is left of the others', from their far ends.
   */
  work(ticket: number): void {
    const blocks = ticket % TICKET_STEP;
    const home = ((this.thread * blocks) / this.threads) | 0;
    let ahead = home;
    while (ahead < blocks && this.take(ticket, ahead, blocks)) ahead++;
    let done = ahead - home;
    for (let block = home + blocks - 1; block >= ahead; block--) if (this.take(ticket, block % blocks, blocks)) done++;
    if (done === 0) return;
    if (this.thread > 0) Atomics.add(this.board, Word.helped, done);
    Atomics.sub(this.board, Word.unfinished, done);
  }

  /** The job is read only after the claim, which shows that it is still the one on the board. */
  private take(ticket: number, block: number, blocks: number): boolean {
    const { board } = this;
    const claim = Word.claims + block;
    if (board[claim] !== ticket || Atomics.compareExchange(board, claim, ticket, 0) !== ticket) return false;
    // A thread is sure to see memory that another has grown only once it has asked for the size itself.
    if (this.pages !== board[Word.pages]) this.pages = this.memory.grow(0);
    const from = board[Word.from];
    const count = board[Word.to] - from;
    const first = from + (((count * block) / blocks) | 0);
    const end = from + (((count * (block + 1)) / blocks) | 0);
    const result = this.kernel.runTask(board[Word.task], board[Word.argument], first, end);
    if (result !== 0) Atomics.add(board, Word.sum, result);
    return true;
  }
}
