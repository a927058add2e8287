import RAPIER2 from "@dimforge/rapier2d-compat";
import RAPIER3 from "@dimforge/rapier3d-compat";
import Matter from "matter-js";
import * as planck from "planck";
import { describe, expect, test } from "vitest";
import { World } from "../src/2d.js";
import { MatterCoupling } from "../src/adapters/matter.js";
import { RapierCoupling } from "../src/adapters/rapier.js";
import { at, HOSTS, hang, inEachHost, run, v } from "./support/hosts.js";
import { range } from "./support/vectors.js";

const DOWN = v(0, -1);
const addBall = ({ world }, x, y) => world.addParticle({ position: v(x, y), radius: 0.1 });

inEachHost((make) => {
  test("a ball rests on a host's body that is added later, and falls when that is removed", () => {
    const rig = make();
    const ball = addBall(rig, 0, 0.5);
    const box = rig.addBox({ type: "fixed" });
    run(rig, 2);
    expect(ball.position.y).toBeNear(0.3, 0.003);
    expect(rig.coupling.collidersOf(box).map(({ userData }) => userData === box)).toEqual([true]);
    rig.remove(box);
    run(rig, 0.5);
    expect(ball.position.y).toBeLessThan(-0.8);
  });

  test("a host's moving body carries a ball", () => {
    const rig = make();
    const [ball, lift] = [addBall(rig, 0, 0.3), rig.addBox({ type: "kinematic" })];
    run(rig, 1.5);
    rig.setVelocity(lift, v(0, 0.5));
    run(rig, 1);
    expect(ball.position.y).toBeNear(0.8, 0.003);
  });

  test("a host's body that is teleported sweeps nothing along", () => {
    const rig = make(undefined, { gravity: v(0, 0) });
    const [ball, box] = [addBall(rig, 5, 0), rig.addBox({ type: "fixed" })];
    run(rig, 0.1);
    rig.teleport(box, v(10, 0));
    run(rig, 0.1);
    expect(at(ball)).toEqual(v(5, 0));
    expect(rig.coupling.collidersOf(box)[0].position.x).toBeNear(10, 1e-6);
  });

  test("a host's body hangs from a rope that lies over a host's peg", () => {
    const rig = make();
    rig.addBox({ x: 1, y: -0.22, type: "fixed" });
    const points = range(27).map((i) => (i <= 12 ? v(0.1 * i + 0.02, 0) : v(1.22, 1.2 - 0.1 * i)));
    const rope = rig.world.addRope({ points, radius: 0.02, mass: 0.1 });
    rope.first.pin();
    const body = rig.addBox({ x: 1.22, y: -1.6 });
    const tie = rig.coupling.tie(rope.last, body);
    rig.damp(body, 2);
    run(rig, 3);
    expect(rig.position(body).y).toBeNear(-1.6, 0.03);
    expect(tie.tension).toBeWithinPercent(49.05, 2);
  });

  test("a tied body stops other things, though not its own rope", () => {
    const rig = make();
    const { body, tie } = hang(rig, { width: 1 });
    rig.lockRotation(body);
    const ball = addBall(rig, 0.3, -1.5);
    run(rig, 2);
    expect(ball.position.y).toBeNear(-1.7, 0.005);
    expect(tie.tension).toBeWithinPercent(49.05, 1);
  });

  test("the mirror option leaves shapes out", () => {
    const skipped = new Set();
    const rig = make({ mirror: (body) => !skipped.has(body) && { restitution: 1 } });
    skipped.add(rig.addBox({ type: "fixed" }));
    rig.addBox({ x: 2, type: "fixed" });
    const [lost, bounced] = [addBall(rig, 0, 1.3), addBall(rig, 2, 1.3)];
    run(rig, 0.9);
    expect(lost.position.y).toBeLessThan(-2);
    expect(bounced.position.y).toBeNear(1.3, 0.1);
  });
});

/** Rays from above must meet the colliders where the host says that they meet its shape. */
function expectSameSurface(world, hostDistance, tolerance, depths = [0]) {
  const origins = depths.flatMap((z) => range(13).map((i) => v(0.713 + 0.05 * i, 5, z)));
  const wanted = origins.map(hostDistance);
  expect(wanted.filter((distance) => distance < 9).length).toBeGreaterThan(3);
  origins.forEach((origin, i) => {
    expect(world.raycast(origin, DOWN)?.distance ?? 9).toBeNear(wanted[i], tolerance);
  });
}

