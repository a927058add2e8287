import type { BrowserContextOptions, Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import type { ColliderOptions } from "../../src/2d.js";
import type { CanvasViewOptions } from "../../src/adapters/canvas.js";
import { distance } from "../support/vectors.js";
import { PHONE, runFrames, useBrowser } from "./browser.js";
import { colorAt, fingers, mouse, sweep } from "./canvas.js";

const open = useBrowser("test");
const LEFT = { x: 50, y: 50 };
const RIGHT = { x: 250, y: 50 };
const BELOW = { x: 100, y: 150 };

/** Two weightless balls, drawn at `LEFT` and `RIGHT`. They are far out, so that every test covers `world.origin`. */
async function showBalls(options: CanvasViewOptions = {}, device?: BrowserContextOptions): Promise<Page> {
  const page = await open("browser/built.html", device);
  await page.evaluate(
    ({ options, centres }) => {
      world = new World({ gravity: { x: 0, y: 0 }, origin: { x: 1e6, y: 0 } });
      for (const { x, y } of centres) world.addParticle({ position: { x: 1e6 + x, y }, radius: 10 });
      view = new CanvasView(canvas, world, options);
      requestAnimationFrame(function frame() {
        world.advance(1 / 60);
        view.draw();
        requestAnimationFrame(frame);
      });
    },
    { options, centres: [LEFT, RIGHT] },
  );
  await runFrames(page, 1);
  return page;
}

const balls = (page: Page) => page.evaluate(() => world.particles.map((ball) => ball.drawPosition));

test("it draws dots, links and pins in the given colours", async () => {
  const page = await showBalls({ colors: { dot: "#0000ff", line: "#00ff00", pin: "#ff0000" } }, PHONE);
  await page.evaluate(() => {
    const [left, right] = world.particles;
    left.pin();
    world.addLink(left, right);
    view.draw();
  });
  expect(await colorAt(page, RIGHT)).toBe("#0000ff");
  expect(await colorAt(page, { x: 150, y: 50 })).toBe("#00ff00");
  expect(await colorAt(page, { x: LEFT.x, y: LEFT.y + 13.5 })).toBe("#ff0000");
  expect(await colorAt(page, { x: RIGHT.x, y: RIGHT.y + 13.5 })).toBeUndefined();
});

describe("a body with an inside", () => {
  const MIDDLE = { x: 150, y: 80 };
  const BLUE = "#0000ff";

  /** 120 pixels across, around `MIDDLE`. */
  async function show(call: string, own: object = {}): Promise<Page> {
    const page = await showBalls({ colors: { dot: BLUE } });
    const outline = [
      [-60, -60],
      [60, -60],
      [60, 60],
      [-60, 60],
    ].map(([x, y]) => ({ x: 1e6 + MIDDLE.x + x, y: MIDDLE.y + y }));
    const options = "shape" in own ? { position: { ...MIDDLE, x: 1e6 + MIDDLE.x }, ...own } : { outline };
    await page.evaluate(`void world.${call}(${JSON.stringify(options)})`);
    await runFrames(page, 1);
    return page;
  }

  test.each(["addRigid", "addBlob", "addSoftBody"])(
    "from %s is filled, and is dragged from far inside",
    async (call) => {
      const page = await show(call);
      const inside = { x: MIDDLE.x, y: MIDDLE.y + 35 };
      expect(await colorAt(page, inside)).toBe(BLUE);
      expect(await colorAt(page, { x: MIDDLE.x + 75, y: MIDDLE.y })).toBeUndefined();
      const corner = () => page.evaluate(() => world.bodies[0].particle(0).drawPosition);
      const before = await corner();
      await sweep(page, mouse(page), inside, { ...inside, y: inside.y + 80 });
      await runFrames(page, 30);
      expect(distance(await corner(), before)).toBeGreaterThan(10);
    },
  );

  test("that is a ball shows its turn, and none of its particles", async () => {
    const page = await show("addRigid", { shape: "ball", radius: 60, rotation: Math.PI / 2 });
    const [spoke, ...others] = await page.evaluate(
      ({ x, y }) =>
        [
          [0, 30],
          [30, 0],
          [0, -30],
          [0, -57],
        ].map(([dx, dy]) => canvas.getContext("2d")?.getImageData(x + dx, y + dy, 1, 1).data[3]),
      MIDDLE,
    );
    expect(new Set(others).size).toBe(1);
    expect(spoke).toBeGreaterThan(others[0] as number);
  });
});

describe("it draws a collider", () => {
  const RED = "#ff0000";
  const at = (x: number, y: number) => ({ x, y });

  /** Red, at (150, 120) on the canvas. */
  async function showCollider(shape: object): Promise<Page> {
    const page = await showBalls({ colors: { collider: RED } }, PHONE);
    await page.evaluate((options) => {
      const place = { x: 1e6 + 150, y: 120 };
      world.addCollider({ ...options, ["normal" in options ? "point" : "position"]: place } as ColliderOptions);
      view.draw();
    }, shape);
    return page;
  }

  const notched = [at(-40, -20), at(0, 10), at(40, -20), at(40, 30), at(-40, 30)];
  const ring = [
    [1, 1, 1],
    [1, 0, 1],
    [1, 1, 1],
  ];

  test.each([
    [{ shape: "ball", radius: 30 }, at(175, 120), at(185, 120)],
    [{ shape: "box", size: at(100, 10), rotation: Math.PI / 4 }, at(180, 150), at(180, 120)],
    [{ shape: "capsule", from: at(-40, 0), to: at(40, 0), radius: 10 }, at(196, 120), at(199, 129)],
    [{ shape: "plane", normal: at(1, -3) }, at(290, 195), at(290, 150)],
    [{ shape: "polygon", outline: notched }, at(185, 120), at(150, 120)],
    [{ shape: "polyline", points: notched, radius: 4 }, at(192, 130), at(110, 125)],
    [{ shape: "tiles", tiles: ring, tileSize: 20 }, at(160, 150), at(180, 150)],
    [{ shape: "box", size: at(40, 40), sensor: true }, at(170, 120), at(150, 120)],
    [{ shape: "box", size: at(40, 40), hollow: true }, at(170, 120), at(150, 120)],
  ])("made from %j where it is, and nowhere else", async (shape, inside, outside) => {
    const page = await showCollider(shape);
    expect(await colorAt(page, inside)).toBe(RED);
    expect(await colorAt(page, outside)).toBeUndefined();
  });

  test("where it has been moved to, until it is removed", async () => {
    const page = await showCollider({ shape: "ball", radius: 10 });
    await page.evaluate(() => world.colliders[0].moveTo({ x: 1e6 + 200, y: 150 }));
    await runFrames(page, 2);
    expect(await colorAt(page, at(150, 120))).toBeUndefined();
    expect(await colorAt(page, at(200, 150))).toBe(RED);
    await page.evaluate(() => world.colliders[0].remove());
    await runFrames(page, 1);
    expect(await colorAt(page, at(200, 150))).toBeUndefined();
  });
});

test("a canvas with no CSS size keeps its size on a dense screen, even if it was hidden", async () => {
  const page = await showBalls({}, PHONE);
  const size = await page.evaluate(() => {
    for (const hidden of [true, false, false]) {
      canvas.hidden = hidden;
      view.draw();
    }
    return [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height];
  });
  expect(size).toEqual([300, 200, 900, 600]);
});

test("area and yUp apply to both drawing and dragging", async () => {
  const page = await showBalls({ area: { min: { x: 0, y: 0 }, max: { x: 400, y: 400 } }, yUp: true });
  const left = { x: 75, y: 175 };
  expect(await colorAt(page, left)).toBeDefined();
  await sweep(page, mouse(page), left, { x: 150, y: 50 });
  await runFrames(page, 90);
  expect(distance((await balls(page))[0], { x: 200, y: 300 })).toBeLessThan(1);
});

test("two fingers drag two things", async () => {
  const page = await showBalls({}, PHONE);
  const hand = await fingers(page);
  const targets = [BELOW, { x: 200, y: 150 }];
  await hand.press(LEFT, RIGHT);
  await hand.move(...targets);
  await runFrames(page, 90);
  const misses = (await balls(page)).map((ball, i) => distance(ball, targets[i]));
  expect(Math.max(...misses)).toBeLessThan(1);
});

test("a drag goes on outside the canvas, and outlives what it holds", async () => {
  const page = await showBalls();
  const outside = { x: 50, y: 300 };
  await sweep(page, mouse(page), LEFT, outside);
  await runFrames(page, 90);
  expect(distance((await balls(page))[0], outside)).toBeLessThan(1);
  await page.evaluate(() => world.particles[0].remove());
  await mouse(page).move(RIGHT);
  await runFrames(page, 10);
  await mouse(page).lift();
  expect(await balls(page)).toEqual([RIGHT]);
});

test("a cut parts a link", async () => {
  const page = await showBalls({ tool: "cut" });
  await page.evaluate(() => void world.addLink(world.particles[0], world.particles[1]));
  await sweep(page, mouse(page), { x: 150, y: 10 }, { x: 150, y: 100 });
  expect(await page.evaluate(() => world.links.length)).toBe(0);
});

test.each(['view.tool = "none"', "view.dispose()"])("after %s, the pointer is the page's again", async (code) => {
  const page = await showBalls();
  await page.evaluate(code);
  await sweep(page, mouse(page), LEFT, BELOW);
  expect(await balls(page)).toEqual([LEFT, RIGHT]);
  expect(await page.evaluate(() => canvas.style.touchAction)).toBe("");
});

test.each([
  ["null, new World()", "canvas must be a <canvas>"],
  ["canvas, new World3D()", 'world must be a World of "tautly/2d"'],
  ["canvas, new World(), { colours: {} }", 'got "colours"'],
  ["canvas, new World(), { colors: { dots: 'red' } }", 'got "dots"'],
  ["canvas, new World(), { tool: 'tear' }", "tool must be one of drag, cut, none"],
  ["canvas, new World(), { area: { width: 4, height: 3 } }", "area must have a min below its max"],
])("new CanvasView(%s) says what is wrong", async (input, message) => {
  const page = await open("browser/built.html");
  await expect(page.evaluate(`new CanvasView(${input})`)).rejects.toThrow(message);
});
