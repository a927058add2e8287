import type Phaser from "phaser";
import type { Body, Particle } from "../../2d.js";
import { refuse } from "../shared/checks.js";
import { type FollowOptions, followerOf, type Placeable } from "../shared/sprite-follower.js";
import { beforeEachRender } from "./scene.js";

/**
 * Keeps a sprite, or any game object, on a particle or on a body's centre, whenever its scene renders. It is hidden
 * once the target is removed. Returns a function that stops this; destroying the sprite stops it too.
 */
export function follow(
  sprite: Phaser.GameObjects.GameObject & Placeable,
  target: Body | Particle,
  options: FollowOptions = {},
): () => void {
  if (!sprite?.scene?.sys || !("x" in sprite)) refuse("follow: sprite", "a game object that is in a scene", sprite);
  const move = followerOf(sprite, target, options);
  move();
  return beforeEachRender(sprite, move);
}
