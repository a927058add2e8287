import { type Rope, type Vector, World } from "tautly/2d";
import { World as World3D } from "tautly/3d";
import { CanvasView, type CanvasViewOptions } from "tautly/canvas";
import { loadScene, saveScene, stringifyScene } from "tautly/scene";
import { outlinesFromPath } from "tautly/svg";
import { startThreads } from "tautly/threads";

const flat = new World();
const rope: Rope = flat.addRope({ from: { x: 0, y: 0 }, to: { x: 1, y: 0 }, name: "rope" });
const threads = await startThreads({ workers: 1 });
const deep = new World3D({ threads });
const ball = deep.addParticle({ position: { x: 0, y: 0, z: 2 } });
deep.step();
const frame = flat.addSoftBody(outlinesFromPath("M0 0h4v4h-4zM1 1v2h2v-2z")[0]);
const copy: Rope = loadScene(stringifyScene(saveScene(flat)), World).find("rope", "rope");

export function show(canvas: HTMLCanvasElement, options: CanvasViewOptions): Vector {
  return new CanvasView(canvas, flat, options).toPixel(rope.first.drawPosition);
}

/** Never called. If the types had decayed to `any`, these lines would compile. */
export function mistakes(canvas: HTMLCanvasElement): void {
  // @ts-expect-error A 3D vector needs a z.
  deep.addParticle({ position: { x: 0, y: 0 } });
  // @ts-expect-error A vector that is read back is read-only.
  rope.first.position.x = 5;
  // @ts-expect-error Internals are stripped.
  rope.sim;
  // @ts-expect-error The canvas shows only 2D worlds.
  new CanvasView(canvas, deep);
}

console.log(
  JSON.stringify({
    count: rope.count,
    z: ball.position.z,
    view: typeof CanvasView,
    area: Math.round(frame.area),
    copy: copy.count,
    workers: threads.workers,
  }),
);
