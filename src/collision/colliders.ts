// Adding, moving and removing colliders. Callers have checked their input.
import { IDENTITY, type Quaternion } from "../math/rotation.js";
import { isPointAt, type Point, writePoint } from "../math/vector.js";
import type { Surface } from "../shapes/surface.js";
import { ColliderFlag } from "../state/constants.js";
import { allocate, free, heapUnits, reserveHeap, storeList } from "../state/heap.js";
import { nextSerial, type Simulation } from "../state/simulation.js";

export interface ColliderProperties {
  position: Point;
  rotation: Quaternion;
  friction: number;
  staticFriction: number;
  restitution: number;
  /** Infinite for a rigid collider. */
  stiffness: number;
  /** A unit vector in the collider's frame. */
  oneWay: Point | undefined;
  sensor: boolean;
  reports: boolean;
  collides: boolean;
  group: number;
  mask: number;
}

/** Words in a tree, for each leaf: two nodes of two quads. */
export const TREE_WORDS = 16;

export function addCollider(sim: Simulation, surface: Surface, properties: ColliderProperties): number {
  const { colliders } = sim;
  const pieceCount = surface.pieces.length / 4;
  const vertexWords = 2 * surface.vertices.length;
  // Running out of memory happens here, before anything has changed.
  reserveHeap(sim, 2 * heapUnits(vertexWords) + heapUnits(4 * pieceCount) + heapUnits(TREE_WORDS * pieceCount));
  sim.scratch.fit(pieceCount);
  sim.roamers.reserve(1);

  const collider = colliders.take(nextSerial(sim));
  colliders.flags[collider] =
    (surface.form === "pieces" ? 0 : ColliderFlag[surface.form]) |
    (surface.solid ? ColliderFlag.solid : 0) |
    (properties.oneWay ? ColliderFlag.oneWay : 0) |
    (properties.sensor ? ColliderFlag.sensor : 0) |
    (properties.sensor || properties.reports ? ColliderFlag.reports : 0);
  for (const key of ["friction", "staticFriction", "restitution", "stiffness", "mask"] as const) {
    colliders[key][collider] = properties[key];
  }
  colliders.group[collider] = properties.collides ? properties.group : 0;
  colliders.oneWay.set(properties.oneWay ?? [], 4 * collider);
  colliders.radius[collider] = surface.radius;
  colliders.vertexCount[collider] = surface.vertices.length / sim.dimension;
  colliders.pieceCount[collider] = pieceCount;
  const blocks = {
    outline: allocate(sim, vertexWords),
    vertices: allocate(sim, vertexWords),
    pieces: storeList(sim, surface.pieces),
    tree: allocate(sim, TREE_WORDS * pieceCount),
  };
  for (const key of BLOCKS) colliders[key][collider] = blocks[key];
  const { buffer, byteOffset } = sim.heap.words;
  new Float64Array(buffer, byteOffset + 16 * blocks.outline, surface.vertices.length).set(surface.vertices);
  setPose(sim, collider, properties.position, properties.rotation);
  sim.kernel.buildCollider(collider);
  if (surface.form === "plane") roam(sim, collider);
  sim.colliderTreeIsStale = true;
  sim.searchedVersion = -1;
  return collider;
}

const BLOCKS = ["outline", "vertices", "pieces", "tree"] as const;

export function removeCollider(sim: Simulation, collider: number): void {
  const { colliders, roamers } = sim;
  if (colliders.flags[collider] & ColliderFlag.roams) roamers.release(roamers.collider.indexOf(collider));
  for (const key of BLOCKS) free(sim, colliders[key][collider]);
  colliders.release(collider);
  sim.colliderTreeIsStale = true;
  sim.searchedVersion = -1;
}

function roam(sim: Simulation, collider: number): void {
  if (sim.colliders.flags[collider] & ColliderFlag.roams) return;
  sim.roamers.take(collider);
  sim.colliders.flags[collider] |= ColliderFlag.roams;
  sim.colliderTreeIsStale = true;
}

function setPose({ colliders }: Simulation, collider: number, position: Point, rotation: Quaternion): void {
  for (const column of [colliders.position, colliders.from, colliders.to]) writePoint(column, collider, position);
  for (const column of [colliders.rotation, colliders.fromRotation, colliders.toRotation]) {
    writePoint(column, collider, rotation);
  }
  colliders.flags[collider] |= ColliderFlag.fresh;
}

/** Has it travel to this pose over the next frame. */
export function moveCollider(sim: Simulation, collider: number, position: Point, rotation: Quaternion): void {
  roam(sim, collider);
  if (!(sim.colliders.flags[collider] & ColliderFlag.driven)) {
    // Its contacts were made for a collider that stays where it is.
    sim.colliders.flags[collider] |= ColliderFlag.driven | ColliderFlag.fresh;
    sim.anyTeleport = true;
  }
  writePoint(sim.colliders.to, collider, position);
  writePoint(sim.colliders.toRotation, collider, rotation);
}

/** Teleports it. */
export function placeCollider(sim: Simulation, collider: number, position: Point, rotation: Quaternion): void {
  const { colliders } = sim;
  const isThere =
    isPointAt(colliders.position, collider, position) && isPointAt(colliders.rotation, collider, rotation);
  if (isThere && isPointAt(colliders.to, collider, position) && isPointAt(colliders.toRotation, collider, rotation))
    return;
  roam(sim, collider);
  setPose(sim, collider, position, rotation);
  sim.kernel.poseCollider(collider);
  sim.anyTeleport = true;
}

/** The world's bounds are planes that hold everything. They have the flag `bounds`, and no handle. */
export function setBounds(
  sim: Simulation,
  bounds: { min: Point; max: Point; friction: number; restitution: number } | undefined,
): void {
  const { colliders, roamers } = sim;
  for (const wall of roamers.collider.slice(1, roamers.count)) {
    if (colliders.flags[wall] & ColliderFlag.bounds) removeCollider(sim, wall);
  }
  if (!bounds) return;
  const { min, max, friction, restitution } = bounds;
  for (let side = 0; side < 2 * sim.dimension; side++) {
    const normal = min.map((_, axis) => (axis !== side >> 1 ? 0 : side % 2 ? -1 : 1));
    const vertices = [...min.map(() => 0), ...normal];
    const wall = addCollider(
      sim,
      { form: "plane", vertices, pieces: [0, 1, 1, 0], radius: 0, solid: false },
      {
        position: side % 2 ? max : min,
        rotation: IDENTITY,
        friction,
        staticFriction: friction,
        restitution,
        stiffness: Infinity,
        oneWay: undefined,
        sensor: false,
        reports: false,
        collides: true,
        group: -1,
        mask: -1,
      },
    );
    colliders.flags[wall] |= ColliderFlag.bounds;
  }
}
