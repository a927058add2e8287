import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { World as FlatWorld } from "../src/2d.js";
import { World } from "../src/3d.js";
import { BodyLines, BodyMesh, ParticleMesh, RopeLine, RopeMesh } from "../src/adapters/three.js";
import { run } from "./support/measures.js";
import { drawnTriangles, expectBoundsToHold, v, vertexAt, volumeOf } from "./support/three.js";
import { highest, lowest, range } from "./support/vectors.js";

const SIDES = 8;
const RADIUS = 0.02;
const PLAIN = { radius: RADIUS, subdivisions: 1, textureLength: 1 };
/** The tube's cross-section is a polygon. */
const SECTION = (SIDES / 2) * Math.sin((2 * Math.PI) / SIDES) * RADIUS ** 2;

/** The first vertex of the ring round a particle, in a tube with no subdivisions. */
const ringAt = (mesh, name, particle) => vertexAt(mesh, (SIDES + 1) * (particle + 1), name);

function hang(world, options = {}) {
  const rope = world.addRope({ from: v(0, 0, 0), to: v(0, -2, 0), segments: 20, ...options });
  rope.first.pin();
  return rope;
}

/** What is drawn within a tube's radius of a point. */
function surfaceNear(mesh, point, name) {
  const near = drawnTriangles(mesh)
    .flat()
    .filter((vertex) => vertexAt(mesh, vertex).distanceTo(point) < 1.01 * RADIUS);
  return [...new Set(near)].map((vertex) => vertexAt(mesh, vertex, name));
}

