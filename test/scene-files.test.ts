import { readdirSync, readFileSync } from "node:fs";
import { Validator } from "@cfworker/json-schema";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { jsonSchema } from "../scripts/json-schema.js";
import { World } from "../src/2d.js";
import { World as SolidWorld } from "../src/3d.js";
import { loadScene, parseScene, SceneError, saveScene, stringifyScene } from "../src/scene.js";
import { isFiniteEverywhere, run } from "./support/measures.js";
import { search } from "./support/search.js";

const textsIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".scene.json"))
    .map((name) => [name, readFileSync(`${folder}/${name}`, "utf8")]);
const [examples, fixtures] = ["scenes", "test/fixtures"].map(textsIn);
const ROPE = readFileSync("scenes/rope.scene.json", "utf8");

const open = (file) => {
  const scene = parseScene(file);
  return loadScene(scene, scene.dimension === 2 ? World : SolidWorld);
};

function errorOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

const validator = new Validator(jsonSchema());

test.each([...examples, ...fixtures])(
  "%s fits the JSON Schema, loads, and saves to a file that does too",
  (_, text) => {
    expect(validator.validate(JSON.parse(text)).errors).toEqual([]);
    const { world } = open(text);
    const saved = stringifyScene(saveScene(world));
    expect(validator.validate(JSON.parse(saved)).errors).toEqual([]);
    expect(open(saved).things).toHaveLength(JSON.parse(text).things.length);
  },
);

test("the JSON Schema refuses a misspelt key, a bad range and a z in 2D", () => {
  for (const [from, to] of [
    ['"mass"', '"mas"'],
    ['"mass": 50', '"mass": -1'],
    ['"y": 980', '"y": 980, "z": 0'],
  ])
    expect(validator.validate(JSON.parse(ROPE.replace(from, to))).valid).toBe(false);
});

test("the rope example is the same world as the calls that it mirrors", () => {
  const world = new World({ gravity: { x: 0, y: 980 } });
  const rope = world.addRope({ from: { x: 400, y: 40 }, to: { x: 640, y: 40 }, segments: 24 });
  const weight = world.addParticle({ position: { x: 640, y: 40 }, radius: 18, mass: 50 });
  rope.first.pin();
  world.addLink(rope.last, weight);
  const loaded = loadScene(ROPE, World);
  for (const each of [world, loaded.world]) run(each, 1);
  expect(loaded.find("weight", "particle").position).toEqual(weight.position);
});

test.each(fixtures)("%s keeps its meaning", (_, text) => {
  const { world, find } = open(text);
  expect([world.substeps, world.colliders.length, world.angles.length, world.attractors.length]).toEqual([10, 7, 1, 1]);
  expect(find("rope").userData).toEqual({ color: "teal", tags: [1, null] });
  expect(find("dust").count).toBe(2);
  expect(find("cloth").edges).toHaveLength(2 * 15);
  expect(find("badge").attachment.collider).toBe(find("post"));
  expect(find("beam").clampOf("first").x).toBe(1);
  expect(world.sliders[0].rope).toBe(find("beam"));
  // It was saved after falling for 0.1 s.
  expect(find("frame").particle(0).velocity.y).toBeWithinPercent(-0.981, 2);
  run(world, 0.5);
  expect(find("tie").tension).toBeWithinPercent(5 * 9.81, 1);
  const { x, y } = find("door").position;
  expect(Math.hypot(x - 17.5, y)).toBeNear(0.5, 0.005);
  expect(y).toBeLessThan(-0.4);
  expect(find("patch").particle(0).position.y).toBeNear(-0.2, 0.01);
});

