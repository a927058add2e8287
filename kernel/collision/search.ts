// The search for what may touch: items against each other, and against colliders.
import {
  Bodies,
  ColliderFlag,
  Colliders,
  ColliderTree,
  ItemTree,
  ParticleFlag,
  Particles,
  Patch,
  Roamers,
  Search,
  Zones,
} from "../generated/layout";
import { get, set } from "../lanes";
import { widened } from "../quads";
import { awakeAmong } from "../sleep/sleepers";
import { floatAt, intAt, lengthOfList, positionOf } from "../state";
import { consider, DRAFT, draft, setSpan } from "./candidates";
import { FACE } from "./closest";
import { is, pieceOf, setFlag, sweepOf, treeOf } from "./colliders";
import { State } from "./contact";
import { againstPiece } from "./corners";
import { cornersEnd, firstParticle, fitItems, particleIn, patchOf } from "./items";
import { suspect } from "./linear";
import { bodyOf, isClosed, isFlagged, meetsCollider, radiusOf, reflag } from "./materials";
import { isInsideBody, nearestPiece, signedDistance } from "./nearest";
import { addPair, setMidway } from "./pair-rows";
import { FIRST, loadItem, loadPiece, meetSides, SECOND, useFrame } from "./sides";
import { LOOSE, siftItems } from "./sifting";
import { addSliders } from "./sliders";
import {
  areApart,
  DIRTY,
  flagsOf,
  highOf,
  idOf,
  LEAF,
  require,
  roundedPoint,
  setBox,
  setNode,
  visitOverlaps,
} from "./tree";
import { pairRowCount } from "./zones";

/** Leaves of no tree: a roaming collider, an item as a moving collider sees it, and a point. */
const ROAMER: usize = memory.data(32, 16);
const WIDENED: usize = memory.data(32, 16);
const SPOT: usize = memory.data(32, 16);

/** Every face is tried, so a finer surface relies on keeping things out in the first place. */
const MOST_PROBED_FACES: usize = 1000;

let collider: usize = 0;
let hasChanged = false;
let isItemLoaded = false;

/** Gives each particle of an item that may be inside the other's body, and is, a way out of it. */
function probeBody(item: usize, other: usize): void {
  const body = bodyOf(firstParticle(other));
  if (!isClosed(body) || body === bodyOf(firstParticle(item))) return;
  if (lengthOfList(intAt(Bodies.faces(), body)) > MOST_PROBED_FACES * DIMENSION) return;
  const isNew = isFlagged(firstParticle(other), ParticleFlag.fresh);
  const count = idOf(item) > 0 ? <usize>1 : <usize>load<u16>(patchOf(item) + Patch.cornerCount);
  for (let corner: usize = 0; corner < count; corner++) {
    const particle = corner ? particleIn(patchOf(item) + Patch.size + 4 * corner) : firstParticle(item);
    if (!(isNew || isFlagged(particle, ParticleFlag.probed)) || !isInsideBody(body, particle)) continue;
    draft(
      FACE,
      State.exit,
      0,
      <i32>particle,
      load<i32>(nearestPiece),
      load<i32>(nearestPiece + 4),
      load<i32>(nearestPiece + 8),
    );
    if (!consider()) continue;
    reflag(particle, 0, ParticleFlag.buried);
    suspect(particle);
  }
}

/** The size that `known` may reach before the candidates among bodies are over their budget. */
let mostKnown: i32 = 0;

function mayGoOn(): bool {
  // A crowd's pairs share particles, so each takes a row of four, and those rows end up outside the zones.
  const hasRows = intAt(Zones.rows(), 0) <= intAt(Search.budget(), 0) >> 2;
  return hasRows && !intAt(Search.full(), 0) && load<i32>(Search.known()) <= mostKnown;
}

function meetItems(a: usize, b: usize): bool {
  if (a & LOOSE) {
    addPair(a >> 1, b, 0, radiusOf(a >> 1) + radiusOf(b));
  } else {
    probeBody(a, b);
    probeBody(b, a);
    useFrame(firstParticle(a), 0);
    loadItem(FIRST, a);
    if (a !== b) loadItem(SECOND, b);
    meetSides(a, b, false);
  }
  return mayGoOn();
}

