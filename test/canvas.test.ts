import { createCanvas, type SKRSContext2D } from "@napi-rs/canvas";
import { describe, expect, test } from "vitest";
import { World } from "../src/2d.js";
import { World as World3D } from "../src/3d.js";
import { drawWorld } from "../src/adapters/canvas.js";

const at = (x: number, y: number) => ({ x, y });
const newContext = () => createCanvas(200, 200).getContext("2d");
const pixel = (context: SKRSContext2D, x: number, y: number) => [...context.getImageData(x, y, 1, 1).data];
const BLUE = [0, 0, 255, 255];
const NOTHING = [0, 0, 0, 0];

function drawn(world, options = {}) {
  const context = newContext();
  drawWorld(context, world, options);
  return context;
}

describe("drawWorld, with no page", () => {
  test("fits an area to the canvas, whatever the context's density", () => {
    const world = new World();
    world.addParticle({ position: at(1, 1), radius: 0.2 });
    for (const density of [1, 2]) {
      const context = newContext();
      context.scale(density, density);
      drawWorld(context, world, { area: { min: at(0, 0), max: at(4, 4) }, yUp: true, colors: { dot: "#00f" } });
      expect(pixel(context, 57, 150)).toEqual(BLUE);
      expect(pixel(context, 63, 150)).toEqual(NOTHING);
    }
  });

  test("follows the context's own camera, and leaves its pixels and settings alone", () => {
    const world = new World();
    world.addParticle({ position: at(5010, 0), radius: 5 });
    world.addCollider({ shape: "plane", point: at(5080, 0), normal: at(-1, 0) });
    const context = newContext();
    context.fillStyle = "#00f";
    context.fillRect(0, 0, 4, 4);
    context.translate(100, 100);
    context.rotate(Math.PI / 2);
    context.translate(-5000, 0);
    context.lineWidth = 7;
    drawWorld(context, world, { colors: { dot: "#00f" } });
    expect([pixel(context, 100, 110), pixel(context, 1, 1)]).toEqual([BLUE, BLUE]);
    expect([2, 197].map((x) => pixel(context, x, 195)[3] > 0)).toEqual([true, true]);
    expect(pixel(context, 100, 170)).toEqual(NOTHING);
    expect(context.lineWidth).toBe(7);
  });

  test("shows both pieces of a cut rope, and nothing of a removed one", () => {
    const world = new World();
    const rope = world.addRope({ from: at(0, 50.5), to: at(200, 50.5), segments: 4, radius: 1 });
    drawn(world);
    rope.cut(75).translate(at(0, 100));
    const isInked = () => [at(25, 50), at(125, 50), at(125, 150)].map(({ x, y }) => pixel(drawn(world), x, y)[3] > 0);
    expect(isInked()).toEqual([true, false, true]);
    rope.remove();
    expect(isInked()).toEqual([false, false, true]);
  });

  test("shows what a restore brings back, and what is made in its place", () => {
    const world = new World();
    const addAt = (x) => world.addParticle({ position: at(x, 50), radius: 5 });
    const inked = () => [50, 100, 150].filter((x) => pixel(drawn(world), x, 50)[3] > 0);
    const first = addAt(50);
    const saved = world.snapshot();
    expect(inked()).toEqual([50]);
    first.remove();
    addAt(100);
    expect(inked()).toEqual([100]);
    world.restore(saved);
    expect(inked()).toEqual([50]);
    addAt(150);
    expect(inked()).toEqual([50, 150]);
    const { version } = world;
    world.step();
    expect(world.version).toBe(version);
  });

  test("shades each link by its share of the full tension", () => {
    const world = new World({ gravity: at(0, 10) });
    for (const [x, mass] of [
      [50, 1],
      [100, 2],
    ]) {
      const rope = world.addRope({ from: at(x + 0.5, 0), to: at(x + 0.5, 100), segments: 2, mass: 0.003, radius: 1 });
      rope.first.pin();
      rope.last.mass = mass;
    }
    const hook = world.addParticle({ position: at(150.5, 0), mass: 0 });
    world.addLink(hook, world.addParticle({ position: at(150.5, 100), mass: 4 }));
    for (let i = 0; i < 5; i++) world.step();
    const reds = (tension) => {
      const context = drawn(world, { tension, colors: { line: "#000", taut: "#f00" } });
      return [50, 100, 150].map((x) => pixel(context, x, 25)[0] / 255);
    };
    const near = (shares) => shares.map((share) => expect.closeTo(share, 1.5));
    expect(reds(false)).toEqual([0, 0, 0]);
    expect(reds(true)).toEqual(near([0.25, 0.5, 1]));
    expect(reds(20)).toEqual(near([0.5, 1, 1]));
  });

  test.each([
    ["particles", at(40, 50)],
    ["velocities", at(55, 40)],
    ["bounds", at(100, 190)],
    ["triangles", at(130, 130)],
  ])("draws the %s overlay only when asked", (overlay, { x, y }) => {
    const world = new World({ origin: at(1000, 0), bounds: { min: at(1010, 10), max: at(1190, 190.5) } });
    world.addParticle({ position: at(1040.5, 40.5), velocity: at(200, 0), radius: 10 });
    world.addCloth({ positions: [1100, 100, 1160, 160, 1100, 160], indices: [0, 1, 2] });
    const colors = { debug: "#0f0", dot: "#00f", line: "#00f" };
    const greens = [[overlay], true, false].map((debug) => pixel(drawn(world, { debug, colors }), x, y)[1] > 100);
    expect(greens).toEqual([true, true, false]);
  });

  test("crosses out what sleeps, and nothing else", () => {
    const world = new World({ gravity: at(0, 0) });
    const [, woken] = [50, 150].map((x) => world.addParticle({ position: at(x, 100) }));
    for (let step = 0; step < 120; step++) world.step();
    woken.wake();
    const context = drawn(world, { debug: ["sleep"], colors: { debug: "#0f0", dot: "#00f" } });
    expect([52, 152].map((x) => pixel(context, x, 102)[1] > 100)).toEqual([true, false]);
  });

  test("marks a contact, and writes names", () => {
    const world = new World({ gravity: at(0, 0) });
    world.addCollider({ shape: "plane", point: at(0, 150), normal: at(0, -1), name: "<floor>" });
    world.addParticle({ position: at(100.5, 147), velocity: at(0, 120), radius: 2 });
    world.step();
    const context = newContext();
    const texts = [];
    context.fillText = (text) => texts.push(text);
    drawWorld(context, world, { debug: ["contacts", "names"], colors: { debug: "#00f" } });
    expect(pixel(context, 100, 135)).toEqual(BLUE);
    expect(texts).toEqual(["<floor>"]);
  });

  test.each([
    [() => drawWorld(createCanvas(1, 1), new World()), 'getContext("2d")'],
    [() => drawn(new World3D()), 'world must be a World of "tautly/2d"'],
    [() => drawn(new World(), { tool: "cut" }), 'got "tool"'],
    [() => drawn(new World(), { tension: -1 }), "tension must be a number above 0, got -1"],
    [() => drawn(new World(), { debug: ["velocity"] }), "one of particles, triangles, velocities"],
    [() => drawn(new World(), { debug: "names" }), "debug must be true, false or an array"],
  ])("says what is wrong with its input: %#", (call, message) => {
    expect(call).toThrow(message);
  });
});
