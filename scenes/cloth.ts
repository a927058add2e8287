import { type Cloth, World } from "tautly/2d";
import { GRAVITY, PALETTE, type Scene } from "./scene.js";
import { cos, sin } from "./trig.js";

const COLUMNS = 37;
const ROWS = 23;
const SPACING = 16;
const CORNER = { x: 74, y: 50 };
const COLUMNS_PER_PIN = 4;
const PLEAT_ANGLE = 0.4;

/**
 * Gathers it like a curtain, with every link at its rest length. A hem pinned out straight could bear weight only
 * by an enormous tension, and would tear by itself.
 */
function hangInPleats(sheet: Cloth): void {
  for (let column = 0; column < COLUMNS; column++) {
    const linksFromPin = Math.abs(column - COLUMNS_PER_PIN * Math.round(column / COLUMNS_PER_PIN));
    const x = CORNER.x + SPACING * column * cos(PLEAT_ANGLE);
    const top = CORNER.y + SPACING * linksFromPin * sin(PLEAT_ANGLE);
    for (let row = 0; row < ROWS; row++) sheet.at(column, row).position = { x, y: top + SPACING * row };
    if (linksFromPin === 0) sheet.at(column, 0).pin();
  }
}

export default {
  hint: "Pull gently and it follows. Pull hard and it tears.",
  bounds: { min: { x: 0, y: 0 }, max: { x: 680, y: 560 } },
  create(bounds) {
    const world = new World({ gravity: GRAVITY, wind: { x: 160, y: 0 }, gusts: { strength: 0.8, size: 300 }, bounds });
    const sheet = world.addCloth({
      origin: CORNER,
      across: { x: SPACING * (COLUMNS - 1), y: 0 },
      down: { x: 0, y: SPACING * (ROWS - 1) },
      columns: COLUMNS,
      rows: ROWS,
      radius: 2,
      terminalSpeed: 500,
      // With no diagonals it drapes in folds, even in two dimensions.
      shearStiffness: 0,
      // Hanging loads a link with about 150.
      breakForce: 1000,
      userData: PALETTE.sky,
    });
    hangInPleats(sheet);
    return { world };
  },
} satisfies Scene;
