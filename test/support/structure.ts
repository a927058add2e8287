// A slow check of a world's internal tables. It reads them raw and changes nothing, so it cannot mend what it looks for.
import assert from "node:assert/strict";
import { GroupFlag, ParticleFlag, Slot } from "../../src/state/constants.js";
import { readList } from "../../src/state/heap.js";
import { isMovable } from "../../src/topology/adjacency.js";
import { LANES, QUAD, slotWord } from "../../src/topology/slots.js";
import { range, sum } from "./vectors.js";

const POOLED = [
  "particles",
  "links",
  "bodies",
  "kinds",
  "groups",
  "angles",
  "pieces",
  "drives",
  "reels",
  "grabs",
  "attractors",
  "colliders",
  "sliders",
  "rigids",
  "hinges",
];
/** The one colour whose strands may meet. */
const OVERFLOW_COLOUR = 31;

/** The internal state of a world. Call it before the world is used: it adds and removes a particle. */
export function simulationOf(world) {
  const probe = world.addParticle();
  probe.remove();
  return probe.sim;
}

const rowsOf = (table) => range(table.capacity).filter((row) => row > 0 && table.layout[0].view[row] !== 0);
const sorted = (ids) => [...ids].sort((a, b) => a - b);
const endsOf = ({ links }, link) => [links.a[link], links.b[link]];
const jointsOf = ({ angles }, angle) => [angles.a[angle], angles.b[angle], angles.c[angle]].filter(Boolean);
const hasFlags = ({ groups }, group, flags) => (groups.flags[group] & flags) === flags;

/** From each key to the items that have it. */
function indexBy(items, keysOf) {
  const index = new Map();
  for (const item of items) for (const key of keysOf(item)) index.set(key, [...(index.get(key) ?? []), item]);
  return (key) => index.get(key) ?? [];
}

function checkPools(sim) {
  for (const name of POOLED) {
    const rows = rowsOf(sim[name]);
    assert.equal(sim[name].used, rows.length, `${name}: rows in use`);
    assert.equal(sim[name].count, (rows.at(-1) ?? 0) + 1, `${name}: one past the last row`);
  }
}

/** Each particle's list must hold exactly the rows of `table` that name it. `nextAt` is by the order of `membersOf`. */
function checkLists(sim, name, heads, nextAt, membersOf) {
  const rows = rowsOf(sim[name]);
  for (const row of rows) {
    const members = membersOf(sim, row);
    assert.equal(new Set(members).size, members.length, `${name} ${row} names a particle twice`);
    for (const member of members) assert.ok(sim.particles.serial[member], `${name} ${row} names a removed particle`);
  }
  const rowsAt = indexBy(rows, (row) => membersOf(sim, row));
  for (const particle of rowsOf(sim.particles)) {
    const listed = [];
    for (let row = heads[particle]; row && listed.length <= rows.length; ) {
      listed.push(row);
      row = nextAt[membersOf(sim, row).indexOf(particle)]?.[row];
    }
    assert.deepEqual(sorted(listed), rowsAt(particle), `the ${name} of particle ${particle}`);
  }
}

function checkAdjacency(sim) {
  const { particles, links, angles } = sim;
  checkLists(sim, "links", particles.firstLink, [links.nextAtA, links.nextAtB], endsOf);
  checkLists(sim, "angles", particles.firstAngle, [angles.nextAtA, angles.nextAtB, angles.nextAtC], jointsOf);
}

function checkKinds({ links, kinds, bodies, reels }) {
  const linksOfKind = indexBy(rowsOf(links), (link) => [links.kind[link]]);
  for (const link of rowsOf(links)) assert.ok(kinds.serial[links.kind[link]], `link ${link} has a removed kind`);
  for (const kind of rowsOf(kinds)) {
    assert.ok(kinds.linkCount[kind] > 0, `kind ${kind} has outlived its links`);
    assert.equal(kinds.linkCount[kind], linksOfKind(kind).length, `the link count of kind ${kind}`);
    if (kinds.body[kind]) assert.ok(bodies.serial[kinds.body[kind]], `kind ${kind} is of a removed body`);
    if (kinds.link[kind]) assert.deepEqual(linksOfKind(kind), [kinds.link[kind]], `the one link of kind ${kind}`);
    if (kinds.reel[kind]) assert.equal(reels.kind[kinds.reel[kind]], kind, `the reel of kind ${kind}`);
  }
  for (const reel of rowsOf(reels)) assert.equal(kinds.reel[reels.kind[reel]], reel, `the kind of reel ${reel}`);
}

