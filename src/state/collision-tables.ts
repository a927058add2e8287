/** Colliders, rigid bodies, what is fixed to them, and the search for contacts. */
export const collisionTables = {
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
} as const;
