// Where two leaves overlap: which corners, edges and pieces of one may touch which of the other's.
import { ColliderFlag, Colliders, Corner, Particles, Patch } from "../generated/layout";
import { add, get, HAS_Z, least, most, splat, sub } from "../lanes";
import { between, floatAt, intAt, positionOf, QUAD } from "../state";
import { consider, draft } from "./candidates";
import { Shapes } from "./closest";
import { is, sweepOf, vertexOf } from "./colliders";
import { shapesAgainst } from "./corners";
import { reachOf } from "./courses";
import { cornersEnd, particleIn, patchOf, piecesEnd } from "./items";
import { radiusOf } from "./materials";
import { widened } from "./quads";
import { areApart, flagsOf, highOf, idOf, NODE, setBox, setNode } from "./tree";

/**
 * A side is its box, and then lists of nodes: its corners, with their ids and `Corner` bits, and room for those of
 * its pieces that are near the other side, with their bytes. The box's spare lanes say how long the lists are.
 */
const CORNERS: usize = NODE;
const PIECES: usize = CORNERS + NODE * Patch.mostCorners;
const SIZE: usize = PIECES + NODE * Patch.mostPieces;
export const FIRST: usize = memory.data(<i32>SIZE, 16);
export const SECOND: usize = memory.data(<i32>SIZE, 16);
/** The bytes of a side's pieces, when they are not in a patch. */
const POINT_PIECE: usize = memory.data(4);
const COLLIDER_PIECE: usize = memory.data(4);

/** Boxes are measured from this point, in a frame that moves by `drift` in the step. */
let origin: usize = 0;
let drift = f32x4(0, 0, 0, 0);
let collider: usize = 0;

export function useFrame(particle: usize, againstCollider: usize): void {
  origin = positionOf(particle);
  collider = againstCollider;
  drift = collider
    ? splat(0)
    : sub(get(Particles.course() + QUAD * particle), get(Particles.start() + QUAD * particle));
}

function loadParticle(node: usize, particle: usize, bits: i32): void {
  const position = inline.always(between(origin, positionOf(particle)));
  const at = add(position, get(Particles.start() + QUAD * particle));
  const end = sub(add(position, get(Particles.course() + QUAD * particle)), drift);
  const reach = radiusOf(particle) + inline.always(reachOf(particle, collider !== 0));
  inline.always(setNode(node, widened(least(at, end), -reach), widened(most(at, end), reach), <i32>particle, bits));
}

function enclose(side: usize, end: usize): void {
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let node = side + CORNERS; node < end; node += NODE) {
    low = least(low, get(node));
    high = most(high, highOf(node));
  }
  setNode(side, low, high, <i32>end, 0);
}

export function loadItem(side: usize, leaf: usize): void {
  let node = side + CORNERS;
  if (idOf(leaf) > 0) {
    loadParticle(node, idOf(leaf), <i32>(Corner.owned | Corner.alone));
    node += NODE;
  } else {
    for (
      let corner = patchOf(leaf) + Patch.size, end = cornersEnd(patchOf(leaf));
      corner < end;
      corner += 4, node += NODE
    ) {
      inline.always(loadParticle(node, particleIn(corner), load<i32>(corner) & 3));
    }
  }
  enclose(side, node);
}

/** Makes the second side a piece of the collider. */
export function loadPiece(piece: usize): void {
  const bits = load<i32>(piece + 12);
  const reach: f32 = is(collider, ColliderFlag.plane)
    ? 1e30
    : floatAt(Colliders.radius(), collider) + sweepOf(collider);
  let node = SECOND + CORNERS;
  let bytes = (bits >> 3) << 24;
  for (let corner = 0; corner < 3; corner++) {
    const vertex = intAt(piece, corner);
    if (corner === 0 || vertex !== intAt(piece, corner - 1)) {
      const at = between(origin, vertexOf(collider, vertex));
      const margin = add(splat(reach), f32x4.mul(f32x4.abs(at), splat(1e-5)));
      setNode(node, sub(at, margin), add(at, margin), ~(<i32>vertex), (bits >> corner) & 1);
      node += NODE;
    }
    bytes |= (<i32>((node - SECOND - CORNERS) / NODE - 1)) << (8 * corner);
  }
  store<i32>(COLLIDER_PIECE, bytes);
  enclose(SECOND, node);
}

function cornerOf(side: usize, bytes: i32, index: i32): usize {
  return side + CORNERS + NODE * <usize>((bytes >> (8 * index)) & 255);
}

