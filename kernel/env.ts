// What the kernels import, besides their memory.

/**
 * Cuts a range into about so many blocks, has the threads call `runTask` on each, and returns the sum of the results.
 * `pages` is the size of the memory.
 */
export declare function shareOut(
  task: usize,
  argument: usize,
  from: usize,
  to: usize,
  blocks: usize,
  pages: i32,
): usize;
