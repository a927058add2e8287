// Default ropes or cloth that swing and touch nothing.
import type { Body, World } from "../../dist/3d.js";
import { type Dimension, GRAVITY } from "../scenes/scene.js";
import { sheet } from "./sheet.js";

/** A number of ropes, or a cloth with this many particles along its side. */
export type Swinger = { ropes: number } | { side: number };

/** Radians. Things are made upright under slanted gravity, so they swing through twice this and never fold. */
const SLANT = 0.5;
const ROPE_LENGTH = 5;
const ROPE_SEGMENTS = 50;
const ROPE_SPACING = 2.5 * ROPE_LENGTH;

export function swingingWorld(Kind: typeof World, dimension: Dimension, swinger: Swinger, collides = true) {
  const aside = GRAVITY * Math.sin(SLANT);
  const gravity = { x: dimension === 2 ? aside : 0, y: -GRAVITY * Math.cos(SLANT), z: aside };
  const world = new Kind({ gravity, sleep: false });
  const bodies =
    "ropes" in swinger ? hangRopes(world, swinger.ropes, collides) : [hangCloth(world, swinger.side, collides)];
  return { world, bodies };
}

function hangRopes(world: World, count: number, collides: boolean): Body[] {
  const perRow = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, i) => {
    const from = { x: (i % perRow) * ROPE_SPACING, y: Math.floor(i / perRow) * ROPE_SPACING, z: 0 };
    const rope = world.addRope({ from, to: { ...from, y: from.y - ROPE_LENGTH }, segments: ROPE_SEGMENTS, collides });
    rope.first.pin();
    return rope;
  });
}

function hangCloth(world: World, side: number, collides: boolean): Body {
  const cloth = world.addCloth({ ...sheet(side), down: { x: 0, y: -2, z: 0 }, collides });
  for (let column = 0; column < side; column++) cloth.at(column, 0).pin();
  return cloth;
}
