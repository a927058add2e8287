import { describe, expect, test } from "vitest";
import {
  acceleration,
  addBlock,
  addPeg,
  addSlab,
  ballsOf,
  heightOver,
  overlaps,
  pathThrough,
  piercings,
  selfCrossings,
  sheetHeightOver,
} from "./support/contacts.js";
import { drawnPoints, energy, G, lengthAlong, massOf, particlesOf, record, run, topSpeed } from "./support/measures.js";
import { addHangingRope, weightless } from "./support/scenes.js";
import { flatSpace, inEachSpace, solidSpace } from "./support/spaces.js";
import { distance, flat, highest, lowest, norm, radians, range, sum } from "./support/vectors.js";

const stretchOf = (rope) => lengthAlong(particlesOf(rope)) / rope.length - 1;
const heightsOf = (body) => drawnPoints(body).map(({ y }) => y);

function pinEnds(rope) {
  rope.first.pin();
  rope.last.pin();
  return rope;
}

inEachSpace((space) => {
  const { World, v, xOf, dimension } = space;

  describe("a rope hangs on a peg that is between two of its particles", () => {
    describe.each([
      { peg: 0.02, spacing: 0.25, load: 10 },
      { peg: 0.02, spacing: 0.25, load: 10, radius: 0.005 },
      { peg: 0.004, spacing: 0.1, load: 0.2, radius: 0.001 },
      { peg: 0.1, spacing: 1, load: 200, radius: 0.02 },
    ])("with %o", ({ peg, spacing, load, radius }) => {
      const top = peg / 2 + (radius ?? spacing / 5);
      const half = spacing / 2;
      test.each([
        ["hung over it", [v(-half, top - 4 * spacing), v(-half, top), v(half, top), v(half, top - 4 * spacing)]],
        ["laid level on it", [v(-9 * half, top), v(9 * half, top)]],
        ["dropped on it", [v(-9 * half, top + 2 * spacing), v(9 * half, top + 2 * spacing)]],
      ])("%s", (_, turns) => {
        const world = new World();
        addPeg(space, world, v(0, 0), peg / 2);
        const rope = world.addRope({ points: pathThrough(turns, spacing), radius });
        rope.first.mass += load;
        rope.last.mass += load;
        expect(lowest(record(world, 5, () => heightOver(space, rope, 0)))).toBeGreaterThan(peg / 2);
        expect(stretchOf(rope)).toBeLessThan(0.001);
      });
    });

    test.each([5, 20, 100])("when it is thrown at the peg at %d m/s", (speed) => {
      const world = weightless(space);
      addPeg(space, world, v(0, 0), 0.01);
      const line = { from: v(-2.125, 0.4), to: v(2.125, 0.4), segments: 17, radius: 0.005 };
      const rope = world.addRope({ ...line, velocity: v(0, -speed) });
      expect(lowest(record(world, 2 / speed + 0.02, () => heightOver(space, rope, 0)))).toBeGreaterThan(0);
    });
  });

  /** A light rope over the top half of a drum, with `heavy` 3 m down on the right and `light` 3 m down on the left. */
  function overDrum({ drum, heavy, light, friction, spacing = 0.05 }) {
    const world = new World();
    addPeg(space, world, v(0, 0), drum, { friction });
    const radius = 0.01;
    const count = Math.round((Math.PI * (drum + radius)) / spacing);
    // The middles of the segments touch the drum, and their ends stand off it.
    const reach = (drum + radius) / Math.cos(Math.PI / count / 2);
    const arc = range(count + 1).map((i) => {
      const angle = (Math.PI * i) / count;
      return v(-reach * Math.cos(angle), reach * Math.sin(angle));
    });
    const points = pathThrough([v(-reach, -3), ...arc, v(reach, -3)], spacing);
    const rope = world.addRope({ points, radius, friction, mass: light / 200, drag: 0 });
    rope.first.mass += light;
    rope.last.mass += heavy;
    run(world, 0.2);
    return { world, rope, descent: () => -rope.last.position.y };
  }

  describe("over a smooth pulley", () => {
    test.each([
      { drum: 0.25, spacing: 0.05 },
      { drum: 0.1, spacing: 0.03 },
      { drum: 0.5, spacing: 0.15 },
    ])("of radius $drum, in segments of $spacing, 2 kg lifts 1 kg at 3.27 m/s²", (sizes) => {
      const { world, rope, descent } = overDrum({ ...sizes, heavy: 2, light: 1, friction: 0 });
      expect(acceleration(world, 0.8, descent)).toBeWithinPercent(3.27, 3);
      expect(rope.first.position.y + 3).toBeNear(descent() - 3, 0.02);
    });

    test.each([
      [0.05, 0.04],
      [100, 20],
      [70, 80],
    ])("%d kg and %d kg accelerate by their difference over their sum", (heavy, light) => {
      const { world, descent } = overDrum({ drum: 0.25, heavy, light, friction: 0 });
      expect(acceleration(world, 0.6, descent)).toBeWithinPercent((G * (heavy - light)) / (heavy + light), 3);
    });
  });

  describe.each([
    { friction: 0.2, drum: 0.25, light: 1 },
    { friction: 0.5, drum: 0.25, light: 1 },
    { friction: 0.5, drum: 0.6, light: 40 },
  ])("half a turn of rope with $light kg on it, on a drum of radius $drum and friction $friction", (options) => {
    const limit = options.light * Math.exp(Math.PI * options.friction);

    test("holds four fifths of what the capstan equation allows", () => {
      const { world, descent } = overDrum({ ...options, heavy: 0.8 * limit });
      run(world, 1);
      const settled = descent();
      expect(settled).toBeNear(3, 0.02);
      run(world, 3);
      expect(descent()).toBeNear(settled, 0.001);
    });

    test("slips under twice that limit, at a third of gravity", () => {
      const { world, descent } = overDrum({ ...options, heavy: 2 * limit });
      expect(acceleration(world, 0.8, descent)).toBeWithinPercent(G / 3, 10);
    });
  });

  describe.each([2, 20, 200])("a 1 kg rope with %d kg on it does not stretch", (load) => {
    test.each([
      ["a peg", (world) => addPeg(space, world, v(-0.15, -2), 0.1)],
      ["a thin smooth peg", (world) => addPeg(space, world, v(-0.05, -2.05), 0.01, { friction: 0 })],
      ["the corner of a box", (world) => addBlock(space, world, [-1, -2.03], [-0.05, -1])],
    ])("or gain energy as it swings round %s", (_, addObstacle) => {
      const world = new World();
      addObstacle(world);
      // From 60° the load cannot rise to the obstacle's height, so the rope stays taut.
      const to = v(5 * Math.sin(radians(60)), -2.5);
      const rope = addHangingRope(space, world, { to, segments: 50, drag: 0 });
      rope.last.mass += load;
      const particles = particlesOf(rope);
      const start = energy(particles);
      // Hanging straight down, each particle would be twice as deep.
      const available = -start;
      const frames = record(world, 4, () => [stretchOf(rope), energy(particles), xOf(rope.last.position)]);
      expect.soft(highest(frames.map(([stretch]) => stretch)), "stretch").toBeLessThan(0.001);
      expect.soft((highest(frames.map(([, now]) => now)) - start) / available, "energy gained").toBeLessThan(0.01);
      // Only the last 3 m swings on. Unhindered, the load would reach 4.3 m.
      expect.soft(-lowest(frames.map(([, , x]) => x)), "reach").toBeNear(2.95, 0.25);
    });

    test("or tremble as it hangs over the edge of a table", () => {
      const world = new World();
      addBlock(space, world, [-3, -0.5], [0, 0]);
      const points = pathThrough([v(-1.98, 0.02), v(0.02, 0.02), v(0.02, -2.98)], 0.1);
      const rope = world.addRope({ points, radius: 0.02 });
      rope.first.pin();
      rope.last.mass += load;
      expect(highest(record(world, 5, () => stretchOf(rope)))).toBeLessThan(0.001);
      expect(rope.last.position).toBeNear(v(0.02, -2.98), 0.03);
      // Settling on the corner plucks it, and that takes a while to die away.
      run(world, 4);
      expect(highest(record(world, 1, () => topSpeed(particlesOf(rope))))).toBeLessThan(0.02);
    });

    test("or lurch as it drags that over a floor, with the tension that friction calls for", () => {
      const world = new World();
      addSlab(space, world, "box", { thickness: 1 });
      const rope = addHangingRope(space, world, { from: v(0, 0.02), to: v(-5, 0.02), segments: 50, drag: 0 });
      rope.last.mass += load;
      const particles = particlesOf(rope);
      const pull = (time) => rope.first.moveTo(v(time < 1 ? time ** 2 / 2 : time - 0.5, 0.02));
      const frames = record(world, 3, () => [stretchOf(rope), topSpeed(particles), rope.tension], pull);
      expect.soft(highest(frames.map(([stretch]) => stretch)), "stretch").toBeLessThan(0.001);
      expect.soft(highest(frames.map(([, speed]) => speed)), "speed").toBeLessThan(1.05);
      const tension = sum(frames.slice(-60).map(([, , now]) => now)) / 60;
      expect.soft(tension, "tension").toBeWithinPercent(0.5 * G * massOf(particles.slice(1)), 3);
    });
  });

  describe("a slider", () => {
    test.each([
      { mass: 80, ropeMass: 0.5, side: 1 },
      { mass: 2, ropeMass: 0.02, side: -1 },
    ])("takes $mass kg down a zip line at the speed that its fall gives", ({ mass, ropeMass, side }) => {
      const world = new World();
      const [top, start, bottom] = [v(0, 0), v(side, -0.8), v(10 * side, -3)];
      const rope = pinEnds(world.addRope({ points: pathThrough([top, start, bottom], 0.25), mass: ropeMass, drag: 0 }));
      const rider = world.addParticle({ position: start, mass, radius: 0.2 });
      const slider = world.addSlider(rider, rope);
      const frames = record(world, 4, () => ({ at: rider.position, speed: norm(rider.velocity) }));
      const arrival = frames.findIndex(({ at }) => side * xOf(at) > 8);
      expect(arrival).toBeGreaterThan(0);
      const { at, speed } = frames[arrival];
      expect(speed).toBeWithinPercent(Math.sqrt(2 * G * (start.y - at.y)), 5);
      // A taut rope keeps the rider on an ellipse about its pins.
      const spans = frames.map((frame) => distance(frame.at, top) + distance(frame.at, bottom));
      expect(lowest(spans.slice(0, arrival))).toBeWithinPercent(rope.length, 1);
      expect(highest(spans)).toBeWithinPercent(rope.length, 1);
      expect(slider.removed).toBe(false);
    });

    function slideDown(finishEnd) {
      const world = new World();
      const rope = addHangingRope(space, world, { to: v(0, -3) });
      finishEnd(world, rope.last);
      const rider = world.addParticle({ position: v(0, -0.5), mass: 5 });
      return { world, rider, slider: world.addSlider(rider, rope) };
    }

    test("falls freely down an upright rope, and off its loose end", () => {
      const { world, rider, slider } = slideDown(() => {});
      run(world, 1.5);
      expect(slider.removed).toBe(true);
      expect(rider.position).toBeWithinPercent(v(0, -0.5 - (G * 1.5 ** 2) / 2), 2);
    });

    test.each([
      ["pinned", (_, end) => end.pin()],
      ["tied to a weight", (world, end) => world.addLink(end, world.addParticle({ position: v(0, -3.3) }))],
    ])("stops at an end that is %s", (_, finishEnd) => {
      const { world, rider, slider } = slideDown(finishEnd);
      run(world, 3);
      expect(slider.removed).toBe(false);
      expect(rider.position).toBeNear(v(0, -3), 0.03);
    });
  });

  describe("a ball stays on top of a rope bridge", () => {
    const deck = (x) => -1.4 * (1 - (x / 5) ** 2);

    /** One rope in 2D. In 3D, where a ball would fall off one, two of them with rungs between. */
    function addBridge(world, segments, mass) {
      const rail = (z) => range(segments + 1).map((i) => v((10 * i) / segments - 5, deck((10 * i) / segments - 5), z));
      if (dimension === 2) return pinEnds(world.addRope({ points: rail(0), mass, radius: 0.03 }));
      const across = segments + 1;
      const rails = range(segments).flatMap((i) => [i, i + 1, across + i, across + i + 1]);
      const rungs = range(segments - 1).flatMap((i) => [i + 1, across + i + 1]);
      const positions = flat([...rail(-0.2), ...rail(0.2)]);
      const ladder = world.addNetwork({ positions, links: [...rails, ...rungs], mass, radius: 0.03, damping: 0.6 });
      for (const end of [0, segments, across, across + segments]) ladder.particle(end).pin();
      return ladder;
    }

    test.each([
      { mass: 80, x: 0, drop: 0, segments: 40, bridgeMass: 5 },
      { mass: 80, x: 0.2, drop: 2, segments: 40, bridgeMass: 5 },
      { mass: 80, x: -3, drop: 0.5, segments: 11, bridgeMass: 1 },
      { mass: 500, x: 1, drop: 0.5, segments: 25, bridgeMass: 20 },
    ])("at $mass kg, dropped $drop m on $segments segments of $bridgeMass kg in all", (options) => {
      const { mass, x, drop, segments, bridgeMass } = options;
      const world = new World();
      const bridge = addBridge(world, segments, bridgeMass);
      const ball = world.addParticle({ position: v(x, deck(x) + 0.46 + drop), radius: 0.4, mass });
      const gaps = record(world, 6, () => ball.position.y - heightOver(space, bridge, xOf(ball.position)));
      expect(lowest(gaps)).toBeGreaterThan(0.2);
      expect(gaps.at(-1)).toBeLessThan(0.6);
    });
  });
});

