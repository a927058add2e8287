// Plain loops: `map` and `filter` on a typed array take ten times as long.

/** The values at these indices. */
export function picked(values: Int32Array, indices: ArrayLike<number>): Int32Array {
  const found = new Int32Array(indices);
  for (let i = 0; i < found.length; i++) found[i] = values[found[i]];
  return found;
}

/** From 0 to `count - 1`. */
export function counting(count: number): Int32Array {
  const numbers = new Int32Array(count);
  for (let i = 0; i < count; i++) numbers[i] = i;
  return numbers;
}
