// Narrows a query down to the particles and links that could answer it. An entry is a particle's row, or a link's row
// plus `particleEnd`. The scratch begins with the query: a box, and a direction if it is a ray from that box's corner.
import { Bodies, Links, Particles, QueryTree, Scratch } from "../generated/layout";
import { add, get, least, most, mul, set, splat, sub } from "../lanes";
import { greater, inner, lesser, sizeOf } from "../quads";
import { floatAt, intAt, positionOf, QUAD, quadLengthSquared, scaled } from "../state";
import { bodyOf, radiusOf } from "./materials";
import { endOfTree, flagsOf, highOf, idOf, LEAF, NODE, plant, refit, roundedPoint, setNode, visitBest } from "./tree";

/** Shares of a coordinate and of a distance, which cover their rounding to float32. */
const COARSE: f32 = 3e-7;
const SLACK: f32 = 1.00001;

let particleEnd: usize = 0;
let out: usize = 0;
let limit: f32 = 0;
let groups: usize = 0;
let mustMove = false;
/** The box that `measure` last found. */
let low = f32x4(0, 0, 0, 0);
let high = f32x4(0, 0, 0, 0);

/** Returns false for a row that is free. `usual` is how many times its length, or a particle's radius, to add. */
function measure(entry: usize, usual: f32): bool {
  const link = entry - particleEnd;
  const isLink = entry >= particleEnd;
  if (!(isLink ? intAt(Links.kind(), link) : intAt(Particles.serial(), entry))) return false;
  const a = isLink ? intAt(Links.a(), link) : entry;
  const from = inline.always(roundedPoint(positionOf(a)));
  const to = isLink ? inline.always(roundedPoint(positionOf(intAt(Links.b(), link)))) : from;
  const reach = radiusOf(a) + usual * (isLink ? floatAt(Links.rest(), link) : radiusOf(a));
  const margin = add(splat(SLACK * reach), mul(add(f32x4.abs(from), f32x4.abs(to)), splat(COARSE)));
  low = sub(least(from, to), margin);
  high = add(most(from, to), margin);
  return true;
}

function squaredGap(low: v128, high: v128): f32 {
  const query = Scratch.quads();
  return inline.always(quadLengthSquared(most(splat(0), most(sub(get(query), high), sub(low, highOf(query))))));
}

/** No more than the distance from the ray's line to the box. */
function rayGap(): f32 {
  const direction = get(Scratch.quads() + NODE);
  const offset = sub(scaled(add(low, high), 0.5), get(Scratch.quads()));
  const aside = sizeOf(sub(offset, scaled(direction, inner(offset, direction))));
  return aside - sizeOf(sub(high, low)) / 2 - (SLACK - 1) * sizeOf(offset);
}

/** The nearest answer is no farther off than any particle that would do. */
function tighten(particle: usize): void {
  const offset = sub(inline.always(roundedPoint(positionOf(particle))), get(Scratch.quads()));
  const reach = limit + radiusOf(particle);
  if (inline.always(quadLengthSquared(offset)) >= reach * reach || !intAt(Particles.serial(), particle)) return;
  if (mustMove ? !floatAt(Particles.inverseInertia(), particle) : !(intAt(Bodies.group(), bodyOf(particle)) & groups))
    return;
  const rounding: f32 = 2 * sizeOf(sub(highOf(Scratch.quads()), get(Scratch.quads())));
  limit = lesser(limit, SLACK * greater(0, SLACK * sizeOf(offset) + rounding - radiusOf(particle)));
}

function keep(entry: usize): void {
  store<usize>(out, entry);
  out += 4;
}

function promise(node: usize): f32 {
  return limit * limit + 1e-30 - inline.always(squaredGap(get(node), highOf(node)));
}

function visitLeaf(leaf: usize): void {
  if ((groups || mustMove) && <usize>idOf(leaf) < particleEnd) tighten(idOf(leaf));
  keep(idOf(leaf));
}

/** Has the next sifting look only as far as the nearest particle that is in these groups, or that can move. */
export function seekNearest(mask: usize, movable: bool): void {
  groups = mask;
  mustMove = movable;
}

/**
 * Lists, after the query, the entries that may be within `reach` of it, and returns how many. With no `linkEnd` it
 * goes by the tree, which knows nothing of rays or of `usual`.
 */
export function sift(particles: usize, linkEnd: usize, reach: f32, usual: f32): usize {
  const first = Scratch.quads() + 3 * QUAD;
  const isRay = v128.any_true(get(Scratch.quads() + NODE));
  particleEnd = particles;
  out = first;
  limit = SLACK * lesser(reach, 1e18);
  if (!linkEnd) visitBest(QueryTree.words(), promise, visitLeaf);
  else if (groups || mustMove) for (let row: usize = 1; row < particles; row++) inline.always(tighten(row));
  for (let entry: usize = 1, end = linkEnd ? particles + linkEnd : 0; entry < end; entry++) {
    if (!inline.always(measure(entry, usual))) continue;
    if (isRay ? rayGap() <= limit : inline.always(squaredGap(low, high)) <= limit * limit) keep(entry);
  }
  seekNearest(0, false);
  return (out - first) / 4;
}

/** There must be at least one particle. */
export function plantQueryTree(particles: usize, linkEnd: usize): void {
  const root = QueryTree.words();
  let end = Scratch.quads();
  particleEnd = particles;
  for (let entry: usize = 1; entry < particles + linkEnd; entry++) {
    if (!measure(entry, 0)) continue;
    set(end, i32x4.replace_lane(add(low, high), 3, <i32>entry));
    end += QUAD;
  }
  const count = (end - Scratch.quads()) / QUAD;
  plant(root, Scratch.quads(), end);
  for (let node = root; node < endOfTree(root, count); node += NODE)
    if (flagsOf(node) & LEAF && measure(idOf(node), 0)) setNode(node, low, high, idOf(node), LEAF);
  refit(root, count);
}
