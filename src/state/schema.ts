import { airTables } from "./air-tables.js";
import { sharingConstants } from "./sharing.js";
import { sheetConstants, sheetTables } from "./sheet-tables.js";
import { sleepConstants, sleepTables } from "./sleep-tables.js";
import { solidConstants, solidTables } from "./solid-tables.js";

/**
 * Every table of a world. This one definition drives allocation, the kernels' addresses and snapshots.
 * A new column counts as lasting state unless roles.ts says that it is derived.
 *
 * `point` is one float64 for each axis. `quad` is four float32s, one SIMD register: x, y, z and a spare lane.
 * A `block` is the place of one in the heap that its row owns, or 0; a `list` is a block that has a length.
 * In a pooled table the first column is zero exactly when the row is free, and row 0 stands for "none".
 * Large tables come first, because a table that grows moves those after it.
 */
export const schema = {
  particles: {
    /** Never reused, so a handle can tell its particle from a later one in the same row. */
    serial: "i32",
    /** At the last whole step. */
    position: "point",
    velocity: "point",
    /** Displacement since the step began, now; inverse inertia in the spare lane. Between steps: the last step's. */
    offset: "quad",
    /** The same, one and two substeps earlier. */
    start: "quad",
    before: "quad",
    /** Verlet's `x - xPrevious`, stored so that rounding in the position cannot reach the velocity. */
    move: "quad",
    /** Applied acceleration times the substep squared; the share of `move` that drag leaves in the spare lane. */
    kick: "quad",
    mass: "f64",
    /** Mass that the solver adds where a heavy load is tied to a network. */
    ballast: "f32",
    /** One over the mass, with its ballast and any inertia that a grab adds; zero when immovable. */
    inverseInertia: "f32",
    /** Inertia, with no weight, that it has on top of that while other particles press hard on it. */
    bracing: "f32",
    radius: "f32",
    /** The displacement expected of it in this step; in the spare lane, how far it may stray on each axis. */
    course: "quad",
    flags: "i32",
    body: "i32",
    /** Its place in the body as it was built, which outlives the removal of others. */
    seat: "i32",
    piece: "i32",
    firstLink: "i32",
    firstAngle: "i32",
    /** One bit for each colour that has a strand through this particle. */
    colours: "i32",
    /** Its row in `zones`. */
    zone: "i32",
    /** Its row in `drives`. */
    drive: "i32",
    /** The checks for sleep in a row that have found it calm; and while it sleeps, the particle that names its island. */
    calm: "i32",
    island: "i32",
  },
  links: {
    kind: "i32",
    a: "i32",
    b: "i32",
    /** The next link at each end's particle. */
    nextAtA: "i32",
    nextAtB: "i32",
    rest: "f32",
    /** The group that solves it, if any. */
    group: "i32",
    /** In a group, its slot there: `row * 4 + lane`. Out of one, the tension that it had when it left. */
    slotOrTension: "f32",
    /** Its slot's `total`, while it sleeps in a strand. */
    heldTotal: "f32",
  },
  /** Blocks of any size: lists of ids, and the slots of groups. */
  heap: { words: "i32x4" },
  /** Particles that may touch a loose particle, and a fixed plane or ball (see kernel/collision/pair-rows.ts). */
  pairs: { words: "i32x4" },
  footings: { words: "i32x4" },
  /** All else that may touch (see kernel/collision/contact.ts). */
  bodyContacts: { words: "i32x4" },
  colliderContacts: { words: "i32x4" },
  /** Which contacts above are busy, and rows of those that hardly shift. Nothing in them outlasts a step. */
  steadyBodies: { words: "i32x4" },
  steadyColliders: { words: "i32x4" },
  /** A hash set of the pairs and contacts above. */
  known: { words: "i32x4" },
  /** Trees of boxes: over loose particles and patches, and over the colliders that have never moved. */
  itemTree: { words: "i32x4" },
  colliderTree: { words: "i32x4" },
  /** A tree over every particle and link, for when many queries are made between two steps. */
  queryTree: { words: "i32x4" },
  /** Working space of the solver. Nothing in it outlasts a kernel call. */
  scratch: { quads: "quad" },
  /** What the particles of one body share. A lone particle has a row of its own. */
  bodies: {
    serial: "i32",
    type: "i32",
    version: "i32",
    /** Its list in the heap, and whether that still names particles that have been removed. */
    particles: "list",
    stale: "i32",
    gravityScale: "f32",
    /** 1/s. */
    drag: "f32",
    /** What `drag` leaves of a velocity in one substep. */
    dragFactor: "f32",
    /** 1/s, for a particle of `particleMass` or less. */
    damping: "f32",
    particleMass: "f64",
    friction: "f32",
    staticFriction: "f32",
    restitution: "f32",
    collides: "i32",
    selfCollides: "i32",
    /** Set for cloth that has `selfCollides` only by default, and so goes without while it has a follower. */
    selfCollidesUnlessWorn: "i32",
    /** Bits: two things collide when each one's group meets the other's mask. */
    group: "i32",
    mask: "i32",
    /** Whether its contacts give events. */
    reports: "i32",
    /** The heap block of its patches, and one more than the version that they were made from. */
    patches: "list",
    patchVersion: "i32",
    /** Two bodies ignore each other if these lists meet: the ends of a rope's ties, and minus a rigid body's hinges. */
    knots: "list",
    /** The list of the particles of its faces, if it is more than links and no grid (see src/topology/faces.ts). */
    faces: "list",
    /** Its row in `rigids`, and in `solids`. */
    rigid: "i32",
    solid: "i32",
    /** The serial of the body that it was first made as: the pieces of a cut rope share it. */
    lineage: "i32",
    /** A cloth's grid. A mesh counts as having diagonals if it is woven like one (see `isWoven`). */
    columns: "i32",
    rows: "i32",
    hasDiagonals: "i32",
    /** A rope's rest length, and that of the segments its reel pays out. */
    length: "f64",
    segmentLength: "f64",
    /** A digest of its links, by which a restore tells that they are the same, and the version that it is of. */
    digest: "i32",
    digestVersion: "i32",
    /** While all of it sleeps, a number from `Nap.first` up that changes when it wakes. */
    nap: "i32",
    /** Whether the next step must wake all of it, and whether it has to sleep as one although it is not joined. */
    stirred: "i32",
    isWhole: "i32",
  },
  /** What the links of one family share. A link made by hand has a row of its own. */
  kinds: {
    serial: "i32",
    linkCount: "i32",
    /** The body that owns the links, if any. */
    body: "i32",
    /** The one link, if it was made by hand or is on a rope's reel, and its row in `reels`. */
    link: "i32",
    reel: "i32",
    /** The one link's rest length, as the user set it. */
    length: "f64",
    flags: "i32",
    /** Force per length; infinite for a rigid link. */
    stiffness: "f64",
    /** Force per speed. */
    damping: "f64",
    minLength: "f64",
    maxLength: "f64",
    breakForce: "f64",
    /** EI: force times length squared. */
    bending: "f64",
  },
  /** Links that are solved together: up to four strands side by side, or one assembly. */
  groups: {
    flags: "i32",
    colour: "i32",
    /** The heap block of its slots, their rows, and the bytes in a row. */
    slots: "block",
    rows: "i32",
    stride: "i32",
    /** Links left in each lane. */
    live: "i32x4",
    /** The heap block of an assembly's elimination plan. */
    plan: "list",
    /** The lowest `breakForce` among its links. */
    weakest: "f32",
    /** Its highest recent tension, as the share of a link's length by which it moves the two ends in a substep. */
    load: "f32",
    /** Whether its strands last needed the solver for taut ones. */
    isTaut: "i32",
    /** By lane: the share by which tension has lately been changing from one substep to the next. */
    unrest: "quad",
    /** The least inverse inertia among its movable particles, once a contact has asked in this step. */
    heaviest: "f32",
    /** In this substep: the group that heads its island, and the next in that island. */
    island: "i32",
    nextInIsland: "i32",
    /** For the head of an island: its first contact, and whether it must be solved exactly. */
    firstContact: "i32",
    isExact: "i32",
    asleep: "i32",
  },
  /** The groups that are awake, in the order of the solve; and the same for all of them, up to row `groups.used`. */
  schedule: { group: "i32", order: "i32" },
  /** Angle constraints at `b`. A clamp is one with no `c`: it holds `a - b` along `direction`. */
  angles: {
    serial: "i32",
    a: "i32",
    b: "i32",
    c: "i32",
    nextAtA: "i32",
    nextAtB: "i32",
    nextAtC: "i32",
    group: "i32",
    direction: "point",
    /** Radians. */
    rest: "f64",
    min: "f64",
    max: "f64",
    /** Torque per radian, and per radian a second. */
    stiffness: "f64",
    damping: "f64",
    /** Torque times the substep squared, from the last solve. */
    impulse: "f64",
  },
  /** The connected parts of damped bodies. */
  pieces: { body: "i32", size: "i32", flow: "quad" },
  /** What the user does to a particle over a frame: a force, or for a pin a move from `from` to `to`. */
  drives: {
    particle: "i32",
    force: "point",
    impulse: "point",
    moving: "i32",
    from: "point",
    to: "point",
    goal: "point",
  },
  /** A link or rope whose length goes from `from` to `to` over a frame. */
  reels: {
    kind: "i32",
    from: "f64",
    to: "f64",
    reached: "f64",
    /** How fast a rope was reeled in during the last step. */
    speed: "f64",
    /** The rest length of the kind's one link, at the two ends of this step. */
    start: "f64",
    goal: "f64",
  },
  grabs: {
    serial: "i32",
    particle: "i32",
    /** The mass of all that it holds, and the inertia that it adds to its particle. */
    load: "f64",
    inertia: "f64",
    maxForce: "f64",
    /** How far along a ray it is held; infinite when it is not on one. */
    depth: "f64",
    from: "point",
    to: "point",
    start: "point",
    goal: "point",
  },
  attractors: { serial: "i32", position: "point", strength: "f64", radius: "f64", range: "f64", falloff: "i32" },
  colliders: {
    serial: "i32",
    flags: "i32",
    radius: "f32",
    friction: "f32",
    staticFriction: "f32",
    restitution: "f32",
    /** Force per depth; infinite for a rigid collider. */
    stiffness: "f32",
    group: "i32",
    mask: "i32",
    /** Particles whose bodies pass through it, and their serials, since a row may be used again. */
    ignored: "list",
    ignoredSerials: "list",
    /** The only way that it pushes, in its own frame. */
    oneWay: "quad",
    /** Heap blocks: its vertices in its own frame and in the world, its pieces, and the tree over those. */
    outline: "block",
    vertices: "block",
    vertexCount: "i32",
    pieces: "list",
    pieceCount: "i32",
    tree: "block",
    /** The distance from its position to its farthest vertex, and the length of its longest edge. */
    extent: "f32",
    longestEdge: "f32",
    /** Its pose at the last whole step, and at the two ends of the frame. */
    position: "point",
    rotation: "quaternion",
    from: "point",
    fromRotation: "quaternion",
    to: "point",
    toRotation: "quaternion",
    /** In 2D: the radians of `toRotation` as they were given, with their whole turns. */
    angle: "f64",
    /** Its pose at the end of this step, and the motion that takes it there. */
    goal: "point",
    goalRotation: "quaternion",
    shift: "quad",
    turn: "quad",
  },
  rigids: {
    body: "i32",
    /** The heap block of its working state and its shape (see kernel/rigid/bodies.ts). */
    frame: "block",
    mass: "f32",
    /** The distance from its centre to its farthest point. */
    extent: "f32",
    /** The mean of the squared distance from its centre, over its volume. */
    spread: "f64",
    /** The seat of the particle that takes up the rest of its mass, and the first seat of a point for ties. */
    middle: "i32",
    firstPoint: "i32",
    /** The seats of three points of its core, from which its pose is read. */
    landmarks: "i32x4",
    /** How many of its particles have links. */
    ties: "i32",
  },
  /** `a` and `b` are rows of `rigids`; with no `b` the hinge is fixed at `anchor`. */
  hinges: {
    serial: "i32",
    a: "i32",
    b: "i32",
    anchor: "point",
    /** In each body's own frame. The axis is in the second one's, and is zero for a ball joint. */
    pointA: "quad",
    pointB: "quad",
    axis: "quad",
    /** The inverse of the first body's rotation against the second when the hinge was made. */
    twist: "quad",
    /** Radians since then. */
    angle: "f64",
    min: "f32",
    max: "f32",
    speed: "f32",
    maxTorque: "f32",
    work: "hingeWork",
  },
  /** Colliders that are not in the tree: planes, and those that have been moved. */
  roamers: { collider: "i32" },
  /** A pinned particle that follows a collider, and its place in that collider's frame. */
  attachments: { particle: "i32", collider: "i32", local: "point" },
  /** A particle on a rope, and the particle of the rope that it is nearest to: 0 once it has fallen off. */
  sliders: { serial: "i32", particle: "i32", rope: "i32", anchor: "i32" },
  /** Things that have been reported as touching. It is written only for a snapshot or a hash (see src/world/contacts.ts). */
  meetings: {
    /** Those of the two things. */
    serials: "i32x4",
    /** The particle, the other particle and the collider of the hardest touch; where that was, and its normal. */
    rows: "i32x4",
    point: "point",
    normal: "point",
    /** The particle, the body, the other particle or the collider, and the other body that the first event named. */
    partySerials: "i32x4",
  },
  /** Stretches of `pairs`, in rows: where each begins, and how many it has and may have (see kernel/collision/zones.ts). */
  zones: { first: "i32", rows: "i32", room: "i32" },
  /** One row: the state of the search for contacts. */
  search: {
    itemCount: "i32",
    /** Colliders in the tree, and one past the last row of `roamers`, `sliders`, `rigids` and `hinges`. */
    colliderCount: "i32",
    roamerEnd: "i32",
    sliderEnd: "i32",
    rigidEnd: "i32",
    hingeEnd: "i32",
    /** The summed size of the item tree's boxes: the least since it was built. */
    treeCost: "f32",
    /** Zones besides the seam, and the rows of pairs that the seam had when they were drawn. */
    zoneCount: "i32",
    seamRows: "i32",
    footingRows: "i32",
    bodyContacts: "i32",
    colliderContacts: "i32",
    /** Entries in `known`: now, and after the last pruning. */
    known: "i32",
    kept: "i32",
    /** Whether two bodies collide, or one with itself. */
    anyMeet: "i32",
    /** The most candidates that bodies may have among themselves. */
    budget: "i32",
    /** `Full` bits: the tables that ran out of room. */
    full: "i32",
    /** Whether any particle may be inside a solid. */
    anySuspect: "i32",
    anyBraced: "i32",
    /** One past the last group that a contact touches in this substep. */
    chainEnd: "i32",
    /** In this step: how many times stiffer than usual the contacts in stacks of rigid bodies are. */
    stackStiffening: "f32",
  },
  ...solidTables,
  ...sheetTables,
  ...airTables,
  ...sleepTables,
  /** The first free heap block of each size class. */
  freeBlocks: { first: "i32" },
  /** One row. */
  settings: {
    gravity: "point",
    wind: "point",
    origin: "point",
    timeStep: "f64",
    substeps: "i32",
    iterations: "i32",
    sleep: "i32",
    time: "f64",
    /** Real seconds that `advance` was given and has not yet simulated. */
    backlog: "f64",
    /** How far back from the last step to draw, in steps. */
    lag: "f64",
    /** While a frame runs: its length, and how far into it the last step and this one end, in seconds. */
    frameTime: "f64",
    stepStart: "f64",
    stepEnd: "f64",
    /** Set by the solver when a cloth needs more passes in this substep. */
    whipped: "i32",
    /** Whether any network had taut strands when this step began. */
    anyTautNetwork: "i32",
    lastSerial: "i32",
    bounded: "i32",
    boundsMin: "point",
    boundsMax: "point",
    boundsFriction: "f32",
    boundsRestitution: "f32",
  },
} as const;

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
