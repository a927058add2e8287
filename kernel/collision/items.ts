// The tree over all that moves. A leaf is a loose particle, by its row, or a patch, by minus its place in the heap.
import {
  Bodies,
  BodyType,
  ItemTree,
  ParticleFlag,
  Particles,
  Patch,
  Scratch,
  Search,
  Slumber,
} from "../generated/layout";
import { add, get, HAS_Z, least, most, set, splat, sub } from "../lanes";
import { cross, greater, inner, lesser, sizeOf, unit, widened } from "../quads";
import { isWorthSharing, own, share } from "../sharing";
import { isAsleep, isBodyAwake } from "../sleep/sleepers";
import { between, heapBlock, intAt, positionOf, QUAD, spare, withoutSpare } from "../state";
import { Chore, choreAt, listChores } from "./chores";
import { marginOf } from "./courses";
import { bodyOf, isFlagged, radiusOf } from "./materials";
import {
  AWAKE,
  areApart,
  DIRTY,
  endOfTree,
  fitBranch,
  flagsOf,
  idOf,
  LEAF,
  NODE,
  plant,
  roundedPoint,
  SOCIABLE,
  setBox,
  setLeaf,
  THICK,
} from "./tree";

/** The tree is planted afresh once its boxes have grown this much. */
const OVERGROWN: f32 = 1.35;
/** As a chord of the unit circle: a stretch of rope or cloth whose directions differ by less cannot touch itself. */
const WIDEST_CONE: f32 = 1.9;
const STRAYED = ParticleFlag.strayed | ParticleFlag.fresh;

const SPOTS: usize = memory.data(16 * <i32>Patch.mostCorners, 16);
const DIRECTIONS: usize = memory.data(16 * <i32>Patch.mostPieces, 16);
const SHIFTED: usize = memory.data(32, 16);

export function patchOf(leaf: usize): usize {
  return heapBlock(-idOf(leaf));
}

export function cornersEnd(patch: usize): usize {
  return patch + Patch.size + 4 * <usize>load<u16>(patch + Patch.cornerCount);
}

export function piecesEnd(patch: usize): usize {
  return cornersEnd(patch) + 4 * <usize>load<u16>(patch + Patch.pieceCount);
}

export function particleIn(corner: usize): usize {
  return load<usize>(corner) >> 2;
}

export function firstParticle(leaf: usize): usize {
  return idOf(leaf) > 0 ? <usize>idOf(leaf) : particleIn(patchOf(leaf) + Patch.size);
}

function sociability(body: usize): i32 {
  return intAt(Bodies.collides(), body) | intAt(Bodies.selfCollides(), body) ? SOCIABLE : 0;
}

function measureParticle(leaf: usize, particle: usize): void {
  const at = roundedPoint(positionOf(particle));
  const end = add(at, get(Particles.course() + QUAD * particle));
  const reach = radiusOf(particle) + marginOf(particle);
  const flags =
    (isFlagged(particle, STRAYED) ? DIRTY : 0) |
    (isAsleep(particle) ? 0 : AWAKE) |
    (radiusOf(particle) > 0 ? THICK : 0) |
    sociability(bodyOf(particle));
  inline.always(setLeaf(leaf, widened(least(at, end), -reach), widened(most(at, end), reach), flags));
}

/** The mean direction of a rope's segments or a cloth's faces, with the chord to the farthest one in the spare lane. */
function coneOf(patch: usize): v128 {
  const type = intAt(Bodies.type(), load<usize>(patch + Patch.body));
  const isSheet = HAS_Z && (type === BodyType.cloth || type === BodyType.solid);
  const wide = f32x4(0, 0, 0, WIDEST_CONE);
  if (!isSheet && type !== BodyType.rope && type !== BodyType.solid) return wide;
  let sum = splat(0);
  const spots = own(SPOTS);
  let end = own(DIRECTIONS);
  for (let piece = cornersEnd(patch), last = piecesEnd(patch); piece < last; piece += 4, end += QUAD) {
    const first = get(spots + QUAD * <usize>load<u8>(piece));
    const edge = sub(get(spots + QUAD * <usize>load<u8>(piece + 1)), first);
    const direction = inline.always(
      unit(isSheet ? cross(edge, sub(get(spots + QUAD * <usize>load<u8>(piece + 2)), first)) : edge),
    );
    set(end, direction);
    sum = add(sum, direction);
  }
  const axis = unit(sum);
  let cosine: f32 = 1;
  for (let direction = own(DIRECTIONS); direction < end; direction += QUAD)
    cosine = lesser(cosine, inner(axis, get(direction)));
  return f32x4.replace_lane(axis, 3, sqrt<f32>(greater(0, 2 - 2 * cosine)));
}

