import type { Container } from "pixi.js";
import type { Body, Particle } from "../../2d.js";
import { refuse } from "../shared/checks.js";
import { type FollowOptions, followerOf } from "../shared/sprite-follower.js";

/**
 * Keeps a sprite, or any container, on a particle or on a body's centre, whenever Pixi renders. It is hidden once the
 * target is removed. Returns a function that stops this; destroying the sprite stops it too.
 */
export function follow(sprite: Container, target: Body | Particle, options: FollowOptions = {}): () => void {
  if (!sprite?.addChild) refuse("follow: sprite", "a Sprite or another Container", sprite);
  const move = followerOf(sprite, target, options);
  const own = sprite.onRender;
  let isFollowing = true;
  const onRender: Container["onRender"] = (renderer) => {
    if (isFollowing) move();
    own?.call(sprite, renderer);
  };
  sprite.onRender = onRender;
  move();
  return () => {
    isFollowing = false;
    if (sprite.onRender === onRender) sprite.onRender = own;
  };
}
