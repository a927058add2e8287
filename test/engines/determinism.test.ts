// The same calls must give the same bits in V8, SpiderMonkey and JavaScriptCore.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import fc from "fast-check";
import { build } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { alias } from "../../scripts/source-aliases.js";
import { launchChromium } from "../browser/chromium.js";
import { anyEditOfAll } from "../support/edits.js";

const BUN = "bun@1.5.0";
const PREFIX = "marks ";

const folder = mkdtempSync(join(tmpdir(), "tautly-engines-"));
const script = join(folder, "hashes.js");
const page = pathToFileURL(join(folder, "index.html")).href;

async function marksFrom(program, ...parameters) {
  const child = spawn(program, parameters, { cwd: folder, stdio: ["ignore", "pipe", "pipe"] });
  const closed = once(child, "exit");
  let errors = "";
  child.stderr.on("data", (text) => {
    errors += text;
  });
  try {
    for await (const line of createInterface({ input: child.stdout })) {
      // Firefox prints what is logged as a quoted string.
      const text = line.startsWith('console.log: "') ? JSON.parse(line.slice(line.indexOf('"'))) : line;
      if (text.startsWith(PREFIX)) return JSON.parse(text.slice(PREFIX.length));
      if (line.startsWith('console.error: "failed')) throw new Error(line);
    }
    throw new Error(`${program} printed no hashes\n${errors}`);
  } finally {
    child.kill();
    await closed;
  }
}

let inNode: Promise<Record<string, string[]>>;

beforeAll(async () => {
  const entry = fileURLToPath(new URL("hashes.ts", import.meta.url));
  const sequences = fc.sample(fc.array(anyEditOfAll, { minLength: 30, maxLength: 30 }), { seed: 1, numRuns: 15 });
  await build({
    define: { SEQUENCES: JSON.stringify(sequences) },
    configFile: false,
    logLevel: "warn",
    resolve: { alias },
    build: {
      minify: false,
      outDir: folder,
      emptyOutDir: false,
      lib: { entry, name: "hashes", formats: ["iife"], fileName: () => "hashes.js" },
    },
  });
  writeFileSync(
    join(folder, "index.html"),
    `<!doctype html><meta charset="utf-8">
    <script>onerror = (message) => console.error("failed: " + message)</script><script src="hashes.js"></script>`,
  );
  const guard = fileURLToPath(new URL("guard.cjs", import.meta.url));
  inNode = marksFrom(process.execPath, "--require", guard, script);
  inNode.catch(() => {});
});
afterAll(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));

test("Bun gives the hashes that Node does", async () => {
  expect(await marksFrom("npx", "--yes", BUN, script)).toEqual(await inNode);
});

test("in Node every scene moves, and none calls a function that differs between engines", async () => {
  const marks = Object.values(await inNode).flat();
  expect(marks.length).toBeGreaterThan(60);
  expect(new Set(marks).size).toBe(marks.length);
});

test.concurrent("Chromium gives the hashes that Node does", async () => {
  const browser = await launchChromium();
  try {
    const tab = await browser.newPage();
    const printed = new Promise<string>((resolve, reject) => {
      tab.on("console", (message) => message.text().startsWith(PREFIX) && resolve(message.text()));
      tab.on("pageerror", reject);
    });
    const [text] = await Promise.all([printed, tab.goto(page, { timeout: 0 })]);
    expect(JSON.parse(text.slice(PREFIX.length))).toEqual(await inNode);
  } finally {
    await browser.close();
  }
});

test.concurrent("Firefox gives the hashes that Node does", async () => {
  const profile = mkdtempSync(join(folder, "profile-"));
  writeFileSync(
    join(profile, "user.js"),
    'user_pref("devtools.console.stdout.content", true); user_pref("dom.max_script_run_time", 0);',
  );
  const options = ["--headless", "--offline", "--no-remote", "--profile", profile];
  expect(await marksFrom(process.env.FIREFOX ?? "firefox", ...options, page)).toEqual(await inNode);
});
