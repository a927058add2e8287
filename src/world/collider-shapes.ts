// From the options of `addCollider` to a surface, for the shapes that 2D and 3D share.
import type { Dimension } from "../math/vector.js";
import { ballSurface, capsuleSurface, planeSurface, type Surface } from "../shapes/surface.js";
import * as check from "./check.js";
import { labelChecks } from "./handle.js";
import { materialChecks } from "./material.js";

const COLLIDER = {
  shape: check.text,
  position: check.vector,
  rotation: check.rotation,
  stiffness: (value: unknown, where: string): number =>
    value === 0
      ? check.refuse(where, "above 0. For no response, make it a sensor", value)
      : check.stiffness(value, where),
  oneWay: check.direction,
  sensor: check.flag,
  ...materialChecks,
  ...labelChecks,
};

type Common = check.Checked<typeof COLLIDER>;
type ShapeReader = (input: unknown, dimension: Dimension, call?: string) => { options: Common; surface: Surface };
export type ShapeReaders = Record<string, ShapeReader>;

/** `spec` has the options that are the shape's own. */
export function shape<Spec extends Record<string, check.Check<unknown>>, const Needed extends keyof Spec & string>(
  spec: Spec,
  needed: readonly Needed[],
  build: (
    options: check.Checked<Spec> & Required<Pick<check.Checked<Spec>, Needed>> & Common,
    dimension: Dimension,
  ) => Surface,
): ShapeReader {
  const all = { ...spec, ...COLLIDER };
  return (input, dimension, call = "addCollider") => {
    const options = check.readOptions(call, input, dimension, all, needed) as Parameters<typeof build>[0];
    try {
      return { options, surface: build(options, dimension) };
    } catch (error) {
      throw error instanceof ShapeFault ? new RangeError(`${call}: ${error.message}`) : error;
    }
  };
}

class ShapeFault extends Error {}

export function refuseShape(fault: string): never {
  throw new ShapeFault(fault);
}

export const SHARED_SHAPES: ShapeReaders = {
  plane: shape({ point: check.vector, normal: check.direction }, ["normal"], (options) => {
    if (options.point && options.position) refuseShape("a plane's point is its position. Give only one of them");
    options.position ??= options.point;
    return planeSurface(options.normal);
  }),
  ball: shape({ radius: check.positive, hollow: check.flag }, ["radius"], ({ radius, hollow }, dimension) =>
    ballSurface(dimension, radius, hollow),
  ),
  capsule: shape(
    { from: check.vector, to: check.vector, radius: check.positive },
    ["from", "to", "radius"],
    ({ from, to, radius }) => capsuleSurface(from, to, radius),
  ),
};
