// From the options of `addRigid` to a body.
import { IDENTITY, rotate } from "../math/rotation.js";
import { minus, norm, type Point, plus, readPoint, type Vector3 } from "../math/vector.js";
import { insideTest } from "../shapes/inside.js";
import { isClockwise, withoutRepeats } from "../shapes/outline.js";
import { ballShape, rigidShape } from "../shapes/rigid.js";
import { BodyType } from "../state/constants.js";
import { particlesOf } from "../topology/bodies.js";
import { setFaces } from "../topology/faces.js";
import { findLandmarks, setShape } from "../topology/rigids.js";
import { BODY, build } from "./builders.js";
import * as check from "./check.js";
import type { BallOptions, BoxOptions, HullOptions, MeshColliderOptions, Rotation } from "./collider-options.js";
import type { ShapeReaders } from "./collider-shapes.js";
import type { Context } from "./context.js";
import { MOST_POINTS } from "./limits.js";
import type { BodyOptions } from "./options.js";
import { Rigid, readSpin, type Spin } from "./rigid.js";

export interface BaseRigidOptions<V> extends BodyOptions<V> {
  /** The shape's own coordinates are relative to this. Default zero. */
  position?: V;
  /** Radians in 2D, a quaternion in 3D. Default none. */
  rotation?: Rotation<V>;
  /** Radians a second: a number in 2D, a vector along the axis in 3D. Default zero. */
  angularVelocity?: Spin<V>;
  /** A length that is added all round any shape but a ball, and rounds its corners. Default 0. */
  radius?: number;
}

export interface RigidPolygonOptions<V> {
  /** The default in 2D. */
  shape?: "polygon";
  /** In either winding. It may be concave, but must not cross itself. */
  outline: readonly V[];
  /** The outline of each hole. Default none. */
  holes?: readonly (readonly V[])[];
}

/** The shapes are those of colliders, but never hollow. A mesh must be closed. */
export type RigidOptions<V> = BaseRigidOptions<V> &
  (
    | Omit<BallOptions, "hollow">
    | Omit<BoxOptions<V>, "hollow">
    | (V extends Vector3
        ? Omit<HullOptions<V>, "hollow"> | Omit<MeshColliderOptions, "hollow">
        : RigidPolygonOptions<V>)
  );

const RIGID = {
  position: check.vector,
  rotation: check.rotation,
  angularVelocity: readSpin,
  ...BODY,
  shape: check.text,
};
const OWN_OPTIONS: Record<string, string[]> = {
  ball: [],
  box: ["size"],
  polygon: ["outline", "holes"],
  hull: ["points"],
  mesh: ["positions", "indices"],
};

const pointsOf = (outline: unknown): number[] => withoutRepeats(check.vectors(3, MOST_POINTS)(outline, "", 2)).points;

/** Pairs of indices round each loop. Those after the first run the other way from it. */
function edgesRound(loops: ArrayLike<number>[]): number[] {
  let first = 0;
  return loops.flatMap((loop, i) => {
    const count = loop.length / 2;
    const pairs = Array.from({ length: 2 * count }, (_, at) => first + (((at + 1) >> 1) % count));
    first += count;
    return i > 0 && isClockwise(loop) === isClockwise(loops[0]) ? pairs.reverse() : pairs;
  });
}

function checkHoles([outline, ...holes]: ArrayLike<number>[]): void {
  const isInside = insideTest({ positions: Array.from(outline), faces: edgesRound([outline]) }, 2);
  holes.forEach((hole, i) => {
    for (let point = 0; point < hole.length / 2; point++) {
      if (!isInside(readPoint(hole, point, 2)))
        throw new RangeError(`addRigid: holes[${i}] is not inside the outline. Move it in`);
    }
  });
}

export function buildRigid<V>(context: Context<V>, shapes: ShapeReaders, input: RigidOptions<V>): Rigid<V> {
  const { sim } = context;
  const { dimension, rigids } = sim;
  const name = input?.shape ?? (dimension === 2 ? "polygon" : undefined);
  const names = Object.keys(OWN_OPTIONS).filter((each) => each in shapes);
  if (!name || !names.includes(name)) check.refuse("addRigid: shape", `one of ${names.join(", ")}`, name);
  const passed = Object.fromEntries(OWN_OPTIONS[name].map((key) => [key, check.anything]));
  const options = check.readOptions("addRigid", input, dimension, { ...RIGID, ...passed } as typeof RIGID);
  const given = input as object as Record<string, unknown>;
  const surfaceOf = (own: object, call = "addRigid") => shapes[name](own, dimension, call).surface;
  const { holes = [], ...own } = Object.fromEntries(OWN_OPTIONS[name].map((key) => [key, given[key]]));
  if (!Array.isArray(holes)) check.refuse("addRigid: holes", "an array of outlines", holes);

  const surface = surfaceOf(name === "ball" ? { radius: options.radius } : own);
  if (name !== "ball" && !surface.solid)
    throw new RangeError("addRigid: the mesh is open. Close its holes, or use a hull");
  const hollows = holes.map((outline, i) => surfaceOf({ outline }, `addRigid: holes[${i}]`));
  const shape = name === "ball" ? ballShape(dimension, surface.radius) : rigidShape(dimension, [surface, ...hollows]);
  const loops = name === "polygon" ? [own.outline, ...holes].map(pointsOf) : dimension === 2 ? [surface.vertices] : [];
  if (holes.length > 0) checkHoles(loops);
  const visible =
    name === "ball" ? [] : (dimension === 2 ? loops : [surface.vertices]).flatMap((loop) => Array.from(loop));
  const flat = [...visible, ...shape.centre, ...shape.core];
  const rests = Array.from(
    { length: flat.length / dimension },
    (_, i): Point => minus(readPoint(flat, i, dimension), shape.centre),
  );

  const { mass = 1, radius = 0, rotation = IDENTITY } = options;
  const body = build(sim, "addRigid", BodyType.rigid, { positions: flat, families: [] }, [], {
    ...options,
    mass,
    radius: 0,
    selfCollides: false,
  });
  const members = particlesOf(sim, body);
  const middle = visible.length / dimension;
  const rigid = rigids.take(body);
  sim.bodies.rigid[body] = rigid;
  sim.bodies.particleMass[body] = mass;
  rigids.mass[rigid] = mass > 0 && mass < Infinity ? mass : 1;
  rigids.extent[rigid] = rests.reduce((most, rest) => Math.max(most, norm(rest)), 0);
  rigids.spread[rigid] = shape.spread;
  rigids.middle[rigid] = middle;
  rigids.firstPoint[rigid] = rests.length;
  members.forEach((particle, seat) => {
    const isCore = name !== "ball" && seat > middle;
    sim.particles.radius[particle] = isCore ? shape.skin + radius : seat < middle || seat === 0 ? radius : 0;
  });
  findLandmarks(sim, rigid, rests);
  const centre = rotate(rotation, shape.centre);
  setShape(sim, rigid, rests, { position: options.position ? plus(options.position, centre) : centre, rotation });
  if (name !== "ball")
    setFaces(
      sim,
      body,
      shape.faces.map((corner) => members[middle + 1 + corner]),
    );

  const handle = new Rigid(context, body, options, {
    edges: name === "ball" ? [] : dimension === 2 ? edgesRound(loops) : (surface.creases ?? []),
    triangles: name === "ball" || dimension === 2 ? [] : shape.faces,
  });
  if (options.angularVelocity) handle.setMotion(undefined, options.angularVelocity);
  return handle;
}
