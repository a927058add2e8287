// What snapshots need to know about the tables beyond their types. A column that is not named here is lasting state:
// it is hashed, and later releases read it.
import { ColliderFlag, ParticleFlag } from "./constants.js";
import type { schema } from "./schema.js";
import type { Simulation } from "./simulation.js";

type Schema = typeof schema;
/** For each table, some of its columns, or all. */
type Selection = { [Name in keyof Schema]?: "all" | (keyof Schema[Name])[] };

/** What the next step can work out again from zeros, given the help in src/snapshot/rebuild.ts. */
const DERIVED: Selection = {
  particles: ["start", "before", "kick", "course", "colours", "zone"],
  links: ["group", "slotOrTension"],
  bodies: ["patches", "patchVersion", "knots", "digest", "digestVersion", "nap", "stirred", "isWhole"],
  angles: ["group", "impulse"],
  colliders: ["vertices", "tree"],
  rigids: ["ties"],
  hinges: ["work"],
  spots: ["base", "gradient"],
  sails: ["version", "elements"],
  tethers: ["version", "list"],
  settings: ["whipped", "anyTautNetwork"],
  vigils: ["stirred"],
  slumber: ["runEnd", "treeKnows", "restingCost", "naps", "stirs", "wantsPruning", "parkedContacts", "parkedPairs"],
  runs: "all",
  groups: "all",
  schedule: "all",
  search: "all",
  zones: "all",
  freeBlocks: "all",
};

/** Working space: nothing in these outlasts a step, so no snapshot holds their contents. */
export const TRANSIENT = new Set<string>([
  "scratch",
  "steadyBodies",
  "steadyColliders",
  "queryTree",
] satisfies (keyof Schema)[]);

/** Lasting, but only a matter of bookkeeping, of drawing, or of how steps fall into frames. So is every `serial`. */
const UNHASHED: Selection = {
  bodies: ["version", "stale", "lineage"],
  colliders: ["ignoredSerials"],
  solids: ["version"],
  meetings: ["serials", "partySerials"],
  air: ["clock"],
  settings: ["origin", "backlog", "lag", "frameTime", "stepStart", "stepEnd", "lastSerial"],
};

const selects = (selection: Selection, table: string, column: string): boolean => {
  const columns: string | string[] | undefined = selection[table as keyof Schema];
  return columns === "all" || (columns?.includes(column) ?? false);
};

/** A column of `words` or `quads` is raw memory, which only the build that wrote it can read. */
export const isLasting = (table: string, column: string): boolean =>
  !TRANSIENT.has(table) && column !== "words" && column !== "quads" && !selects(DERIVED, table, column);

export const isHashed = (table: string, column: string): boolean =>
  isLasting(table, column) && column !== "serial" && !selects(UNHASHED, table, column);

const { fresh, strayed, suspect, probed, buried, grounded } = ParticleFlag;

/** The bits of a table's `flags` that are derived. */
export const DERIVED_FLAGS: Record<string, number | undefined> = {
  particles: fresh | strayed | suspect | probed | buried | grounded,
  colliders: ColliderFlag.fresh | ColliderFlag.changed,
};

/** The simulation's own lists that are lasting. Its other fields are derived. */
export const LASTING_LISTS = ["displacedLinks", "displacedAngles", "ballasted"] satisfies (keyof Simulation)[];

/** The constants that give the offsets within lasting blocks, by the column that holds the blocks. */
export const BLOCK_LAYOUTS = {
  "rigids.frame": "RigidFrame",
  "sheets.hinges": "Hinge",
  "solids.cells": "Cell",
} as const;

/** What a lasting column starts from when a snapshot is older than it, where that is not zero. */
export const DEFAULTS: { [Name in keyof Schema]?: { [Column in keyof Schema[Name]]?: number } } = {};