describe("a rope's tube", () => {
  test("is closed, faces outward and has the rope's radius, with u along it", () => {
    const mesh = new RopeMesh(hang(new World(), { radius: RADIUS }));
    expect(volumeOf(mesh)).toBeWithinPercent(2 * SECTION, 0.01);
    for (const vertex of new Set(drawnTriangles(mesh).flat())) {
      const point = vertexAt(mesh, vertex);
      const out = v(point.x, 0, point.z);
      const expected = out.length() > 0 ? out.divideScalar(RADIUS) : v(0, point.y < -1 ? -1 : 1, 0);
      expect(vertexAt(mesh, vertex, "normal")).toBeNear(expected, 1e-5);
      expect(vertexAt(mesh, vertex, "uv").x).toBeNear(-point.y / 2, 1e-6);
    }
  });

  test("has no twist along a helix, where a Frenet frame would turn by the torsion", () => {
    const points = range(101).map((i) => v(Math.cos(i / 5), i / 5, Math.sin(i / 5)));
    const mesh = new RopeMesh(new World().addRope({ points }), undefined, PLAIN);
    for (const i of range(100)) {
      const along = points[i + 1].clone().sub(points[i]).normalize();
      const [a, b] = [i, i + 1].map((ring) => ringAt(mesh, "normal", ring).projectOnPlane(along));
      // The torsion is 0.14 radians a segment.
      expect(a.angleTo(b)).toBeLessThan(0.002);
    }
  });

  test.each([v(2, 0, 0), v(0, 0, 2), v(1.5, 0.5, -1)])("does not spin as it swings through upright from %o", (to) => {
    const world = new World();
    const rope = hang(world, { to });
    rope.last.mass = 20;
    const mesh = new RopeMesh(rope, undefined, PLAIN);
    const axis = to
      .clone()
      .cross(v(0, 1, 0))
      .normalize();
    const lean = ringAt(mesh, "normal", 10).dot(axis);
    for (const _ of range(120)) {
      world.step();
      mesh.updateMatrixWorld();
      expect(ringAt(mesh, "normal", 10).dot(axis)).toBeNear(lean, 0.01);
    }
    expectBoundsToHold(mesh, 2 * RADIUS);
  });

  test("stays finite where the rope doubles back exactly, or is bunched in one place", () => {
    const world = new World();
    const rope = world.addRope({ points: [0, 1, 2, 1, 0.5, 0].map((x) => v(x, 0, 0)) });
    const mesh = new RopeMesh(rope, undefined, PLAIN);
    for (const moveTo of [(i) => v(-i, 0, 0), (i) => v(0, i % 2, 0), () => v(1, 1, 1), (i) => v(0, 0, i)]) {
      for (const i of range(rope.count)) rope.particle(i).position = moveTo(i);
      mesh.update();
      for (const i of range(rope.count)) expect(ringAt(mesh, "normal", i).length()).toBeNear(1, 1e-4);
    }
  });

  test("shows every piece after cuts, with the texture where it was and nothing across the gaps", () => {
    const world = new World({ gravity: v(0, 0, 0) });
    const rope = hang(world, { to: v(1.2, -1.6, 0) });
    const mesh = new RopeMesh(rope, undefined, PLAIN);
    const marked = rope.particle(17);
    const look = () => ["uv", "normal"].map((name) => surfaceNear(mesh, marked.position, name));
    const before = look();
    const middle = rope.cut(0.55);
    const end = middle.cut(0.7);
    end.translate(v(5, 0, 0));
    mesh.update();
    expect(volumeOf(mesh)).toBeWithinPercent(2 * SECTION, 0.1);
    expect(before[0]).toHaveLength(SIDES + 1);
    for (const [i, value] of look().flat().entries()) expect(value).toBeNear(before.flat()[i], 1e-4);
    expectBoundsToHold(mesh, 2 * RADIUS);

    for (const [piece, left] of [
      [middle, 1.3],
      [rope, 0.75],
      [end, 0],
    ]) {
      piece.remove();
      mesh.update();
      expect(volumeOf(mesh)).toBeNear(left * SECTION, 0.002 * SECTION);
    }
    expect(drawnTriangles(mesh)).toEqual([]);
  });

  test("keeps its texture on the rope while that is reeled out and in, and seldom replaces its buffers", () => {
    const world = new World();
    const rope = hang(world);
    rope.last.mass = 5;
    const mesh = new RopeMesh(rope, undefined, PLAIN);
    let replaced = 0;
    mesh.geometry.addEventListener("dispose", () => replaced++);
    for (const frame of range(290)) {
      rope.length += frame < 120 ? 0.017 : -0.017;
      world.step();
      mesh.update();
      expect(ringAt(mesh, "uv", rope.count - 1).x).toBeNear(2, 1e-5);
      expect(ringAt(mesh, "uv", 0).x).toBeNear(2 + rope.last.position.y, 0.005);
    }
    expect(volumeOf(mesh)).toBeWithinPercent(1.15 * SECTION, 2);
    expect(replaced).toBeLessThanOrEqual(2);
  });
});

test("a rope's line is smooth, and leaves a gap at a cut", () => {
  const world = new World();
  const points = range(13).map((i) => v(Math.cos(i / 4), Math.sin(i / 4), 0));
  const rope = world.addRope({ points });
  const line = new RopeLine(rope);
  const ends = () => range(line.geometry.drawRange.count).map((i) => vertexAt(line, i));
  const length = () => ends().reduce((sum, end, i, all) => sum + (i % 2 ? end.distanceTo(all[i - 1]) : 0), 0);
  expect(ends()).toHaveLength(2 * 48);
  // The middles of the straight segments are 0.008 inside the circle.
  for (const end of ends().slice(8, -8)) expect(end.length()).toBeNear(1, 0.001);
  rope.cut(1.1).translate(v(9, 0, 0));
  line.updateMatrixWorld();
  expect(length()).toBeWithinPercent(3, 0.5);
  expect(line.geometry.boundingBox.max.x).toBeGreaterThan(9);
});

