// An edit is timed with the step after it, because the engine may put work off until then.
import type { World as FlatWorld } from "../../dist/2d.js";
import type { World } from "../../dist/3d.js";
import type { Dimension } from "../scenes/scene.js";
import { around, type Feature, type Features } from "./feature.js";
import { at, dropPile, hangCurtain, hangRopes, newWorld, ROPE_SPACING, range, sideOf, stepped } from "./worlds.js";

type Edit = (frame: number) => unknown;
type Stage = (size: number) => World;

/** Frames that a thing lasts, where one is added in each. */
const LIFETIME = 10;

/** Makes an edit in every frame of a scene, and none in its twin. */
function edit(
  usual: number,
  of: string,
  stage: Stage,
  start: (world: World, size: number) => Edit,
  frames?: number,
): Feature {
  return {
    of,
    sizes: around(usual),
    beside: "a step",
    prepare(size) {
      const [world, twin] = [stepped(stage(size)), stepped(stage(size))];
      const change = start(world, size);
      return {
        frames,
        run(frame) {
          change(frame);
          world.step();
        },
        baseline: () => twin.step(),
      };
    },
  };
}

const staged =
  (dimension: Dimension, fill: (world: World, size: number) => unknown): Stage =>
  (size) => {
    const world = newWorld(dimension);
    fill(world, size);
    return world;
  };

const ropes = staged(2, hangRopes);
const discs: Stage = (count) => stepped(dropPile(2, count), 20);
const boxes = staged(2, (world, count) => {
  world.addCollider({ shape: "plane", normal: at(0, 1) });
  for (const i of range(count)) world.addRigid({ shape: "box", size: at(1, 1), position: at(2 * i, 0.5) });
});
const meshCurtain = staged(3, (world, particles) => {
  const { positions, triangles } = hangCurtain(newWorld(3), particles);
  world.addCloth({ positions, indices: triangles, pinned: range(sideOf(particles)) });
});

function churn(add: (frame: number) => { remove(): void }): Edit {
  const made: { remove(): void }[] = [];
  return (frame) => {
    made.push(add(frame));
    if (made.length > LIFETIME) made.shift()?.remove();
  };
}

/** A blade goes up a curtain from its hem, a row in each frame, and then starts another slit. */
const slit =
  (dimension: Dimension) =>
  (world: World, particles: number): Edit => {
    const cells = sideOf(particles) - 1;
    const gap = 2 / cells;
    return (frame) => {
      const x = -1 + gap * (((cells >> 1) + 3 * Math.floor(frame / cells)) % cells) + 0.4 * gap;
      const y = -2 + gap * ((frame % cells) - 0.3);
      if (dimension === 2) (world as unknown as FlatWorld).cut(at(x, y), at(x, y + gap));
      else world.cutSwept(at(x, y, -1), at(x, y, 1), at(x, y + gap, -1), at(x, y + gap, 1));
    };
  };

/** A hand pulls through a curtain that is too weak for it. */
const rip = (dimension: Dimension) =>
  edit(
    4000,
    "particles",
    staged(dimension, (world, particles) => hangCurtain(world, particles, 100 / sideOf(particles))),
    (world) => {
      let hand = world.grab(at(0, -1));
      return (frame) => {
        const [x, age] = [0.8 * Math.sin(Math.floor(frame / 4)), frame % 4];
        if (age === 0) {
          hand?.release();
          hand = world.grab(at(x, -1), { reach: 1 });
        }
        hand?.moveTo(at(x + 0.05 * age, -1.1 - 0.1 * age, 0.05 * age));
      };
    },
    40,
  );

export const features: Features = {
  "grab, drag, release": edit(4000, "particles", staged(3, hangCurtain), (world) => {
    let hand: ReturnType<World["grab"]>;
    return (frame) => {
      if (frame % LIFETIME === 0) {
        hand?.release();
        hand = world.grab(at(0, -1), { reach: 1 });
      }
      hand?.moveTo(at(0, -1, 0.01 * (frame % LIFETIME)));
    };
  }),
  "pin and unpin": edit(100, "ropes", ropes, (world) => {
    const particle = world.bodies[0].particle(10);
    return () => (particle.pinned ? particle.unpin() : particle.pin());
  }),
  "moveTo on every pin": edit(100, "ropes", ropes, (world) => {
    const pins = world.bodies.map((rope) => rope.particle(0));
    return (frame) => {
      for (const [i, pin] of pins.entries()) pin.moveTo(at(ROPE_SPACING * i + 0.1 * Math.sin(frame / 10), 0));
    };
  }),
  "applyForce on every disc": edit(1000, "discs", discs, (world, count) => {
    const [body] = world.bodies;
    const force = at(0, -0.1);
    return () => {
      for (let i = 0; i < count; i++) body.particle(i).applyForce(force);
    };
  }),
  "cut a rope": edit(
    100,
    "ropes",
    ropes,
    (world) => {
      const lengths = world.bodies;
      return (frame) => {
        const { x, y } = lengths[frame].particle(10).position;
        (world as unknown as FlatWorld).cut(at(x - 0.5, y - 0.01), at(x + 0.5, y - 0.01));
      };
    },
    10,
  ),
  "cut cloth, 2D": edit(4000, "particles", staged(2, hangCurtain), slit(2), 40),
  "cut cloth, 3D": edit(4000, "particles", staged(3, hangCurtain), slit(3), 40),
  "cut mesh cloth": edit(2000, "particles", meshCurtain, slit(3), 40),
  "tear cloth, 2D": rip(2),
  "tear cloth, 3D": rip(3),
  "reel a rope": edit(100, "ropes", ropes, (world) => {
    const [rope] = hangRopes(world, 1);
    rope.translate(at(-2 * ROPE_SPACING, 0));
    return (frame) => {
      rope.length = 2 + Math.sin(frame / 20);
    };
  }),
  "add and remove a particle": edit(2000, "discs", discs, (world) =>
    churn(() => world.addParticle({ position: at(0, 3), velocity: at(0, 10), radius: 0.05 })),
  ),
  "add and remove a link": edit(100, "ropes", ropes, (world) => {
    const all = world.bodies;
    const end = (i: number) => all[i % all.length].particle(20);
    return churn((frame) => world.addLink(end(frame), end(frame + 1), { stiffness: 0.01 }));
  }),
  "add and remove a rope": edit(100, "ropes", ropes, (world) =>
    churn((frame) => world.addRope({ from: at(3 * frame, 5), to: at(3 * frame + 2, 5) })),
  ),
  "add and remove a rigid box": edit(200, "boxes", boxes, (world) =>
    churn((frame) => world.addRigid({ shape: "box", size: at(1, 1), position: at(2 * frame, 5) })),
  ),
  "add and remove a collider": edit(2000, "discs", discs, (world) =>
    churn((frame) => world.addCollider({ shape: "ball", position: at(frame, 5), radius: 0.3 })),
  ),
  "move a collider": edit(2000, "discs", discs, (world) => {
    const paddle = world.addCollider({ shape: "ball", position: at(0, 2), radius: 0.3 });
    return (frame) => paddle.moveTo(at(0, 1.5 + 0.5 * Math.cos(frame / 10)));
  }),
  "follow a wearer": edit(1000, "particles", staged(3, hangCurtain), (world) => {
    const follower = world.bodies[0].follow({ maxDistance: 0.5 });
    return (frame) => follower.moveTo(at(0, 0, 0.2 * (1 - Math.cos(frame / 10))));
  }),
};
