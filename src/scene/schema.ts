// The one definition of a scene file. It validates, gives the types, and becomes the JSON Schema.
// Files of every version must keep opening: add to it, and never rename or take away.
import * as v from "valibot";
import {
  between,
  bits,
  data,
  described,
  finite,
  flag,
  index,
  indices,
  nonNegative,
  numbers,
  type Of,
  optional,
  positive,
  quaternion,
  text,
  unlimited,
  vector2,
  vector3,
  whole,
} from "./values.js";

export const VERSION = 1;

const labels = optional({
  name: text,
  userData: described(data, "Any JSON. The command line draws a thing in this CSS colour, or in userData.color."),
});
const common = {
  ...labels,
  id: v.optional(described(text, "What other things call it, where its name is missing or is not its alone.")),
};

const material = optional({
  friction: nonNegative,
  staticFriction: nonNegative,
  restitution: between(0, 1),
  drag: nonNegative,
  collides: flag,
  selfCollides: flag,
  group: bits,
  mask: bits,
  contactEvents: flag,
});

const anyState = described(
  v.strictObject(
    optional({
      splits: described(v.array(indices), "Mesh cloth: for each particle that tears added, the corners that it took."),
      lostTriangles: described(indices, "Mesh cloth: the triangles that are gone."),
      cuts: described(indices, "Flat pairs of the particles, as made, whose link is gone."),
      removed: described(indices, "The particles, as made, that are gone. The lists that follow leave them out."),
      restLengths: described(v.array(nonNegative), "Rope: of each segment."),
      reelTo: described(positive, "Rope: the length that it is being reeled to."),
      dents: described(v.array(v.strictObject({ corners: indices, metric: numbers })), "Soft body: dented elements."),
      masses: v.array(unlimited),
      radii: v.array(nonNegative),
      positions: numbers,
      velocities: numbers,
      unpinned: described(indices, "Particles that a clamp or a follower pinned, and that were then let go."),
      labels: v.array(v.strictObject({ at: index, ...labels })),
    }),
  ),
  "What has become of the body since it was made.",
);

export interface State extends v.InferOutput<typeof anyState> {}
const state: Of<State> = anyState;

const mesh = { positions: numbers, indices: v.optional(indices) };
const linked = optional({ breakForce: unlimited, damping: nonNegative });
const fabric = {
  ...linked,
  ...optional({ stretchStiffness: unlimited, shearStiffness: unlimited, bendStiffness: nonNegative }),
};
const jelly = optional({ softness: between(0.001, 1), damping: nonNegative });
const skin = { ...jelly, ...optional({ pressure: between(0.01, 100), breakForce: unlimited }) };
const elastic = { ...jelly, ...optional({ spacing: positive, yieldStrain: unlimited }) };
const hollow = optional({ hollow: flag });

const thing = <const Type extends string, Entries extends v.ObjectEntries>(type: Type, entries: Entries) =>
  v.strictObject({ type: v.literal(type), ...common, ...entries });

