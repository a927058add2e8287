// Checks on input. Things are told by what they have: importing the engine's classes would load it.
import type { Material, Object3D } from "three";
import type { Body, World } from "../../3d.js";
import { refuse } from "../shared/checks.js";

export function checkThat(isGood: unknown, where: string, expected: string, value: unknown): asserts isGood {
  if (!isGood) refuse(where, expected, value);
}

export const has = (value: unknown, member: string): boolean =>
  typeof value === "object" && value !== null && member in value;

/** `member` is one that only the right kind of body has. */
export function checkBody(call: string, body: unknown, member: string, expected: string): void {
  checkThat(has(body, "version") && has(body, member), `${call}: the body`, expected, body);
  const { positions, count } = body as Body;
  checkThat(positions.length === 3 * count, `${call}: the body`, 'in a World of "tautly/3d"', body);
}

export function checkMaterial(call: string, material: Material | Material[] | undefined): void {
  const isGood = material === undefined || [material].flat().every((each) => each?.isMaterial);
  checkThat(isGood, `${call}: the second argument`, "a three.js Material", material);
}

export function checkObject(where: string, object: Object3D): void {
  checkThat(object?.isObject3D, where, "a three.js Object3D", object);
}

export function checkWorld(call: string, world: World): void {
  checkThat(has(world, "grabByRay"), `${call}: the first argument`, 'a World of "tautly/3d"', world);
}

/** Adds what was measured from an object to the user's options, which must not hold any of it. */
export function withShape<Options extends object, Shape extends object>(
  call: string,
  options: Options,
  shape: Shape,
): Omit<Options, "shape"> & Shape {
  for (const [name, value] of Object.entries(options)) {
    if (name !== "shape" && name in shape && value !== undefined)
      throw new TypeError(`${call}: ${name} is taken from the object. Leave that option out`);
  }
  return { ...options, ...shape };
}
