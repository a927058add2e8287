export const sheetTables = {
  /** Cloth that was made from a mesh. */
  sheets: {
    body: "i32",
    /** Lists with three entries a triangle: its particles, or zeros once it is gone, and the `Side` bits of its sides. */
    corners: "list",
    sides: "block",
    /** The list of its rows of hinges. */
    hinges: "block",
    hingeRows: "i32",
    /** The seat of the next particle that a tear adds. */
    nextSeat: "i32",
    /** Whether it is cracking like a whip in this step. */
    isWhipped: "i32",
  },
  /** Cloth whose particles are kept within reach of its pins. */
  tethers: {
    body: "i32",
    /** One more than the version of the body that `list` was made from; 0 once a pin has come or gone. */
    version: "i32",
    /** The heap block of its `Tether`s. Two in a row are for one particle. */
    list: "list",
    /** How far its pins moved in a substep of the last step, on average. */
    pace: "quad",
  },
} as const;

export const sheetConstants = {
  /** A side runs from its corner to the next. A blade has crossed it nearer one end; it has parted from its neighbour. */
  Side: { cutAtStart: 1, cutAtEnd: 2, cracked: 4 },
  /**
   * A row of four hinges, each between two sides along one edge; each field is one value a lane. The fields from
   * `particles` on are set in each step: the edge's ends and the two far corners, and the arms from the first.
   */
  Hinge: { side: 0, other: 16, stiffness: 32, cosine: 48, sine: 64, particles: 80, arms: 144, size: 288 },
  /** `gap` is set in each step: from the pin to the particle, with the longest that it may be in the spare lane. */
  Tether: { gap: 0, particle: 16, pin: 20, length: 24, size: 32 },
} as const;

export const { Side, Hinge, Tether } = sheetConstants;

export interface SheetKernel {
  prepareHinges(sheet: number, from: number, to: number): void;
  prepareTethers(row: number): void;
  pullTethers(row: number): void;
  cushionJerk(row: number): void;
  bendHinges(sheet: number, from: number, to: number): void;
}
