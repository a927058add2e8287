import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { World as FlatWorld } from "../src/2d.js";
import { World } from "../src/3d.js";
import {
  balloonFromMesh,
  clothFromMesh,
  colliderFromObject,
  ObjectDriver,
  ObjectFollower,
  rigidFromObject,
  SkinFollower,
  softBodyFromMesh,
} from "../src/adapters/three.js";
import { run } from "./support/measures.js";
import { drawnTriangles, v, vertexAt, volumeOf } from "./support/three.js";
import { range } from "./support/vectors.js";

/** Every world is far out, so that each test also covers `world.origin`. */
const ORIGIN = v(1000, -2000, 3000);
const farWorld = (options = {}) => new World({ origin: ORIGIN, ...options });
const far = (x, y, z) => v(x, y, z).add(ORIGIN);
const placeOf = (object) => object.getWorldPosition(v());
const WEIGHTLESS = { gravity: v() };

/** Under a parent that is moved, turned and doubled in size. No matrix has been brought up to date. */
function nested(object) {
  const parent = new THREE.Group().add(object);
  parent.position.set(1, 2, 3);
  parent.rotation.set(0.3, 0.7, 0);
  parent.scale.setScalar(2);
  return object;
}

function frames(world, count, before = (_) => {}, after = () => {}) {
  for (const frame of range(count)) {
    before(frame);
    world.advance(1 / 60);
    after();
  }
}

describe("a body from a mesh", () => {
  test("takes the mesh's place and looks, and gives them back when disposed", () => {
    const flag = nested(new THREE.Mesh(new THREE.PlaneGeometry(1, 1, 4, 4)));
    flag.castShadow = true;
    const world = farWorld();
    const drawn = clothFromMesh(world, flag, { pinned: (point) => flag.worldToLocal(point).y > 0.49 });
    for (const i of range(25)) expect(vertexAt(drawn, i)).toBeNear(flag.localToWorld(vertexAt(flag, i)), 1e-5);
    expect(range(25).filter((i) => drawn.body.particleOf(i).pinned)).toEqual([0, 1, 2, 3, 4]);
    expect([drawn.material === flag.material, drawn.castShadow]).toEqual([true, true]);
    const normal = flag.getWorldDirection(v());
    const ray = new THREE.Raycaster(flag.localToWorld(v(0.1, 0.2, 1)), normal.negate());
    const seen = () => ray.intersectObject(flag.parent).map(({ object }) => object.id);
    flag.parent.updateMatrixWorld();
    expect(seen()).toEqual([drawn.id]);
    drawn.dispose();
    expect(seen()).toEqual([flag.id]);
  });

  test("keeps quantised, interleaved UVs and its groups when it is cut and loses a particle", () => {
    const geometry = new THREE.PlaneGeometry(1, 1, 8, 8).translate(0.5, 0.5, 0);
    const packed = Uint16Array.from(
      range(81).flatMap((i) => [7, ...vertexAt({ geometry }, i, "uv").multiplyScalar(65535)]),
    );
    geometry.setAttribute(
      "uv",
      new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(packed, 4), 2, 1, true),
    );
    geometry.addGroup(0, 192, 0);
    geometry.addGroup(192, Infinity, 1);
    const world = new World();
    const drawn = clothFromMesh(world, new THREE.Mesh(geometry));
    world.cut(v(0.4, -9, -9), v(0.4, -9, 9), v(0.4, 9, 0));
    drawn.body.particleOf(15).remove();
    drawn.update();
    expect(drawn.geometry.attributes.position.count).toBeGreaterThan(81);
    expect(drawn.geometry.groups.map(({ count }) => count)).toEqual([192 - 3 * 6, 192]);
    for (const vertex of drawnTriangles(drawn).flat())
      expect(vertexAt(drawn, vertex, "uv")).toBeNear(vertexAt(drawn, vertex), 1e-4);
  });

  test.each([softBodyFromMesh, balloonFromMesh])("by %o faces outward, even from a mirrored mesh", (make) => {
    const box = nested(new THREE.Mesh(new THREE.BoxGeometry(1, 2, 3).toNonIndexed()));
    box.scale.y = -1;
    const drawn = make(farWorld(), box);
    expect(drawn.body.volume).toBeWithinPercent(48, 0.01);
    expect(volumeOf(drawn)).toBeWithinPercent(48, 0.01);
  });
});

