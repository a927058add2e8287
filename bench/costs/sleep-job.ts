import type { Body, World } from "../../dist/3d.js";
import { loadWorld } from "../engine.js";
import { meanMillisecondsOf, medianOf, repeatWhenWarm } from "../harness/timing.js";
import type { Dimension } from "../scenes/scene.js";
import { sheet } from "./sheet.js";

const SPACING = 4;
const LONGEST_WAIT = 120;
/** Too few for anything that was kicked to fall asleep again. */
const FRAMES = 60;
const KICK = { x: 0.5, y: 0.5, z: 0 };

/** Each makes one group of things at `x`, clear of the next group. There is a floor at y = 0. */
const GROUPS = {
  ropes: (world: World, x: number): Body[] =>
    [3, 6, 9, 12].map((y) => {
      const rope = world.addRope({ from: { x, y, z: 0 }, to: { x, y: y - 2, z: 0 }, segments: 50 });
      rope.first.pin();
      return rope;
    }),
  cloth(world: World, x: number): Body[] {
    const cloth = world.addCloth({ ...sheet(16), origin: { x, y: 3, z: 0 }, down: { x: 0, y: -2, z: 0 } });
    for (let column = 0; column < cloth.columns; column++) cloth.at(column, 0).pin();
    return [cloth];
  },
  boxes: (world: World, x: number): Body[] =>
    [0.5, 1.5, 2.5].map((y) => world.addRigid({ shape: "box", size: { x: 1, y: 1, z: 1 }, position: { x, y, z: 0 } })),
  balls(world: World, x: number, dimension: Dimension): Body[] {
    world.addCollider({ shape: "box", hollow: true, position: { x, y: 2, z: 0 }, size: { x: 1.1, y: 3, z: 0.3 } });
    const positions = Array.from({ length: 100 }, (_, i) =>
      [x - 0.47 + 0.101 * (i % 10) + 0.01 * (i % 3), 0.6 + 0.11 * Math.floor(i / 10), 0.01 * (i % 7)].slice(
        0,
        dimension,
      ),
    );
    return [world.addParticles({ positions: positions.flat(), radius: 0.04, selfCollides: true })];
  },
};

export type GroupName = keyof typeof GROUPS;
export const GROUP_NAMES = Object.keys(GROUPS) as GroupName[];

/** Lets a scene fall asleep, and times it from there: as it is, and with every second group or all of them kicked. */
export async function timeSleep(dimension: Dimension, name: GroupName, count: number) {
  const world = new (await loadWorld(dimension))();
  world.addCollider({ shape: "plane", normal: { x: 0, y: 1, z: 0 } });
  const groups = Array.from({ length: count }, (_, i) => GROUPS[name](world, SPACING * i, dimension));
  while (!world.asleep) {
    if (world.time > LONGEST_WAIT) throw new Error(`${name} in ${dimension}D is still awake after ${LONGEST_WAIT} s`);
    world.step();
  }
  const seconds = world.time;
  const settled = world.snapshot();
  const time = (kicked: Body[][], sleep: boolean): number => {
    world.restore(settled);
    world.sleep = sleep;
    for (const body of kicked.flat()) for (let i = 0; i < body.count; i++) body.particle(i).velocity = KICK;
    return meanMillisecondsOf(FRAMES, () => world.step());
  };
  const everySecond = groups.filter((_, i) => i % 2 === 0);
  const runs = repeatWhenWarm(() => ({
    off: time(groups, false),
    all: time(groups, true),
    half: time(everySecond, true),
    one: time(groups.slice(0, 1), true),
    none: time([], true),
  }));
  const median = (key: keyof (typeof runs)[0]): number => medianOf(runs, (run) => run[key]);
  return {
    seconds,
    off: median("off"),
    all: median("all"),
    half: median("half"),
    one: median("one"),
    none: median("none"),
  };
}
