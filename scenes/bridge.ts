import { type Vector, World } from "tautly/2d";
import { GRAVITY, PALETTE, type Scene } from "./scene.js";

const WIDTH = 760;
/** Past the edge of any canvas. */
const FAR = 4000;
/** The left one. It slopes to its lip, so that what lands on it slides to the bridge. */
const CLIFF = [
  [-FAR, 170],
  [0, 170],
  [140, 250],
  [146, 290],
  [118, 350],
  [132, 420],
  [96, 500],
  [104, FAR],
  [-FAR, FAR],
].map(([x, y]) => ({ x, y }));
const LIP = { x: 146, y: 254 };
const PEBBLE_COLORS = [PALETTE.mint, PALETTE.violet, PALETTE.coral];

const mirrored = ({ x, y }: Vector): Vector => ({ x: WIDTH - x, y });

export default {
  hint: "The boulder is forty times as heavy as the bridge. Drop it from higher, or cut the rope.",
  bounds: { min: { x: 0, y: 0 }, max: { x: WIDTH, y: 560 } },
  create(bounds) {
    const world = new World({ gravity: GRAVITY, bounds });
    for (const outline of [CLIFF, CLIFF.map(mirrored)]) world.addCollider({ shape: "polygon", outline, friction: 0.1 });
    const deck = world.addRope({
      from: LIP,
      to: mirrored(LIP),
      length: 500,
      segments: 50,
      radius: 4,
      mass: 2,
      friction: 0.1,
      userData: PALETTE.sky,
    });
    deck.first.pin();
    deck.last.pin();
    world.addParticle({ position: { x: 40, y: 110 }, radius: 34, mass: 80, friction: 0.1, userData: PALETTE.amber });
    for (let i = 0; i < 24; i++) {
      const radius = 9 + ((5 * i) % 7);
      world.addParticle({
        position: { x: 200 + 34 * (i % 12) + i / 2, y: 30 + 60 * Math.floor(i / 12) + ((11 * i) % 24) },
        radius,
        mass: (radius * radius) / 100,
        restitution: 0.3,
        userData: PEBBLE_COLORS[i % PEBBLE_COLORS.length],
      });
    }
    return { world };
  },
} satisfies Scene;
