import { type Vector, World } from "tautly/2d";
import { outlinesFromPath } from "tautly/svg";
import { COLORS, GRAVITY, nearestOf, type Scene } from "./scene.js";

/** SVG path data, each in a box of 100 by 120, and the two places along its top that it hangs by. */
const LETTERS = {
  T: { path: "M2 0H98V34H68V120H32V34H2Z", hooks: [10, 90] },
  A: { path: "M30 0H70L102 120H68L63 98H37L32 120H-2Z M50 38L41 72H59Z", hooks: [30, 70] },
  U: { path: "M2 0H37V72Q37 88 50 88Q63 88 63 72V0H98V74Q98 122 50 122Q2 122 2 74Z", hooks: [18, 82] },
  L: { path: "M10 0H48V86H94V120H10Z", hooks: [10, 48] },
  Y: { path: "M-2 0H35L50 40L65 0H102L68 76V120H32V76Z", hooks: [16, 84] },
};
const WORD = ["T", "A", "U", "T", "L", "Y"] as const;

export default {
  hint: "Each letter is an SVG path made into jelly. Pull one, or cut its strings.",
  bounds: { min: { x: 0, y: 0 }, max: { x: 800, y: 520 } },
  create(bounds) {
    const world = new World({ gravity: GRAVITY, bounds });
    for (const [i, letter] of WORD.entries()) {
      const { path, hooks } = LETTERS[letter];
      const corner = { x: 50 + 120 * i, y: 0.38 * bounds.max.y + 24 * (i % 2) };
      // Rounded, since curves are measured with functions that differ between JavaScript engines.
      const place = ({ x, y }: Vector) => ({
        x: corner.x + Math.round(8 * x) / 8,
        y: corner.y + Math.round(8 * y) / 8,
      });
      const [{ outline, holes }] = outlinesFromPath(path, { spacing: 13 });
      const jelly = world.addSoftBody({
        outline: outline.map(place),
        holes: holes.map((hole) => hole.map(place)),
        spacing: 16,
        softness: 0.02,
        radius: 2,
        velocity: { x: 20 * (2.5 - i), y: -260 },
        selfCollides: true,
        userData: COLORS[i % COLORS.length],
      });
      for (const x of hooks) {
        const hook = nearestOf(jelly, place({ x, y: 0 }));
        const to = hook.position;
        const string = world.addRope({
          from: { x: to.x, y: 14 },
          to,
          segments: 14,
          radius: 1,
          mass: 0.05,
          collides: false,
        });
        string.first.pin();
        world.addLink(string.last, hook);
      }
    }
    return { world };
  },
} satisfies Scene;
