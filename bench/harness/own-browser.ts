import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { createServer } from "vite";
import { findChromium, LOCAL_ONLY } from "../../test/browser/chromium.js";
import type { Result, timeContender } from "../races/jobs.js";

export type Timer = (...parameters: Parameters<typeof timeContender>) => Promise<Result>;

/** The arguments that start each with a profile of its own, and with no way to reach another machine. */
export const BROWSERS = {
  chromium: (profile: string) => [
    `--user-data-dir=${profile}`,
    ...LOCAL_ONLY,
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--remote-debugging-port=0",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ],
  firefox: (profile: string) => ["--profile", profile, "--no-remote", "--offline"],
};
export type BrowserName = keyof typeof BROWSERS;

const PATIENCE_MS = 600_000;

/** Times each contender in a fresh browser. The page is cross-origin isolated, which the rivals' SIMD builds need. */
export async function inOwnBrowser(name: BrowserName): Promise<{ time: Timer; close(): Promise<void> }> {
  const answers = new EventEmitter();
  const server = await createServer({
    root: fileURLToPath(new URL("..", import.meta.url)),
    configFile: false,
    logLevel: "error",
    optimizeDeps: { noDiscovery: true, include: ["matter-js"] },
    server: {
      port: 0,
      watch: null,
      hmr: false,
      headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
    },
    plugins: [
      {
        name: "answers",
        configureServer({ middlewares }) {
          middlewares.use("/answer", async (request, response) => {
            answers.emit("answer", await json(request));
            response.end();
          });
        },
      },
    ],
  });
  await server.listen();

  const time: Timer = async (...parameters) => {
    const address = `${server.resolvedUrls?.local[0]}harness/page.html#${encodeURIComponent(JSON.stringify(parameters))}`;
    const profile = mkdtempSync(join(tmpdir(), "tautly-bench-"));
    const program = name === "chromium" ? findChromium() : (process.env.FIREFOX ?? "firefox");
    const browser = spawn(program, ["--headless", ...BROWSERS[name](profile), address], { stdio: "ignore" });
    const ended = once(browser, "exit");
    try {
      const answered = once(answers, "answer", { signal: AbortSignal.timeout(PATIENCE_MS) });
      const [{ result, error }] = await Promise.race([answered, ended.then(() => [{ error: "it ended early" }])]);
      if (error) throw new Error(`${JSON.stringify(parameters)} failed in ${name}: ${error}`);
      return result;
    } finally {
      browser.kill();
      await ended;
      // The browser's other processes go on writing for a moment, and `rmSync` would not retry with their new files.
      await rm(profile, { recursive: true, force: true, maxRetries: 10 });
    }
  };
  return { time, close: () => server.close() };
}