function measurePatch(patch: usize): void {
  const origin = positionOf(particleIn(patch + Patch.size));
  let low = splat(Infinity);
  let high = splat(-Infinity);
  let slowest = low;
  let fastest = high;
  for (
    let corner = patch + Patch.size, end = cornersEnd(patch), spot = own(SPOTS);
    corner < end;
    corner += 4, spot += QUAD
  ) {
    const particle = particleIn(corner);
    const at = inline.always(between(origin, positionOf(particle)));
    const course = get(Particles.course() + QUAD * particle);
    const reach = add(splat(radiusOf(particle)), most(splat(0), splat(spare(course))));
    set(spot, at);
    low = least(low, sub(at, reach));
    high = most(high, add(at, reach));
    slowest = least(slowest, course);
    fastest = most(fastest, course);
  }
  const base = roundedPoint(origin);
  const rounding = f32x4.mul(f32x4.abs(base), splat(2e-7));
  setBox(patch + Patch.low, add(base, sub(low, rounding)), add(base, add(high, rounding)));
  setBox(patch + Patch.paceLow, withoutSpare(slowest), withoutSpare(fastest));
  if (intAt(Bodies.selfCollides(), load<usize>(patch + Patch.body))) set(patch + Patch.cone, coneOf(patch));
}

function measurePatchLeaf(leaf: usize): void {
  const patch = patchOf(leaf);
  const body = load<usize>(patch + Patch.body);
  let corner = patch + Patch.size;
  const last = cornersEnd(patch);
  while (corner < last && !isFlagged(particleIn(corner), STRAYED)) corner += 4;
  // A new patch has no box yet.
  if (corner < last || !v128.any_true(v128.or(get(patch + Patch.low), get(patch + Patch.high)))) measurePatch(patch);
  setLeaf(
    leaf,
    add(get(patch + Patch.low), least(splat(0), get(patch + Patch.paceLow))),
    add(get(patch + Patch.high), most(splat(0), get(patch + Patch.paceHigh))),
    (corner < last ? DIRTY : 0) | (isBodyAwake(body) ? AWAKE : 0) | THICK | sociability(body),
  );
}

/** Costs are the summed sizes of branches: in the first lane of those in motion, in the second of those just at rest. */
function closeBranch(branch: usize, costs: v128): v128 {
  const girth = inline.always(fitBranch(branch));
  if (flagsOf(branch) & (AWAKE | DIRTY)) return add(costs, f32x4(girth, 0, 0, 0));
  return f32x4(0, f32x4.extract_lane(costs, 1) + girth, 0, 0);
}

function isSkipped(node: usize, skipsSleepers: bool): bool {
  return skipsSleepers && !(flagsOf(node) & (AWAKE | DIRTY));
}

function measureBranch(branch: usize, skipsSleepers: bool): v128 {
  const first = inline.always(measureNode(branch + NODE, skipsSleepers));
  const second = inline.always(measureNode(branch + idOf(branch), skipsSleepers));
  return inline.always(closeBranch(branch, add(first, second)));
}

function measureNode(node: usize, skipsSleepers: bool): v128 {
  if (isSkipped(node, skipsSleepers)) return splat(0);
  if (!(flagsOf(node) & LEAF)) return measureBranch(node, skipsSleepers);
  if (idOf(node) > 0) inline.always(measureParticle(node, idOf(node)));
  else measurePatchLeaf(node);
  return splat(0);
}

function measureChores(skipsSleepers: usize, from: usize, to: usize): usize {
  for (let chore = choreAt(from); chore < choreAt(to); chore += Chore.size) {
    if (load<usize>(chore + Chore.firstChild)) continue;
    set(chore + Chore.result, measureNode(load<usize>(chore + Chore.node), skipsSleepers !== 0));
  }
  return 0;
}

