// The scenes that several features are timed in.
import type { Cloth, Rope, World } from "../../dist/3d.js";
import { sheet } from "../costs/sheet.js";
import { loadWorld } from "../engine.js";
import { pile } from "../scenes/pile.js";
import type { Dimension, Vector } from "../scenes/scene.js";

const WORLDS = { 2: await loadWorld(2), 3: await loadWorld(3) };

export const ROPE_SPACING = 5;

export const at = (x: number, y: number, z = 0): Vector => ({ x, y, z });

export const range = (length: number): number[] => [...new Array(length).keys()];

export const sideOf = (particles: number): number => Math.max(2, Math.round(Math.sqrt(particles)));

/** A world that fell asleep would have nothing to time. */
export const newWorld = (dimension: Dimension, options: ConstructorParameters<typeof World>[0] = {}): World =>
  new WORLDS[dimension]({ sleep: false, ...options });

/** Ropes of 20 segments, 2 m long, that swing from pins along the x axis and never meet. */
export function hangRopes(world: World, count: number): Rope[] {
  return range(count).map((i) => {
    const rope = world.addRope({ from: at(ROPE_SPACING * i, 0), to: at(ROPE_SPACING * i + 1.2, -1.6), segments: 20 });
    rope.first.pin();
    return rope;
  });
}

/** A square from (-1, 0) to (1, -2), pinned along its top. */
export function hangCurtain(world: World, particles: number, breakForce?: number): Cloth {
  const side = sideOf(particles);
  const cloth = world.addCloth({ ...sheet(side), down: at(0, -2), breakForce });
  for (const column of range(side)) cloth.at(column, 0).pin();
  return cloth;
}

/** About 10 deep, at any count. */
export function dropPile(dimension: Dimension, count: number, contactEvents = false): World {
  const half = 0.3 + 0.055 * (count / 10) ** (1 / (dimension - 1));
  const world = newWorld(dimension, { bounds: { min: at(-half, 0, -half), max: at(half, 100, half) } });
  const { positions, radius } = pile(dimension, count, half);
  world.addParticles({ positions, radius, contactEvents });
  return world;
}

export function stepped(world: World, steps = 2): World {
  for (let i = 0; i < steps; i++) world.step();
  return world;
}