describe("an object that is driven", () => {
  test.each(["mesh", "hull", "box", "ball"])("by a %s made from it does not jump, and lands on its side", (shape) => {
    const world = farWorld();
    world.addCollider({ shape: "plane", point: ORIGIN, normal: v(0, 1, 0) });
    // Its own origin is far from its centre of mass.
    const crate = nested(new THREE.Mesh(new THREE.BoxGeometry(0.5, 0.5, 0.5).translate(1, 0, 0)));
    crate.scale.z = -1;
    const driver = rigidFromObject(world, crate, { shape });
    const before = crate.matrixWorld.clone();
    driver.update();
    crate.updateWorldMatrix(true, false);
    expect(crate.matrixWorld.elements).toEqual(before.elements.map((part) => expect.closeTo(part, 4)));
    frames(world, 150, undefined, () => driver.update());
    const middle = crate.localToWorld(v(1, 0, 0));
    expect(middle).toBeNear(driver.body.drawPosition, 1e-4);
    expect(middle.y).toBeNear(shape === "ball" ? Math.sqrt(0.75) : 0.5, 0.01);
  });

  test("has the interpolated pose of a body or particle, and stays put once that is removed", () => {
    const world = farWorld();
    const rigid = world.addRigid({
      shape: "box",
      size: v(1, 2, 3),
      position: far(4, 5, 6),
      angularVelocity: v(3, 2, 1),
    });
    const particle = world.addParticle({ position: far(-7, 8, 9) });
    const drivers = [rigid, particle].map((body) => new ObjectDriver(body, nested(new THREE.Object3D())));
    world.advance(0.21);
    for (const driver of drivers) driver.update();
    const turn = drivers[0].object.getWorldQuaternion(new THREE.Quaternion());
    expect(turn.angleTo(new THREE.Quaternion().copy(rigid.drawRotation))).toBeLessThan(1e-3);
    for (const driver of drivers) {
      const { drawPosition } = driver.body;
      driver.body.remove();
      driver.update();
      expect(placeOf(driver.object)).toBeNear(drawPosition, 1e-4);
    }
  });
});

test("a 2D rigid body's matrix holds its drawn angle and place", () => {
  const world = new FlatWorld();
  const rigid = world.addRigid({ shape: "box", size: { x: 1, y: 2 }, position: { x: 3, y: 4 }, angularVelocity: -9 });
  world.advance(0.21);
  const matrix = new THREE.Matrix4();
  rigid.readDrawMatrix(matrix.elements);
  const { x, y } = rigid.drawPosition;
  const expected = new THREE.Matrix4().makeRotationZ(rigid.drawRotation).setPosition(x, y, 0);
  expect(matrix.elements).toEqual(expected.elements.map((part) => expect.closeTo(part, 5)));
});

describe("what follows an object", () => {
  test.each(["mesh", "hull", "box"])("a %s collider has a group's shape, and lifts what lies on it", (shape) => {
    const world = farWorld();
    const slab = new THREE.Mesh(new THREE.BoxGeometry(1, 0.2, 1)).translateY(0.4);
    const lift = new THREE.Group().add(slab).translateX(5);
    lift.scale.set(3, 2, 3);
    const follower = colliderFromObject(world, lift, { shape });
    const ball = world.addParticle({ position: far(6.3, 1.1, 0), radius: 0.1 });
    frames(world, 60, () => {
      lift.position.y += 1 / 60;
      follower.update();
    });
    expect(ball.position).toBeNear(far(6.3, 2.1, 0), 0.02);
    expect(ball.velocity.y).toBeWithinPercent(1, 2);
  });

  test("a collider has every instance of an InstancedMesh", () => {
    const world = farWorld();
    const posts = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 3);
    for (const i of range(3)) posts.setMatrixAt(i, new THREE.Matrix4().makeTranslation(2 * i, i, 0));
    colliderFromObject(world, posts);
    for (const i of range(3)) expect(world.raycast(far(2 * i, 9, 0), v(0, -1, 0)).distance).toBeNear(8.5 - i, 1e-4);
  });

  test("a collider turns with a bone, and a teleport sweeps nothing along", () => {
    const world = farWorld(WEIGHTLESS);
    const bone = new THREE.Bone();
    const arm = world.addCollider({ shape: "capsule", from: v(), to: v(2, 0, 0), radius: 0.1 });
    const follower = new ObjectFollower(world, arm, bone);
    const ball = world.addParticle({ position: far(1, 0.5, 0), radius: 0.1 });
    bone.position.y = 1;
    follower.teleport();
    frames(world, 1, () => follower.update());
    expect(ball.position).toBeNear(far(1, 0.5, 0), 1e-6);
    bone.rotation.z = Math.PI / 2;
    frames(world, 1, () => follower.update());
    expect(world.raycast(far(0, 9, 0), v(0, -1, 0)).distance).toBeNear(5.9, 1e-4);
  });

  test("a rope's end stays in a hand until it is unpinned", () => {
    const world = farWorld();
    const hand = nested(new THREE.Object3D());
    const rope = world.addRope({ from: far(1, 2, 3), to: far(1, 1, 3) });
    const follower = new ObjectFollower(world, rope.first, hand);
    const wave = () => {
      hand.position.x += 0.01;
      follower.update();
    };
    frames(world, 30, wave);
    expect(rope.first.drawPosition).toBeNear(placeOf(hand), 1e-4);
    rope.first.unpin();
    frames(world, 30, wave);
    expect(rope.first.drawPosition.y).toBeLessThan(placeOf(hand).y - 0.5);
  });
});