/** No piece of a solid is near a particle that is deep inside it, so one that may be there is checked. */
function probe(particle: usize): void {
  if (!isFlagged(particle, ParticleFlag.probed) && !is(collider, ColliderFlag.fresh)) return;
  setBox(SPOT, roundedPoint(positionOf(particle)), roundedPoint(positionOf(particle)));
  if (areApart(SPOT, treeOf(collider)) || signedDistance(collider, particle) >= 0) return;
  const isSensor = is(collider, ColliderFlag.sensor);
  if (!isSensor) reflag(particle, 0, ParticleFlag.buried);
  if (!isSensor && floatAt(Particles.inverseInertia(), particle) === 0) return;
  suspect(particle);
  const shapes = againstPiece(DRAFT, particle, collider, nearestPiece);
  draft(shapes, State.exit, collider, <i32>particle, load<i32>(DRAFT + 4), load<i32>(DRAFT + 8), load<i32>(DRAFT + 12));
  consider();
}

function meetPiece(item: usize, leaf: usize): void {
  if (!isItemLoaded) {
    useFrame(firstParticle(item), collider);
    loadItem(FIRST, item);
    isItemLoaded = true;
  }
  loadPiece(pieceOf(collider, idOf(leaf)), hasChanged);
  const edge: f32 = idOf(item) > 0 ? 0 : load<f32>(patchOf(item) + Patch.longestEdge);
  const radius = floatAt(Colliders.radius(), collider);
  // Segments that each touch a drum could zigzag on it. Their particles stand off it by the sag between them instead.
  const isRound =
    radius > 0 &&
    !intAt(Bodies.rigid(), bodyOf(firstParticle(item))) &&
    edge < radius + radiusOf(firstParticle(item)) &&
    !is(collider, ColliderFlag.shell);
  const isSmooth = idOf(item) > 0 || isRound || is(collider, ColliderFlag.plane | ColliderFlag.shell);
  setSpan(isRound ? edge : 0);
  meetSides(item, 0, isSmooth);
  setSpan(0);
}

function meetCollider(item: usize, leaf: usize): void {
  collider = idOf(leaf);
  hasChanged = (flagsOf(leaf) & DIRTY) !== 0;
  if (!meetsCollider(bodyOf(firstParticle(item)), collider)) return;
  if (is(collider, ColliderFlag.solid) && !is(collider, ColliderFlag.oneWay)) {
    if (idOf(item) > 0) probe(idOf(item));
    else for (let at = patchOf(item) + Patch.size; at < cornersEnd(patchOf(item)); at += 4) probe(particleIn(at));
  }
  const sweep = sweepOf(collider);
  setNode(WIDENED, widened(get(item), -sweep), widened(highOf(item), sweep), idOf(item), flagsOf(item) | DIRTY);
  isItemLoaded = false;
  visitOverlaps(WIDENED, treeOf(collider), meetPiece);
}

/**
 * Adds the candidates of particles that have strayed and colliders that have changed. Returns the `Full` bits: if
 * there are any, make room and call it again. `isFirst` is for the search that begins a step.
 */
export function findContacts(isFirst: bool, from: usize, to: usize): usize {
  const root = ItemTree.words();
  store<usize>(Search.full(), 0);
  setMidway(!isFirst);
  const nanoseconds = awakeAmong(from, to) * 10;
  fitItems(nanoseconds);
  if (isFirst) addSliders();
  if (!intAt(Search.itemCount(), 0)) return intAt(Search.full(), 0);
  require(DIRTY, 0);
  if (intAt(Search.colliderCount(), 0)) visitOverlaps(root, ColliderTree.words(), meetCollider);
  for (let roamer: usize = 1; roamer < intAt(Search.roamerEnd(), 0); roamer++) {
    const row = intAt(Roamers.collider(), roamer);
    if (!row) continue;
    const sweep = sweepOf(row);
    const flags = LEAF | (isFirst && is(row, ColliderFlag.changed) ? DIRTY : 0);
    setNode(ROAMER, widened(get(treeOf(row)), -sweep), widened(highOf(treeOf(row)), sweep), <i32>row, flags);
    visitOverlaps(root, ROAMER, meetCollider);
  }
  const used = 4 * pairRowCount() + intAt(Search.bodyContacts(), 0);
  mostKnown = <i32>(intAt(Search.known(), 0) + intAt(Search.budget(), 0) - used);
  if (intAt(Search.anyMeet(), 0) && mayGoOn()) siftItems(meetItems, nanoseconds);
  if (intAt(Search.full(), 0)) return intAt(Search.full(), 0);

  const searched = i32x4.splat(<i32>(ParticleFlag.strayed | ParticleFlag.fresh | ParticleFlag.probed));
  // Four at a time: a column always has room for the rest of its last four.
  for (let at = Particles.flags() + 4 * (from & ~3), end = Particles.flags() + 4 * to; at < end; at += 16)
    set(at, v128.andnot(get(at), searched));
  return 0;
}

/** After a search that followed an edit. */
export function ageColliders(from: usize, to: usize): void {
  for (let row = from; row < to; row++) setFlag(row, ColliderFlag.fresh, false);
}
