export const sheetTables = {
  /** Cloth that was made from a mesh. */
  sheets: {
    body: "i32",
    /** Lists with three entries a triangle: its particles, or zeros once it is gone, and the `Side` bits of its sides. */
    corners: "i32",
    sides: "i32",
    /** The list of its rows of hinges. */
    hinges: "i32",
    hingeRows: "i32",
    /** The seat of the next particle that a tear adds. */
    nextSeat: "i32",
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
} as const;

export const { Side, Hinge } = sheetConstants;

export interface SheetKernel {
  prepareHinges(sheet: number, from: number, to: number): void;
  bendHinges(sheet: number, from: number, to: number): void;
}
