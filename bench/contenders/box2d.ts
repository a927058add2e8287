import { pointsOf } from "../scenes/layout.js";
import { type BoxesScene, FRAME_SECONDS, GRAVITY, type PileScene, slabOf, type Vector } from "../scenes/scene.js";
import type { Simulator } from "./simulation.js";

/** `hertz` is the contacts' stiffness, 30 by default. 2D only. */
export async function box2dSimulator(substeps: number, hertz: number): Promise<Simulator<PileScene | BoxesScene>> {
  // In Node this is the SIMD build, which a browser gets only on a cross-origin-isolated page.
  const box2d = await (await import("box2d3-wasm")).default({ pthreadCount: 0 });
  return (scene) => {
    const settings = box2d.b2DefaultWorldDef();
    settings.gravity.Set(0, -GRAVITY);
    settings.enableSleep = false;
    settings.contactHertz = hertz;
    const world = box2d.b2CreateWorld(settings);

    const body = box2d.b2DefaultBodyDef();
    body.motionLocks.angularZ = scene.kind === "pile";
    const addBody = ({ x, y }: Vector) => {
      body.position.Set(x, y);
      return box2d.b2CreateBody(world, body);
    };
    const shape = box2d.b2DefaultShapeDef();
    shape.material.friction = scene.friction;
    for (const { position, halfSize } of scene.obstacles.map(slabOf)) {
      box2d.b2CreatePolygonShape(addBody(position), shape, box2d.b2MakeBox(halfSize.x, halfSize.y));
    }
    const circle = new box2d.b2Circle();
    circle.center.Set(0, 0);
    circle.radius = scene.radius;
    body.type = box2d.b2BodyType.b2_dynamicBody;
    const bodies = pointsOf(scene, scene.parts[0]).map(addBody);
    for (const each of bodies) {
      if (scene.kind === "pile") box2d.b2CreateCircleShape(each, shape, circle);
      else box2d.b2CreatePolygonShape(each, shape, box2d.b2MakeBox(scene.side / 2, scene.side / 2));
    }
    for (const used of [settings, body, shape, circle]) used.delete();

    return {
      step: () => box2d.b2World_Step(world, FRAME_SECONDS, substeps),
      readPositions(out) {
        for (const [i, each] of bodies.entries()) {
          const position = box2d.b2Body_GetPosition(each);
          out[2 * i] = position.x;
          out[2 * i + 1] = position.y;
          position.delete();
        }
      },
      dispose: () => box2d.b2DestroyWorld(world),
    };
  };
}
