import type * as Flat from "../../2d.js";
import type * as Solid from "../../3d.js";
import { refuse } from "../shared/checks.js";
import { Vec, type VectorLike } from "./algebra.js";

export type AnyWorld = Flat.World | Solid.World;

export interface CouplingOptions<Body, Part> {
  /** The world's units of length in one of the host's, such as 50 pixels to a metre. Default 1. */
  scale?: number;
  /**
   * Whether the host's shapes become colliders. A function is asked once for each shape, and may return a material
   * in place of `true`. Default true.
   */
  mirror?: boolean | ((body: Body | undefined, part: Part) => boolean | Solid.Material);
}

export interface TieOptions<V> {
  /** Where on the body, in the host's world. The particle is moved there. Default: where the particle is. */
  point?: V;
  /** In place of `point`: the same, in the body's own frame and the host's units. Default none. */
  localPoint?: V;
  /** Whether the particle's body meets the host body's shapes. Default false if that is dynamic, and else true. */
  collides?: boolean;
}

export function readVector(where: string, value: VectorLike, dimension: 2 | 3): Vec {
  const parts = [value?.x, value?.y, dimension === 3 ? value?.z : 0] as const;
  if (!parts.every((part) => typeof part === "number" && Math.abs(part) <= 1e12))
    refuse(where, `a vector with a finite ${dimension === 3 ? "x, y and z" : "x and y"}`, value);
  return new Vec().set(...parts);
}

export function checkDimension(call: string, world: AnyWorld, dimension: 2 | 3): void {
  if (typeof world?.addRope !== "function" || "z" in world.gravity !== (dimension === 3))
    refuse(`${call}: the first argument`, `a World from tautly/${dimension}d, as the host is ${dimension}D`, world);
}
