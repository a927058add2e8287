import { World } from "tautly/2d";
import { GRAVITY, PALETTE, type Scene } from "./scene.js";
import { ring } from "./trig.js";

/** Places are [x, y]. A rope is its pin's place and its length. */
const LEVELS = [
  {
    sweet: [250, 204],
    ropes: [
      [130, 70, 180],
      [370, 70, 180],
    ],
    stars: [
      [310, 240],
      [400, 250],
      [482, 380],
    ],
    cup: [480, 520],
  },
  {
    sweet: [110, 140],
    ropes: [
      [110, 40, 100],
      [260, 60, 210],
      [400, 90, 300],
    ],
    stars: [
      [180, 255],
      [300, 370],
      [400, 440],
    ],
    cup: [400, 550],
  },
  {
    sweet: [420, 140],
    ropes: [
      [420, 40, 100],
      [270, 60, 190],
    ],
    stars: [
      [330, 240],
      [130, 200],
      [120, 400],
    ],
    cup: [110, 540],
  },
];
const CUP = [
  [-52, -50],
  [-38, 0],
  [38, 0],
  [52, -50],
];
const FLOOR = 600;
/** Seconds from the end of a round to the next. */
const WAIT = 1.6;

const point = ([x, y]: number[]) => ({ x, y });

function build(world: World, { sweet, ropes, stars, cup }: (typeof LEVELS)[number]): void {
  for (const thing of [...world.bodies, ...world.particles, ...world.colliders]) thing.remove();
  // A particle cannot roll, so with friction it could perch on the rim of the cup.
  const ball = world.addParticle({
    position: point(sweet),
    radius: 17,
    mass: 10,
    friction: 0,
    userData: PALETTE.coral,
  });
  for (const [x, y, length] of ropes) {
    const rope = world.addRope({
      from: { x, y },
      to: ball.position,
      length,
      mass: 0.3,
      radius: 2.5,
      collides: false,
      userData: PALETTE.sky,
    });
    rope.first.pin();
    world.addLink(rope.last, ball);
  }
  for (const star of stars) {
    const outline = ring(point(star), 10, 19, 9);
    world.addCollider({
      shape: "polyline",
      points: [...outline, outline[0]],
      radius: 2,
      sensor: true,
      name: "star",
      userData: PALETTE.amber,
    });
  }
  const position = point(cup);
  world.addCollider({ shape: "polyline", points: CUP.map(point), position, radius: 5, userData: PALETTE.mint });
  world.addCollider({
    shape: "box",
    size: { x: 60, y: 12 },
    position: { x: position.x, y: position.y - 12 },
    sensor: true,
    name: "goal",
    userData: "transparent",
  });
}

export default {
  hint: "Swipe across the ropes to drop the sweet into the cup. Take the stars on the way.",
  bounds: { min: { x: 0, y: 0 }, max: { x: 540, y: FLOOR } },
  cutsOnly: true,
  create(bounds) {
    const world = new World({ gravity: GRAVITY, bounds });
    const memory = { level: 0, stars: 0, hasWon: false, hasLost: false, waited: 0 };
    build(world, LEVELS[0]);
    return {
      world,
      memory,
      update(seconds) {
        for (const { collider } of world.contactEvents) {
          if (collider?.removed) continue;
          if (collider?.name === "goal") memory.hasWon = true;
          if (collider?.name !== "star") continue;
          collider.remove();
          memory.stars++;
        }
        memory.hasLost ||= world.particles[0].position.y > FLOOR - 20;
        if (memory.hasWon || memory.hasLost) memory.waited += seconds;
        if (memory.waited < WAIT) return;
        const level = (memory.level + Number(memory.hasWon)) % LEVELS.length;
        Object.assign(memory, { level, stars: 0, hasWon: false, hasLost: false, waited: 0 });
        build(world, LEVELS[level]);
      },
      status() {
        const { level, stars, hasWon, hasLost } = memory;
        const news = hasWon ? "In the cup!" : hasLost ? "Missed" : `Level ${level + 1} of ${LEVELS.length}`;
        return `${news}  ${"★".repeat(stars).padEnd(3, "☆")}`;
      },
    };
  },
} satisfies Scene;
