import { airTables } from "./air-tables.js";
import { collisionTables } from "./collision-tables.js";
import { sheetTables } from "./sheet-tables.js";
import { sleepTables } from "./sleep-tables.js";
import { solidTables } from "./solid-tables.js";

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
  ...collisionTables,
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
