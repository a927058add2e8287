// What three.js draws. The texture is red and green above, and blue and yellow below.
import { expect, test } from "vitest";
import { distance } from "../support/vectors.js";
import { useBrowser } from "./browser.js";
import { mouse } from "./canvas.js";

const open = useBrowser("test");

/** The world is weightless and far out, so that every test covers `world.origin`. `at` takes a pixel there. */
async function openThree() {
  const page = await open("browser/renderers/index.html");
  await page.evaluate(async () => {
    await start("three");
    window.at = (x, y) => ({ x: 1e6 + x, y: -y, z: 0 });
    window.by = (x, y) => ({ x, y: -y, z: 0 });
    window.world = new host.World({ gravity: by(0, 0), origin: at(0, 0) });
    window.sheet = (x, y) =>
      world.addCloth({ origin: at(x, y), across: by(200, 0), down: by(0, 200), columns: 11, rows: 11 });
  });
  return page;
}

test("cloth is upright, comes into view from far off, is lit by its normals, and shows a hole", async () => {
  const page = await openThree();
  const seen = await page.evaluate(() => {
    const { BodyMesh, THREE, scene, renderer } = host;
    const cloth = sheet(5100, 50);
    const mesh = new BodyMesh(cloth, host.textured);
    scene.add(mesh);
    const look = () => see([110, 60], [290, 60], [110, 240], [290, 240], [142, 92], [95, 60]);
    const seen = { away: see([110, 60]) };
    cloth.translate(by(-5000, 0));
    seen.whole = look();
    cloth.at(2, 2).remove();
    seen.holed = look();
    const sun = new THREE.DirectionalLight("white", 3);
    scene.add(sun);
    mesh.material = new THREE.MeshLambertMaterial({ side: THREE.DoubleSide });
    seen.lit = [1, -1].map((z) => sun.position.set(0, 0, z) && see([200, 150]));
    mesh.removeFromParent().dispose();
    return { ...seen, geometries: renderer.info.memory.geometries };
  });
  expect(seen).toEqual({
    away: "none",
    whole: "red green blue yellow red none",
    holed: "red green blue yellow none none",
    lit: ["white", "none"],
    geometries: 0,
  });
});

test("a tube keeps its width and its texture through a reel, a cut and the world's growth", async () => {
  const page = await openThree();
  const seen = await page.evaluate(() => {
    // Whichever side of the tube faces the camera, red and blue are the first half of the picture.
    const halves = (...pixels) =>
      see(...pixels)
        .replace(/red|blue/g, "start")
        .replace(/green|yellow/g, "end");
    world.gravity = by(980, 0);
    const rope = world.addRope({ from: at(20, 50), to: at(180, 50), segments: 8, radius: 10 });
    rope.first.pin();
    host.scene.add(new host.RopeMesh(rope, host.textured, { textureLength: 80 }));
    const seen = { made: halves([137, 53], [143, 53], [137, 62], [185, 53]) };
    for (let step = 0; step < 150; step++) {
      rope.length = Math.min(333, rope.length + 2);
      world.step();
    }
    seen.reeled = halves([310, 53], [316, 53], [350, 53], [356, 53]);
    world.addParticles({ positions: Array.from({ length: 60_000 }, (_, i) => i), collides: false });
    rope.cut(200).translate(by(0, 100));
    return { ...seen, cut: halves([310, 153], [316, 153], [150, 53], [310, 53], [220, 100]) };
  });
  expect(seen).toEqual({ made: "start end none none", reeled: "start end end none", cut: "start end start none none" });
});

test("a tear and a cut show, and a restore undoes them", async () => {
  const page = await openThree();
  const seen = await page.evaluate(() => {
    const { BodyLines, BodyMesh, ParticleMesh, RopeMesh, scene, textured } = host;
    world.gravity = by(980, 0);
    const size = { across: by(100, 0), down: by(0, 100), columns: 5, rows: 5 };
    const cloth = world.addCloth({ origin: at(20, 150), ...size, mass: 1, breakForce: 5000 });
    for (let row = 0; row < 5; row++) cloth.at(0, row).pin();
    const ropes = [20, 60.5, 100].map((y) =>
      world.addRope({ from: at(20, y), to: at(220, y), segments: 4, radius: 8 }),
    );
    for (const rope of ropes) rope.first.pin();
    scene.add(
      new BodyMesh(cloth, textured),
      new RopeMesh(ropes[0]),
      new BodyLines(ropes[1]),
      new ParticleMesh(ropes[2]),
    );
    const look = () => see([25, 155], [115, 155], [115, 245], [300, 200], [210, 20], [210, 60], [220, 100], [30, 20]);
    const saved = world.snapshot();
    const whole = look();
    for (let row = 0; row < 5; row++) cloth.at(4, row).mass = 100;
    for (const rope of ropes) rope.cut(80);
    for (let step = 0; step < 100; step++) world.step();
    const parted = see([300, 200], [118, 200], [210, 20], [210, 60], [220, 100], [30, 20]);
    world.restore(saved);
    const mended = look();
    for (const body of world.bodies) body.remove();
    const removed = look();
    world.restore(saved);
    return { whole, parted, mended, removed, back: look() };
  });
  const whole = "red green yellow none white white white white";
  const removed = Array(8).fill("none").join(" ");
  expect(seen).toEqual({ whole, parted: "none none none none none white", mended: whole, removed, back: whole });
});

test("lines and instanced particles are where their bodies are", async () => {
  const page = await openThree();
  const seen = await page.evaluate(() => {
    const { BodyLines, ParticleMesh, RopeLine, THREE } = host;
    const ropes = [20.5, 50.5, 100].map((y) =>
      world.addRope({ from: at(50, y), to: at(350, y), segments: 3, radius: 15 }),
    );
    const balls = new ParticleMesh(ropes[2]);
    balls.setColorAt(3, new THREE.Color("red"));
    host.scene.add(new RopeLine(ropes[0]), new BodyLines(ropes[1]), balls);
    const before = see([100, 20], [100, 50], [100, 35], [60, 100], [70, 100], [350, 100]);
    for (const rope of ropes) rope.translate(by(0, 100));
    ropes[2].first.remove();
    return [before, see([100, 120], [100, 150], [100, 20], [50, 200], [150, 200], [350, 200])];
  });
  expect(seen).toEqual(["white white none white none red", "white white none none white red"]);
});

test("a press on a body drags it, and a press beside it orbits", async () => {
  const page = await openThree();
  await page.evaluate(() => {
    window.ball = world.addParticle({ position: at(100, 100), radius: 10 });
    new host.GrabControls(world, host.camera, host.renderer.domElement);
  });
  const drag = async (from, to) => {
    const hand = mouse(page);
    await hand.press(from);
    await hand.move(to);
    const found = await page.evaluate(() => {
      for (let step = 0; step < 120; step++) world.step();
      return { x: ball.drawPosition.x, y: -ball.drawPosition.y, cameraX: host.camera.position.x };
    });
    await hand.lift();
    return found;
  };
  const held = await drag({ x: 100, y: 100 }, { x: 250, y: 200 });
  expect(distance(held, { x: 250, y: 200 })).toBeLessThan(1);
  expect(held.cameraX).toBeCloseTo(200);
  const missed = await drag({ x: 50, y: 50 }, { x: 100, y: 50 });
  expect(distance(missed, held)).toBeLessThan(1);
  expect(missed.cameraX).toBeLessThan(100);
});
