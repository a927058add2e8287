// A user's project, with a copy of the built package in its node_modules, through Vite's build and its server.
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, createServer, preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { useChromium } from "./browser.js";

const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const repository = fileURLToPath(new URL("../..", import.meta.url));
const root = mkdtempSync(join(tmpdir(), "tautly-threads-"));
const project = { root, configFile: false, logLevel: "warn" } as const;
const visit = useChromium();

beforeAll(async () => {
  const installed = join(root, "node_modules/tautly");
  cpSync(join(repository, "test/browser/threads"), root, { recursive: true });
  for (const name of ["dist", "package.json"])
    cpSync(join(repository, name), join(installed, name), { recursive: true });
  symlinkSync(join(repository, "node_modules"), join(installed, "node_modules"));
  await build({ ...project, logLevel: "error" });
});
afterAll(() => rmSync(root, { recursive: true, force: true }));

const servers = {
  build: (headers) => preview({ ...project, preview: { port: 0, headers } }),
  "development server": async (headers) =>
    (await createServer({ ...project, server: { port: 0, headers, watch: null } })).listen(),
};

async function open(kind, headers) {
  const server = await servers[kind](headers);
  onTestFinished(() => server.close());
  return visit(server.resolvedUrls.local[0]);
}

test.each(Object.keys(servers))("through Vite's %s, workers share the steps and end on dispose", async (kind) => {
  const page = await open(kind, ISOLATION);
  const { hashes, isDrawnAlike } = await page.evaluate("compare()");
  expect(hashes).toEqual([hashes[1], hashes[1], hashes[1]]);
  expect(isDrawnAlike).toBe(true);
  expect(page.workers()).toHaveLength(2);
  await page.evaluate("dispose()");
  await expect.poll(() => page.workers(), { timeout: 60_000 }).toHaveLength(0);
});

test("a page that is not isolated is told which headers it needs", async () => {
  const page = await open("build", {});
  await expect(page.evaluate("compare()")).rejects.toThrow(
    /Cross-Origin-Opener-Policy: same-origin.*Cross-Origin-Embedder-Policy: require-corp/,
  );
});

test("a worker whose script cannot load is an error, not a hang", async () => {
  const page = await open("build", ISOLATION);
  await page
    .context()
    .route(/web-worker/, (route) => route.fulfill({ headers: ISOLATION, contentType: "text/javascript", body: "(" }));
  await expect(page.evaluate("compare()")).rejects.toThrow(/a worker could not start/);
});