/** What differs between 2D and 3D only in its vectors, rotations and angular velocities. */
function partsFor<Vector extends v.GenericSchema, Rotation extends v.GenericSchema, Spin extends v.GenericSchema>(
  vector: Vector,
  rotation: Rotation,
  spin: Spin,
) {
  const place = described(
    v.union([
      index,
      v.picklist(["first", "last"]),
      v.strictObject({ column: index, row: index }),
      v.strictObject({ vertex: index }),
      vector,
    ]),
    "A particle of a body. A vector is a point fixed to a rigid body, or else the nearest particle.",
  );
  const end = described(
    v.union([text, v.strictObject({ body: text, at: place })]),
    "The name of a particle, or a place in a named body.",
  );
  const matter = {
    ...material,
    ...optional({
      mass: unlimited,
      radius: nonNegative,
      velocity: vector,
      gravityScale: finite,
      terminalSpeed: unlimited,
      madeInGravity: described(vector, "What softness and terminalSpeed are measured against. Default: the world's."),
    }),
  };
  const distances = v.union([unlimited, v.array(unlimited)]);
  const follow = v.strictObject(
    optional({
      maxDistance: distances,
      backstop: distances,
      normals: v.union([vector, numbers]),
      inertia: between(0, 1),
      maxAcceleration: unlimited,
      position: vector,
      rotation,
      targets: described(numbers, "Flat coordinates. Default: where the particles are."),
    }),
  );
  const body = {
    ...matter,
    ...optional({ pins: v.array(place), attach: v.array(v.strictObject({ at: place, to: text })), follow, state }),
  };
  const pose = optional({ position: vector, rotation });
  const rigid = {
    ...body,
    ...pose,
    ...optional({ angularVelocity: spin, ties: described(v.array(vector), "Points of the world, for pointAt.") }),
  };
  const collider = {
    ...material,
    ...pose,
    ...optional({ stiffness: unlimited, oneWay: vector, sensor: flag, ignore: v.array(end) }),
  };
  const hinge = {
    a: text,
    point: vector,
    ...optional({
      b: text,
      otherPoint: vector,
      angle: finite,
      min: finite,
      max: finite,
      speed: finite,
      maxTorque: unlimited,
    }),
  };
  const world = v.strictObject(
    optional({
      gravity: vector,
      wind: vector,
      gusts: v.strictObject(optional({ strength: between(0, 10), size: positive, seed: bits })),
      origin: vector,
      timeStep: between(1e-5, 1),
      substeps: whole(1, 1000),
      iterations: whole(1, 100),
      sleep: flag,
      bounds: v.strictObject({
        min: vector,
        max: vector,
        ...optional({ restitution: between(0, 1), friction: nonNegative }),
      }),
    }),
  );
  const view = optional({
    area: described(
      v.strictObject({ min: vector, max: vector }),
      "What to show. Default: the bounds, or else every thing.",
    ),
    yUp: described(flag, "Whether +y points up the picture. Default: unless gravity points along +y."),
    background: described(text, "A CSS colour."),
  });
  const things = [
    thing("particle", { ...matter, ...optional({ position: vector, pinned: flag, attach: text }) }),
    thing("particles", { positions: numbers, ...body }),
    thing("network", { positions: numbers, links: indices, stiffness: v.optional(unlimited), ...linked, ...body }),
    thing("rope", {
      ...optional({
        from: vector,
        to: vector,
        segments: whole(1, 100_000),
        points: v.array(vector),
        length: positive,
        stiffness: unlimited,
        bendStiffness: nonNegative,
        clamps: v.strictObject(optional({ first: vector, last: vector })),
      }),
      ...linked,
      ...body,
    }),
    thing("cloth", {
      origin: vector,
      across: vector,
      down: vector,
      ...optional({ columns: whole(2, 100_000), rows: whole(2, 100_000) }),
      ...fabric,
      ...body,
    }),
    thing("meshCloth", { ...mesh, pinned: v.optional(v.array(v.union([index, flag]))), ...fabric, ...body }),
    thing("link", {
      a: end,
      b: end,
      ...optional({
        length: nonNegative,
        stiffness: unlimited,
        damping: nonNegative,
        slack: flag,
        minLength: nonNegative,
        maxLength: unlimited,
        breakForce: unlimited,
      }),
    }),
    thing("angle", {
      a: end,
      b: end,
      c: end,
      ...optional({ angle: finite, stiffness: unlimited, damping: nonNegative, min: finite, max: finite }),
    }),
    thing("slider", { particle: end, rope: text }),
    thing("attractor", {
      position: vector,
      strength: finite,
      ...optional({ falloff: v.picklist([0, 1, 2]), radius: nonNegative, range: unlimited }),
    }),
  ] as const;
  const rigids = [
    thing("rigid", { shape: v.literal("ball"), ...rigid, radius: positive }),
    thing("rigid", { shape: v.literal("box"), size: vector, ...rigid }),
  ] as const;
  const colliders = [
    thing("collider", { shape: v.literal("plane"), point: v.optional(vector), normal: vector, ...collider }),
    thing("collider", { shape: v.literal("ball"), radius: positive, ...hollow, ...collider }),
    thing("collider", { shape: v.literal("box"), size: vector, ...hollow, ...collider }),
    thing("collider", { shape: v.literal("capsule"), from: vector, to: vector, radius: positive, ...collider }),
  ] as const;
  return { place, end, follow, body, rigid, collider, hinge, world, view, things, rigids, colliders };
}