describe("a cape", () => {
  /** Upright from y = 0 to 2, and blended from a bone at the foot to one at y = 1. */
  function skinned(geometry) {
    const heights = range(geometry.attributes.position.count).map((i) => geometry.attributes.position.getY(i) / 2);
    geometry.setAttribute(
      "skinIndex",
      new THREE.Uint8BufferAttribute(
        heights.flatMap(() => [0, 1, 0, 0]),
        4,
      ),
    );
    geometry.setAttribute(
      "skinWeight",
      new THREE.Float32BufferAttribute(
        heights.flatMap((h) => [1 - h, h, 0, 0]),
        4,
      ),
    );
    const [hips, chest] = [new THREE.Bone(), new THREE.Bone().translateY(1)];
    const skin = new THREE.SkinnedMesh(geometry).add(hips.add(chest));
    skin.bind(new THREE.Skeleton([hips, chest]));
    return { skin, hips, chest };
  }

  test.each(["attached", "detached"])("has the targets that three's skinning gives, with bones %s", (bindMode) => {
    const { skin, hips, chest } = skinned(new THREE.PlaneGeometry(1, 2, 3, 6).translate(0, 1, -0.3));
    nested(skin).bindMode = bindMode;
    chest.rotation.x = 0.4;
    const world = farWorld();
    const drawn = clothFromMesh(world, skin);
    const follower = new SkinFollower(world, drawn.body, skin, { maxDistance: 0 });
    chest.rotation.set(-0.3, 0.5, 0.1);
    hips.position.x = 0.2;
    follower.update();
    world.step();
    skin.parent.updateMatrixWorld();
    for (const i of range(28))
      expect(vertexAt(drawn, i)).toBeNear(skin.getVertexPosition(i, v()).applyMatrix4(skin.matrixWorld), 1e-4);
  });

  test.each([1, -1])("with no weights takes its wearer's, and stays out of it (wound %i)", (way) => {
    const { skin, chest } = skinned(new THREE.CylinderGeometry(0.2, 0.2, 2, 8, 8).translate(0, 1, 0));
    const world = farWorld();
    const sheet = { origin: far(-0.2 * way, 2, -0.25), across: v(0.4 * way, 0, 0), down: v(0, -1, 0) };
    const cape = world.addCloth({ ...sheet, columns: 5, rows: 9 });
    const follower = new SkinFollower(world, cape, skin, { maxDistance: (point) => 2 - point.y });
    const turn = (frame) => {
      chest.rotation.y = (Math.min(1, frame / 40) * Math.PI) / 2;
      follower.update();
    };
    frames(world, 60, turn);
    expect(cape.at(2, 0).drawPosition).toBeNear(v(-0.25, 2, 0), 1e-4);
    const hemIn = (wind) => {
      world.wind = wind;
      run(world, 1.5);
      return v().copy(cape.at(2, 8).drawPosition);
    };
    // The hem has half the weight of each bone, so its backstop is half turned.
    const out = v(-1, 0, -1).normalize();
    expect(hemIn(out.clone().multiplyScalar(-8)).dot(out)).toBeGreaterThan(0.17);
    expect(hemIn(out.clone().multiplyScalar(8)).dot(out)).toBeGreaterThan(0.5);
  });

  test.each([0, 2, Math.PI])("is teleported with its wearer, who turns by %f, and back by a restore", (turn) => {
    const { skin } = skinned(new THREE.CylinderGeometry(0.2, 0.2, 2, 8, 8).translate(0, 1, 0));
    const world = farWorld();
    const sheet = { origin: far(-0.2, 2, -0.25), across: v(0.4, 0, 0), down: v(0, -1, 0), velocity: v(0, 0, -2) };
    const cape = world.addCloth({ ...sheet, columns: 5, rows: 9 });
    for (const column of range(5)) cape.at(column, 0).pin();
    const follower = new SkinFollower(world, cape, skin);
    frames(world, 10, () => follower.update());
    const saved = world.snapshot();
    const hem = cape.at(4, 8);
    const [place, velocity] = [v().copy(hem.position).sub(ORIGIN), v().copy(hem.velocity)];
    skin.position.set(20, 0, 5);
    skin.rotation.y = turn;
    follower.teleport();
    expect(hem.position).toBeNear(skin.localToWorld(place.clone()).add(ORIGIN), 1e-6);
    expect(hem.velocity).toBeNear(velocity.applyQuaternion(skin.quaternion), 1e-6);
    world.step();
    expect(world.worstStretch).toBeLessThan(0.01);

    world.restore(saved);
    skin.position.set(0, 0, 0);
    skin.rotation.y = 0;
    follower.teleport();
    expect(hem.position).toBeNear(place.add(ORIGIN), 1e-6);
  });

  test("goes round with a wearer who turns about in one frame, and not through it", () => {
    const { skin } = skinned(new THREE.CylinderGeometry(0.2, 0.2, 2, 8, 8).translate(0, 1, 0));
    const world = farWorld();
    world.addCollider({ shape: "capsule", from: far(0, 1, 0), to: far(0, 2, 0), radius: 0.2 });
    const cape = world.addCloth({ origin: far(-0.2, 2, -0.25), across: v(0.4, 0, 0), down: v(0, -1, 0), columns: 5 });
    for (const column of range(5)) cape.at(column, 0).pin();
    const follower = new SkinFollower(world, cape, skin, { backstop: Infinity });
    skin.rotation.y = Math.PI;
    frames(world, 5, () => follower.update());
    expect(cape.at(0, 19).position).toBeNear(far(0.2, 1, 0.25), 0.005);
  });

  test("teleports a straight hair, and a lone particle", () => {
    const world = farWorld();
    const head = new THREE.Object3D();
    const hair = world.addRope({ from: far(0, 0, 0), to: far(1, 0, 0) });
    const bead = world.addParticles({ positions: far(1, 0, 0).toArray() });
    const followers = [hair, bead].map((body) => new SkinFollower(world, body, head, { maxDistance: 1 }));
    head.position.y = 9;
    head.rotation.y = Math.PI;
    for (const follower of followers) follower.teleport();
    for (const tip of [hair.last, bead.particle(0)]) expect(tip.position).toBeNear(far(-1, 9, 0), 1e-6);
  });

  test("goes with a plain object, by its pins", () => {
    const world = farWorld();
    const pole = nested(new THREE.Object3D());
    const hair = world.addRope({ from: pole.localToWorld(v(0.5, 0, 0)).add(ORIGIN), to: far(0, 0, 0) });
    expect(() => new SkinFollower(world, hair, pole)).toThrow(/Pin some/);
    hair.first.pin();
    const follower = new SkinFollower(world, hair, pole);
    pole.rotation.y = 0.2;
    frames(world, 2, () => follower.update());
    expect(hair.first.drawPosition).toBeNear(pole.localToWorld(v(0.5, 0, 0)), 1e-4);
  });
});

