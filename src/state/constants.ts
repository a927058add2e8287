import { sharingConstants } from "./sharing.js";
import { sheetConstants } from "./sheet-tables.js";
import { sleepConstants } from "./sleep-tables.js";
import { solidConstants } from "./solid-tables.js";

/** Numbers that the kernels and the library must agree on. Offsets are in bytes. */
export const constants = {
  ...solidConstants,
  ...sheetConstants,
  ...sleepConstants,
  ...sharingConstants,
  /** Bits of `particles.flags`. */
  ParticleFlag: {
    pinned: 1,
    hidden: 1 << 24,
    settling: 2,
    queued: 4,
    visited: 8,
    /** New or edited: its contacts no longer hold. */
    fresh: 16,
    /** It has a new course, so its contacts must be searched for. */
    strayed: 32,
    /** It may be inside a solid; that is being checked in this search; it is. */
    suspect: 64,
    probed: 128,
    buried: 256,
    /** It bears on something fixed, directly or through other loose particles. */
    grounded: 512,
    /** A contact that its island is solving presses on it. */
    guided: 1024,
    /** It is a corner of one of its body's `faces`. */
    inFace: 2048,
    /** It lies right in some other linked thing, which it passes through until they are apart. */
    ghosted: 4096,
    /** It is out of the step; it has just been brought back. */
    asleep: 8192,
    waking: 16384,
  },
  /** Bits of `colliders.flags`. One that is `changed` is new, or has moved in this step or the last. */
  ColliderFlag: {
    plane: 1,
    shell: 2,
    solid: 4,
    oneWay: 8,
    sensor: 16,
    reports: 32,
    bounds: 64,
    roams: 128,
    moving: 256,
    changed: 512,
    fresh: 1024,
    /** It has been given a `moveTo`. */
    driven: 2048,
  },
  /** Where a rigid body's rotation and shape are in its block. */
  RigidFrame: { rotation: 128, rest: 144 },
  Full: { pairs: 1, bodyContacts: 2, colliderContacts: 4, known: 8, footings: 16 },
  /**
   * The head of a patch: a few neighbouring pieces of a body. After it come its particles, as `4 * row + Corner`
   * bits, and its pieces, as bytes: three corners, then a bit for each edge that no other piece stands for and
   * one for each that is on the border of a sheet.
   */
  Patch: {
    low: 0,
    high: 16,
    paceLow: 32,
    paceHigh: 48,
    cone: 64,
    neighbours: 80,
    body: 112,
    cornerCount: 116,
    pieceCount: 118,
    longestEdge: 120,
    units: 124,
    size: 128,
    mostCorners: 32,
    mostPieces: 32,
    mostNeighbours: 8,
  },
  /** A corner is `owned` by one of the patches that it is in. One that is `alone` is a piece by itself. */
  Corner: { owned: 1, alone: 2 },
  /** What the kernels report about a touch or a ray's hit. `point` is measured from the particle. */
  Touch: { point: 0, normal: 16, particle: 32, other: 36, collider: 40, amount: 44, size: 48 },
  /** Bits of `kinds.flags`. Links that bend exactly are solved in an assembly. */
  KindFlag: { slack: 1, bendsExactly: 2 },
  BodyType: { particle: 1, plain: 2, rope: 3, cloth: 4, solid: 5, rigid: 6 },
  /** Which particles get a new course, beside those that need one. */
  Replan: { none: 0, linked: 1, all: 2 },
  /** Bits of `groups.flags`. */
  GroupFlag: { strands: 1, assembly: 2, shared: 4, springs: 8, limits: 16, bending: 32, rigid: 64 },
  /** A row of four link slots; each field is one value a lane. A group's rows end after the fields that it needs. */
  Slot: {
    a: 0,
    b: 16,
    gap: 32,
    rest: 80,
    impulse: 96,
    total: 112,
    link: 128,
    bending: 144,
    rigidRow: 160,
    stiffness: 160,
    damping: 176,
    springRow: 192,
    minLength: 192,
    maxLength: 208,
    limitRow: 224,
  },
  /** The head of an assembly's plan. After it come elements (angles first), nodes, neighbours and update targets. */
  Plan: { nodeCount: 0, blockCount: 4, elementCount: 8, angleCount: 12, work: 16, size: 20 },
  /** One constraint in a plan: its nodes, the matrix blocks that join them, and a bend's first particle. */
  Element: {
    type: 0,
    id: 4,
    node0: 8,
    node1: 12,
    node2: 16,
    node3: 20,
    block01: 24,
    block12: 28,
    block02: 32,
    block03: 36,
    behind: 48,
    size: 52,
  },
  ElementType: { link: 0, weld: 1, bend: 2, angle: 3, clamp: 4, contact: 5 },
  /** Scratch that the solvers need for each row of slots, and for each angle. */
  Scratch: { row: 512, angle: 128 },
  /** How the solver is being used. */
  Pass: { first: 0, repeat: 1, settle: 2 },
} as const;

export const { ParticleFlag, KindFlag, BodyType, GroupFlag, Slot, Plan, Element, ElementType, Scratch, Pass } =
  constants;
export const { ColliderFlag, Full, Patch, Corner, Touch, RigidFrame, Replan } = constants;

/** Strands that find no free colour get this one, and a group each. */
export const LAST_COLOUR = 31;

/** Memory holds the kernel's own constants, then the address of each column, then the tables. */
export const ADDRESSES_START = 16384;
export const TABLES_START = 18432;