describe("a body's mesh", () => {
  const curtain = (world) =>
    world.addCloth({ origin: v(0, 1, 0), across: v(2, 0, 0), down: v(0, -1, 0), columns: 9, rows: 5 });

  test("has a PlaneGeometry's UVs and normals, and keeps them through cuts and removed particles", () => {
    const world = new World();
    const cloth = curtain(world);
    const mesh = new BodyMesh(cloth);
    expect(drawnTriangles(mesh)).toHaveLength(64);
    cloth.at(2, 2).remove();
    world.cut(v(1.4, -9, -9), v(1.4, -9, 9), v(1.4, 9, 0));
    mesh.update();
    expect(drawnTriangles(mesh)).toHaveLength(64 - 8 - 8);
    for (const vertex of drawnTriangles(mesh).flat()) {
      const { x, y } = vertexAt(mesh, vertex);
      expect(vertexAt(mesh, vertex, "uv")).toBeNear(v(x / 2, y, 0), 1e-6);
      expect(vertexAt(mesh, vertex, "normal")).toBeNear(v(0, 0, 1), 1e-6);
    }
  });

  test("can be hit by a Raycaster after it has fallen far, in a world that has grown, under any parent", () => {
    const world = new World();
    const mesh = new BodyMesh(curtain(world));
    const parent = new THREE.Group().add(mesh).translateX(50);
    world.addParticles({ positions: new Float32Array(60_000), collides: false }).remove();
    run(world, 2);
    parent.updateMatrixWorld();
    expectBoundsToHold(mesh, 0);
    const { y } = mesh.body.at(4, 2).position;
    expect(y).toBeLessThan(-10);
    const [hit] = new THREE.Raycaster(v(0.6, y + 0.1, 5), v(0, 0, -1)).intersectObject(mesh);
    expect(hit.uv).toBeNear({ x: 0.3, y: 0.6 }, 0.01);
  });

  test("draws a carried mesh with that mesh's UVs", () => {
    const cloth = curtain(new World());
    const geometry = new THREE.PlaneGeometry(1, 1, 3, 3).translate(1, 0.5, 0.1);
    const carried = cloth.carry({ positions: geometry.attributes.position.array, indices: geometry.index.array });
    const mesh = new BodyMesh(cloth, undefined, { geometry, mesh: carried });
    cloth.translate(v(0, 3, 0));
    mesh.update();
    expect(vertexAt(mesh, 0)).toBeNear(v(0.5, 4, 0.1), 1e-5);
    expect(mesh.geometry.attributes.uv.array).toEqual(geometry.attributes.uv.array);
  });
});

test("a body's lines lose a link that is cut", () => {
  const world = new World();
  const lines = new BodyLines(world.addNetwork({ positions: [0, 0, 0, 1, 0, 0, 1, 1, 0], links: [0, 1, 1, 2] }));
  world.cut(v(0.5, -9, -9), v(0.5, -9, 9), v(0.5, 9, 0));
  lines.update();
  expect([...lines.geometry.index.array]).toEqual([1, 2]);
  expect(lines.geometry.drawRange.count).toBe(2);
});

describe("instanced particles", () => {
  const matrixAt = (mesh, i) => mesh.getMatrixAt(i, new THREE.Matrix4());

  test("have their particles' places, sizes and colours, also after one is removed", () => {
    const world = new World();
    const body = world.addParticles({ positions: [0, 0, 0, 2, 0, 0, 4, 0, 0], radius: 0.25 });
    const mesh = new ParticleMesh(body);
    mesh.setColorAt(2, new THREE.Color("red"));
    body.particle(2).radius = 0.5;
    body.particle(0).remove();
    run(world, 1);
    mesh.updateMatrixWorld();
    expect(mesh.count).toBe(2);
    expect(v().setFromMatrixPosition(matrixAt(mesh, 1))).toBeNear(v(4, -9.81 / 2, 0), 1e-3);
    expect([0, 1].map((i) => matrixAt(mesh, i).getMaxScaleOnAxis())).toEqual([0.25, 0.5]);
    expect([0, 1].map((i) => mesh.getColorAt(i, new THREE.Color()).getHex())).toEqual([0xffffff, 0xff0000]);
    expect(new THREE.Raycaster(v(4.4, -4.9, 5), v(0, 0, -1)).intersectObject(mesh)[0].instanceId).toBe(1);
  });

  test("grow in number with a rope that is paid out", () => {
    const world = new World();
    const rope = hang(world);
    const mesh = new ParticleMesh(rope);
    rope.length = 4;
    run(world, 2);
    mesh.update();
    expect(mesh.count).toBeGreaterThan(35);
    const heights = range(mesh.count).map((i) => matrixAt(mesh, i).elements[13]);
    expect([lowest(heights), highest(heights)]).toEqual([expect.closeTo(-4, 1), 0]);
  });
});

