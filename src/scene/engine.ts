// Loading and saving are written once, in the 3D types. A 2D world differs only in having no z.
import type * as Flat from "../2d.js";
import type * as Solid from "../3d.js";
import type { Thing2D, Thing3D } from "./schema.js";

export type { Body, Cloth, Collider, MeshBody, MeshCloth, Particle, Rigid, Rope, SoftBody, Vector } from "../3d.js";

export type AnyWorld = Flat.World | Solid.World;
export type World = Solid.World & { addBlob(options: never): Solid.Body };
export type Handle = Pick<Solid.Particle, "name" | "userData" | "made">;

/** A blob is a balloon with an outline, to this code. */
export type Thing = Thing3D | (Omit<Extract<Thing3D, { type: "balloon" }>, "type"> & { type: "blob" });
export type Type = (Thing2D | Thing3D)["type"];
export type ThingOf<T extends Type> = Extract<Thing, { type: T }>;
export type BodyThing = Exclude<Thing, ThingOf<"particle" | "collider" | "attractor" | JointType>>;
type JointType = "link" | "angle" | "hinge" | "slider";
export type State = NonNullable<BodyThing["state"]>;
export type End = ThingOf<"link">["a"];
export type Place = Exclude<End, string>["at"];

export const dimensionOf = (world: AnyWorld): 2 | 3 => ("z" in world.gravity ? 3 : 2);

export const coordinatesOf = ({ x, y, z }: Solid.Vector): number[] => (z === undefined ? [x, y] : [x, y, z]);

export const vectorOf = ([x, y, z]: readonly number[]): Solid.Vector =>
  (z === undefined ? { x, y } : { x, y, z }) as Solid.Vector;

export const particlesOf = (body: Solid.Body): Solid.Particle[] =>
  Array.from({ length: body.count }, (_, i) => body.particle(i));

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);