const floats = (...numbers) => Float32Array.from(numbers);
const TRIANGLE = [v(-1, 0, -1), v(1, 0.3, -1), v(0, 0.8, 1)];
const OUTLINE = floats(-1, -0.5, 1, -0.4, 0.1, 0.8);
const POINTS = floats(-1, -0.5, -1, 1, -0.4, -1, 0, -0.5, 1.5, 0.1, 0.8, 0);
const IN_BOTH = {
  ball: (Desc) => Desc.ball(0.7),
  cuboid: (Desc) => Desc.cuboid(0.8, 0.3, 0.6),
  capsule: (Desc) => Desc.capsule(0.3, 0.6),
  triangle: (Desc) => Desc.triangle(...TRIANGLE),
  roundTriangle: (Desc) => Desc.roundTriangle(...TRIANGLE, 0.1),
};
const IN_2D = {
  segment: (Desc) => Desc.segment(v(-1, 0), v(1, 0.4)),
  polyline: (Desc) => Desc.polyline(OUTLINE),
  trimesh: (Desc) => Desc.trimesh(OUTLINE, Uint32Array.of(0, 1, 2)),
  heightfield: (Desc) => Desc.heightfield(floats(0, 1, 0.2, 0.5), v(2, 0.5)),
  convexHull: (Desc) => Desc.convexHull(OUTLINE),
  roundConvexHull: (Desc) => Desc.roundConvexHull(OUTLINE, 0.1),
  roundCuboid: (Desc) => Desc.roundCuboid(0.8, 0.3, 0.1),
  halfspace: (Desc) => Desc.halfspace(v(0, 1)),
  voxels: (Desc) => Desc.voxels(Int32Array.of(-1, 0, 0, 0, 0, 1), v(0.6, 0.2)),
};
const IN_3D = {
  trimesh: (Desc) => Desc.trimesh(POINTS, Uint32Array.of(0, 3, 1, 1, 3, 2, 2, 3, 0)),
  heightfield: (Desc) => Desc.heightfield(1, 2, floats(0, 0.2, 1, 0.4, 0.3, 0.9), v(2, 0.5, 3)),
  convexHull: (Desc) => Desc.convexHull(POINTS),
  roundConvexHull: (Desc) => Desc.roundConvexHull(POINTS, 0.1),
  roundCuboid: (Desc) => Desc.roundCuboid(0.8, 0.3, 0.6, 0.1),
  cylinder: (Desc) => Desc.cylinder(0.3, 0.8),
  roundCylinder: (Desc) => Desc.roundCylinder(0.3, 0.8, 0.1),
  cone: (Desc) => Desc.cone(0.3, 0.8),
  roundCone: (Desc) => Desc.roundCone(0.3, 0.8, 0.1),
  voxels: (Desc) => Desc.voxels(Int32Array.of(-1, 0, 0, 0, 0, 0, 0, 1, 0), v(0.6, 0.2, 0.5)),
};

describe.each([
  ["Rapier 2D", RAPIER2, IN_2D, 0.2, [0]],
  ["Rapier 3D", RAPIER3, IN_3D, { x: 0, y: 0, z: Math.sin(0.1), w: Math.cos(0.1) }, [-0.15, 0.2]],
])("%s", (name, RAPIER, shapes, rotation, depths) => {
  const distanceTo = (collider) => (origin) => {
    const distance = collider.castRay(new RAPIER.Ray(origin, DOWN), 9, true);
    return distance > 0 ? distance : 9;
  };

  test.each(Object.entries({ ...IN_BOTH, ...shapes }))("mirrors a %s", (shape, describe) => {
    const { engine, world, coupling } = HOSTS[name]();
    const collider = engine.createCollider(describe(RAPIER.ColliderDesc).setTranslation(1, 2, 0).setRotation(rotation));
    coupling.step();
    expectSameSurface(world, distanceTo(collider), /round|cylinder|cone/.test(shape) ? 0.01 : 1e-4, depths);
  });

  test("follows a new shape, and leaves out sensors", () => {
    const { engine, world, coupling } = HOSTS[name]();
    const collider = engine.createCollider(RAPIER.ColliderDesc.ball(0.7).setTranslation(1, 2, 0));
    coupling.step();
    collider.setShape(new RAPIER.Cuboid(1, 0.2, 1));
    coupling.step();
    expectSameSurface(world, distanceTo(collider), 1e-4);
    collider.setSensor(true);
    coupling.step();
    expect(world.colliders).toEqual([]);
  });
});

test("a Rapier world of the other dimension is refused", () => {
  expect(() => new RapierCoupling(new World(), new RAPIER3.World(DOWN))).toThrow(/tautly\/3d, as the host is 3D/);
});

test.each([
  ["circle", () => new planck.Circle(v(0.1, 0.2), 0.7)],
  ["box", () => new planck.Box(0.8, 0.3, v(0.1, 0.2), 0.3)],
  ["edge", () => new planck.Edge(v(-1, 0), v(1, 0.4))],
  ["chain", () => new planck.Chain(TRIANGLE)],
  ["loop", () => new planck.Chain(TRIANGLE, true)],
])("Planck's %s is mirrored", (_, makeShape) => {
  const { engine, world, coupling } = HOSTS.Planck();
  engine.createBody({ position: v(1, 2), angle: 0.2 }).createFixture(makeShape());
  coupling.step();
  const distanceFrom = (origin) => {
    let distance = 9;
    engine.rayCast(origin, v(origin.x, -4), (_, __, ___, fraction) => {
      distance = 9 * fraction;
      return fraction;
    });
    return distance;
  };
  expectSameSurface(world, distanceFrom, 1e-4);
});

test("Matter's compound bodies are mirrored part by part, and follow a change of scale", () => {
  const [engine, world] = [Matter.Engine.create(), new World()];
  const parts = [Matter.Bodies.rectangle(100, 0, 40, 20), Matter.Bodies.circle(200, 0, 30)];
  const body = Matter.Body.create({ parts, isStatic: true });
  Matter.Composite.add(engine.world, body);
  const coupling = new MatterCoupling(world, engine);
  const tops = (...xs) => xs.map((x) => world.raycast(v(x, 500), DOWN)?.point.y);
  expect(tops(100, 150, 200)).toEqual([expect.closeTo(10), undefined, expect.closeTo(30)]);
  Matter.Body.scale(body, 2, 2, v(0, 0));
  coupling.step();
  expect(tops(200, 300, 400)).toEqual([expect.closeTo(20), undefined, expect.closeTo(60)]);
});