describe("ropes against ropes in 2D", () => {
  const { World, v } = flatSpace;

  test.each([0.2, 20])("a rope of %d kg lies in a hammock of 1 kg", (mass) => {
    const world = new World();
    const hammock = pinEnds(world.addRope({ from: v(-2, 0), to: v(2, 0), length: 5, segments: 15, radius: 0.01 }));
    const rope = world.addRope({ from: v(-0.7, 0), to: v(0.8, 0.2), segments: 12, radius: 0.01, mass });
    run(world, 5);
    const gaps = drawnPoints(rope).map(({ x, y }) => y - heightOver(flatSpace, hammock, x));
    expect(lowest(gaps)).toBeNear(0.02, 0.015);
  });

  test("a rope dropped on its end piles up without crossing itself", () => {
    const world = new World();
    addSlab(flatSpace, world, "plane");
    const points = range(81).map((i) => v(0.03 * Math.sin(i / 2), 0.1 + 0.05 * i));
    const rope = world.addRope({ points });
    expect(highest(record(world, 3, () => selfCrossings(rope)))).toBe(0);
    expect(highest(heightsOf(rope))).toBeGreaterThan(2.5 * rope.first.radius);
  });
});

describe("ropes against ropes in 3D", () => {
  const { World, v } = solidSpace;

  test.each([
    { segments: 21, radius: undefined, seconds: 1 },
    { segments: 9, radius: 0.005, seconds: 1 },
    { segments: 9, radius: 0.005, seconds: 0.1 },
  ])("two crossed elastic ropes of $segments segments hook when pulled taut in $seconds s", ({ seconds, ...sizes }) => {
    const world = weightless(solidSpace);
    const options = { ...sizes, stiffness: 500, drag: 2 };
    const still = pinEnds(world.addRope({ from: v(-1, 0), to: v(1, 0), ...options }));
    const pulled = pinEnds(world.addRope({ from: v(0, 0.1, -1), to: v(0, 0.1, 1), ...options }));
    run(world, 4, (time) => {
      const y = 0.1 - Math.min(1, time / seconds);
      pulled.first.moveTo(v(0, y, -1));
      pulled.last.moveTo(v(0, y, 1));
    });
    // They are alike, so they meet halfway between their pins.
    expect(lowest(heightsOf(still))).toBeNear(-0.45, 0.06);
    expect(highest(heightsOf(pulled))).toBeNear(-0.45, 0.06);
  });

  test.each([2, 80])("a sling that carries %d kg hangs in the bight of another rope", (mass) => {
    const world = new World();
    const bight = pathThrough([v(-0.5, 1), v(0, -0.05), v(0.5, 1)], 0.1);
    const upper = pinEnds(world.addRope({ points: bight, radius: 0.01 }));
    const loop = pathThrough([v(0, -1, -0.3), v(0, 0.05), v(0, -1, 0.3)], 0.1);
    const sling = world.addRope({ points: loop, radius: 0.01 });
    const weight = world.addParticle({ position: v(0, -1.5), mass });
    for (const end of [sling.first, sling.last]) world.addLink(end, weight);
    const holds = record(world, 5, () => highest(heightsOf(sling)) - lowest(heightsOf(upper)));
    expect(lowest(holds)).toBeGreaterThan(0);
    for (const rope of [upper, sling]) expect(stretchOf(rope)).toBeLessThan(0.001);
  });
});