/** Lists those of a leaf's pieces that are near the other side, and returns the end of the list. Leaf 0 is the collider. */
function listPieces(side: usize, leaf: usize, other: usize): usize {
  const isPatch = leaf !== 0 && idOf(leaf) < 0;
  const first = isPatch ? cornersEnd(patchOf(leaf)) : leaf ? POINT_PIECE : COLLIDER_PIECE;
  let node = side + PIECES;
  for (let piece = first, end = isPatch ? piecesEnd(patchOf(leaf)) : first + 4; piece < end; piece += 4) {
    const bytes = load<i32>(piece);
    const a = cornerOf(side, bytes, 0);
    const b = cornerOf(side, bytes, 1);
    const c = cornerOf(side, bytes, 2);
    setBox(node, least(least(get(a), get(b)), get(c)), most(most(highOf(a), highOf(b)), highOf(c)));
    store<i32>(node + 12, bytes);
    node += inline.always(areApart(node, other)) ? 0 : NODE;
  }
  return node;
}

/** Whether this corner stands for something that no edge or face does against a piece of these shapes. */
function isNeeded(corner: usize, shapes: i32, isColliderPoint: bool): bool {
  const isAlone = (flagsOf(corner) & <i32>Corner.alone) !== 0;
  const isOwned = (flagsOf(corner) & <i32>Corner.owned) !== 0;
  if (collider && idOf(corner) > 0) return isOwned;
  if (shapes === Shapes.points) return isAlone;
  return HAS_Z && shapes === Shapes.pointSegment ? isAlone || isColliderPoint : isOwned;
}

function meetCorners(side: usize, other: usize, piecesEnd: usize): void {
  const isColliderPoint = idOf(side + CORNERS) < 0 && <usize>idOf(side) === side + CORNERS + NODE;
  for (let corner = side + CORNERS; corner < <usize>idOf(side); corner += NODE) {
    if (!flagsOf(corner) || inline.always(areApart(corner, other))) continue;
    for (let piece = other + PIECES; piece < piecesEnd; piece += NODE) {
      if (inline.always(areApart(corner, piece))) continue;
      const point = idOf(corner);
      const a = idOf(cornerOf(other, idOf(piece), 0));
      const b = idOf(cornerOf(other, idOf(piece), 1));
      const c = idOf(cornerOf(other, idOf(piece), 2));
      if (point === a || point === b || point === c) continue;
      const shapes = is(collider, ColliderFlag.plane) ? Shapes.plane : shapesAgainst(a, b, c);
      // Two points meet once, with the higher row first.
      if (!isNeeded(corner, shapes, isColliderPoint) || (shapes === Shapes.points && point < a)) continue;
      draft(shapes, 0, collider, point, a, b, c);
      consider();
    }
  }
}

function isTriangle(bytes: i32): bool {
  return ((bytes >> 8) & 255) !== ((bytes >> 16) & 255);
}

function meetEdges(first: usize, firstEnd: usize, second: usize, secondEnd: usize): void {
  for (let ours = first + PIECES; ours < firstEnd; ours += NODE) {
    for (let theirs = second + PIECES; theirs < secondEnd; theirs += NODE) {
      // Between sheets, corners against faces are enough.
      if ((!collider && isTriangle(idOf(ours)) && isTriangle(idOf(theirs))) || areApart(ours, theirs)) continue;
      for (let pair = 0; pair < 9; pair++) {
        const i = pair / 3;
        const j = pair % 3;
        if (!((idOf(ours) >> (24 + i)) & (idOf(theirs) >> (24 + j)) & 1)) continue;
        const a = idOf(cornerOf(first, idOf(ours), i));
        const b = idOf(cornerOf(first, idOf(ours), (i + 1) % 3));
        const c = idOf(cornerOf(second, idOf(theirs), j));
        const d = idOf(cornerOf(second, idOf(theirs), (j + 1) % 3));
        // One order for each pair, whichever way round the tree gives it.
        if (a > c) draft(Shapes.segments, 0, collider, a, b, c, d);
        else draft(Shapes.segments, 0, collider, c, d, a, b);
        consider();
      }
    }
  }
}

/** Both sides are loaded. Leaf 0 is a collider's piece; with `pointsOnly` it meets only the first side's particles. */
export function meetSides(a: usize, b: usize, pointsOnly: bool): void {
  const second = a === b ? FIRST : SECOND;
  if (areApart(FIRST, second)) return;
  const secondEnd = listPieces(second, b, FIRST);
  meetCorners(FIRST, second, secondEnd);
  if (pointsOnly) return;
  const firstEnd = a === b ? secondEnd : listPieces(FIRST, a, second);
  if (a !== b) meetCorners(second, FIRST, firstEnd);
  if (HAS_Z && (collider || !areBothSheets(a, b))) meetEdges(FIRST, firstEnd, second, secondEnd);
}

function isSheet(leaf: usize): bool {
  return idOf(leaf) > 0 || isTriangle(load<i32>(cornersEnd(patchOf(leaf))));
}

function areBothSheets(a: usize, b: usize): bool {
  return isSheet(a) && isSheet(b);
}
