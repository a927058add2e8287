// From the options of `addCloth` to a grid or a mesh.
import { across, norm, normalised } from "../math/vector.js";
import { clothShape, gridMesh } from "../shapes/cloth.js";
import { picked } from "../shapes/indices.js";
import { hingesOf, isWoven, sheetOf, threadsOf, weightsOf } from "../shapes/sheet.js";
import { BodyType } from "../state/constants.js";
import { particlesOf } from "../topology/bodies.js";
import { splitIntoPieces } from "../topology/pieces.js";
import { addSheet } from "../topology/sheets.js";
import { build, LINKED_BODY, RADIUS_PER_LINK_LENGTH } from "./builders.js";
import * as check from "./check.js";
import { Cloth } from "./cloth.js";
import type { Context } from "./context.js";
import { checkRoom, MOST_SEGMENTS } from "./limits.js";
import { meshChecks, readIndices } from "./mesh-body.js";
import { MeshCloth, readPins } from "./mesh-cloth.js";
import type { ClothOptions, MeshClothOptions } from "./options.js";

/** A cloth's default stiffnesses go with its mass and size, so that they suit any units and any resolution. */
const SHEAR_PER_MASS = 30;
const SHEAR_DAMPING_SECONDS = 0.005;
const FOLD_PER_SIZE = 0.02;
const TYPICAL_GRAVITY_PER_SIZE = 5;

const FABRIC = {
  stretchStiffness: check.stiffness,
  shearStiffness: check.stiffness,
  bendStiffness: check.nonNegative,
  ...LINKED_BODY,
};

/** The kind of a cloth's diagonals, and its `bendStiffness`. */
function fabricOf(options: check.Checked<typeof FABRIC>, area: number) {
  const mass = options.mass && options.mass < Infinity ? options.mass : 1;
  const size = Math.sqrt(area);
  const fold = FOLD_PER_SIZE * size;
  const {
    shearStiffness: stiffness = SHEAR_PER_MASS * mass,
    bendStiffness = ((mass * TYPICAL_GRAVITY_PER_SIZE) / size) * fold * fold * fold,
  } = options;
  return { shear: { stiffness, damping: stiffness < Infinity ? stiffness * SHEAR_DAMPING_SECONDS : 0 }, bendStiffness };
}

const GRID = {
  origin: check.vector,
  across: check.direction,
  down: check.direction,
  columns: check.whole(2, MOST_SEGMENTS),
  rows: check.whole(2, MOST_SEGMENTS),
  ...FABRIC,
};

function buildGrid<V>(context: Context<V>, input: ClothOptions<V>): Cloth<V> {
  const { sim } = context;
  const options = check.readOptions("addCloth", input, sim.dimension, GRID, ["origin", "across", "down"]);
  const { columns = 20, rows = 20, stretchStiffness } = options;
  const width = norm(options.across);
  const height = norm(across(options.down, normalised(options.across)));
  if (height <= 1e-6 * norm(options.down))
    throw new RangeError("addCloth: across and down are parallel. They must span an area");
  checkRoom(sim, "addCloth", columns * rows, 0);

  const { shear, bendStiffness } = fabricOf(options, width * height);
  const kinds = [
    { stiffness: stretchStiffness, bending: (bendStiffness * height) / (rows - 1) },
    { stiffness: stretchStiffness, bending: (bendStiffness * width) / (columns - 1) },
    shear,
    shear,
  ];
  const shape = clothShape(options.origin, options.across, options.down, { columns, rows }, shear.stiffness > 0);
  const row = build(sim, "addCloth", BodyType.cloth, shape, kinds, options);
  sim.bodies.columns[row] = columns;
  sim.bodies.rows[row] = rows;
  sim.bodies.hasDiagonals[row] = Number(shear.stiffness > 0);
  return new Cloth(context, row, options, gridMesh(options.origin, options.across, options.down, { columns, rows }));
}

/** Hinges do the bending. But strands that have some are solved as closely as cloth needs, and not as a bare network. */
const NOMINAL_BENDING = 1e-20;

const MESH_CLOTH = { ...meshChecks, pinned: check.anything, ...FABRIC };

function buildMeshCloth<V>(context: Context<V>, input: MeshClothOptions<V>): MeshCloth<V> {
  const { sim } = context;
  const { dimension } = sim;
  const options = check.readOptions("addCloth", input, dimension, MESH_CLOTH, ["positions"]);
  const count = options.positions.length / dimension;
  const indices = readIndices("addCloth", count, options.indices);
  const pins = readPins(count, options.pinned);
  const { sheet, seats, positions } = sheetOf(options.positions, indices, dimension);
  const area = sheet.areas.reduce((sum, each) => sum + each, 0);
  if (area === 0) throw new RangeError("addCloth: no triangle has any area. Check positions and indices");

  const { shear, bendStiffness } = fabricOf(options, area);
  const families = threadsOf(sheet);
  const thread = { stiffness: options.stretchStiffness, bending: NOMINAL_BENDING };
  const kinds = families.map(({ isDiagonal }) => (isDiagonal ? shear : thread));
  const shape = { positions, weights: weightsOf(sheet, area), families };
  const radius = options.radius ?? RADIUS_PER_LINK_LENGTH * Math.sqrt((2 * area) / sheet.areas.length);
  const row = build(sim, "addCloth", BodyType.cloth, shape, kinds, { ...options, radius });
  const members = particlesOf(sim, row);
  splitIntoPieces(sim, row, members);
  sim.bodies.hasDiagonals[row] = Number(isWoven(sheet, families));
  const hinges = dimension === 3 && bendStiffness > 0 ? hingesOf(sheet, bendStiffness) : [];
  addSheet(sim, row, picked(members, sheet.corners), hinges);
  const cloth = new MeshCloth(context, row, options, { seats, indices });
  for (const vertex of pins) if (seats[vertex] >= 0) cloth.particle(seats[vertex]).pin();
  return cloth;
}

export function buildCloth<V>(context: Context<V>, input: ClothOptions<V>): Cloth<V>;
export function buildCloth<V>(
  context: Context<V>,
  input: ClothOptions<V> | MeshClothOptions<V>,
): Cloth<V> | MeshCloth<V>;
export function buildCloth<V>(
  context: Context<V>,
  input: ClothOptions<V> | MeshClothOptions<V>,
): Cloth<V> | MeshCloth<V> {
  const { positions, indices } = (input ?? {}) as Partial<MeshClothOptions<V>>;
  return (positions ?? indices) === undefined
    ? buildGrid(context, input as ClothOptions<V>)
    : buildMeshCloth(context, input as MeshClothOptions<V>);
}
