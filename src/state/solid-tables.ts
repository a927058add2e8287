import type { Range } from "./kernel.js";

export const solidTables = {
  /** By particle row, for the particles of solids. */
  spots: {
    /** Its position as the step began, measured from its body's first particle. */
    base: "quad",
    /** Its place in a soft body's rest shape. */
    home: "quad",
    /** How its body's volume changes as it moves. Zero between solves. */
    gradient: "quad",
    /** Its offset before a soft body's own forces acted in this substep. */
    unforced: "quad",
  },
  /** Blobs, balloons and soft bodies. In 2D a volume is an area. */
  solids: {
    body: "i32",
    /** The body's version when it was last checked for cuts and lost particles. */
    version: "i32",
    /** The length of its list of faces when that was whole. */
    faceCorners: "i32",
    /** What its faces are to enclose, in cubes of side `size`; 0 once they no longer close. */
    volume: "f32",
    /** What it aims above that, because contacts have lately taken as much away after each solve. */
    allowance: "f32",
    /** In this substep: the volume to end with, and the push that changes it by 1. */
    aim: "f32",
    firmness: "f32",
    /** A skin's recent pressure, as the impulse along each particle's `gradient`. */
    push: "f32",
    /** The side of a cube of the volume that it was made with. */
    size: "f32",
    /** 1/s, of motion other than that of a rigid body. */
    damping: "f32",
    /** The mean `move` that it will begin the next step with if nothing holds it; 1 in the spare lane once known. */
    freeFlow: "quad",
    /** What its neighbours in a pile add to its mean `move`, with its inverse mass in the spare lane. Zero between uses. */
    nudge: "quad",
    /** The heap block of a soft body's elements, and their rows (see `Cell`). */
    cells: "block",
    cellRows: "i32",
    /** Force per length: the shear modulus times the volume of an element whose det D is 1, over `size` squared. */
    modulus: "f32",
    /** In 1/s²: how stiff a typical element is for the mass of its corners. */
    pitch: "f32",
    /** In the last substep: the share of it that was flat or inside out, and the mean of |F|² - 2J, less that at rest. */
    inverted: "f32",
    distortion: "f32",
    /** Seconds for which it is still to be drawn toward its rest shape, and the quaternion that turns that to fit. */
    untangling: "f32",
    turn: "quad",
    /** The strain beyond which it dents. */
    yieldStrain: "f32",
  },
} as const;

export const solidConstants = {
  /**
   * A row of four triangles or tetrahedra that share no particle; each field is one value a lane. Corners are the byte
   * offsets of their quads. With D the rest edges from the first corner, in units of the body's size, `volume` is
   * det D and `metric` is det D (DᵀD)⁻¹, as xx, xy, yy, xz, yz, zz.
   */
  Cell: { corners: 0, volume: 64, metric: 80, size: 176 },
} as const;

export const { Cell } = solidConstants;

export interface SolidKernel {
  beginSolids(...range: Range): void;
  calmPiles(...range: Range): void;
  solveSolids(...range: Range): void;
  inflateSkins(...range: Range): void;
}
