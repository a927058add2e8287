import { type Vector, World } from "../src/2d.js";
import { outlinesFromPath } from "../src/svg.js";
import { GRAVITY, PALETTE, type Scene } from "./scene.js";

const SCALE = 1.15;
/** SVG path data, each in a box of 100 by 120. */
const LETTERS = {
  W: "M0 0H28L35 60L44 30H60L69 60L76 0H104L90 120H62L52 86L42 120H14Z",
  O: "M30 0H70Q100 0 100 34V86Q100 120 70 120H30Q0 120 0 86V34Q0 0 30 0Z M50 34A16 26 0 0 0 50 86A16 26 0 0 0 50 34Z",
  B: "M4 0H60C98 0 100 46 78 57C106 68 102 120 62 120H4Z M36 24V46H54C68 46 68 24 54 24Z M36 72V96H56C72 96 72 72 56 72Z",
  L: "M6 0H44V86H96V120H6Z",
  E: "M4 0H90V28H42V47H80V73H42V92H94V120H4Z",
};
const WORD = ["W", "O", "B", "B", "L", "E"] as const;
const COLORS = Object.values(PALETTE);

export const jellyLetters: Scene = {
  title: "Jelly letters",
  hint: "Each letter is an SVG path made into a soft body. Stretch one, or pile them up.",
  bounds: { min: { x: 0, y: 0 }, max: { x: 860, y: 560 } },
  create(bounds) {
    const world = new World({ gravity: GRAVITY, bounds });
    world.addCollider({ shape: "plane", point: { x: 0, y: 480 }, normal: { x: 0, y: -1 } });
    for (const [i, letter] of WORD.entries()) {
      const placed = (loop: Vector[]) =>
        loop.map(({ x, y }) => ({ x: 35 + 135 * i + SCALE * x, y: 200 + 20 * i + SCALE * y }));
      const [{ outline, holes }] = outlinesFromPath(LETTERS[letter], { spacing: 12 });
      world.addSoftBody({
        outline: placed(outline),
        holes: holes.map(placed),
        spacing: 16,
        softness: 0.012,
        radius: 2,
        selfCollides: true,
        userData: COLORS[i % COLORS.length],
      });
    }
    return { world };
  },
};
