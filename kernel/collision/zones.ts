// In a large crowd each loose particle belongs to a zone, a compact part of the crowd, and the pairs within a zone lie
// together in the table. Zones share no particle, so threads can solve them at once, and one thread finds a zone's
// particles in its cache. Zone 0, the seam, has all other pairs: it is last in the table, and is solved last.
// Zones depend on the world alone, never on the number of threads.
import { Full, ItemTree, Pairs, Particles, Scratch, Search, Zone, Zones } from "../generated/layout";
import { share } from "../sharing";
import { intAt, QUAD } from "../state";
import { bump } from "./known";
import { endOfPairs, firstInZone, firstPairs, freeLane, Pair, particleAt, strideOfPairs, zoneOf } from "./pair-rows";
import { endOfTree, flagsOf, idOf, LEAF, NODE } from "./tree";

const LEAST_PARTICLES: usize = 2048;
/** The zones are drawn again once the seam has grown by these rows, by half, and by this share of all rows. */
const FEW_ROWS: usize = 256;
const STALE_SHARE: usize = 32;

function zoneEnd(): usize {
  return intAt(Search.zoneCount(), 0) + 1;
}

export function pairRowCount(): usize {
  let rows: usize = 0;
  for (let zone: usize = 0; zone < zoneEnd(); zone++) rows += intAt(Zones.rows(), zone);
  return rows;
}

type ZonePass = (footings: bool, zone: usize) => void;

function passZones(pass: usize, from: usize, to: usize): usize {
  for (let zone = from; zone < to; zone++) changetype<ZonePass>(pass)(false, zone);
  return 0;
}

/** Runs a pass on every zone, then on the seam. Footings have only a seam. `cost` is in nanoseconds a row. */
export function overZones(pass: ZonePass, footings: bool, cost: f32): void {
  if (!footings && zoneEnd() > 1) share(passZones, changetype<usize>(pass), 1, zoneEnd(), cost * <f32>pairRowCount());
  if (endOfPairs(footings) > firstInZone(footings, 0)) pass(footings, 0);
}

/** The rows of scratch that `drawZones` needs, or 0 if the zones are good enough as they are. */
export function zoningSpace(): usize {
  if (zoneEnd() === 1 && intAt(Search.itemCount(), 0) < 2 * LEAST_PARTICLES) return 0;
  const rows = pairRowCount();
  const isStale = intAt(Zones.rows(), 0) > FEW_ROWS + (3 * intAt(Search.seamRows(), 0)) / 2 + rows / STALE_SHARE;
  const isHollow = intAt(Zones.first(), 0) > 4 * (rows + FEW_ROWS);
  if (!isStale && !isHollow) return 0;
  // In a crowd the pairs share particles, and most rows have only one.
  let pairs: usize = 0;
  for (let row = firstPairs(false), end = endOfPairs(false); row < end; row += strideOfPairs(false))
    pairs += 4 - popcnt(i32x4.bitmask(i32x4.eq(v128.load(row + Pair.a), i32x4.splat(0))));
  return ((strideOfPairs(false) / 4) * pairs) / QUAD + 1;
}

function isParticle(node: usize): bool {
  return (flagsOf(node) & LEAF) !== 0 && idOf(node) > 0;
}

/** Leaves that are close in the item tree are close in space. A power of two divides evenly among the usual cores. */
function labelParticles(particleEnd: usize): void {
  const root = ItemTree.words();
  const end = endOfTree(root, intAt(Search.itemCount(), 0));
  let count: usize = 0;
  for (let node = root; node < end; node += NODE) count += <usize>isParticle(node);
  let zones = Zone.most;
  while (zones * LEAST_PARTICLES > count) zones = zones > 2 ? zones >> 1 : 0;
  store<usize>(Search.zoneCount(), zones);
  memory.fill(Particles.zone(), 0, 4 * particleEnd);
  for (let node = root, rank: usize = 0; zones && node < end; node += NODE)
    if (isParticle(node)) store<usize>(Particles.zone() + 4 * idOf(node), 1 + (rank++ * zones) / count);
}

let pairsTaken: usize = 0;
let pairsPut: usize = 0;

/** Takes all pairs into the scratch, a word for each register of a row, and lays out empty zones. Returns the quads that these need in the table. */
export function drawZones(particleEnd: usize): usize {
  const end = endOfPairs(false);
  labelParticles(particleEnd);
  memory.fill(Zones.first(), 0, Zones.end() - Zones.first());
  pairsTaken = pairsPut = 0;
  for (let row = firstPairs(false); row < end; row += strideOfPairs(false)) {
    for (let lane = row; lane < row + 16 && load<usize>(lane + Pair.a); lane += 4) {
      const pair = Scratch.quads() + (strideOfPairs(false) / 4) * pairsTaken++;
      for (let at: usize = 0; at < strideOfPairs(false); at += 16) store<i32>(pair + at / 4, load<i32>(lane + at));
      bump(Zones.room() + 4 * zoneOf(particleAt(lane + Pair.a), particleAt(lane + Pair.b)), 1);
    }
  }
  let first: usize = 0;
  for (let zone: usize = 1; zone < zoneEnd(); zone++) {
    // A quarter more than its pairs fill, and a quarter of the mean, for one that has few so far.
    const room = (5 * intAt(Zones.room(), zone) + pairsTaken / (zoneEnd() - 1)) / 16 + 16;
    store<usize>(Zones.first() + 4 * zone, first);
    store<usize>(Zones.room() + 4 * zone, room);
    first += room;
  }
  store<usize>(Zones.first(), first);
  return (strideOfPairs(false) * first) / QUAD;
}

/** After `drawZones`. Returns the `Full` bits: if there are any, make room and call it again. */
export function fillZones(): usize {
  if (!pairsPut) memory.fill(Pairs.words(), 0, strideOfPairs(false) * intAt(Zones.first(), 0));
  for (; pairsPut < pairsTaken; pairsPut++) {
    const pair = Scratch.quads() + (strideOfPairs(false) / 4) * pairsPut;
    const lane = freeLane(particleAt(pair + Pair.a / 4), particleAt(pair + Pair.b / 4));
    if (!lane) return Full.pairs;
    for (let at: usize = 0; at < strideOfPairs(false); at += 16) store<i32>(lane + at, load<i32>(pair + at / 4));
  }
  store<usize>(Search.seamRows(), intAt(Zones.rows(), 0));
  return 0;
}
