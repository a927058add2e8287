import { pointsOf } from "../scenes/layout.js";
import { type BoxesScene, FRAME_SECONDS, GRAVITY, slabOf } from "../scenes/scene.js";
import type { Simulator } from "./simulation.js";

// Matter's tolerances are made for pixels and milliseconds, with y down.
const PIXELS = 100;
const MS = 1000;

export interface MatterSettings {
  substeps: number;
  /** In each substep. The defaults are 6 and 4. */
  positionPasses: number;
  velocityPasses: number;
}

export async function matterSimulator(settings: MatterSettings): Promise<Simulator<BoxesScene>> {
  const { Bodies, Composite, Engine } = (await import("matter-js")).default;
  const { substeps, positionPasses, velocityPasses } = settings;
  return (scene) => {
    const engine = Engine.create({
      gravity: { x: 0, y: GRAVITY, scale: PIXELS / MS ** 2 },
      positionIterations: positionPasses,
      velocityIterations: velocityPasses,
    });
    const add = (x: number, y: number, width: number, height: number, isStatic: boolean) => {
      const options = { isStatic, friction: scene.friction, frictionAir: 0 };
      const body = Bodies.rectangle(PIXELS * x, -PIXELS * y, PIXELS * width, PIXELS * height, options);
      Composite.add(engine.world, body);
      return body;
    };
    for (const { position, halfSize } of scene.obstacles.map(slabOf))
      add(position.x, position.y, 2 * halfSize.x, 2 * halfSize.y, true);
    const boxes = pointsOf(scene, scene.parts[0]).map(({ x, y }) => add(x, y, scene.side, scene.side, false));
    return {
      step() {
        for (let i = 0; i < substeps; i++) Engine.update(engine, (MS * FRAME_SECONDS) / substeps);
      },
      readPositions(out) {
        for (const [i, { position }] of boxes.entries()) {
          out[2 * i] = position.x / PIXELS;
          out[2 * i + 1] = -position.y / PIXELS;
        }
      },
    };
  };
}