const flat = partsFor(vector2, finite, finite);
const outline = v.array(vector2);
const holed = { outline, holes: v.optional(v.array(outline)) };

const anyThing2D = v.variant("type", [
  ...flat.things,
  thing("hinge", flat.hinge),
  thing("blob", { outline, ...skin, ...flat.body }),
  thing("softBody", { ...holed, ...elastic, ...flat.body }),
  v.variant("shape", [
    ...flat.rigids,
    thing("rigid", { shape: v.optional(v.literal("polygon")), ...holed, ...flat.rigid }),
  ]),
  v.variant("shape", [
    ...flat.colliders,
    thing("collider", { shape: v.literal("polygon"), outline, ...hollow, ...flat.collider }),
    thing("collider", {
      shape: v.literal("polyline"),
      points: outline,
      radius: v.optional(nonNegative),
      ...flat.collider,
    }),
    thing("collider", {
      shape: v.literal("tiles"),
      tiles: v.array(v.array(v.union([v.number(), flag]))),
      tileSize: v.union([positive, vector2]),
      ...flat.collider,
    }),
  ]),
]);

const solid = partsFor(vector3, quaternion, vector3);
const points = v.union([v.array(vector3), numbers]);

const anyThing3D = v.variant("type", [
  ...solid.things,
  thing("hinge", { ...solid.hinge, axis: v.optional(vector3) }),
  thing("balloon", { ...mesh, ...skin, ...solid.body }),
  thing("softBody", { ...mesh, ...elastic, ...solid.body }),
  v.variant("shape", [
    ...solid.rigids,
    thing("rigid", { shape: v.literal("hull"), points, ...solid.rigid }),
    thing("rigid", { shape: v.literal("mesh"), ...mesh, ...solid.rigid }),
  ]),
  v.variant("shape", [
    ...solid.colliders,
    thing("collider", { shape: v.literal("hull"), points, ...hollow, ...solid.collider }),
    thing("collider", { shape: v.literal("mesh"), ...mesh, ...hollow, ...solid.collider }),
    thing("collider", {
      shape: v.literal("heightField"),
      heights: v.array(numbers),
      size: v.strictObject({ x: positive, z: positive }),
      ...solid.collider,
    }),
  ]),
]);

const head = { $schema: v.optional(text), version: v.literal(VERSION), description: v.optional(text) };

const scene2D = v.strictObject({
  ...head,
  dimension: v.literal(2),
  world: v.optional(flat.world),
  view: v.optional(v.strictObject(flat.view)),
  things: v.array<Of<Thing2D>>(anyThing2D),
});

const camera = optional({
  yaw: described(finite, "Radians that the eye has gone round the y axis, from +z toward +x. Default 0.5."),
  pitch: described(finite, "Radians that the eye is above level. Default 0.3."),
});

const scene3D = v.strictObject({
  ...head,
  dimension: v.literal(3),
  world: v.optional(solid.world),
  view: v.optional(v.strictObject({ ...solid.view, ...camera })),
  things: v.array<Of<Thing3D>>(anyThing3D),
});

export const scene: Of<Scene> = v.variant("dimension", [scene2D, scene3D]);

/** The parts that recur, which the JSON Schema names. */
export const definitions: Record<string, v.GenericSchema> = {
  finite,
  nonNegative,
  positive,
  unlimited,
  index,
  bits,
  numbers,
  indices,
  vector2,
  vector3,
  quaternion,
  state,
  place2D: flat.place,
  end2D: flat.end,
  follow2D: flat.follow,
  place3D: solid.place,
  end3D: solid.end,
  follow3D: solid.follow,
};

/** One entry of `things`. Its `type` names the call, and the rest are that call's options. */
export type Thing2D = v.InferOutput<typeof anyThing2D>;
export type Thing3D = v.InferOutput<typeof anyThing3D>;
export type Scene2D = v.InferOutput<typeof scene2D>;
export type Scene3D = v.InferOutput<typeof scene3D>;
/** A description of a world: plain data, which a program can edit, clone and send. */
export type Scene = Scene2D | Scene3D;
