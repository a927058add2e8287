import { World } from "tautly/2d";
import { Grappler, ROCK } from "./grappler.js";
import { GRAVITY, PALETTE, type Scene } from "./scene.js";
import { sin } from "./trig.js";

const TILE = 30;
/** `#` is rock, `o` a loose ball and `@` the player. */
const LEVEL = [
  "################################",
  "####....#####......######....###",
  "##........##.........###.......#",
  "#.........##..........#........#",
  "#..............................#",
  "#..............................#",
  "#...............#..............#",
  "#..............................#",
  "#..............................#",
  "#..............................#",
  "#.@............................#",
  "####........................o.o#",
  "####........................####",
  "###..........................###",
  "###............oo............###",
  "####..o.o.....####.....o.o..####",
  "##########..########..##########",
  "################################",
].map((row) => [...row]);
const SIZE = { x: TILE * LEVEL[0].length, y: TILE * LEVEL.length };

/** Seconds. */
const FLIGHT = 0.2;
const LONGEST_SWING = 3;
const WAIT_FOR_PLAYER = 4;
/** It turns back this near a side of the level. */
const TURNING_ROOM = 230;
/** It hauls in until the bottom of its swing is at this y, which clears the floor. */
const LOWEST_SWING = 350;
/** It leans into each swing with this acceleration. */
const PUMP = 160;

const placesOf = (mark: string) =>
  LEVEL.flatMap((row, y) =>
    row.flatMap((cell, x) => (cell === mark ? [{ x: TILE * (x + 0.5), y: TILE * (y + 0.5) }] : [])),
  );

/** Swings from side to side of the level. Call it once a frame. */
function fly(player: Grappler, memory: { heading: number; elapsed: number }, seconds: number): void {
  const { body, rope } = player;
  const { x } = body.position;
  const isAtSide = memory.heading * (x - SIZE.x / 2) > SIZE.x / 2 - TURNING_ROOM;
  memory.elapsed += seconds;
  if (!rope) {
    if (memory.elapsed < FLIGHT) return;
    if (isAtSide) memory.heading = -memory.heading;
    // The aim wanders, so that a shot that fails is not tried for ever.
    player.fire({ x: memory.heading * (0.8 + 0.3 * sin(7 * memory.elapsed + x)), y: -1 });
    if (player.rope) memory.elapsed = 0;
    return;
  }
  const hook = rope.first.position;
  if (isAtSide || memory.heading * (x - hook.x) > 0.4 * rope.length || memory.elapsed > LONGEST_SWING) {
    player.letGo();
    memory.elapsed = 0;
    return;
  }
  body.applyForce({ x: memory.heading * PUMP * body.mass, y: 0 });
  player.reel(seconds, Math.max(3 * TILE, LOWEST_SWING - hook.y));
}

export default {
  hint: "Press to fire the hook, hold to haul in, and lift to let go. Left alone, it plays by itself.",
  bounds: { min: { x: 0, y: 0 }, max: SIZE },
  create(bounds) {
    const world = new World({ gravity: GRAVITY, bounds });
    const bedrock = new Array(Math.max(0, Math.ceil((bounds.max.y - SIZE.y) / TILE))).fill(
      LEVEL[LEVEL.length - 1],
    ) as string[][];
    const tiles = [...LEVEL, ...bedrock].map((row) => row.map((cell) => cell === "#"));
    world.addCollider({ shape: "tiles", tiles, tileSize: TILE, group: ROCK, friction: 0.2 });
    for (const position of placesOf("o"))
      world.addParticle({ position, radius: 11, mass: 4, restitution: 0.5, userData: PALETTE.mint });
    const body = world.addParticle({ position: placesOf("@")[0], radius: 13, mass: 40, userData: PALETTE.amber });
    const player = new Grappler(world, body);
    let isPressed = false;
    const memory = { heading: 1, elapsed: 0, idle: WAIT_FOR_PLAYER };
    return {
      world,
      memory,
      update(seconds) {
        memory.idle = isPressed ? 0 : memory.idle + seconds;
        if (memory.idle < WAIT_FOR_PLAYER) player.reel(seconds);
        else fly(player, memory, seconds);
      },
      pointer: {
        press({ x, y }) {
          isPressed = true;
          const direction = { x: x - body.position.x, y: y - body.position.y };
          if (direction.x !== 0 || direction.y !== 0) player.fire(direction);
        },
        lift() {
          isPressed = false;
          memory.idle = 0;
          player.letGo();
        },
      },
    };
  },
} satisfies Scene;