describe.each([
  [RopeMesh, hang],
  [RopeLine, hang],
  [BodyLines, hang],
  [ParticleMesh, hang],
  [BodyMesh, (world) => world.addCloth({ origin: v(), across: v(1, 0, 0), down: v(0, 0, 1), columns: 3, rows: 3 })],
])("%o", (Drawn, build) => {
  const liveBuffer = (drawn) => drawn.instanceMatrix ?? drawn.geometry.attributes.position;
  const amountDrawn = (drawn) => (drawn.isInstancedMesh ? drawn.count : drawn.geometry.drawRange.count);

  test("uploads only what has moved, and follows the world's origin", () => {
    const world = new World();
    const drawn = new Drawn(build(world));
    const { version } = liveBuffer(drawn);
    drawn.updateMatrixWorld();
    expect(liveBuffer(drawn).version).toBe(version);
    world.origin = v(100, 0, 0);
    drawn.updateMatrixWorld();
    expect(liveBuffer(drawn).version).toBeGreaterThan(version);
    expect(new THREE.Box3().setFromObject(drawn).min.x).toBeNear(-100, 0.03);
  });

  test.each(["remove", "dispose"])("draws nothing after %s", (call) => {
    const world = new World();
    const body = build(world);
    const drawn = new Drawn(body);
    expect(amountDrawn(drawn)).toBeGreaterThan(0);
    (call === "remove" ? body : world)[call]();
    drawn.updateMatrixWorld();
    expect(amountDrawn(drawn)).toBe(0);
    expect(new THREE.Box3().setFromObject(drawn).isEmpty()).toBe(true);
  });

  test("can be cloned with its scene, and frees its geometry but not the material", () => {
    const drawn = new Drawn(build(new World()));
    expect(new THREE.Scene().add(drawn).clone().children[0].geometry).toBe(drawn.geometry);
    const freed = [];
    for (const part of ["geometry", "material"]) drawn[part].addEventListener("dispose", () => freed.push(part));
    drawn.dispose();
    expect(freed).toEqual(["geometry"]);
  });
});

test("bad input is refused by name", () => {
  const world = new World();
  const rope = hang(world);
  const cloth = world.addCloth({ origin: v(), across: v(1, 0, 0), down: v(0, 0, 1) });
  const material = new THREE.MeshBasicMaterial();
  for (const [make, message] of [
    [() => new RopeMesh(cloth), /RopeMesh: the body must be a rope/],
    [() => new RopeMesh(new FlatWorld().addRope({ from: v(), to: v(1, 0) })), /tautly\/3d/],
    [() => new RopeMesh(rope, { radius: 1 }), /RopeMesh: the second argument must be a three.js Material/],
    [() => new RopeMesh(rope, material, { raduis: 1 }), /raduis/],
    [() => new RopeMesh(rope, material, { radius: -1 }), /RopeMesh: radius .* got -1/],
    [() => new RopeMesh(rope, material, { radialSegments: 2 }), /radialSegments .* got 2/],
    [() => new RopeLine(rope, material, { subdivisions: 1.5 }), /RopeLine: subdivisions .* got 1.5/],
    [() => new BodyMesh(world.addRigid({ shape: "ball", radius: 1 })), /ObjectDriver/],
    [() => new BodyMesh(cloth, material, { geometry: new THREE.BoxGeometry() }), /geometry .* 400 vertices/],
    [() => new ParticleMesh(world.addParticles({ positions: [0, 0, 0] })), /no radius/],
  ])
    expect(make).toThrow(message);
});
