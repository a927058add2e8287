// Geometry that changes every frame.
import { Box3, BufferAttribute, BufferGeometry, DynamicDrawUsage, Sphere } from "three";

export interface Bounded {
  boundingBox: Box3 | null;
  boundingSphere: Sphere | null;
}

export const liveAttribute = (array: Float32Array, size: number): BufferAttribute =>
  new BufferAttribute(array, size).setUsage(DynamicDrawUsage);

/** Three cannot resize a buffer, and frees only those that a geometry holds when it is disposed: so dispose first. */
export function replaceBuffers(
  geometry: BufferGeometry,
  attributes: Record<string, BufferAttribute>,
  indices?: Uint32Array,
): void {
  geometry.dispose();
  for (const [name, attribute] of Object.entries(attributes)) geometry.setAttribute(name, attribute);
  if (indices) geometry.setIndex(new BufferAttribute(indices, 1));
}

const NO_MARGIN = new Float64Array(1);

/**
 * Three works out bounds only once. These hold the points, and a margin all round them. That comes as the first number
 * of an array, because a fractional argument to a call may be boxed.
 */
export function fitBounds(target: Bounded, points: Float32Array, margins: Float64Array = NO_MARGIN): void {
  const { length } = points;
  const margin = margins[0];
  target.boundingBox ??= new Box3();
  target.boundingSphere ??= new Sphere();
  const { boundingBox: box, boundingSphere: sphere } = target;
  if (length === 0) {
    box.makeEmpty();
    sphere.makeEmpty();
    return;
  }
  let minX = points[0];
  let minY = points[1];
  let minZ = points[2];
  let maxX = minX;
  let maxY = minY;
  let maxZ = minZ;
  for (let at = 3; at < length; at += 3) {
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    if (x < minX) minX = x;
    if (x > maxX) maxX = x;
    if (y < minY) minY = y;
    if (y > maxY) maxY = y;
    if (z < minZ) minZ = z;
    if (z > maxZ) maxZ = z;
  }
  box.min.x = minX - margin;
  box.min.y = minY - margin;
  box.min.z = minZ - margin;
  box.max.x = maxX + margin;
  box.max.y = maxY + margin;
  box.max.z = maxZ + margin;
  sphere.center.x = (minX + maxX) / 2;
  sphere.center.y = (minY + maxY) / 2;
  sphere.center.z = (minZ + maxZ) / 2;
  sphere.radius = Math.sqrt((maxX - minX) ** 2 + (maxY - minY) ** 2 + (maxZ - minZ) ** 2) / 2 + margin;
}

/** What was last drawn, so that a body at rest, or a second render of one frame, costs no work and no upload. */
export class LastDrawn {
  #copy = new Float32Array(0);

  /** Returns whether the positions differ from those of the call before. */
  replaceWith(positions: Float32Array): boolean {
    if (this.#copy.length !== positions.length) this.#copy = new Float32Array(positions.length).fill(Number.NaN);
    const copy = this.#copy;
    // From the end, since the start is usually pinned.
    let at = copy.length - 1;
    while (at >= 0 && copy[at] === positions[at]) at--;
    if (at >= 0) copy.set(positions);
    return at >= 0;
  }
}

/** Keeps a geometry of its own in step with a body. */
export abstract class Drawing {
  readonly geometry = new BufferGeometry();

  abstract update(): void;

  /** `visible` is the user's, so a body that is gone is hidden by its draw range. */
  protected drawNothing(): void {
    this.geometry.setDrawRange(0, 0);
    fitBounds(this.geometry, NO_POINTS);
  }
}

export const NO_POINTS = new Float32Array(0);
