// Ray casts. Particle 0 stands for the ray: its position is the origin, and its velocity the direction.
import {
  Bodies,
  ColliderFlag,
  Colliders,
  ColliderTree,
  ItemTree,
  Particles,
  Patch,
  Roamers,
  Scratch,
  Search,
  Touch,
} from "../generated/layout";
import { div, get, highestLane, least, most, set, splat, sub } from "../lanes";
import { greater, inner, lesser, sizeOf } from "../quads";
import { floatAt, intAt, positionOf, withoutSpare } from "../state";
import { AT, approach, BY, facing, findClosest, normal, Shapes, weights } from "./closest";
import { is, pieceOf, treeOf } from "./colliders";
import { againstPiece, cornerCount, loadCorners, Span, shapesAgainst, writeCorners } from "./corners";
import { cornersEnd, firstParticle, particleIn, patchOf, piecesEnd } from "./items";
import { bodyOf, radiusOf } from "./materials";
import { highOf, idOf, roundedPoint, visitBest } from "./tree";

const MOST_ROUNDS = 40;
/** A ray has hit once it is this near, as a share of the size of the numbers involved. */
const NEAR_ENOUGH: f32 = 1e-6;
const CORNERS: usize = memory.data(16, 16);

let direction = f32x4(0, 0, 0, 0);
let nearest: f32 = 0;
let wanted: usize = 0;
let collider: usize = 0;

function promise(node: usize): f32 {
  const origin = roundedPoint(positionOf(0));
  const margin = f32x4.mul(f32x4.add(f32x4.abs(origin), splat(1e-20)), splat(2e-7));
  const a = div(sub(sub(get(node), margin), origin), direction);
  const b = div(sub(f32x4.add(highOf(node), margin), origin), direction);
  const axes = i32x4(-1, -1, DIMENSION === 3 ? -1 : 0, 0);
  const enters = highestLane(most(splat(0), v128.and(axes, least(a, b))));
  const leaves = -highestLane(v128.bitselect(f32x4.neg(most(a, b)), splat(-Infinity), axes));
  return enters <= leaves * 1.00001 ? nearest * 1.00001 + 1e-30 - enters : 0;
}

function record(distance: f32, outward: v128, particle: usize): void {
  nearest = distance;
  set(Scratch.quads() + Touch.normal, outward);
  store<usize>(Scratch.quads() + Touch.particle, particle);
  store<usize>(Scratch.quads() + Touch.collider, collider);
}

/** Newton's method on the distance, which is convex along the ray, so that it never overshoots. */
function castAt(shapes: i32, radius: f32): void {
  loadCorners(CORNERS, shapes, collider, Span.none);
  set(BY, direction);
  let scale = radius;
  for (let corner: usize = 1; corner < cornerCount(shapes); corner++)
    scale = greater(scale, sizeOf(get(AT + 16 * corner)));
  let gap = findClosest(shapes, 0) - radius;
  if (gap < 0 && is(collider, ColliderFlag.shell)) {
    const along = inner(get(AT + 16), direction);
    const distance = along + sqrt<f32>(along * along - gap * (gap + 2 * radius));
    findClosest(shapes, distance);
    if (distance <= nearest) record(distance, f32x4.neg(normal), 0);
  }
  if (gap < 0 || approach() <= 0 || (is(collider, ColliderFlag.solid) && inner(facing, direction) >= 0)) return;
  let distance: f32 = 0;
  for (let round = 0; gap > NEAR_ENOUGH * scale; round++) {
    if (round === MOST_ROUNDS || approach() <= 0) return;
    distance += gap / approach();
    if (distance > nearest) return;
    gap = findClosest(shapes, distance) - radius;
  }
  let outward = normal;
  if (radius === 0 && shapes >= (DIMENSION === 3 ? Shapes.pointTriangle : Shapes.pointSegment)) {
    outward = f32x4.div(facing, splat(inner(facing, direction) < 0 ? sizeOf(facing) : -sizeOf(facing)));
  }
  set(AT, weights);
  let heaviest: usize = 1;
  for (let corner: usize = 2; corner < 4; corner++) if (floatAt(AT, corner) < floatAt(AT, heaviest)) heaviest = corner;
  record(distance, outward, collider ? 0 : intAt(CORNERS, heaviest));
}

function visitPiece(leaf: usize): void {
  castAt(againstPiece(CORNERS, 0, collider, pieceOf(collider, idOf(leaf))), floatAt(Colliders.radius(), collider));
}

function castAtCollider(row: usize): void {
  collider = row;
  if (intAt(Colliders.group(), row) & wanted && !is(row, ColliderFlag.sensor | ColliderFlag.bounds))
    visitBest(treeOf(row), promise, visitPiece);
}

function visitCollider(leaf: usize): void {
  castAtCollider(idOf(leaf));
}

function castAtParticles(a: usize, b: usize, c: usize): void {
  const shapes = shapesAgainst(<i32>a, <i32>b, <i32>c);
  const radius = lesser(radiusOf(a), lesser(radiusOf(b), radiusOf(c)));
  writeCorners(CORNERS, shapes, 0, <i32>a, <i32>b, <i32>c);
  if (radius > 0 || shapes !== Shapes.points) castAt(shapes, radius);
}

function visitItem(leaf: usize): void {
  const body = bodyOf(firstParticle(leaf));
  collider = 0;
  if (!intAt(Bodies.collides(), body) || !(intAt(Bodies.group(), body) & wanted)) return;
  if (idOf(leaf) > 0) {
    castAtParticles(idOf(leaf), idOf(leaf), idOf(leaf));
    return;
  }
  const corners = patchOf(leaf) + Patch.size;
  for (let piece = cornersEnd(patchOf(leaf)); piece < piecesEnd(patchOf(leaf)); piece += 4) {
    castAtParticles(
      particleIn(corners + 4 * <usize>load<u8>(piece)),
      particleIn(corners + 4 * <usize>load<u8>(piece + 1)),
      particleIn(corners + 4 * <usize>load<u8>(piece + 2)),
    );
  }
}

/** Returns the distance to the first hit, which is described by a `Touch` in the scratch; or -1. */
export function castRay(mask: usize, maxDistance: f32): f32 {
  direction = withoutSpare(roundedPoint(Particles.velocity()));
  wanted = mask;
  collider = 0;
  record(lesser(maxDistance, 1e30), direction, 0);
  if (intAt(Search.colliderCount(), 0)) visitBest(ColliderTree.words(), promise, visitCollider);
  for (let roamer: usize = 1; roamer < intAt(Search.roamerEnd(), 0); roamer++)
    castAtCollider(intAt(Roamers.collider(), roamer));
  if (intAt(Search.itemCount(), 0)) visitBest(ItemTree.words(), promise, visitItem);
  return load<usize>(Scratch.quads() + Touch.particle) | load<usize>(Scratch.quads() + Touch.collider) ? nearest : -1;
}
