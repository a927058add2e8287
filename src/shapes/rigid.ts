// From a closed surface to the particles of a rigid body. All coordinates are flat, in the body's own frame.
import {
  cross,
  type Dimension,
  dot,
  minus,
  norm,
  normalised,
  type Point,
  plus,
  readPoint,
  times,
} from "../math/vector.js";
import type { Surface } from "./surface.js";

/** The core lies this share of the mean thickness under the surface. */
const SKIN = 0.05;
const INSET_ROUNDS = 24;

export interface RigidShape {
  centre: Point;
  /** The mean of the squared distance from the centre, over the volume. */
  spread: number;
  /**
   * What collides: a smaller copy, rounded back out by `skin`. Two such cores never meet, so the way between them is
   * always clear, even corner to corner. A ball has only points that show how it has turned.
   */
  core: number[];
  skin: number;
  /** Indices into `core`: pairs in 2D, triples in 3D. */
  faces: number[];
}

export function ballShape(dimension: Dimension, radius: number): RigidShape {
  const count = dimension === 2 ? 4 : 6;
  const core = Array.from({ length: count * dimension }, (_, i) => {
    const point = Math.floor(i / dimension);
    return point >> 1 === i % dimension ? (point % 2 ? -radius : radius) : 0;
  });
  const spread = (radius * radius * dimension) / (dimension + 2);
  return { centre: new Array(dimension).fill(0), spread, core, skin: radius, faces: [] };
}

/** `surfaces` are wound outward; any after the first are holes in it. */
export function rigidShape(dimension: Dimension, surfaces: Surface[]): RigidShape {
  const vertices: Point[] = [];
  const faces: number[][] = [];
  surfaces.forEach((surface, isHole) => {
    for (let at = 0; at < surface.pieces.length; at += 4) {
      const face = Array.from({ length: dimension }, (_, i) => vertices.length + surface.pieces[at + i]);
      faces.push(isHole ? face.reverse() : face);
    }
    for (let i = 0; i < surface.vertices.length / dimension; i++)
      vertices.push(readPoint(surface.vertices, i, dimension));
  });

  // Each face is the base of a simplex with its tip at the first vertex.
  const [tip] = vertices;
  const normals = vertices.map((): Point[] => []);
  let [volume, area, squares] = [0, 0, 0];
  let moment = times(tip, 0);
  for (const face of faces) {
    const corners = face.map((vertex) => minus(vertices[vertex], tip));
    const edge = minus(corners[1], corners[0]);
    const outward = dimension === 2 ? [edge[1], -edge[0]] : times(cross(edge, minus(corners[2], corners[0])), 0.5);
    const size = dot(outward, corners[0]) / dimension;
    const sum = corners.reduce(plus);
    volume += size;
    area += norm(outward);
    moment = plus(moment, times(sum, size / (dimension + 1)));
    squares +=
      (size * corners.reduce((all, corner) => all + dot(corner, corner), dot(sum, sum))) /
      ((dimension + 1) * (dimension + 2));
    if (norm(outward) > 0) for (const vertex of face) normals[vertex].push(normalised(outward));
  }
  const middle = times(moment, 1 / volume);
  const skin = (SKIN * dimension * volume) / area;
  const core = vertices.flatMap((vertex, i) => {
    let inset = times(tip, 0);
    // Stopping early keeps a spike's core from shooting far back.
    for (let round = 0; round < INSET_ROUNDS; round++) {
      for (const normal of normals[i]) inset = minus(inset, times(normal, dot(inset, normal) + skin));
    }
    return plus(vertex, inset);
  });
  return { centre: plus(tip, middle), spread: squares / volume - dot(middle, middle), core, skin, faces: faces.flat() };
}
