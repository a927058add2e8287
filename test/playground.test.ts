// What the playground shows, with no browser: its scenes do what their hints say, and its comparison is true.
import { describe, expect, test } from "vitest";
import { EXPERIMENTS, run as solve } from "../playground/why/experiments.js";
import { scenes } from "../scenes/index.js";
import { G, record, run } from "./support/measures.js";

function start(name) {
  const play = scenes[name].create(scenes[name].bounds);
  const update = () => play.update?.(play.world.timeStep);
  return {
    ...play,
    runFor: (seconds) => run(play.world, seconds, update),
    watch: (seconds, read) => record(play.world, seconds, read, update),
  };
}

describe("the scenes", () => {
  test("the pulley's ball lifts the weight, and neither reaches the floor", () => {
    const { world, runFor } = start("pulley");
    runFor(1);
    const [weight, ball] = world.particles.map(({ position }) => position.y);
    expect(weight).toBeLessThan(400);
    expect(Math.abs(ball - 250)).toBeLessThan(100);
  });

  test("the bridge holds the boulder", () => {
    const { world, runFor } = start("bridge");
    runFor(8);
    expect(Math.abs(world.particles[0].position.y - 295)).toBeLessThan(55);
  });

  test("left alone, the grappler crosses the level", () => {
    const { world, watch } = start("grapple");
    expect(Math.max(...watch(15, () => world.particles.at(-1).position.x))).toBeGreaterThan(700);
  });

  test("the wrecking ball fells the tower, and the pyramid's base stays", () => {
    const { world, runFor } = start("box-stack");
    runFor(4);
    expect(world.bodies[35].position.y).toBeGreaterThan(240);
    for (const { position } of world.bodies.slice(0, 7)) expect(position.y).toBeCloseTo(498, 0);
  });

  test("the car drives over the hill and back", () => {
    const { world, watch } = start("jelly-car");
    const xs = watch(10, () => world.bodies[0].positions[0]);
    const furthest = Math.max(...xs);
    expect(furthest).toBeGreaterThan(520);
    expect(Math.min(...xs.slice(xs.indexOf(furthest)))).toBeLessThan(200);
  });

  test("each level of the puzzle can be won with three stars, and leads to the next", () => {
    const { world, memory, runFor, status } = start("puzzle");
    const cut = (rope) => rope.unlink(rope.particle(8), rope.particle(9));
    for (const level of [0, 1, 2]) {
      expect(memory).toMatchObject({ level, hasWon: false, stars: 0 });
      runFor(1);
      // The ropes are cut half a second apart, and then the best time for the last is looked for.
      const ropes = world.bodies;
      for (const rope of ropes.slice(0, -1)) {
        cut(rope);
        runFor(0.5);
      }
      const [snapshot, remembered] = [world.snapshot(), { ...memory }];
      for (let wait = 0; wait < 1.5 && status() !== "In the cup!  ★★★"; wait += 0.05) {
        world.restore(snapshot);
        Object.assign(memory, remembered);
        runFor(wait);
        cut(ropes.at(-1));
        runFor(1.6);
      }
      expect(status()).toBe("In the cup!  ★★★");
      runFor(1.6);
    }
  });
});

describe("why Verlet", () => {
  const [ball, orbit, rope] = EXPERIMENTS;
  const worst = (experiment, method, timeStep, substeps = 2) =>
    Math.max(...solve(experiment, method, { timeStep, substeps }).frames.map(({ error }) => error));

  test("Euler and textbook Verlet miss the parabola by g h t / 2, and tautly by rounding", () => {
    for (const method of ["Explicit Euler", "Textbook Verlet"])
      expect(worst(ball, method, 1 / 30)).toBeCloseTo(G / 60, 9);
    expect(worst(ball, "tautly", 1 / 30)).toBeLessThan(1e-4);
  });

  test("halving the step quarters tautly's distance from Kepler's orbit, and Euler leaves it", () => {
    expect(worst(orbit, "tautly", 1 / 30) / worst(orbit, "tautly", 1 / 60)).toBeCloseTo(4, 1);
    expect(worst(orbit, "Explicit Euler", 1 / 30)).toBeGreaterThan(1);
  });

  test("the loaded rope blows up, stretches, or holds, at any step on the slider", () => {
    expect(solve(rope, "Explicit Euler", { timeStep: 1 / 240, substeps: 16 }).hasBlownUp).toBe(true);
    expect(worst(rope, "Textbook Verlet", 1 / 30)).toBeGreaterThan(1);
    for (const steps of [5, 10, 30, 240])
      for (const substeps of [1, 2, 8])
        expect(worst(rope, "tautly", 1 / steps, substeps), `${steps}, ${substeps}`).toBeLessThan(0.02);
  });
});
