// A world's lists, which it would make anew each time that it was asked.
import type { Body, Collider, Link, Particle, World } from "../../2d.js";

interface Contents {
  readonly version: number;
  readonly bodies: Body[];
  readonly colliders: Collider[];
  readonly links: Link[];
  readonly particles: Particle[];
}

const known = new WeakMap<World, Contents>();

export function contentsOf(world: World): Contents {
  const { version } = world;
  let contents = known.get(world);
  if (contents?.version !== version) {
    const { bodies, colliders, links, particles } = world;
    contents = { version, bodies, colliders, links, particles };
    known.set(world, contents);
  }
  return contents;
}
