import { describe, expect, test } from "vitest";
import {
  drawnPoints,
  furthestApart,
  G,
  gap,
  meanVelocity,
  particlesOf,
  positionsOf,
  run,
  stateOf,
  tuples,
} from "./support/measures.js";
import { addCurtain, addHangingRope, addPendulum, addSheet, lattice, weightless } from "./support/scenes.js";
import { inEachSpace } from "./support/spaces.js";
import { flat, minus, plus } from "./support/vectors.js";

inEachSpace((space) => {
  const { World, v } = space;

  const bodies = Object.entries({
    rope: (world) => addHangingRope(space, world, { to: v(2, 0) }),
    cloth: (world) => addCurtain(space, world, { velocity: v(1, 0, 1) }),
    network: (world) => world.addNetwork(lattice(space, [3, 3])),
    "set of loose particles": (world) => world.addParticles({ positions: flat([v(0, 0), v(1, 0), v(2, 0)]) }),
  });

  describe("vectors", () => {
    test("go in with any extra fields, and are copied", () => {
      const position = { ...v(1, 2), w: 9, isVector: true };
      const particle = new World().addParticle({ position });
      position.x = 50;
      expect(particle.position).toEqual(v(1, 2));
    });

    test("come out as copies that refuse to be changed", () => {
      const world = new World();
      const particle = world.addParticle();
      const { position } = particle;
      for (const vector of [position, particle.velocity, world.gravity])
        expect(() => Reflect.set(vector, "x", 5)).toThrow(/read-only/);
      world.step();
      expect(position.y).toBe(0);
    });
  });

  test("an option that is undefined takes its default", () => {
    const world = new World({ gravity: undefined, timeStep: undefined, bounds: undefined });
    const particle = world.addParticle({ position: undefined, mass: undefined, radius: undefined });
    expect([world.gravity, world.timeStep]).toEqual([v(0, -G), 1 / 60]);
    expect([particle.position, particle.mass, particle.radius]).toEqual([v(0, 0), 1, 0]);
  });

  test("everything keeps its name and userData, and the world lists it", () => {
    const world = new World();
    const labels = { name: "thing", userData: {} };
    const particles = [0, 1, 2].map((x) => world.addParticle({ position: v(x, 0), ...labels }));
    const link = world.addLink(particles[0], particles[1], labels);
    const made = [
      addHangingRope(space, world, labels),
      addSheet(space, world, labels),
      world.addNetwork({ ...lattice(space, [2, 2]), ...labels }),
      world.addParticles({ positions: [], ...labels }),
    ];
    const unlisted = [
      world.addAngle(...particles, labels),
      world.addAttractor({ position: v(0, 0), strength: 1, ...labels }),
    ];
    const listed = [...particles, link, ...made];
    for (const { name, userData } of [...listed, ...unlisted])
      expect([name, userData === labels.userData]).toEqual(["thing", true]);
    expect([...world.particles, ...world.links, ...world.bodies].map((thing) => listed.indexOf(thing))).toEqual([
      ...listed.keys(),
    ]);
  });

  describe.each(bodies)("a %s", (_, build) => {
    test("keeps its positions live while the world grows", () => {
      const world = new World();
      const body = build(world);
      const { positions, edges, version } = body;
      addSheet(space, world, { columns: 100, rows: 100 });
      run(world, 0.05);
      expect(positions).toEqual(Float32Array.from(flat(positionsOf(particlesOf(body)))));
      expect(body.positions).toBe(positions);
      expect(body.edges).toBe(edges);
      expect(body.version).toBe(version);
    });

    test("is drawn exactly far out, from the world's origin", () => {
      const world = new World();
      const body = build(world);
      const far = v(1e7, -1e7);
      body.translate(far);
      const { positions } = body;
      world.origin = far;
      const expected = positionsOf(particlesOf(body)).map((position) => minus(position, far));
      expect(positions).toEqual(Float32Array.from(flat(expected)));
    });

    test("keeps its shape and velocity when it is translated", () => {
      const [world, twin] = [new World(), new World()];
      const [body, unmoved] = [world, twin].map(build);
      for (const each of [world, twin]) run(each, 0.3);
      body.translate(v(100, 20));
      for (const each of [world, twin]) run(each, 0.3);
      const expected = positionsOf(particlesOf(unmoved)).map((position) => plus(position, v(100, 20)));
      expect(furthestApart(drawnPoints(body), expected)).toBeLessThan(1e-4);
    });

    test("closes up its arrays when it loses a particle, and its version rises", () => {
      const world = new World();
      const body = build(world);
      world.step();
      const { version } = body;
      const ends = () => tuples(body.edges, 2).map((pair) => pair.map((i) => drawnPoints(body)[i]));
      const [gone, ...kept] = drawnPoints(body);
      const keptEnds = ends().filter((pair) => !pair.some((point) => furthestApart([point], [gone]) === 0));
      body.particle(0).remove();
      expect(body.version).toBeGreaterThan(version);
      expect(drawnPoints(body)).toEqual(kept);
      expect(ends()).toEqual(keptEnds);
    });

    test("takes its particles and what is tied to them when it is removed", () => {
      const world = new World();
      const body = build(world);
      const particle = body.particle(body.count - 1);
      const load = world.addParticle({ position: v(5, 5) });
      const things = [body, particle, world.addLink(particle, load), world.grab(particle.position)];
      run(world, 0.1);
      body.remove();
      const { velocity } = load;
      run(world, 1);
      expect(things.map(({ removed }) => removed)).toEqual([true, true, true, true]);
      expect([world.bodies.length, world.links.length]).toEqual([0, 0]);
      expect(load.velocity.y - velocity.y).toBeWithinPercent(-G, 1);
    });

    test("leaves no mark on the others when it comes and goes", () => {
      const [world, twin] = [new World(), new World()];
      const passing = build(world);
      const line = { from: v(10, 0), to: v(11.6, -1.2) };
      const [rope, alone] = [world, twin].map((each) => addHangingRope(space, each, line));
      for (const each of [world, twin]) run(each, 0.3);
      passing.remove();
      for (const each of [world, twin]) run(each, 0.3);
      expect(furthestApart(drawnPoints(rope), drawnPoints(alone))).toBeLessThan(1e-4);
    });
  });

  test("a load that is tied to a translated rope is brought along, and not flung", () => {
    const world = weightless(space);
    const rope = addHangingRope(space, world);
    const load = world.addParticle({ position: v(0, -2.5) });
    world.addLink(rope.last, load);
    rope.translate(v(30, 0));
    world.step();
    expect(gap(rope.last, load)).toBeWithinPercent(0.5, 1);
    expect(load.velocity).toBeNear(v(0, 0), 0.1);
  });

  describe("removal", () => {
    test("of a link lets its load fall", () => {
      const world = new World();
      const { bob, link } = addPendulum(space, world, { position: v(0, -1) });
      run(world, 1);
      link.remove();
      run(world, 1);
      expect([link.removed, link.broken, world.events.length]).toEqual([true, false, 0]);
      expect(bob.velocity).toBeWithinPercent(v(0, -G), 0.2);
    });

    test("of a rope's middle particle leaves two ropes", () => {
      const world = new World();
      const rope = addHangingRope(space, world, { drag: 0 });
      const { last } = rope;
      rope.particle(5).remove();
      run(world, 1);
      expect([rope.count, last.body.count]).toEqual([5, 15]);
      expect(rope.last.position).toBeNear(v(0, -0.4), 1e-3);
      expect(meanVelocity(particlesOf(last.body))).toBeWithinPercent(v(0, -G), 0.01);
    });

    test("of a cloth's particle leaves a hole, and the others where they were in the grid", () => {
      const cloth = addSheet(space, new World());
      const neighbour = cloth.at(5, 4);
      cloth.at(4, 4).remove();
      expect(cloth.at(5, 4)).toBe(neighbour);
      expect(() => cloth.at(4, 4)).toThrow(/removed/);
      expect(cloth.triangles).toHaveLength(3 * (2 * 81 - 8));
    });

    test("never lets an old handle reach the thing that takes its place", () => {
      const world = new World();
      const make = () => {
        const { pin, bob, link } = addPendulum(space, world, { position: v(1, 0) });
        const rope = addHangingRope(space, world);
        const attractor = world.addAttractor({ position: v(9, 9), strength: 1 });
        return [world.addAngle(pin, bob, rope.last), link, bob, pin, rope, attractor];
      };
      const old = make();
      for (const thing of old) thing.remove();
      const fresh = make();
      for (const thing of old) expect(() => thing.remove()).toThrow(/has been removed/);
      expect(fresh.some(({ removed }) => removed)).toBe(false);
    });
  });

  test("a disposed world and its things say so, and other worlds go on", () => {
    const [world, other, twin] = [new World(), new World(), new World()];
    const [rope] = [world, other, twin].map((each) => addHangingRope(space, each, { to: v(2, 0) }));
    const { last } = rope;
    run(twin, 0.2);
    world.dispose();
    world.dispose();
    for (const use of [() => world.step(), () => world.addParticle(), () => rope.positions, () => last.position])
      expect(use).toThrow(/disposed/);
    expect(rope.removed).toBe(true);
    run(other, 0.2);
    expect(stateOf(other)).toEqual(stateOf(twin));
  });
});
