// Which bones move each particle of something that is worn.
import { Matrix4, type Object3D, type SkinnedMesh } from "three";
import { isSkinned, trianglesOf } from "./triangles.js";

export const INFLUENCES = 4;

export interface Joint {
  readonly object: Object3D;
  /** From the skin's bind pose to the joint's own frame. */
  readonly inverse: Matrix4;
}

export interface Weights {
  /** Only those that move some particle. */
  readonly joints: Joint[];
  /** `INFLUENCES` of each for a particle. Its shares add up to 1. */
  readonly indices: Uint16Array;
  readonly shares: Float64Array;
}

/** Returns a search for the nearest of some points, which works outward through them in order of height. */
function nearestAmong(points: number[]): (x: number, y: number, z: number) => number {
  const heightOf = (point: number): number => points[3 * point + 1];
  const order = Array.from({ length: points.length / 3 }, (_, i) => i).sort((a, b) => heightOf(a) - heightOf(b));
  return (x, y, z) => {
    let low = 0;
    for (let high = order.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (heightOf(order[middle]) < y) low = middle + 1;
      else high = middle;
    }
    let best = order[0];
    let least = Infinity;
    for (const step of [1, -1]) {
      for (let i = step > 0 ? low : low - 1; i >= 0 && i < order.length; i += step) {
        const at = 3 * order[i];
        const rise = (points[at + 1] - y) ** 2;
        if (rise >= least) break;
        const squared = (points[at] - x) ** 2 + rise + (points[at + 2] - z) ** 2;
        if (squared >= least) continue;
        least = squared;
        best = order[i];
      }
    }
    return best;
  };
}

function borrowWeights(skin: SkinnedMesh, positions: Float32Array, { joints, indices, shares }: Weights): void {
  const { skinIndex, skinWeight } = skin.geometry.attributes;
  const { bones, boneInverses } = skin.skeleton;
  const nearest = nearestAmong(trianglesOf([skin], new Matrix4()).positions);
  const jointOf: number[] = [];
  for (let particle = 0; particle < positions.length / 3; particle++) {
    const vertex = nearest(positions[3 * particle], positions[3 * particle + 1], positions[3 * particle + 2]);
    const weights = Array.from({ length: INFLUENCES }, (_, i) => skinWeight.getComponent(vertex, i));
    const total = weights.reduce((sum, weight) => sum + weight);
    weights.forEach((weight, i) => {
      // Like three, a vertex with no weights goes with its first bone.
      const share = total > 0 ? weight / total : Number(i === 0);
      if (share === 0) return;
      const bone = skinIndex.getComponent(vertex, i);
      jointOf[bone] ??= joints.push({ object: bones[bone], inverse: boneInverses[bone] }) - 1;
      indices[INFLUENCES * particle + i] = jointOf[bone];
      shares[INFLUENCES * particle + i] = share;
    });
  }
}

/** Each particle takes the weights of the nearest vertex of a skin. Any other wearer is a single joint. */
export function weightsFor(wearer: Object3D, positions: Float32Array): Weights {
  const length = (INFLUENCES * positions.length) / 3;
  const weights: Weights = { joints: [], indices: new Uint16Array(length), shares: new Float64Array(length) };
  if (isSkinned(wearer)) borrowWeights(wearer, positions, weights);
  else {
    weights.joints.push({ object: wearer, inverse: new Matrix4() });
    for (let at = 0; at < length; at += INFLUENCES) weights.shares[at] = 1;
  }
  return weights;
}
