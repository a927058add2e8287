import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { World } from "../../dist/3d.js";
import { loadScene, saveScene, stringifyScene } from "../../dist/scene.js";
import { around, type Feature, type Features, type Trial } from "./feature.js";
import { hangRopes, newWorld, stepped } from "./worlds.js";

const COMMAND = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

function ofRopes(start: (world: World) => Trial, beside?: string, usual = 100): Feature {
  return {
    of: "ropes",
    sizes: around(usual),
    beside,
    prepare(count) {
      const world = newWorld(2);
      hangRopes(world, count);
      return start(stepped(world));
    },
  };
}

const withSnapshot = (use: (world: World, bytes: Uint8Array) => unknown) =>
  ofRopes((world) => {
    const bytes = world.snapshot();
    const copy = bytes.slice();
    return { before: () => world.step(), run: () => use(world, bytes), baseline: () => copy.set(bytes) };
  }, "a copy");

/** From starting the process to its end, for half a second of the scene. */
const command = (out?: string) =>
  ofRopes(
    (world) => {
      const cwd = mkdtempSync(join(tmpdir(), "tautly-bench-"));
      writeFileSync(join(cwd, "in.scene.json"), stringifyScene(saveScene(world)));
      const words = [COMMAND, "run", "in.scene.json", "--seconds", "0.5", ...(out ? ["--out", out] : [])];
      return {
        run: () => execFileSync(process.execPath, words, { cwd }),
        dispose: () => rmSync(cwd, { recursive: true }),
      };
    },
    undefined,
    10,
  );

export const features: Features = {
  snapshot: withSnapshot((world, bytes) => world.snapshot(bytes)),
  restore: withSnapshot((world, bytes) => world.restore(bytes)),
  hash: withSnapshot((world) => world.hash()),
  "saveScene, stringifyScene": ofRopes((world) => ({ run: () => stringifyScene(saveScene(world)) })),
  loadScene: ofRopes((world) => {
    const text = stringifyScene(saveScene(world));
    return { run: () => loadScene(text, world.constructor as typeof World) };
  }),
  "tautly run": command(),
  "tautly run, to CSV": command("out.csv"),
  "tautly run, to GIF": command("out.gif"),
};
