import type { World } from "../dist/3d.js";

// The built files that `tautly/2d` and `tautly/3d` export. A "file:.." dependency would rebuild them on every install.
// They load on demand, so that a rival's process never holds them.
export const loadTautly = {
  2: () => import("../dist/2d.js"),
  3: () => import("../dist/3d.js"),
};

/** For code that runs in both dimensions: the 2D world takes the 3D one's calls, and ignores each z. */
export async function loadWorld(dimension: keyof typeof loadTautly): Promise<typeof World> {
  return (await loadTautly[dimension]()).World as typeof World;
}
