import { World } from "tautly/2d";
import { GRAVITY, PALETTE, type Scene } from "./scene.js";
import { ring } from "./trig.js";

const HUB = { x: 320, y: 270 };
const [SPOKES, RINGS, GAP] = [16, 12, 21];

export default {
  hint: "A network of springs that snap. Pull the spider, or cut a spoke and watch the load move.",
  bounds: { min: { x: 0, y: 0 }, max: { x: 640, y: 560 } },
  create(bounds) {
    const world = new World({ gravity: GRAVITY, bounds });
    const knots = Array.from({ length: RINGS }, (_, i) => ring(HUB, SPOKES, GAP * (i + 1))).flat();
    // Each knot is joined to the next one round and the next one out. The last ring only anchors the spokes.
    const inner = knots.slice(0, -SPOKES);
    const links = inner.flatMap((_, i) => [i, i + ((i + 1) % SPOKES ? 1 : 1 - SPOKES), i, i + SPOKES]);
    const web = world.addNetwork({
      positions: knots.flatMap(({ x, y }) => [x, y]),
      links,
      mass: 1,
      radius: 1,
      stiffness: 150,
      damping: 1,
      breakForce: 5000,
      collides: false,
      userData: "#cbd5f5",
    });
    for (let i = inner.length; i < knots.length; i++) web.particle(i).pin();

    const knot = web.particle(3 * SPOKES + 6);
    const end = { x: knot.position.x + 120, y: knot.position.y };
    const thread = world.addRope({ from: knot.position, to: end, segments: 12, mass: 0.05, collides: false });
    const spider = world.addParticle({ position: end, radius: 16, mass: 1, userData: PALETTE.coral });
    world.addLink(knot, thread.first);
    world.addLink(thread.last, spider);
    return { world };
  },
} satisfies Scene;
