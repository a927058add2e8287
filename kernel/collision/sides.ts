// Where two leaves overlap: which corners, edges and pieces of one may touch which of the other's.
import { Bodies, ColliderFlag, Colliders, Corner, ParticleFlag, Particles, Patch } from "../generated/layout";
import { add, get, HAS_Z, highestLane, least, most, splat, sub } from "../lanes";
import { sizeOf, widened } from "../quads";
import { between, floatAt, intAt, positionOf, QUAD, withoutSpare } from "../state";
import { consider, draft } from "./candidates";
import { Shapes } from "./closest";
import { is, sweepOf, vertexOf } from "./colliders";
import { State } from "./contact";
import { shapesAgainst } from "./corners";
import { reachOf } from "./courses";
import { cornersEnd, particleIn, patchOf, piecesEnd } from "./items";
import { bodyOf, isFlagged, radiusOf } from "./materials";
import { areApart, flagsOf, highOf, idOf, isApartFrom, NODE, setBox, setNode } from "./tree";

/**
 * A side is its box, and then lists of nodes: its corners, with their ids and `Corner` bits, and room for those of
 * its pieces that are near the other side, with their bytes. The box's spare lanes say how long the lists are.
 */
const CORNERS: usize = NODE;
const PIECES: usize = CORNERS + NODE * Patch.mostCorners;
const SIZE: usize = PIECES + NODE * Patch.mostPieces;
export const FIRST: usize = memory.data(<i32>SIZE, 16);
export const SECOND: usize = memory.data(<i32>SIZE, 16);
const EDGES: usize = memory.data(2 * <i32>NODE, 16);
/** The bytes of a side's pieces, when they are not in a patch. */
const POINT_PIECE: usize = memory.data(4);
const COLLIDER_PIECE: usize = memory.data(4);

/** Above a corner's `Corner` bits is one for having strayed, one for a grid's hem, and then a cloth's column and row in these units. */
const STRAYED = 1 << 2;
const HEM = 1 << 3;
const COLUMN: usize = 1 << 4;
const ROW: usize = 1 << 18;

/** The bit of a piece at which those of its edges that are a sheet's border begin. */
const BORDERS = 27;

/** Boxes are measured from this point, in a frame that moves by `drift` in the step. */
let origin: usize = 0;
let drift = f32x4(0, 0, 0, 0);
let collider: usize = 0;
let ownedBits = 0;
let isOneCloth = false;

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
  const strayed = isFlagged(particle, ParticleFlag.strayed | ParticleFlag.fresh) ? STRAYED : 0;
  const reach = radiusOf(particle) + inline.always(reachOf(particle, collider !== 0));
  inline.always(
    setNode(node, widened(least(at, end), -reach), widened(most(at, end), reach), <i32>particle, bits | strayed),
  );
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

function cellOf(column: usize, row: usize, body: usize): i32 {
  const isHem =
    !column || !row || column + 1 === intAt(Bodies.columns(), body) || row + 1 === intAt(Bodies.rows(), body);
  return <i32>(column * COLUMN + row * ROW) | (isHem ? HEM : 0);
}

export function loadItem(side: usize, leaf: usize): void {
  let node = side + CORNERS;
  if (idOf(leaf) > 0) {
    loadParticle(node, idOf(leaf), <i32>(Corner.owned | Corner.alone));
    node += NODE;
  } else {
    const body = load<usize>(patchOf(leaf) + Patch.body);
    const columns: usize = collider ? 0 : intAt(Bodies.columns(), body);
    for (
      let corner = patchOf(leaf) + Patch.size, end = cornersEnd(patchOf(leaf));
      corner < end;
      corner += 4, node += NODE
    ) {
      const seat = intAt(Particles.seat(), particleIn(corner));
      const cell = columns ? cellOf(seat % columns, seat / columns, body) : 0;
      inline.always(loadParticle(node, particleIn(corner), (load<i32>(corner) & 3) | cell));
    }
  }
  enclose(side, node);
}

