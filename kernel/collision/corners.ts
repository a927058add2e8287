// The corners of a contact. Each is named by a particle's row, or by -1 minus a vertex of the contact's collider.
import { dot3, xOf, yOf, zOf } from "../doubles";
import { ColliderFlag, Colliders, Particles } from "../generated/layout";
import { add, get, set, splat, sub } from "../lanes";
import { swing } from "../quads";
import { between, positionOf, QUAD, scaled, substeps, withoutSpare } from "../state";
import { AT, BY, Shapes } from "./closest";
import { is, originOf, turnAt, vertexOf } from "./colliders";

/** The shares of the step that have passed when this substep begins and ends. */
export let since: f32 = 0;
export let until: f32 = 0;
export let presentSubstep = 0;

/** `substep` counts from 1. */
export function useSubstep(substep: i32): void {
  presentSubstep = substep;
  since = <f32>((substep - 1) / substeps());
  until = <f32>(substep / substeps());
}

/** Which moves to load: none, at the last whole step; this substep's, less its kick; those to the end of the step. */
export namespace Span {
  export const none = 0;
  export const substep = 1;
  export const course = 2;
}

export function cornerCount(shapes: i32): usize {
  return shapes <= Shapes.plane ? 2 : shapes === Shapes.pointSegment ? 3 : 4;
}

/** The particle that a contact's coordinates are measured from. */
export function anchorOf(corners: usize): usize {
  const first = load<i32>(corners);
  return first < 0 ? load<i32>(corners + 4) : first;
}

/** The byte offsets of the corners' quads. A collider's corners get row 0, which never moves. */
export function quadsOf(corners: usize): v128 {
  return i32x4.shl(i32x4.max_s(get(corners), i32x4.splat(0)), 4);
}

/** Fills `AT` and `BY`. */
export function loadCorners(corners: usize, shapes: i32, collider: usize, span: i32): void {
  const origin = positionOf(anchorOf(corners));
  const moves = span !== Span.none && is(collider, ColliderFlag.moving);
  const count = cornerCount(shapes);
  set(AT + 32, splat(0));
  set(BY + 32, splat(0));
  for (let corner: usize = 0; corner < count; corner++) {
    const id = load<i32>(corners + 4 * corner);
    let at = splat(0);
    let by = splat(0);
    if (id < 0) {
      at = shapes === Shapes.plane ? loadPlane(collider, origin) : between(origin, vertexOf(collider, ~id));
    } else {
      at = between(origin, positionOf(id));
      if (span !== Span.none) {
        const start = get(Particles.start() + QUAD * id);
        const end =
          span === Span.course
            ? get(Particles.course() + QUAD * id)
            : sub(get(Particles.offset() + QUAD * id), get(Particles.kick() + QUAD * id));
        at = withoutSpare(add(at, start));
        by = withoutSpare(sub(end, start));
      }
    }
    set(AT + QUAD * corner, at);
    set(BY + QUAD * corner, by);
    if (id < 0 && moves) {
      const lever = add(between(originOf(collider), origin), at);
      carry(corner, collider, lever, get(Colliders.shift() + QUAD * collider), span);
    }
  }
  if (shapes === Shapes.plane && moves) carry(2, collider, get(AT + 32), splat(0), span);
}

/** Stores the normal, and returns the point of the plane below `origin`. In float64, since planes are endless. */
export function loadPlane(collider: usize, origin: usize): v128 {
  const point = vertexOf(collider, 0);
  const tip = vertexOf(collider, 1);
  const height = dot3(
    xOf(origin) - xOf(point),
    yOf(origin) - yOf(point),
    zOf(origin) - zOf(point),
    xOf(tip) - xOf(point),
    yOf(tip) - yOf(point),
    zOf(tip) - zOf(point),
  );
  set(AT + 32, between(point, tip));
  return scaled(get(AT + 32), <f32>-height);
}

function carry(corner: usize, collider: usize, lever: v128, shift: v128, span: i32): void {
  const end: f32 = span === Span.course ? 1 : until;
  const first = add(scaled(shift, since), swing(turnAt(collider, since), lever));
  const last = add(scaled(shift, end), swing(turnAt(collider, end), lever));
  set(AT + QUAD * corner, add(get(AT + QUAD * corner), first));
  set(BY + QUAD * corner, sub(last, first));
}

/** Writes the corners of particle against a collider's piece, and returns what shapes they are. */
export function againstPiece(corners: usize, particle: usize, collider: usize, piece: usize): i32 {
  const a = load<i32>(piece);
  const b = load<i32>(piece + 4);
  const c = load<i32>(piece + 8);
  const shapes = is(collider, ColliderFlag.plane) ? Shapes.plane : shapesAgainst(a, b, c);
  writeCorners(corners, shapes, <i32>particle, ~a, ~b, ~c);
  return shapes;
}

/** A point against a piece with these corners, in which a point or a segment repeats its last. */
export function shapesAgainst(a: i32, b: i32, c: i32): i32 {
  return a === b ? Shapes.points : b === c ? Shapes.pointSegment : Shapes.pointTriangle;
}

export function writeCorners(corners: usize, shapes: i32, a: i32, b: i32, c: i32, d: i32): void {
  set(corners, i32x4(a, b, cornerCount(shapes) > 2 ? c : 0, cornerCount(shapes) > 3 ? d : 0));
}
