/** Gives each triple of 32-bit integers a slot, to keep things under. Several times as quick as a `Map`. */
export class TripleIndex {
  /** By slot; zero until it is assigned. A slot with a zero value is free. */
  readonly values: Int32Array;
  private readonly keys: Int32Array;

  constructor(most: number) {
    const size = 1 << (32 - Math.clz32(1.5 * most + 1));
    this.values = new Int32Array(size);
    this.keys = new Int32Array(3 * size);
  }

  slot(a: number, b: number, c: number): number {
    const { keys, values } = this;
    const hash = Math.imul(Math.imul(Math.imul(a, 0x9e3779b1) + b, 0x85ebca6b) + c, 0xc2b2ae35);
    let slot = (hash ^ (hash >>> 15)) & (values.length - 1);
    while (values[slot] && (keys[3 * slot] !== a || keys[3 * slot + 1] !== b || keys[3 * slot + 2] !== c))
      slot = (slot + 1) & (values.length - 1);
    keys[3 * slot] = a;
    keys[3 * slot + 1] = b;
    keys[3 * slot + 2] = c;
    return slot;
  }
}
