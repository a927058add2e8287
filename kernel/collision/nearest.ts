// The nearest piece of a collider to a particle, and whether the particle is inside.
import { Bodies, ColliderFlag, Colliders } from "../generated/layout";
import { add, get, most, splat, sub } from "../lanes";
import { inner, sizeOf, unit } from "../quads";
import { between, floatAt, heapBlock, intAt, lengthOfList, positionOf, scaled } from "../state";
import { FACE, facing, findClosest, normal } from "./closest";
import { is, pieceOf, treeOf } from "./colliders";
import { againstPiece, loadCorners, Span, writeCorners } from "./corners";
import { bodyOf, isClosed } from "./materials";
import { highOf, idOf, roundedPoint, visitBest } from "./tree";

/** Pieces whose distances differ by less than this share meet at the nearest point. */
const TIE: f32 = 1e-4;
const FACING: f32 = 0.55;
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

/** Returns whether the piece in `CORNERS` is the nearest so far. Unless `way` is zero, it must face that way. */
function isNearer(shapes: i32, way: v128): bool {
  loadCorners(CORNERS, shapes, collider, Span.none);
  const distance = findClosest(shapes, 0);
  if (v128.any_true(way) && inner(way, unit(facing)) < FACING) return false;
  const cosine = inner(normal, unit(facing));
  // At an edge or a vertex, the face that is turned most squarely toward or away from the particle knows its side.
  if (distance > shortest * (1 + TIE) || (distance >= shortest * (1 - TIE) && abs(cosine) <= abs(squareness)))
    return false;
  shortest = distance;
  squareness = cosine;
  return true;
}

function visit(leaf: usize): void {
  const piece = pieceOf(collider, idOf(leaf));
  if (isNearer(againstPiece(CORNERS, particle, collider, piece), splat(0))) nearestPiece = piece;
}

/** The mean of a body's surface, from `origin`. */
function middleOf(body: usize, origin: usize): v128 {
  const faces = intAt(Bodies.faces(), body);
  let sum = splat(0);
  for (let at = lengthOfList(faces); at-- > 0; )
    sum = add(sum, between(origin, positionOf(intAt(heapBlock(faces), at))));
  return scaled(sum, <f32>1 / <f32>lengthOfList(faces));
}

/** Finds the nearest of a body's faces that look along `way`, which may be zero for any. */
function findFace(body: usize, which: usize, way: v128): void {
  const faces = intAt(Bodies.faces(), body);
  collider = 0;
  shortest = 1e30;
  squareness = 0;
  for (let face = heapBlock(faces), end = face + 4 * lengthOfList(faces); face < end; face += 4 * DIMENSION) {
    writeCorners(CORNERS, FACE, <i32>which, load<i32>(face), load<i32>(face + 4), load<i32>(face + 8));
    if (isNearer(FACE, way)) nearestPiece = face;
  }
}

/** Whether a particle is inside a body with a closed surface. `nearestPiece` is then the face to leave by. */
export function isInsideBody(body: usize, which: usize): bool {
  findFace(body, which, splat(0));
  if (squareness >= 0) return false;
  // The nearest way out for one corner of a body need not take the body out.
  const origin = positionOf(which);
  if (isClosed(bodyOf(which)))
    findFace(body, which, unit(sub(middleOf(bodyOf(which), origin), middleOf(body, origin))));
  return true;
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
