import * as planck from "planck";
import { World } from "tautly/2d";
import { CanvasView } from "tautly/canvas";
import { PlanckCoupling } from "tautly/planck";

const gravity = { x: 0, y: -10 };
const host = new planck.World({ gravity });
const world = new World({ gravity });
const coupling = new PlanckCoupling(world, host);

function addBox(x: number, y: number, width: number, height: number, density: number): planck.Body {
  const body = host.createBody({ type: density > 0 ? "dynamic" : "static", position: { x, y } });
  body.createFixture(new planck.Box(width / 2, height / 2), { density, friction: 0.8 });
  return body;
}

addBox(0, -0.5, 30, 1, 0);
for (const x of [-2, 2]) {
  // A swing that starts to one side, with crates on it.
  const plank = addBox(x + 0.6, 1.5, 2, 0.2, 50);
  for (const end of [-0.9, 0.9]) {
    const rope = world.addRope({ from: { x: x + end, y: 4.6 }, to: { x: x + end + 0.6, y: 1.6 }, radius: 0.025 });
    rope.first.pin();
    coupling.tie(rope.last, plank);
  }
  for (let level = 0; level < 2 + x / 2; level++) addBox(x + 0.6, 1.86 + 0.52 * level, 0.5, 0.5, 20);
}

// Planck's shapes are colliders in the world, so the view draws them too.
const area = { min: { x: -4, y: -0.2 }, max: { x: 4, y: 4.8 } };
const view = new CanvasView(document.querySelector("canvas") as HTMLCanvasElement, world, { area, yUp: true });

let before: number | undefined;
let owed = 0;
requestAnimationFrame(function frame(now) {
  owed = Math.min(owed + (now - (before ?? now)) / 1000, 0.1);
  before = now;
  for (; owed > 0; owed -= 1 / 60) coupling.step();
  view.draw();
  requestAnimationFrame(frame);
});
