/** A GIF's frame has 256 colours, and one of them is clear. */
const MOST_COLORS = 255;
/** More than any `distance`. */
const FARTHEST = 4 * 256 ** 2;

function distance(a: number, b: number): number {
  let sum = 0;
  for (let shift = 0; shift < 32; shift += 8) sum += (((a >>> shift) & 255) - ((b >>> shift) & 255)) ** 2;
  return sum;
}

/**
 * Keeps one colour at a time, always the one whose pixels are worst served, and gives the rest the nearest that is
 * kept. Zero stays clear. Left to the encoder, a flat colour would differ in each frame, and leave streaks.
 */
export function limitColors(pixels: Uint32Array): void {
  const uses = new Map<number, { color: number; count: number; nearest: number; gap: number }>();
  for (const color of pixels) {
    if (!color) continue;
    const use = uses.get(color);
    if (use) use.count++;
    else uses.set(color, { color, count: 1, nearest: color, gap: FARTHEST });
  }
  if (uses.size <= MOST_COLORS) return;
  const all = [...uses.values()];
  for (let kept = 0; kept < MOST_COLORS; kept++) {
    const { color } = all.reduce((worst, use) => (use.count * use.gap > worst.count * worst.gap ? use : worst));
    for (const use of all) {
      const gap = distance(use.color, color);
      if (gap >= use.gap) continue;
      use.gap = gap;
      use.nearest = color;
    }
  }
  for (let i = 0; i < pixels.length; i++) if (pixels[i]) pixels[i] = uses.get(pixels[i])?.nearest ?? 0;
}
