import type { Particle, Rope, Vector, World } from "tautly/2d";
import { PALETTE } from "./scene.js";

/** The collision group of what a hook can bite. */
export const ROCK = 2;
const ROPE_RADIUS = 2.5;
const SEGMENT_LENGTH = 9;
/** Pixels a second. */
const REEL_SPEED = 150;
/** The reel stops here. */
const SHORTEST_ROPE = 70;

/** A particle with a grappling hook. */
export class Grappler {
  constructor(
    private readonly world: World,
    readonly body: Particle,
  ) {}

  /** The rope that it hangs from, hooked at its `first` end. */
  get rope(): Rope | undefined {
    // It is the world's only body until it is cut.
    return this.world.bodies[0] as Rope | undefined;
  }

  /** Hooks the first rock in this direction, unless that is too near to swing from. */
  fire(direction: Vector): void {
    this.letGo();
    const { world, body } = this;
    const hit = world.raycast(body.position, direction, { mask: ROCK });
    if (!hit || hit.distance < SHORTEST_ROPE) return;
    const { point, normal, distance } = hit;
    const rope = world.addRope({
      from: { x: point.x + ROPE_RADIUS * normal.x, y: point.y + ROPE_RADIUS * normal.y },
      to: body.position,
      segments: Math.ceil(distance / SEGMENT_LENGTH),
      radius: ROPE_RADIUS,
      friction: 0.1,
      userData: PALETTE.sky,
    });
    rope.first.pin();
    world.addLink(rope.last, body);
  }

  /** Hauls in for this long, but not to less than `length`. */
  reel(seconds: number, length = SHORTEST_ROPE): void {
    if (this.world.bodies.length > 1) this.letGo();
    const { rope } = this;
    if (rope && rope.length > length) rope.length = Math.max(length, rope.length - REEL_SPEED * seconds);
  }

  letGo(): void {
    for (const piece of this.world.bodies) piece.remove();
  }
}