/** Makes the second side a piece of the collider. */
export function loadPiece(piece: usize, hasChanged: bool): void {
  const bits = load<i32>(piece + 12);
  ownedBits = bits;
  const reach: f32 = is(collider, ColliderFlag.plane)
    ? 1e30
    : floatAt(Colliders.radius(), collider) + sweepOf(collider);
  let node = SECOND + CORNERS;
  let bytes = ((bits >> 3) & 7) << 24;
  for (let corner = 0; corner < 3; corner++) {
    const vertex = intAt(piece, corner);
    if (corner === 0 || vertex !== intAt(piece, corner - 1)) {
      const at = between(origin, vertexOf(collider, vertex));
      const margin = add(splat(reach), f32x4.mul(f32x4.abs(at), splat(1e-5)));
      setNode(
        node,
        sub(at, margin),
        add(at, margin),
        ~(<i32>vertex),
        ((bits >> corner) & 1) | (hasChanged ? STRAYED : 0),
      );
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
    const low = least(least(get(a), get(b)), get(c));
    const high = most(most(highOf(a), highOf(b)), highOf(c));
    inline.always(setNode(node, low, high, bytes, flagsOf(a) | flagsOf(b) | flagsOf(c)));
    node += inline.always(isApartFrom(low, high, other)) ? 0 : NODE;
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

function areAdjacent(a: usize, b: usize): i32 {
  const apart = <usize>((flagsOf(a) & ~15) - (flagsOf(b) & ~15)) + COLUMN + ROW;
  return <i32>(apart % ROW <= 2 * COLUMN) & <i32>(apart / ROW <= 2);
}

/** Whether a corner is next to a piece in their cloth's grid. */
function isBeside(corner: usize, side: usize, bytes: i32): bool {
  const first = inline.always(areAdjacent(corner, cornerOf(side, bytes, 0)));
  const second = inline.always(areAdjacent(corner, cornerOf(side, bytes, 1)));
  return (first | second | inline.always(areAdjacent(corner, cornerOf(side, bytes, 2)))) !== 0;
}

function meetCorners(side: usize, other: usize, piecesEnd: usize): void {
  const isColliderPoint = idOf(side + CORNERS) < 0 && <usize>idOf(side) === side + CORNERS + NODE;
  for (let corner = side + CORNERS; corner < <usize>idOf(side); corner += NODE) {
    if (!(flagsOf(corner) & 3) || inline.always(areApart(corner, other))) continue;
    for (let piece = other + PIECES; piece < piecesEnd; piece += NODE) {
      if (<i32>inline.always(areApart(corner, piece)) | (~(flagsOf(corner) | flagsOf(piece)) & STRAYED)) continue;
      // Only a hem can fold right over: anywhere else the next particle along holds the fold open.
      if (isOneCloth && !(flagsOf(corner) & HEM) && inline.always(isBeside(corner, other, idOf(piece)))) continue;
      const point = idOf(corner);
      const a = idOf(cornerOf(other, idOf(piece), 0));
      const b = idOf(cornerOf(other, idOf(piece), 1));
      const c = idOf(cornerOf(other, idOf(piece), 2));
      if (point === a || point === b || point === c) continue;
      const shapes = is(collider, ColliderFlag.plane) ? Shapes.plane : shapesAgainst(a, b, c);
      // Two points meet once, with the higher row first.
      if (!isNeeded(corner, shapes, isColliderPoint) || (shapes === Shapes.points && point < a)) continue;
      draft(shapes, a < 0 ? ownedBits << State.ownedShift : 0, collider, point, a, b, c);
      consider();
    }
  }
}

/** The corner of one piece that another lacks; the last, if there are several. */
function cornerBeyond(bytes: i32, other: i32): usize {
  let beyond: usize = 0;
  for (let index = 0; index < 3; index++) {
    const corner = cornerOf(FIRST, bytes, index);
    if (
      corner !== cornerOf(FIRST, other, 0) &&
      corner !== cornerOf(FIRST, other, 1) &&
      corner !== cornerOf(FIRST, other, 2)
    )
      beyond = corner;
  }
  return beyond;
}

/** A cloth's square can fold shut along its diagonal. Its two triangles are next to each other. */
function meetAcrossSquares(end: usize): void {
  for (let piece = FIRST + PIECES; piece + NODE < end; piece += NODE) {
    const a = inline.always(cornerBeyond(idOf(piece), idOf(piece + NODE)));
    const b = inline.always(cornerBeyond(idOf(piece + NODE), idOf(piece)));
    if (!a || !b || !((flagsOf(a) | flagsOf(b)) & STRAYED) || !areAdjacent(a, b)) continue;
    const twiceApart = sub(add(get(a), highOf(a)), add(get(b), highOf(b)));
    const widths = withoutSpare(add(sub(highOf(a), get(a)), sub(highOf(b), get(b))));
    if (sizeOf(twiceApart) > highestLane(widths)) continue;
    draft(Shapes.points, 0, 0, max(idOf(a), idOf(b)), min(idOf(a), idOf(b)), 0, 0);
    consider();
  }
}

function isTriangle(bytes: i32): bool {
  return ((bytes >> 8) & 255) !== ((bytes >> 16) & 255);
}

function boxEdge(box: usize, side: usize, bytes: i32, edge: i32): void {
  const from = cornerOf(side, bytes, edge);
  const to = cornerOf(side, bytes, (edge + 1) % 3);
  setBox(box, least(get(from), get(to)), most(highOf(from), highOf(to)));
}

function meetEdges(first: usize, firstEnd: usize, second: usize, secondEnd: usize): void {
  for (let ours = first + PIECES; ours < firstEnd; ours += NODE) {
    for (let theirs = second + PIECES; theirs < secondEnd; theirs += NODE) {
      // Between sheets, corners against faces are enough, except at their borders.
      const areSheets = !collider && isTriangle(idOf(ours)) && isTriangle(idOf(theirs));
      if (areSheets && !((idOf(ours) | idOf(theirs)) >> BORDERS)) continue;
      if (!((flagsOf(ours) | flagsOf(theirs)) & STRAYED) || areApart(ours, theirs)) continue;
      for (let pair = 0; pair < 9; pair++) {
        const i = pair / 3;
        const j = pair % 3;
        if (!((idOf(ours) >> (24 + i)) & (idOf(theirs) >> (24 + j)) & 1)) continue;
        if (areSheets && !(((idOf(ours) >> (BORDERS + i)) | (idOf(theirs) >> (BORDERS + j))) & 1)) continue;
        if (isOneCloth && isBeside(cornerOf(first, idOf(ours), i), second, idOf(theirs))) continue;
        if (isOneCloth && isBeside(cornerOf(first, idOf(ours), (i + 1) % 3), second, idOf(theirs))) continue;
        boxEdge(EDGES, first, idOf(ours), i);
        boxEdge(EDGES + NODE, second, idOf(theirs), j);
        if (areApart(EDGES, EDGES + NODE)) continue;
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
  const body = bodyOf(idOf(FIRST + CORNERS));
  isOneCloth = !collider && intAt(Bodies.columns(), body) !== 0 && body === bodyOf(idOf(second + CORNERS));
  const secondEnd = listPieces(second, b, FIRST);
  meetCorners(FIRST, second, secondEnd);
  if (pointsOnly) return;
  if (HAS_Z && isOneCloth && a === b) meetAcrossSquares(secondEnd);
  const firstEnd = a === b ? secondEnd : listPieces(FIRST, a, second);
  if (a !== b) meetCorners(second, FIRST, firstEnd);
  if (HAS_Z && hasEdges(FIRST, firstEnd, second, secondEnd)) meetEdges(FIRST, firstEnd, second, secondEnd);
}

/** Whether either list has a piece that is not from the middle of a sheet. */
function hasEdges(first: usize, firstEnd: usize, second: usize, secondEnd: usize): bool {
  let bytes = 0;
  for (let piece = first + PIECES; piece < firstEnd; piece += NODE) bytes |= isTriangle(idOf(piece)) ? idOf(piece) : -1;
  for (let piece = second + PIECES; piece < secondEnd; piece += NODE)
    bytes |= isTriangle(idOf(piece)) ? idOf(piece) : -1;
  return collider !== 0 || bytes >> BORDERS !== 0;
}
