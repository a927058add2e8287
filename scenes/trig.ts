// Math.sin and Math.cos differ in their last bits from one JavaScript engine to another. Sums and products do not.

const TERMS = 10;

/** Taylor's series, on the angle brought within half a turn of zero. */
export function sin(angle: number): number {
  const x = angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
  let sum = 1;
  for (let n = 2 * TERMS; n > 0; n -= 2) sum = 1 - (sum * x * x) / (n * (n + 1));
  return x * sum;
}

export const cos = (angle: number): number => sin(angle + Math.PI / 2);

/** The quaternion of a turn about +y. */
export const yaw = (angle: number) => ({ x: 0, y: sin(angle / 2), z: 0, w: cos(angle / 2) });

/** Points evenly round a circle, from its top. Several radii are taken in turn, which makes a star. */
export const ring = (centre: { x: number; y: number }, count: number, ...radii: number[]) =>
  Array.from({ length: count }, (_, i) => {
    const [angle, radius] = [(2 * Math.PI * i) / count, radii[i % radii.length]];
    return { x: centre.x + radius * sin(angle), y: centre.y - radius * cos(angle) };
  });
