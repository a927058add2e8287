// The two dimensions behind one interface.
import { World as World2 } from "../../src/2d.js";
import { World as World3 } from "../../src/3d.js";

/**
 * `v(x, y, z)` is a vector in the scene's own frame, and `xOf` reads its x back. In 3D that frame is turned about the
 * vertical, so that a flat scene still uses all three axes. `aligned` is a vector on the world's axes.
 * `cut` cuts along a line in the scene's plane.
 */
export const flatSpace = {
  name: "2D",
  dimension: 2,
  World: World2,
  v: (x, y) => ({ x, y }),
  aligned: (x, y) => ({ x, y }),
  xOf: ({ x }) => x,
  cut: (world, [x0, y0], [x1, y1]) => world.cut({ x: x0, y: y0 }, { x: x1, y: y1 }),
};

const turned = (x, y, z = 0) => ({ x: 0.6 * x - 0.8 * z, y, z: 0.8 * x + 0.6 * z });

export const solidSpace = {
  name: "3D",
  dimension: 3,
  World: World3,
  v: turned,
  aligned: (x, y, z = 0) => ({ x, y, z }),
  xOf: ({ x, z }) => 0.6 * x + 0.8 * z,
  // The scene's plane is halfway up this triangle, where it is as wide as the line.
  cut: (world, [x0, y0], [x1, y1]) =>
    world.cut(turned(x0, y0, 100), turned(x0, y0, -100), turned(2 * x1 - x0, 2 * y1 - y0, -100)),
};