test("a byte-order mark, any line ending and any order of keys or things load alike", () => {
  const reversed = (_key, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const endOf = (file) => {
    const { world, find } = open(file);
    run(world, 0.2);
    return find("weight").position;
  };
  const marked = `\uFEFF${ROPE.replaceAll("\n", "\r\n")}`;
  const scene = JSON.parse(ROPE);
  const files = [marked, Buffer.from(marked), ROPE.replaceAll("\n", "\r"), JSON.stringify(scene, reversed, "\t")];
  for (const file of files) expect(endOf(file)).toEqual(endOf(ROPE));
  expect(endOf(JSON.stringify({ ...scene, things: scene.things.reverse() }))).toBeNear(endOf(ROPE), 1e-3);
});

describe("errors", () => {
  test.each([
    ['"mass": 50', '"mass": -1', "things[1].mass: must be at least 0, got -1"],
    ['"mass": 50', '"mass": "50"', 'things[1].mass: must be number or "Infinity", got "50"'],
    ['"mass": 50', '"mas": 50', "things[1].mas: there is no such key here"],
    ['"segments": 24', '"segments": 2.5', "things[0].segments: must be a whole number, got 2.5"],
    ['"y": 980', '"y": null', "world.gravity.y: must be number, got null"],
    ['"y": 980', '"y": 1e999', "world.gravity.y: must be at most"],
    ['"x": 400, "y": 40', '"x": 400', "things[0].from.y: this is required"],
    ['"type": "link"', '"type": "lnik"', 'things[2].type: must be "particle" or'],
    ['"b": "weight"', '"b": "wieght"', 'things[2].b: no thing is named "wieght"'],
    ['"b": "weight"', '"b": "rope"', 'things[2].b: "rope" is of type "rope", and this needs a particle. Use {'],
    ['"name": "weight"', '"name": "rope"', "things[2].a.body: things[0] and things[1] are both named"],
    ['"at": "last"', '"at": 25', "things[2].a.at: Body.particle: index must be a whole number from 0 to 24"],
    ['"at": "last"', '"at": "end"', "things[2].a.at: must be"],
    ['"x": 400', '"x": 640', "things[0]: addRope: all of its points are in one place"],
    ['"pins": ["first"]', '"state": { "positions": [1] }', "things[0].state.positions: must hold 50 numbers"],
    ['"version": 1', '"version": 2', "version: this scene is version 2, and this release reads up to 1. Update"],
    ['"dimension": 2,', "", "dimension: must be 2 or 3, got nothing"],
    ['"segments": 24,', '"segments": 24', 'line 14, column 7: this is not JSON: expected a comma or }, found "'],
    ['"segments": 24,', '"segments": 24, "segments": 4,', 'line 13, column 23: the key "segments" is given twice'],
    [ROPE, "", "line 1, column 1: this is not JSON: expected a value, found the end"],
  ])("%# says where and why", (from, to, message) => {
    const error = errorOf(() => open(ROPE.replace(from, to)));
    expect(error).toBeInstanceOf(SceneError);
    expect(error.message.slice(0, message.length)).toBe(message);
  });

  test("the path is data too", () => {
    expect(errorOf(() => open(ROPE.replace('"y": 40', '"y": "40"'))).path).toEqual(["things", 0, "from", "y"]);
  });

  test("the wrong World, and text that is not UTF-8, name the remedy", () => {
    expect(() => loadScene(ROPE, SolidWorld)).toThrow('needs the World of "tautly/2d"');
    expect(() => loadScene(ROPE)).toThrow("the second argument must be the World class");
    expect(() => open(Buffer.from(`\uFEFF${ROPE}`, "utf16le"))).toThrow("Save it as UTF-8");
  });

  test("size, nesting and the world's own limits are refused", () => {
    expect(() => parseScene(new Uint8Array(256_000_001))).toThrow("the limit is 256000000");
    expect(() => parseScene("[".repeat(1e6))).toThrow("line 1, column 65: this is nested more than 64 deep");
    const nested = (depth) => ROPE.replace('"mass"', `"userData": ${"[".repeat(depth)}${"]".repeat(depth)}, "mass"`);
    expect(JSON.stringify(open(nested(58)).find("weight").userData)).toHaveLength(116);
    expect(() => open(nested(59))).toThrow("at most 58 deep");
    const sides = { origin: { x: 0, y: 0 }, across: { x: 1, y: 0 }, down: { x: 0, y: 1 } };
    const things = [{ type: "cloth", ...sides, columns: 1e5, rows: 1e5 }];
    expect(() => loadScene({ version: 1, dimension: 2, things }, World)).toThrow(/^things\[0\].*particles/);
  });
});

// For a longer search: `SEED=7 RUNS=20000 npx vitest run scene-files -t damaged`.
describe("a damaged file is refused with a SceneError, or else runs", () => {
  const texts = Object.fromEntries(fixtures);
  const anyFile = fc.constantFrom(...Object.keys(texts));
  const anyPlace = fc.noBias(fc.nat());

  function expectSound(text) {
    let world: World | SolidWorld;
    const error = errorOf(() => ({ world } = open(text)));
    if (error) {
      expect(error).toBeInstanceOf(SceneError);
      // The engine's own errors begin with the call.
      expect(error.message).not.toMatch(
        /Cannot read|is not a function|is not iterable|Invalid .* length|out of bounds/,
      );
      return;
    }
    world.step();
    expect(isFiniteEverywhere(world)).toBe(true);
    world.dispose();
  }

  test("in its characters", () => {
    const anyPatch = fc.string({ unit: fc.constantFrom(...'{}[]",:-.e019\\\n\u0000é'), maxLength: 3 });
    const property = fc.property(anyFile, anyPlace, fc.nat(4), anyPatch, (file, place, length, patch) => {
      const whole = texts[file];
      const at = place % whole.length;
      const text = whole.slice(0, at) + patch + whole.slice(at + length);
      if (errorOf(() => JSON.parse(text))) expect(() => parseScene(text)).toThrow(/^line \d+, column \d+/);
      else expectSound(text);
    });
    fc.assert(property, search(100));
  });

  test("in its values", () => {
    const slotsOf = (value) =>
      Object(value) === value ? Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])]) : [];
    const odd = [undefined, null, true, 0, -1, 1, 2, 7, 0.5, 1e-12, 1e12, "Infinity", "rope", "first", [], [0], {}];
    const anyChange = fc.tuple(
      anyPlace,
      fc.oneof(
        anyPlace,
        fc.constantFrom(...odd).map((value) => ({ value })),
      ),
    );
    const property = fc.property(anyFile, fc.array(anyChange, { minLength: 1, maxLength: 2 }), (file, changes) => {
      const scene = JSON.parse(texts[file]);
      const slots = slotsOf(scene);
      for (const [place, change] of changes) {
        const [owner, key] = slots[place % slots.length];
        // A number takes a key and its value from somewhere else in the file.
        const [from, fromKey] = typeof change === "number" ? slots[change % slots.length] : [change, "value"];
        owner[from === change || Array.isArray(owner) ? key : fromKey] = structuredClone(from[fromKey]);
      }
      expectSound(JSON.stringify(scene));
    });
    fc.assert(property, search(100));
  });
});
