import { svgPathProperties } from "svg-path-properties";
import { expect, test } from "vitest";
import { World } from "../src/2d.js";
import { World as World3D } from "../src/3d.js";
import { pathFromBody } from "../src/svg.js";

const at = (x, y) => ({ x, y });
const lengthOf = (path) => new svgPathProperties(path).getTotalLength();

test("a rope is a curve through its particles, which keeps close to the arc that they lie on", () => {
  const points = Array.from({ length: 13 }, (_, i) =>
    at(100 * Math.cos((i * Math.PI) / 12), 100 * Math.sin((i * Math.PI) / 12)),
  );
  const rope = new World().addRope({ points });
  const curve = new svgPathProperties(pathFromBody(rope));
  const parts = curve.getParts();
  expect(parts.map(({ end }) => end)).toEqual(
    points.slice(1).map(({ x, y }) => at(expect.closeTo(x, 1), expect.closeTo(y, 1))),
  );
  // A chord's middle is 0.86 inside the arc.
  for (const part of parts.slice(1, -1)) {
    const { x, y } = part.getPointAtLength(part.length / 2);
    expect(Math.hypot(x, y)).toBeCloseTo(100, 1);
  }
  expect(lengthOf(pathFromBody(rope, { smooth: false }))).toBeCloseTo(2400 * Math.sin(Math.PI / 24), 1);
});

test("a cut leaves a gap, and a removed piece adds nothing", () => {
  const rope = new World().addRope({ from: at(0, 0), to: at(30, 0), segments: 3 });
  rope.cut(15).translate(at(0, 1 / 3));
  const path = () => pathFromBody([rope, ...rope.offcuts], { smooth: false, digits: 1 });
  expect(path()).toBe("M0 0L10 0L15 0M15 0.3L20 0.3L30 0.3");
  rope.remove();
  expect(path()).toBe("M15 0.3L20 0.3L30 0.3");
});

test("a shape is its closed outline, and a net is its links", () => {
  const world = new World();
  const outline = [at(0, 0), at(40, 0), at(40, 30), at(0, 30)];
  for (const call of ["addRigid", "addBlob", "addSoftBody"]) {
    const path = pathFromBody(world[call]({ outline }));
    expect(path).toMatch(/^M[^M]*Z$/);
    expect(lengthOf(path)).toBeCloseTo(140, 1);
  }
  expect(lengthOf(pathFromBody(world.addRigid({ shape: "ball", position: at(5, 5), radius: 10 })))).toBeCloseTo(
    20 * Math.PI,
    1,
  );
  expect(pathFromBody(world.addNetwork({ positions: [0, 0, 3, 0, 0, 4], links: [0, 1, 0, 2] }))).toBe(
    "M0 0L3 0M0 0L0 4",
  );
});

test("bad input is refused by name", () => {
  const ends = { from: { x: 0, y: 0, z: 0 }, to: { x: 1, y: 0, z: 0 } };
  const rope = new World().addRope(ends);
  expect(() => pathFromBody(new World3D().addRope(ends))).toThrow(/pathFromBody: body must be a body of "tautly\/2d"/);
  expect(() => pathFromBody(rope, { digits: 1.5 })).toThrow(/digits must be a whole number from 0 to 10, got 1.5/);
  expect(() => pathFromBody(rope, { smoth: true })).toThrow(/"smoth"/);
});
