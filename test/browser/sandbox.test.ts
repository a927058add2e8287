import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { mouse } from "./canvas.js";
import {
  bodyCount,
  click,
  DEVICES,
  goTo,
  hashOf,
  pixelOf,
  play,
  stroke,
  usePlayground,
  widthOf,
} from "./playground.js";

const open = usePlayground();

const callsIn = (page: Page) =>
  page.evaluate(() => [...player.stage.world.bodies, ...player.stage.world.colliders].map(({ made }) => made?.by));
const sceneFile = (name: string) => readFileSync(new URL(`../../scenes/${name}.scene.json`, import.meta.url));
const choose = (page: Page, name: string, content: string | Buffer) =>
  page.locator("input[type=file]").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
const svg = (inside: string) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">${inside}</svg>`;
const eventually = (read: () => Promise<unknown>) => expect.poll(read, { timeout: 60_000 });

describe.each(DEVICES)("$name", ({ device, handOn }) => {
  test("each tool draws its thing, and undo and redo take it away and back", async () => {
    const page = await open("sandbox", device);
    const hand = await handOn(page);
    expect(await widthOf(page)).toBe(device.viewport.width);
    await click(page, "Clear");
    await click(page, "Pause");
    const draw = async (tool: string, ...points: number[][]) => {
      await click(page, tool);
      for (const [i, [x, y]] of points.entries()) await (i ? hand.move : hand.press)(await pixelOf(page, { x, y }));
      await hand.lift();
    };
    await draw("Box", [380, 250], [480, 300]);
    await draw("Rope", [430, 50], [430, 275]);
    await draw("Cloth", [50, 50], [200, 150]);
    // It overshoots, and crosses itself.
    await draw("Jelly", [60, 300], [200, 300], [200, 400], [90, 400], [90, 260]);
    await draw("Wall", [20, 450], [300, 450]);
    await draw("Ball", [520, 500]);
    const all = ["addRigid", "addRope", "addCloth", "addSoftBody", "addRigid", "addCollider"];
    expect(await callsIn(page)).toEqual(all);
    await draw("Erase", [150, 450]);
    expect(await callsIn(page)).toEqual(all.slice(0, -1));
    for (const _ of [1, 2]) await click(page, "Undo");
    expect(await bodyCount(page)).toBe(4);
    await click(page, "Redo");
    expect(await callsIn(page)).toEqual(all);

    await click(page, "Pause");
    await play(page, 2);
    const [box, , , jelly] = await page.evaluate(() => player.stage.world.bodies.map(({ positions }) => positions[1]));
    expect(box, "the rope holds the box").toBeLessThan(330);
    expect(jelly, "the wall holds the jelly").toBeLessThan(450);
  });
});

test("the work survives a file, a link, another page and a reload, and a cut can be undone", async () => {
  const page = await open("sandbox");
  await click(page, "Cut");
  const whole = await bodyCount(page);
  const hand = mouse(page);
  await stroke(page, hand, { x: 430, y: 20 }, { x: 430, y: 200 });
  await hand.lift();
  await page.keyboard.press("Control+z");
  expect(await bodyCount(page)).toBe(whole);
  await page.keyboard.press("Control+Shift+z");
  expect(await bodyCount(page)).toBe(whole + 1);
  const drawn = await callsIn(page);

  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Save")]);
  await click(page, "Share");
  await page.getByRole("dialog").waitFor();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await click(page, "Close");

  await click(page, "Clear");
  await choose(page, download.suggestedFilename(), readFileSync(await download.path()));
  await eventually(() => callsIn(page)).toEqual(drawn);
  await click(page, "Clear");
  await goTo(page, new URL(link).hash);
  expect(await callsIn(page)).toEqual(drawn);
  await goTo(page, "rope");
  await goTo(page, "sandbox");
  expect(await callsIn(page)).toEqual(drawn);
  await page.reload();
  await page.locator("body[aria-busy=false]").waitFor();
  expect(await callsIn(page)).toEqual(drawn);

  const hash = await hashOf(page);
  await goTo(page, new URL(link).hash.slice(0, -20));
  expect(await page.getByRole("alert").textContent()).toMatch(/damaged or was cut short/);
  expect(await hashOf(page)).toBe(hash);
});

test("a bad file is named with its fault, as text, and the work is kept", async () => {
  const page = await open("sandbox");
  const hash = await hashOf(page);
  const things = [{ type: "rope", from: { x: 0, y: 0 }, to: { x: 1, y: 0 }, mass: "<b>heavy</b>" }];
  for (const [name, content, fault] of [
    ["empty.json", "", /empty.json cannot be opened/],
    ["bad.json", JSON.stringify({ version: 1, dimension: 2, things }), /things\[0\]\.mass.*<b>heavy/],
    ["drape.json", sceneFile("drape"), /3D scene/],
    ["torn.svg", svg("<path"), /torn.svg .* not well-formed XML/],
    ["hair.svg", svg('<path d="M9 9 90 20 9 90z" fill="none" stroke="red" stroke-width=".2"/>'), /too fine/],
    ["boundless.svg", svg('<circle r="400"/>').replace(/viewBox=".*?"/, ""), /no size/],
    ["blank.svg", svg(""), /draws nothing/],
  ] as const) {
    await choose(page, name, content);
    await eventually(() => page.locator("#message p").textContent()).toMatch(fault);
    expect(await hashOf(page)).toBe(hash);
  }
  await choose(page, "rope.scene.json", sceneFile("rope"));
  await eventually(() => bodyCount(page)).toBe(1);
  expect(await page.locator("#message").isHidden()).toBe(true);
});

test("a dropped SVG becomes jelly of the shape that it shows", async () => {
  const page = await open("sandbox");
  await click(page, "Clear");
  for (const [inside, share] of [
    [
      '<circle cx="50" cy="50" r="30" fill="none" stroke="red" stroke-width="20"/>',
      (Math.PI * (40 ** 2 - 20 ** 2)) / 80 ** 2,
    ],
    [
      '<g transform="translate(50 50) scale(2)"><path d="M-20-5h40v10h-40z"/><rect x="-5" y="-20" width="10" height="40"/></g>',
      7 / 16,
    ],
    ['<rect width="100" height="100" fill="#fff"/><polygon points="10,10 90,10 10,90"/>', 1 / 2],
  ] as const) {
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "shape.svg"));
      return transfer;
    }, svg(inside));
    await page.dispatchEvent("#canvas", "drop", { dataTransfer });
    await eventually(() => bodyCount(page)).toBe(1);
    // Its longer side is 190 long.
    expect((await page.evaluate(() => player.stage.world.bodies[0].area)) / 190 ** 2 / share).toBeCloseTo(1, 1);
    await click(page, "Undo");
  }
});
