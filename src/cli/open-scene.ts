import { readFileSync, statSync } from "node:fs";
import type { AnyWorld } from "../scene/engine.js";
import { checkSize } from "../scene/read.js";
import { type LoadedScene, loadScene, parseScene } from "../scene.js";

export type Loaded = LoadedScene<AnyWorld>;

/** Has an error say which file it is about. */
export function about<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    // Node's own read "ENOENT: no such file or directory, open 'x'".
    throw new Error(`${file}: ${(cause as Error).message.replace(/^E[A-Z]+: ([^,]*),.*/s, "$1")}`, { cause });
  }
}

/** Reads a scene file, and returns what makes a world from it. */
export async function openScene(file: string): Promise<() => Loaded> {
  const scene = about(file, () => {
    checkSize(statSync(file).size);
    return parseScene(readFileSync(file));
  });
  const { World } = scene.dimension === 2 ? await import("../2d.js") : await import("../3d.js");
  return () => about(file, () => loadScene<AnyWorld>(scene, World));
}
