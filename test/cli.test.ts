import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createCanvas, loadImage } from "@napi-rs/canvas";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { World } from "../src/2d.js";
import { run } from "../src/cli/run.js";
import { loadScene } from "../src/scene.js";
import { run as runFor } from "./support/measures.js";

const ROPE = "scenes/rope.scene.json";
const COMMAND = ["--import", "tsx", "src/cli/main.ts", "run"];

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "tautly-cli-"));
});
afterEach(() => {
  vi.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

function fileOf(scene) {
  const file = join(folder, "in.scene.json");
  writeFileSync(file, JSON.stringify({ version: 1, dimension: 2, ...scene }));
  return file;
}

async function outputOf(file, name, options = {}) {
  await run(file, { seconds: 1, width: 100, out: join(folder, name), ...options });
  return readFileSync(join(folder, name));
}

/** A red ball that falls from y = 0 to y = -4 in a second, in a picture 100 pixels square. */
function fallingBall(dimension, extra = {}) {
  const v = (x, y) => (dimension === 2 ? { x, y } : { x, y, z: 0 });
  return fileOf({
    dimension,
    world: { gravity: v(0, -8) },
    view: {
      area: { min: v(-5, -8), max: v(5, 2) },
      background: "#000080",
      ...(dimension === 3 && { yaw: 0, pitch: 0 }),
    },
    things: [{ type: "particle", position: v(0, 0), radius: 1, drag: 0, userData: "#ff0000", ...extra }],
  });
}

async function colorsAt(bytes, ...rows) {
  const image = await loadImage(bytes);
  const context = createCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return rows.map((y) => [...context.getImageData(50, y, 1, 1).data].slice(0, 3));
}
const [RED, NAVY] = [
  [255, 0, 0],
  [0, 0, 128],
];

test("the summary is that of the same world in the library", () => {
  const { stdout, status } = spawnSync(process.execPath, [...COMMAND, ROPE, "--seconds", "0.5", "--json"]);
  const { world } = loadScene(readFileSync(ROPE), World);
  runFor(world, 0.5);
  const summary = JSON.parse(String(stdout));
  expect(status).toBe(0);
  expect(summary).toMatchObject({
    seconds: 0.5,
    steps: 30,
    bodies: 1,
    particles: 26,
    links: 25,
    frozen: 0,
    hash: world.hash(),
  });
  expect(summary.worstStretch).toBeGreaterThanOrEqual(world.worstStretch);
  expect(summary.worstStretch).toBeLessThan(0.001);
});

test.each([2, 3])("a PNG and an SVG show the last frame, and a GIF opens on the first, in %iD", async (dimension) => {
  const file = fallingBall(dimension);
  for (const name of ["out.png", "OUT.SVG"])
    expect(await colorsAt(await outputOf(file, name), 20, 60)).toEqual([NAVY, RED]);
  expect(await colorsAt(await outputOf(file, "out.gif"), 20, 60)).toEqual([RED, NAVY]);
});

test("a GIF loops, and lasts as long as the run", async () => {
  const gif = (await outputOf(fallingBall(2), "out.gif")).toString("latin1");
  const delays = gif
    .split("\x21\xf9\x04")
    .slice(1)
    .map((block) => block.charCodeAt(1));
  expect([delays.length, delays.reduce((a, b) => a + b)]).toEqual([30, 100]);
  expect(gif.match(/NETSCAPE/g)).toHaveLength(1);
  expect(gif.at(-1)).toBe(";");
});

test("CSV follows free fall, at the frame rate asked for", async () => {
  const [head, ...lines] = String(await outputOf(fallingBall(3), "out.csv", { fps: 4 }))
    .trim()
    .split("\n");
  const rows = lines.map((line) => line.split(",").map(Number));
  expect(head).toBe("time,thing,name,particle,x,y,z,qx,qy,qz,qw");
  expect(rows.map(([time]) => time)).toEqual([0, 0.25, 0.5, 0.75, 1]);
  for (const row of rows) expect(row[5]).toBeNear(-4 * row[0] ** 2, 1e-4);
});

test("a rigid body is one row of CSV, with its angle", async () => {
  const things = [{ type: "rigid", shape: "box", size: { x: 1, y: 1 }, angularVelocity: 1, drag: 0 }];
  const lines = String(await outputOf(fileOf({ things }), "out.csv", { fps: 1 }))
    .trim()
    .split("\n");
  expect(lines).toHaveLength(3);
  expect(Number(lines[2].split(",")[6])).toBeNear(1, 0.01);
});

test("the summary counts what was frozen", async () => {
  const dust = { type: "particle", mass: 1e-12, position: { x: 0, y: 0 }, gravityScale: 1e12 };
  const pull = { type: "attractor", position: { x: 1e-9, y: 0 }, strength: 1e12, falloff: 2, radius: 0 };
  const file = fileOf({ world: { gravity: { x: 0, y: 1e12 } }, things: [dust, pull] });
  expect((await run(file, { seconds: 0.1, width: 100 })).frozen).toBe(1);
});

test("names stay text", async () => {
  const name = "=1+1,\"</text><b a='1'>&\u0000";
  const file = fallingBall(2, { name, userData: { color: 'red"/><b a="' } });
  const svg = await outputOf(file, "out.svg", { names: true });
  expect(String(svg)).toContain(">=1+1,&#34;&#60;/text&#62;&#60;b a=&#39;1&#39;&#62;&#38;\ufffd</text>");
  expect(String(svg)).not.toContain("<b");
  expect(await colorsAt(svg, 5)).toEqual([NAVY]);
  expect(String(await outputOf(file, "out.csv"))).toContain(`\n0,0,"'=1+1,""</text><b a='1'>&\u0000",0,0,0,\n`);
});

test("errors name the file and the cause", async () => {
  await expect(outputOf("none.scene.json", "out.csv")).rejects.toThrow("none.scene.json: no such file or directory");
  await expect(outputOf(ROPE, "out.mp4")).rejects.toThrow("--out must end in one of .gif, .png, .svg, .csv");
  await expect(outputOf(ROPE, "no/out.csv")).rejects.toThrow("out.csv: no such file or directory");
  mkdirSync(join(folder, "folder.csv"));
  await expect(outputOf(ROPE, "folder.csv")).rejects.toThrow("this is not a file");
  const { stderr, stdout, status } = spawnSync(process.execPath, [...COMMAND, fallingBall(2, { mass: -1 })]);
  expect([status, String(stdout)]).toEqual([1, ""]);
  expect(String(stderr)).toMatch(/^error: .*in\.scene\.json: things\[0\]\.mass: must be at least 0, got -1\n$/);
});

test.each(["csv", "gif"])("a run that fails half way leaves an old .%s as it was", async (extension) => {
  const file = fallingBall(2);
  const out = join(folder, `out.${extension}`);
  writeFileSync(out, "old");
  const { step } = World.prototype;
  vi.spyOn(World.prototype, "step").mockImplementation(function (this: World) {
    if (this.time > 0.5) throw new Error("out of memory");
    step.call(this);
  });
  await expect(run(file, { seconds: 1, width: 100, out })).rejects.toThrow("out of memory");
  expect([readFileSync(out, "utf8"), readdirSync(folder).length]).toEqual(["old", 2]);
});

test("so does Ctrl-C", async () => {
  const out = join(folder, "out.csv");
  writeFileSync(out, "old");
  const child = spawn(process.execPath, [...COMMAND, ROPE, "--seconds", "100000", "--out", out]);
  const exit = once(child, "exit");
  const draft = join(folder, `out.csv.${child.pid}.partial`);
  await vi.waitFor(() => readFileSync(draft).readUInt8(0), { timeout: 60_000 }).finally(() => child.kill("SIGINT"));
  expect(await exit).toEqual([null, "SIGINT"]);
  expect([readFileSync(out, "utf8"), readdirSync(folder)]).toEqual(["old", ["out.csv"]]);
});
