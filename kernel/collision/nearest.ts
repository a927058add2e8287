// The nearest piece of a collider to a particle, and whether the particle is inside.
import { ColliderFlag, Colliders } from "../generated/layout";
import { get, most, splat, sub } from "../lanes";
import { floatAt, positionOf } from "../state";
import { facing, findClosest, normal } from "./closest";
import { is, pieceOf, treeOf } from "./colliders";
import { againstPiece, loadCorners, Span } from "./corners";
import { inner, sizeOf, unit } from "./quads";
import { highOf, idOf, roundedPoint, visitBest } from "./tree";

/** Pieces whose distances differ by less than this share meet at the nearest point. */
const TIE: f32 = 1e-4;
const CORNERS: usize = memory.data(16, 16);

let particle: usize = 0;
let collider: usize = 0;
let shortest: f32 = 0;
/** The cosine between the nearest piece's outward normal and the way to the particle. */
let squareness: f32 = 0;
export let nearestPiece: usize = 0;

function promise(node: usize): f32 {
  const point = roundedPoint(positionOf(particle));
  const outside = most(most(sub(get(node), point), sub(point, highOf(node))), splat(0));
  return 1e-30 + abs(shortest) * (1 + TIE) - sizeOf(outside);
}

function visit(leaf: usize): void {
  const piece = pieceOf(collider, idOf(leaf));
  const shapes = againstPiece(CORNERS, particle, collider, piece);
  loadCorners(CORNERS, shapes, collider, Span.none);
  const distance = findClosest(shapes, 0);
  const cosine = inner(normal, unit(facing));
  // At an edge or a vertex, the face that is turned most squarely toward or away from the particle knows its side.
  if (distance > shortest * (1 + TIE) || (distance >= shortest * (1 - TIE) && abs(cosine) <= abs(squareness))) return;
  shortest = distance;
  squareness = cosine;
  nearestPiece = piece;
}

/** From the collider's surface to the particle's centre, at the last whole step: negative inside. */
export function signedDistance(from: usize, to: usize): f32 {
  collider = from;
  particle = to;
  shortest = 1e30;
  squareness = 0;
  visitBest(treeOf(collider), promise, visit);
  const distance = shortest - floatAt(Colliders.radius(), collider);
  if (is(collider, ColliderFlag.shell)) return abs(distance);
  return is(collider, ColliderFlag.solid) && squareness < 0 ? -distance : distance;
}