function measureOnThreads(root: usize, end: usize, skipsSleepers: bool, nanoseconds: f32): v128 {
  const count = listChores(root, end);
  share(measureChores, <usize>skipsSleepers, 0, count, nanoseconds);
  for (let chore = choreAt(0); chore < choreAt(count); chore += Chore.size) {
    const node = load<usize>(chore + Chore.node);
    const firstChild = load<usize>(chore + Chore.firstChild);
    if (!firstChild) continue;
    const costs = add(get(firstChild + Chore.result), get(chore - Chore.size + Chore.result));
    set(chore + Chore.result, isSkipped(node, skipsSleepers) ? splat(0) : closeBranch(node, costs));
  }
  return get(choreAt(count - 1) + Chore.result);
}

/** Returns the summed size of the branches, which grows as a tree stops suiting its leaves. */
function measureLeaves(root: usize, count: usize, nanoseconds: f32): f32 {
  // A query may come between an edit and the step that wakes what it has moved.
  const skipsSleepers = intAt(Slumber.treeKnows(), 0) !== 0 && !intAt(Slumber.stirs(), 0);
  store<bool>(Slumber.treeKnows(), true);
  let costs = splat(0);
  if (count && isWorthSharing(nanoseconds))
    costs = measureOnThreads(root, endOfTree(root, count), skipsSleepers, nanoseconds);
  else if (count) costs = measureNode(root, skipsSleepers);
  const resting = f32x4.extract_lane(costs, 1) + (skipsSleepers ? load<f32>(Slumber.restingCost()) : 0);
  store<f32>(Slumber.restingCost(), resting);
  return f32x4.extract_lane(costs, 0) + resting;
}

/** Shapes the tree over the items whose ids are in the spare lanes of the scratch. */
export function plantItems(): void {
  const end = Scratch.quads() + QUAD * intAt(Search.itemCount(), 0);
  for (let entry = Scratch.quads(); entry < end; entry += QUAD) {
    set(entry, i32x4.replace_lane(roundedPoint(positionOf(firstParticle(entry))), 3, idOf(entry)));
  }
  plant(ItemTree.words(), Scratch.quads(), end);
  store<f32>(Search.treeCost(), Infinity);
  store<bool>(Slumber.treeKnows(), false);
}

/** For a query, which stays on the calling thread. */
export function measureItems(): void {
  fitItems(0);
}

/** Fits the tree to the particles' courses. `nanoseconds` is a guess at the time of that. */
export function fitItems(nanoseconds: f32): void {
  const root = ItemTree.words();
  const count = intAt(Search.itemCount(), 0);
  let cost = measureLeaves(root, count, nanoseconds);
  if (cost > OVERGROWN * load<f32>(Search.treeCost())) {
    for (let leaf = root, entry = Scratch.quads(); leaf < endOfTree(root, count); leaf += NODE) {
      if (!(flagsOf(leaf) & LEAF)) continue;
      set(entry, get(leaf));
      entry += QUAD;
    }
    plantItems();
    cost = measureLeaves(root, count, nanoseconds);
  }
  store<f32>(Search.treeCost(), lesser(cost, load<f32>(Search.treeCost())));
}

/** Whether two patches, or one and itself, cannot touch in this step although their leaves overlap. */
export function patchesMiss(a: usize, b: usize): bool {
  if (load<usize>(a + Patch.body) === load<usize>(b + Patch.body)) {
    const away = i32x4.splat(<i32>(b - a) >> 4);
    const adjoin = v128.or(i32x4.eq(get(a + Patch.neighbours), away), i32x4.eq(get(a + Patch.neighbours + 16), away));
    const first = get(a + Patch.cone);
    const second = get(b + Patch.cone);
    if ((a === b || v128.any_true(adjoin)) && spare(first) + sizeOf(sub(first, second)) + spare(second) < WIDEST_CONE)
      return true;
  }
  // Only their relative motion counts.
  const low = add(get(a + Patch.low), least(splat(0), sub(get(a + Patch.paceLow), get(b + Patch.paceHigh))));
  setBox(
    own(SHIFTED),
    low,
    add(get(a + Patch.high), most(splat(0), sub(get(a + Patch.paceHigh), get(b + Patch.paceLow)))),
  );
  return areApart(own(SHIFTED), b + Patch.low);
}
