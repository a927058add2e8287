import type { Range } from "./kernel.js";

export const sleepTables = {
  /** By particle row. Unlike a particle's own row, this outlasts its removal. */
  vigils: {
    /** Its position at the last check for sleep, and how far it went in each of the two spells before that. */
    anchor: "point",
    last: "quad",
    earlier: "quad",
    /** Whether the island that is named after it has to wake, or may not fall asleep. */
    stirred: "i32",
  },
  /** The particles that are awake: rows `from` to `to - 1`. */
  runs: { from: "i32", to: "i32" },
  /** The contacts of sleepers, and their pairs and footings one by one, as they were when they fell asleep. */
  parkedContacts: { words: "i32x4" },
  parkedPairs: { words: "i32x4" },
  /** One row. */
  slumber: {
    sleepers: "i32",
    /** One past the last row of `runs`. */
    runEnd: "i32",
    /** Whether the item tree knows who sleeps, and the summed size of its branches in which all do. */
    treeKnows: "i32",
    restingCost: "f32",
    /** Steps since the last check, and whether that found any movable particle calm. */
    clock: "i32",
    anyCalm: "i32",
    /** The last number given out for `bodies.nap`. */
    naps: "i32",
    /** `Stir` bits: what has happened since they were last dealt with. */
    stirs: "i32",
    /** Whether the lists of candidates have holes or stale entries that sleep needs gone. */
    wantsPruning: "i32",
    parkedContacts: "i32",
    parkedPairs: "i32",
  },
} as const;

export const sleepConstants = {
  /** An island has been marked; a body has; something that sleepers may rest on has moved. */
  Stir: { island: 1, body: 2, support: 4 },
  /** In `bodies.nap`: it has just been woken. */
  Nap: { ending: 1, first: 2 },
} as const;

export const { Stir, Nap } = sleepConstants;

export interface SleepKernel {
  listRuns(onlyWaking: number, particleEnd: number): number;
  measureCalm(steps: number, anyAttractor: number, ...range: Range): number;
  findIslands(particleEnd: number, linkEnd: number, angleEnd: number, groupEnd: number): number;
  judgeIslands(steps: number, anyAttractor: number, particleEnd: number): number;
  beginSpell(particleEnd: number): void;
  parkingSpace(forPairs: number): number;
  park(): void;
  unpark(isMidway: number): number;
  stirBodies(particleEnd: number): void;
  stirSupported(isEdited: number): void;
  exposeSleepers(particleEnd: number): void;
  wakeIslands(particleEnd: number): void;
  noteSleepers(particleEnd: number, bodyEnd: number): void;
  muteGroups(substepsDone: number, ...range: Range): void;
  placeMembers(solid: number): void;
  gatherWoken(): void;
}