function checkBodies(sim) {
  const { bodies, particles } = sim;
  const membersOf = indexBy(rowsOf(particles), (particle) => [particles.body[particle]]);
  for (const body of rowsOf(bodies)) {
    const listed = readList(sim, bodies.particles[body]).filter(
      (row) => !bodies.stale[body] || particles.body[row] === body,
    );
    assert.deepEqual(sorted(listed), membersOf(body), `the particles of body ${body}`);
  }
}

const MARKS = ParticleFlag.settling | ParticleFlag.queued | ParticleFlag.visited | ParticleFlag.guided;

function checkParticles({ particles, bodies, pieces, drives, grabs }) {
  const membersOf = indexBy(rowsOf(particles), (particle) => [particles.piece[particle]]);
  for (const piece of rowsOf(pieces)) {
    assert.ok(pieces.size[piece] > 0, `piece ${piece} is empty`);
    assert.equal(pieces.size[piece], membersOf(piece).length, `the size of piece ${piece}`);
  }
  for (const particle of rowsOf(particles)) {
    const [body, piece, drive] = [particles.body, particles.piece, particles.drive].map((column) => column[particle]);
    assert.ok(bodies.serial[body], `particle ${particle} is of a removed body`);
    assert.equal(particles.flags[particle] & MARKS, 0, `particle ${particle} was left marked`);
    if (piece) assert.equal(pieces.body[piece], body, `particle ${particle} is in a piece of another body`);
    if (drive) assert.equal(drives.particle[drive], particle, `the drive of particle ${particle}`);
  }
  for (const drive of rowsOf(drives)) assert.equal(particles.drive[drives.particle[drive]], drive, `drive ${drive}`);
  for (const grab of rowsOf(grabs)) assert.ok(particles.serial[grabs.particle[grab]], `grab ${grab} holds nothing`);
}

/** The slots of a group that hold a link. */
function slotsOf(sim, group) {
  return range(LANES * sim.groups.rows[group]).flatMap((slot) => {
    const field = (offset) => sim.heap.words[slotWord(sim, group, slot) + offset / 4];
    const link = field(Slot.link);
    return link ? [{ group, slot, link, a: field(Slot.a) / QUAD, b: field(Slot.b) / QUAD }] : [];
  });
}

function checkSlots(sim) {
  const { links, angles, groups } = sim;
  const slots = rowsOf(groups).flatMap((group) => slotsOf(sim, group));
  for (const { group, slot, link, a, b } of slots) {
    assert.deepEqual([links.group[link], links.slotOrTension[link]], [group, slot], `where link ${link} is`);
    assert.deepEqual(sorted([a, b]), sorted(endsOf(sim, link)), `the ends of link ${link} in its slot`);
  }
  const inLane = indexBy(slots, ({ group, slot }) => [LANES * group + (slot % LANES)]);
  for (const lane of range(LANES * groups.count))
    assert.equal(groups.live[lane], inLane(lane).length, "links in a lane");

  const canMove = (particles) => particles.some((particle) => isMovable(sim, particle));
  const slotsOfLink = indexBy(slots, ({ link }) => [link]);
  for (const link of rowsOf(links)) {
    const needsSlot = links.group[link] !== 0 || (canMove(endsOf(sim, link)) && !sim.unplacedLinks.includes(link));
    assert.equal(slotsOfLink(link).length, Number(needsSlot), `the slots of link ${link}`);
  }
  for (const angle of rowsOf(angles)) {
    if (angles.group[angle] !== 0 || (canMove(jointsOf(sim, angle)) && !sim.unplacedAngles.includes(angle)))
      assert.ok(hasFlags(sim, angles.group[angle], GroupFlag.assembly), `angle ${angle} is in no assembly`);
  }
}

