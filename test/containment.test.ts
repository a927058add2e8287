import fc from "fast-check";
import { expect, test } from "vitest";
import { anyEditOfAll, playEdit, removeEverything } from "./support/edits.js";
import { everyParticle, furthestApart, isFiniteEverywhere, particlesOf, positionsOf, run } from "./support/measures.js";
import { addHangingRope, addSheet } from "./support/scenes.js";
import { search } from "./support/search.js";
import { inEachSpace } from "./support/spaces.js";
import { checkStructure, rowsInUse, simulationOf } from "./support/structure.js";
import { flat, range } from "./support/vectors.js";

const frozenIn = (world) => world.events.filter(({ type }) => type === "frozen");

inEachSpace((space) => {
  const { World, v, aligned, dimension } = space;
  /** The lightest mass that is allowed. The greatest force on it is too much for float32. */
  const mass = 1e-12;
  const corners = [v(0, 0.2), v(1, 0.2), v(0, 1), v(0.3, 0.2, 1)];
  const skin =
    dimension === 2
      ? { outline: corners.slice(0, 3) }
      : { positions: flat(corners), indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] };
  const victims = {
    rope: (world) => world.addRope({ from: v(0, 0.1), to: v(1, 0.1), mass }),
    cloth: (world) => addSheet(space, world, { origin: v(0, 1.1), mass }),
    "soft body": (world) => world.addSoftBody({ ...skin, mass }),
    "rigid body": (world) => world.addRigid({ shape: "box", size: aligned(1, 1, 1), position: v(0, 0.6), mass }),
    "body of loose particles": (world) => world.addParticles({ positions: flat(corners), radius: 0.1, mass }),
  };

  function addBystanders(world) {
    world.addCollider({ shape: "plane", normal: v(0, 1) });
    return [
      addHangingRope(space, world, { from: v(5, 3), to: v(7, 3) }),
      world.addRigid({ shape: "box", size: aligned(1, 1, 1), position: v(-5, 0.5), velocity: v(-3, 0) }),
      world.addParticles({ positions: flat(range(9).map((i) => v(10 + i, 0.1 + i))), radius: 0.1 }),
    ].flatMap(particlesOf);
  }

  test.each(Object.entries(victims))("a %s that blows up is frozen where it was, and the rest go on", (_, add) => {
    const [world, calm] = [new World(), new World()];
    const [bystanders, undisturbed] = [world, calm].map(addBystanders);
    const body = add(world);
    run(world, 0.3);
    const pose = positionsOf(particlesOf(body));
    body.particle(1).applyForce(v(1e12, 1e12));
    world.step();
    expect(frozenIn(world)).toEqual([{ type: "frozen", point: pose[0], body }]);
    run(world, 0.5, () => expect(world.events.length).toBeLessThan(2));
    expect(world.events).toEqual([]);
    expect(positionsOf(particlesOf(body))).toEqual(pose);
    expect(particlesOf(body).every(({ pinned }) => pinned)).toBe(true);
    run(calm, world.time);
    expect(furthestApart(positionsOf(bystanders), positionsOf(undisturbed))).toBeLessThan(0.01);
  });

  test("a lone particle is reported as itself, leaves what it is tied to alone, and falls again once unpinned", () => {
    const world = new World();
    const rope = addHangingRope(space, world);
    const particle = world.addParticle({ position: v(0, -3), mass });
    const link = world.addLink(rope.last, particle);
    particle.applyForce(v(1e12, 0));
    world.step();
    expect(frozenIn(world)).toEqual([{ type: "frozen", point: v(0, -3), particle }]);
    expect(rope.last.pinned).toBe(false);
    link.remove();
    particle.unpin();
    run(world, 1);
    expect(particle.position).toBeNear(v(0, -3 - 9.81 / 2), 0.01);
  });

  test("a hinge between things that cannot move does nothing", () => {
    const world = new World();
    const box = world.addRigid({ shape: "box", size: aligned(1, 1, 1), mass: 0 });
    world.addHinge(box, undefined, {
      point: v(1, 1),
      speed: 1,
      maxTorque: 5,
      ...(dimension === 3 && { axis: v(0, 0, 1) }),
    });
    world.step();
    expect(world.events).toEqual([]);
    expect(box.position).toBeNear(v(0, 0), 1e-6);
  });

  test("a ball that is held by two pins and a far hinge stays where it is", () => {
    const world = new World();
    const ball = world.addRigid({ shape: "ball", radius: 0.4, position: v(-2, 3, 2) });
    for (const seat of [0, ball.count - 1]) ball.particle(seat).pin();
    world.addHinge(ball, undefined, { point: v(-3, -2.5, -1) });
    run(world, 0.5, () => expect(world.events).toEqual([]));
    expect(ball.position).toBeNear(v(-2, 3, 2), 0.05);
  });

  test("a rigid body that is pinned outside the bounds stays near its pin", () => {
    const world = new World();
    const box = world.addRigid({ shape: "box", size: aligned(1, 1, 1), position: aligned(-2, -3.5, 3) });
    box.particle(1).pin();
    world.bounds = { min: aligned(-4, -2, -5), max: aligned(5, 4, 4) };
    run(world, 0.5, () => expect(world.events).toEqual([]));
    expect(box.position).toBeNear(aligned(-2, -3.5, 3), 3);
  });

  test("whatever a world holds, a velocity that is not a number freezes one body and no other", () => {
    const edits = fc.array(anyEditOfAll, { minLength: 10, maxLength: 25 });
    const property = fc.property(
      edits,
      fc.nat(999),
      fc.constantFrom(Number.NaN, Infinity, 1e30),
      (sequence, n, value) => {
        const world = new World();
        const sim = simulationOf(world);
        for (const edit of sequence) playEdit(space, world, edit);
        world.wake();
        world.step();
        const free = everyParticle(world).filter(({ inverseMass }) => inverseMass > 0);
        fc.pre(free.length > 0);
        // No call can do this, so it stands in for a fault in a solver.
        const row = free[n % free.length].row("");
        sim.particles.move[4 * row] = sim.particles.velocity[dimension * row] = value;
        world.step();
        expect(frozenIn(world).length).toBeLessThan(2);
        for (const _ of range(3)) {
          expect(isFiniteEverywhere(world)).toBe(true);
          checkStructure(sim);
          world.step();
          expect(frozenIn(world)).toEqual([]);
        }
        removeEverything(world);
        expect(rowsInUse(sim)).toBe(0);
      },
    );
    fc.assert(property, search(30));
  });
});
