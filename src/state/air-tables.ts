export const airTables = {
  /** Bodies that have a terminal speed. */
  sails: {
    body: "i32",
    /** One more than the version of the body that `elements` was made from. */
    version: "i32",
    /** A list of the particles of its faces or segments, and how many each of those has. */
    elements: "list",
    corners: "i32",
    /** Acceleration per speed squared, when it meets the air flat on, and the share of that which it feels edge on. */
    resistance: "f32",
    edgeShare: "f32",
    /** Whether still air all but leaves it alone, so that it can be thrown. */
    needsWind: "i32",
    /** Its breadth, which its eddies go with, and how many breadths they have travelled. */
    size: "f32",
    travel: "f32",
    follower: "i32",
  },
  /** Bodies that follow targets. */
  followers: {
    serial: "i32",
    body: "i32",
    /** The list of its rows in `targets`. */
    targets: "list",
    /** The share of the targets' motion that the body does not feel, and the mean of that motion in a substep. */
    carried: "f32",
    pace: "quad",
    maxAcceleration: "f32",
    /** That of the last `moveTo`. */
    rotation: "quaternion",
  },
  targets: {
    particle: "i32",
    /** That of the particle, which may have been removed since. */
    serial: "i32",
    maxDistance: "f32",
    backstop: "f32",
    /** Its place and its normal in the frame of the follower's pose. */
    local: "point",
    localNormal: "point",
    /** At the two ends of the frame, and at the end of this step. */
    from: "point",
    to: "point",
    goal: "point",
    fromNormal: "point",
    toNormal: "point",
    /** In this step: its normal, and how far it moves in a substep. */
    normal: "quad",
    pace: "quad",
  },
  /** One row. */
  air: {
    /** As a share of the wind's speed. */
    gustStrength: "f64",
    gustSize: "f64",
    gustSeed: "i32",
    /** How far the wind has carried the gusts. */
    drift: "point",
    /** The real time at the start of the frame that the targets are for. */
    clock: "f64",
  },
} as const;

export interface AirKernel {
  blow(sail: number): void;
  aimTargets(follower: number): void;
  carryAir(follower: number): void;
  holdToTargets(follower: number, substep: number): void;
}