/** The particles along the strands of a group, once for each time that a strand comes to them. */
function nodesOf(sim, group) {
  const slots = slotsOf(sim, group);
  return slots.flatMap(({ slot, a, b }) => {
    const behind = slots.find((other) => other.slot === slot - LANES);
    if (behind) assert.equal(behind.b, a, `a strand of group ${group} jumps`);
    return behind ? [b] : [a, b];
  });
}

function checkStrands(sim) {
  const { groups, particles } = sim;
  const colours = new Int32Array(particles.count);
  for (const group of rowsOf(groups).filter((group) => hasFlags(sim, group, GroupFlag.strands))) {
    const nodes = nodesOf(sim, group);
    const movable = nodes.filter((particle) => isMovable(sim, particle));
    assert.equal(new Set(movable).size, movable.length, `a particle that can move is twice in group ${group}`);
    if (!hasFlags(sim, group, GroupFlag.shared) || groups.colour[group] === OVERFLOW_COLOUR) continue;
    const bit = 1 << groups.colour[group];
    for (const particle of nodes) {
      assert.equal(colours[particle] & bit, 0, `two strands of one colour meet at particle ${particle}`);
      colours[particle] |= bit;
    }
  }
  for (const particle of rowsOf(particles)) {
    const recorded = particles.colours[particle] & ~(1 << OVERFLOW_COLOUR);
    assert.equal(recorded, colours[particle], `the colours of particle ${particle}`);
  }
}

/** A group that is not marked as shared is solved once, as if nothing else moved its particles. */
function checkSharing(sim) {
  const placed = rowsOf(sim.links).filter((link) => sim.links.group[link] > 0);
  const linksAt = indexBy(placed, (link) => endsOf(sim, link));
  for (const particle of rowsOf(sim.particles).filter((particle) => isMovable(sim, particle))) {
    const groups = [...new Set(linksAt(particle).map((link) => sim.links.group[link]))];
    const areShared = groups.every((group) => hasFlags(sim, group, GroupFlag.shared));
    assert.ok(groups.length < 2 || areShared, `particle ${particle} is in a group of its own and in another`);
  }
}

function checkSchedule({ schedule, groups, scheduleIsStale }) {
  if (!scheduleIsStale) assert.deepEqual(sorted(schedule.order.slice(1, groups.used + 1)), rowsOf(groups), "schedule");
}

function checkHeap({
  heap,
  bodies,
  groups,
  colliders,
  rigids,
  sails,
  followers,
  sheets,
  solids,
  tethers,
  draftPatches,
}) {
  const blocks = sorted([
    ...draftPatches,
    ...rowsOf(bodies).flatMap((body) => ["particles", "patches", "knots", "faces"].map((key) => bodies[key][body])),
    ...[
      sails.elements,
      followers.targets,
      sheets.corners,
      sheets.sides,
      sheets.hinges,
      solids.cells,
      tethers.list,
    ].flatMap((column) => [...column]),
    ...rowsOf(rigids).map((rigid) => rigids.frame[rigid]),
    ...rowsOf(colliders).flatMap((row) => ["outline", "vertices", "pieces", "tree"].map((key) => colliders[key][row])),
    ...rowsOf(groups).flatMap((group) => [groups.slots[group], groups.plan[group]]),
  ]).filter(Boolean);
  assert.equal(heap.used, blocks.length, "heap blocks in use, against those with an owner");
  blocks.forEach((block, i) => {
    const size = heap.words[4 * (block - 1)];
    assert.ok(block + size <= (blocks[i + 1] ?? heap.count + 1) - 1, `heap block ${block} overlaps the next`);
  });
}

/** Links and angles that wait for the next step to give them a solver. */
export const unplacedCount = (sim) => sim.unplacedLinks.length + sim.unplacedAngles.length;

/** Throws if the tables disagree with each other. Holds between any two calls. */
export function checkStructure(sim) {
  const checks = [checkPools, checkAdjacency, checkKinds, checkBodies, checkParticles, checkSlots, checkStrands];
  for (const check of [...checks, checkSchedule, checkHeap]) check(sim);
  if (unplacedCount(sim) === 0) checkSharing(sim);
}

/** Rows and heap blocks in use. */
export const rowsInUse = (sim) => sum([...POOLED, "heap"].map((name) => sim[name].used));
