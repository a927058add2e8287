// Each builder is timed with the first step, because the engine may put work off until then.
import type { World as FlatWorld } from "../../dist/2d.js";
import type { World } from "../../dist/3d.js";
import { sheet } from "../costs/sheet.js";
import { torus } from "../costs/torus.js";
import type { Dimension } from "../scenes/scene.js";
import { around, type Feature, type Features } from "./feature.js";
import { addColliders, ground, scatter, widthFor } from "./scatter.js";
import { at, newWorld, range, sideOf } from "./worlds.js";

function builder<Input>(
  dimension: Dimension,
  usual: number,
  of: string,
  inputOf: (size: number) => Input,
  build: (world: World & Pick<FlatWorld, "addBlob">, input: Input) => unknown,
): Feature {
  return {
    of,
    sizes: around(usual),
    prepare(size) {
      const input = inputOf(size);
      let world: World;
      return {
        before() {
          world = newWorld(dimension);
        },
        run() {
          build(world as never, input);
          world.step();
        },
      };
    },
  };
}

const circle = (points: number) =>
  range(points).map((i) => ({ x: Math.cos((2 * Math.PI * i) / points), y: Math.sin((2 * Math.PI * i) / points) }));

const spread = (count: number) => scatter(2, count, widthFor(2, count), 1);

function lattice(particles: number) {
  const { positions, edges } = newWorld(3).addCloth(sheet(sideOf(particles)));
  return { positions, links: edges };
}

export const features: Features = {
  "new World": {
    of: "worlds",
    sizes: [1, 10, 100],
    prepare: (count) => ({ run: () => range(count).map(() => newWorld(2)) }),
  },
  addParticle: builder(2, 1000, "calls", spread, (world, places) =>
    places.map((position) => world.addParticle({ position, radius: 0.1 })),
  ),
  addParticles: builder(
    2,
    10_000,
    "particles",
    (count) => spread(count).flatMap(({ x, y }) => [x, y]),
    (world, positions) => world.addParticles({ positions, radius: 0.1 }),
  ),
  "addParticle, addLink": builder(2, 200, "of each", range, (world, places) =>
    places.map((x) => world.addParticle({ position: at(x, 0) })).reduce((a, b) => world.addLink(a, b).b),
  ),
  "addRope, addAngle": builder(2, 100, "angles", range, (world, joints) => {
    const rope = world.addRope({ from: at(0, 0), to: at(2, 0), segments: joints.length + 1 });
    for (const i of joints)
      world.addAngle(rope.particle(i), rope.particle(i + 1), rope.particle(i + 2), { stiffness: 1 });
  }),
  "addRope, one": builder(2, 200, "segments", Number, (world, segments) =>
    world.addRope({ from: at(0, 0), to: at(2, 0), segments }),
  ),
  "addRope, many": builder(2, 100, "ropes", range, (world, heights) =>
    heights.map((y) => world.addRope({ from: at(0, y), to: at(2, y) })),
  ),
  addNetwork: builder(3, 4000, "particles", lattice, (world, options) => world.addNetwork(options)),
  "addCloth, grid": builder(3, 4000, "particles", sideOf, (world, side) => world.addCloth(sheet(side))),
  "addCloth, mesh": builder(3, 2000, "vertices", torus, (world, mesh) => world.addCloth(mesh)),
  addBlob: builder(2, 100, "points", circle, (world, outline) => world.addBlob({ outline })),
  addBalloon: builder(3, 2000, "vertices", torus, (world, mesh) => world.addBalloon(mesh)),
  "addSoftBody, 2D": builder(2, 100, "points", circle, (world, outline) => world.addSoftBody({ outline } as never)),
  "addSoftBody, 3D": builder(3, 2000, "vertices", torus, (world, mesh) => world.addSoftBody(mesh)),
  addRigid: builder(2, 200, "boxes", spread, (world, places) =>
    places.map((position) => world.addRigid({ shape: "box", size: at(1, 1), position })),
  ),
  "addRigid, addHinge": builder(2, 100, "of each", range, (world, places) =>
    places
      .map((x) => world.addRigid({ shape: "box", size: at(1, 0.2), position: at(x, 0) }))
      .reduce((a, b, x) => world.addHinge(b, a, { point: at(x - 0.5, 0) }).a),
  ),
  addCollider: builder(2, 1000, "colliders", spread, addColliders),
  "addCollider, mesh": builder(
    3,
    10_000,
    "vertices",
    (vertices) => ground(sideOf(vertices)),
    (world, mesh) => world.addCollider({ shape: "mesh", ...mesh }),
  ),
};
