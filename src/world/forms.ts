// Making a handle again, for a row that a snapshot has brought into a world that never had it.
import { Angle } from "./angle.js";
import { Attractor } from "./attractor.js";
import { Body } from "./body.js";
import { Cloth } from "./cloth.js";
import { Collider } from "./collider.js";
import type { Context } from "./context.js";
import { Follower } from "./follower.js";
import { Grab } from "./grab.js";
import type { Handle, PooledTable } from "./handle.js";
import { Hinge } from "./hinge.js";
import { Link } from "./link.js";
import type { Made } from "./made.js";
import { MeshBody } from "./mesh-body.js";
import { MeshCloth } from "./mesh-cloth.js";
import { particleAt } from "./particle.js";
import { Rigid } from "./rigid.js";
import { Rope } from "./rope.js";
import { Slider } from "./slider.js";

/** Classes of body, by the names that snapshots give them. */
export type BodyForms = Record<string, new (context: never, row: number, labels: object, notes: never) => object>;

export const BODY_FORMS: BodyForms = { body: Body, rope: Rope, cloth: Cloth, meshCloth: MeshCloth, rigid: Rigid };

/** All that a handle keeps outside the tables, but for its name. `notes.own` holds fields to assign to it. */
export interface HandleRecord<V> {
  form?: string;
  made?: Made<V>;
  notes?: unknown;
}

const BARE = { angles: Angle, attractors: Attractor, hinges: Hinge, sliders: Slider, grabs: Grab };

export function recordOf<V>(handle: Handle<V>, forms: BodyForms): HandleRecord<V> {
  const form = Object.keys(forms).find((name) => forms[name] === handle.constructor);
  return { form, made: handle.made, notes: handle.notes() };
}

export function remake<V>(
  context: Context<V>,
  forms: BodyForms,
  table: PooledTable,
  row: number,
  { form = "", notes }: HandleRecord<V>,
): Handle<V> {
  if (table === "particles") return particleAt(context, row);
  if (table === "kinds") return new Link(context, row);
  if (table === "followers") return new Follower(context, row);
  if (table === "colliders") return new Collider(context, row, {}, notes as never);
  if (table !== "bodies") return new BARE[table](context, table, row);
  const source = forms[form].prototype instanceof MeshBody ? () => notes : notes;
  const body = new forms[form](context as never, row, {}, source as never);
  return Object.assign(body, (notes as { own?: object }).own) as Handle<V>;
}
