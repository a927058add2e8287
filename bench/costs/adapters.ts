// In Chromium, because PixiJS and Phaser do not load in Node.
import { fileURLToPath } from "node:url";
import type { Browser, Page } from "playwright-core";
import { createServer } from "vite";
import { launchChromium } from "../../test/browser/chromium.js";
import { printTable, type Row } from "../harness/table.js";
import { medianOf } from "../harness/timing.js";
import { HOSTS, type Host } from "./adapters/hosts.js";
import type { Swinger } from "./swingers.js";

const WARM_UP_FRAMES = 600;
const WARM_UP_MS = 1000;
const TIMED_FRAMES = 120;
const PROFILED_FRAMES = 60;
/** The mean gap between the heap profiler's samples. Nothing on the heap is smaller. */
const SAMPLING_BYTES = 8;
/** Without these, a page's clock ticks in 0.1 ms. */
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

interface Allocations {
  callFrame: { functionName: string };
  selfSize: number;
  children: Allocations[];
}

/** The bytes that were allocated during calls to the function `name`. */
function bytesIn({ callFrame, selfSize, children }: Allocations, name: string, isWithin = false): number {
  isWithin ||= callFrame.functionName === name;
  return children.reduce((sum, child) => sum + bytesIn(child, name, isWithin), isWithin ? selfSize : 0);
}

async function bytesPerFrame(page: Page): Promise<{ step: number; update: number }> {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.startSampling", {
    samplingInterval: SAMPLING_BYTES,
    includeObjectsCollectedByMinorGC: true,
    includeObjectsCollectedByMajorGC: true,
  });
  await page.evaluate((frames) => window.bench.run(frames), PROFILED_FRAMES);
  const { head } = (await session.send("HeapProfiler.stopSampling")).profile;
  const [all, bare, step] = ["run", "stepBare", "stepDrawn"].map((name) => bytesIn(head, name));
  // By subtraction, because the profiler gives what an inlined function allocates to its caller.
  return { step: step / PROFILED_FRAMES, update: (all - bare - step) / PROFILED_FRAMES };
}

async function measure(browser: Browser, address: string, host: Host, swinger: Swinger): Promise<Row> {
  const page = await browser.newPage();
  await page.goto(address);
  await page.evaluate(([host, swinger]) => window.bench.prepare(host, swinger), [host, swinger] as const);
  await page.evaluate((frames) => window.bench.run(frames), WARM_UP_FRAMES);
  await page.evaluate((ms) => window.bench.warmUpdate(ms), WARM_UP_MS);
  const frames = await page.evaluate((count) => window.bench.time(count), TIMED_FRAMES);
  const bytes = await bytesPerFrame(page);
  await page.close();
  const stepMs = medianOf(frames, ({ step }) => step);
  const refreshMs = Math.max(
    0,
    medianOf(frames, ({ step, drawnStep }) => drawnStep - step),
  );
  const updateMs = medianOf(frames, ({ update }) => update);
  const ratio = (refreshMs + updateMs) / stepMs;
  return {
    "step, ms": stepMs,
    "added to the step": refreshMs,
    update: updateMs,
    ratio,
    "bytes, step": bytes.step,
    "bytes, update": bytes.update,
    "goal met": ratio <= 1 && bytes.update === 0,
  };
}

/** Shows what each adapter adds to a frame, beside the physics step. The goal is no more time, and no allocation. */
export async function reportAdapters(size?: number): Promise<void> {
  const [side, ropes] = [size ?? 64, size ?? 100];
  const swingers: Record<string, Swinger> = { [`${side} x ${side} cloth`]: { side }, [`${ropes} ropes`]: { ropes } };
  const root = fileURLToPath(new URL("adapters", import.meta.url));
  const server = await createServer({ root, logLevel: "warn", server: { port: 0, watch: null, headers: ISOLATION } });
  const browser = await launchChromium();
  try {
    const address = (await server.listen()).resolvedUrls?.local[0] as string;
    for (const [label, swinger] of Object.entries(swingers)) {
      const rows: Record<string, Row> = {};
      for (const host of Object.keys(HOSTS) as Host[]) rows[host] = await measure(browser, address, host, swinger);
      printTable(`adapters, ${label}: the cost of drawing, in Chromium ${browser.version()}`, rows);
    }
  } finally {
    await browser.close();
    await server.close();
  }
}