describe("cloth in 3D", () => {
  const { World, v } = solidSpace;

  const addLevelCloth = (world, size, count, height, options = {}) =>
    world.addCloth({
      origin: v(-size / 2, height, -size / 2),
      across: v(size, 0),
      down: v(0, 0, size),
      columns: count,
      rows: count,
      ...options,
    });

  test.each([
    { radius: 0.03, speed: 0 },
    { radius: 0.005, speed: 0 },
    { radius: 0.03, speed: 10 },
  ])("with 50 cm cells catches a ball of radius $radius thrown down at $speed m/s", ({ radius, speed }) => {
    const world = new World();
    const cloth = addLevelCloth(world, 2, 5, 0, { radius: 0.01 });
    for (const i of range(5))
      for (const edge of [0, 4]) for (const pin of [cloth.at(i, edge), cloth.at(edge, i)]) pin.pin();
    // Over 10 cm from any link, whichever way the cell's diagonal runs.
    const ball = world.addParticle({ position: v(0.25, 0.5, 0.102), velocity: v(0, -speed), radius, mass: 0.1 });
    const gaps = record(world, 2, () => ball.position.y - sheetHeightOver(cloth, ball.position));
    expect(lowest(gaps)).toBeGreaterThan(0);
    expect(gaps.at(-1)).toBeNear(radius + 0.01, 0.005);
  });

  // Each has its tip at its position.
  const spire = [v(0, 0), v(0.1, -3), v(-0.1, -3, 0.1), v(-0.1, -3, -0.1)];
  test.each([
    ["a thin pole", { shape: "capsule", from: v(0, -3), to: v(0, -0.005), radius: 0.005 }, 0],
    ["a small ball", { shape: "ball", radius: 0.01 }, 0.01],
    ["the tip of a hull", { shape: "hull", points: spire }, 0],
    ["the tip of a mesh", { shape: "mesh", positions: flat(spire), indices: [0, 2, 1, 0, 3, 2, 0, 1, 3, 1, 2, 3] }, 0],
  ])("is not pierced by %s that meets the middle of a face", (_, shape, top) => {
    const world = new World();
    const position = v(0.06, 0);
    world.addCollider({ ...shape, position, friction: 2 });
    const cloth = addLevelCloth(world, 1.25, 6, 0.1, { radius: 0.005, friction: 2 });
    expect(lowest(record(world, 1.5, () => sheetHeightOver(cloth, position)))).toBeGreaterThan(top);
  });

  test("drapes over a ball, and stays on it", () => {
    const world = new World();
    world.addCollider({ shape: "ball", radius: 0.5 });
    const cloth = addLevelCloth(world, 2, 24, 0.7);
    expect(lowest(record(world, 3, () => lowest(drawnPoints(cloth).map(norm))))).toBeGreaterThan(0.5);
    expect(sheetHeightOver(cloth, v(0, 0))).toBeNear(0.5 + cloth.at(0, 0).radius, 0.02);
    expect(lowest(heightsOf(cloth))).toBeLessThan(-0.2);
  });

  test.each([
    { count: 40, size: 2, mass: 1 },
    { count: 16, size: 1, mass: 0.05 },
  ])("of $count × $count, dropped in folds, keeps its layers apart", ({ count, size, mass }) => {
    const world = new World();
    addSlab(solidSpace, world, "plane");
    const grid = { origin: v(0, 0.1 + size), across: v(size, 0), down: v(0, -size), columns: count, rows: count };
    const cloth = world.addCloth({ ...grid, mass });
    // Pleats, so that it folds up and does not topple. Each row stays its rest length from the next.
    const spacing = size / (count - 1);
    let [y, z] = [0.1, 0];
    for (const row of range(count).reverse()) {
      for (const column of range(count)) cloth.at(column, row).position = v(column * spacing, y, z);
      y += 0.8 * spacing;
      z += 0.6 * spacing * (Math.floor(row / 4) % 2 ? 1 : -1);
    }
    for (const _ of range(5)) {
      run(world, 0.6);
      expect(piercings(cloth)).toBe(0);
    }
    expect(highest(overlaps(ballsOf([cloth])))).toBeLessThan(0.25);
    expect(lowest(heightsOf(cloth))).toBeGreaterThan(0);
    expect(highest(heightsOf(cloth))).toBeGreaterThan(2.5 * cloth.at(0, 0).radius);
  });

  test("lies on another cloth, of a different weave", () => {
    const world = new World();
    addSlab(solidSpace, world, "plane");
    const under = addLevelCloth(world, 2, 9, 0.01, { radius: 0.01 });
    const over = addLevelCloth(world, 1.1, 12, 0.5, { radius: 0.01 });
    run(world, 2);
    expect(piercings(over, under)).toBe(0);
    expect(lowest(heightsOf(over))).toBeNear(0.03, 0.005);
  });
});