test("bad input is refused by name, and changes neither the world nor the mesh", () => {
  const world = new World();
  const plane = new THREE.Mesh(new THREE.PlaneGeometry());
  const particle = world.addParticle();
  for (const [make, message] of [
    [() => clothFromMesh(plane), /clothFromMesh: the first argument must be a World/],
    [() => clothFromMesh(new FlatWorld(), plane), /tautly\/3d/],
    [() => clothFromMesh(world, new THREE.Group()), /one Mesh/],
    [() => clothFromMesh(world, plane, { pined: [0] }), /pined/],
    [() => softBodyFromMesh(world, plane), /open/],
    [() => colliderFromObject(world, new THREE.Group()), /no triangles/],
    [() => colliderFromObject(world, plane, { position: v() }), /position/],
    [() => rigidFromObject(world, plane, { shape: "sphere" }), /shape must be one of .*ball.* got "sphere"/],
    [() => new ObjectDriver(plane, particle), /ObjectDriver: the first argument/],
    [() => new ObjectFollower(world, particle, plane, { keepOfset: true }), /keepOfset/],
  ])
    expect(make).toThrow(message);
  expect([world.bodies, world.colliders, plane.children, plane.layers.mask, particle.pinned]).toEqual([
    [],
    [],
    [],
    1,
    false,
  ]);
});
