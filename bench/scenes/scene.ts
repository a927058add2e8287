// Scenes are plain data in SI units, y up. They hold no engine code.
import type { Lattice } from "./lattice.js";

/** m/s² */
export const GRAVITY = 9.81;
export const FRAME_SECONDS = 1 / 60;
export const FRAMES = 180;

export type Dimension = 2 | 3;

/** Error figures by the name of their measure. */
export type Errors = Record<string, number>;

/** Watches one run of a scene. `positions` is reused between frames. */
export interface Meter {
  observe(positions: Float32Array, frame: number): void;
  result(): Errors;
}

/** One rope, cloth or pile: a run of the scene's particles. */
export interface Part {
  start: number;
  /** Flat index pairs, counted from `start`. */
  edges: number[];
  /** One for each particle; 0 pins it. */
  masses: number[];
}

export interface Layout {
  dimension: Dimension;
  /** Flat coordinates of every particle at the start. */
  positions: number[];
  parts: Part[];
}

/** In 2D, z is 0. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** A fixed collider. Engines without planes use a wall's `slab`: a box whose face lies in the plane. */
export type Obstacle =
  | { shape: "ball"; position: Vector; radius: number }
  | { shape: "wall"; point: Vector; normal: Vector; slab: { position: Vector; halfSize: Vector } };

export function slabOf(obstacle: Obstacle) {
  if (obstacle.shape !== "wall") throw new Error(`This contender has only walls, got a ${obstacle.shape}`);
  return obstacle.slab;
}

interface Measured extends Layout {
  frames: number;
  createMeter(): Meter;
}

export interface Colliding extends Measured {
  /** Of every particle. */
  radius: number;
  /** Of every particle and obstacle. Nothing bounces. */
  friction: number;
  obstacles: Obstacle[];
}

/** Nothing collides. */
export interface HangingScene extends Measured {
  kind: "ropes" | "cloth";
}

/** Discs or spheres that stand for particles, so their rotation is locked. */
export interface PileScene extends Colliding {
  kind: "pile";
}

/** A loose square of 3D cloth that does not resist bending. Its one part has the rigid edges, across and down. */
export interface FabricScene extends Colliding {
  kind: "fabric";
  /** Particles along each side. */
  side: number;
  width: number;
  /** Flat index pairs: a spring across each cell. */
  diagonals: number[];
  /** Force per length of a diagonal. */
  shearStiffness: number;
  triangles: number[];
  /** 1/s */
  drag: number;
  selfCollides: boolean;
}

/** Each part is the outline of a 2D blob that keeps its area and its edges' lengths. */
export interface JellyScene extends Colliding {
  kind: "jelly";
}

/** Rigid squares that are free to turn. The positions are their centres. */
export interface BoxesScene extends Colliding {
  kind: "boxes";
  side: number;
}

/** Elastic solids that keep their volume. Each part is the surface of one. */
export interface SolidsScene extends Colliding {
  kind: "solids";
  lattice: Lattice;
  /** For engines that do not fill a surface themselves: flat coordinates of each solid's whole lattice. */
  fillings: number[][];
}

export type Scene = HangingScene | PileScene | FabricScene | JellyScene | BoxesScene | SolidsScene;
