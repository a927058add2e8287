// What a frame costs when nothing is edited.
import type { World } from "../../dist/3d.js";
import { plainSimulator } from "../contenders/plain.js";
import { sheet } from "../costs/sheet.js";
import type { Scene } from "../scenes/scene.js";
import { around, type Features } from "./feature.js";
import { addColliders, scatter, widthFor } from "./scatter.js";
import { at, dropPile, hangCurtain, hangRopes, newWorld, range, sideOf, stepped } from "./worlds.js";

/** Along each axis, from a small scene to the nearest far-off collider. */
const CLEARANCE = 20;

const stepsOf = (world: World, other: World) => ({ run: () => world.step(), baseline: () => other.step() });

export const features: Features = {
  "step one rope": {
    of: "segments",
    sizes: [5, 20, 200],
    beside: "the plain loop",
    prepare(segments) {
      const world = newWorld(2);
      const rope = world.addRope({ from: at(0, 0), to: at(2, 0), segments });
      rope.first.pin();
      const part = { start: 0, edges: [...rope.edges], masses: range(rope.count).map(Math.sign) };
      const plain = plainSimulator(world.substeps)({
        dimension: 2,
        positions: [...rope.positions],
        parts: [part],
      } as Scene);
      stepped(world, 1);
      return { run: () => world.step(), baseline: plain.step, frames: 600 };
    },
  },
  "step addCloth": {
    of: "particles",
    sizes: around(4000),
    beside: "its links by addNetwork",
    prepare(particles) {
      const side = sideOf(particles);
      const [world, other] = [newWorld(3), newWorld(3)];
      const cloth = world.addCloth({ ...sheet(side), collides: false, selfCollides: false });
      const network = other.addNetwork({ positions: cloth.positions, links: cloth.edges, collides: false });
      for (const body of [cloth, network]) for (const corner of [0, side - 1]) body.particle(corner).pin();
      return stepsOf(stepped(world), stepped(other));
    },
  },
  "step among far colliders": {
    of: "colliders",
    sizes: around(1000),
    beside: "with none",
    prepare(count) {
      const world = dropPile(2, 100);
      const away = (value: number) => value + Math.sign(value) * CLEARANCE;
      addColliders(
        world,
        scatter(2, count, widthFor(2, count), 1).map(({ x, y }) => at(away(x), away(y))),
      );
      return stepsOf(stepped(world), stepped(dropPile(2, 100)));
    },
  },
  "step in gusts": {
    of: "particles",
    sizes: around(1000),
    beside: "still air",
    prepare(particles) {
      const worlds = [newWorld(3, { wind: at(1, 0, 3), gusts: {} }), newWorld(3)];
      for (const world of worlds) hangCurtain(world, particles);
      return stepsOf(stepped(worlds[0]), stepped(worlds[1]));
    },
  },
  "advance and read positions": {
    of: "ropes",
    sizes: around(100),
    beside: "a step",
    prepare(count) {
      const [world, other] = [newWorld(2), newWorld(2)];
      const ropes = hangRopes(world, count);
      hangRopes(other, count);
      stepped(world);
      stepped(other);
      return {
        run() {
          world.advance(world.timeStep);
          for (const rope of ropes) rope.positions;
        },
        baseline: () => other.step(),
      };
    },
  },
  "read particle.position": {
    of: "particles",
    sizes: around(1000),
    prepare(count) {
      const [body] = stepped(dropPile(2, count)).bodies;
      const particles = range(count).map((i) => body.particle(i));
      return { run: () => particles.reduce((sum, { position }) => sum + position.x + position.y, 0) };
    },
  },
  "read rigid.drawPosition, drawRotation": {
    of: "boxes",
    sizes: around(200),
    prepare(count) {
      const world = newWorld(2);
      const boxes = range(count).map((i) => world.addRigid({ shape: "box", size: at(1, 1), position: at(2 * i, 0) }));
      return {
        before: () => world.advance(0.01),
        run: () => boxes.reduce((sum, box) => sum + box.drawPosition.x + Number(box.drawRotation), 0),
      };
    },
  },
  "step with contactEvents": {
    of: "discs",
    sizes: around(1000),
    beside: "without",
    prepare(count) {
      const [world, other] = [true, false].map((reports) => stepped(dropPile(2, count, reports), 20));
      return {
        run() {
          world.step();
          world.contactEvents;
        },
        baseline: () => other.step(),
      };
    },
  },
};
