import Matter from "matter-js";
import { World } from "tautly/2d";
import { drawWorld } from "tautly/canvas";
import { MatterCoupling } from "tautly/matter";

// An ordinary Matter game.
const { Bodies, Composite, Composites, Engine, Events, Render, Runner } = Matter;
const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const engine = Engine.create();
const options = { width: 800, height: 500, wireframes: false, background: "#1e293b" };
const render = Render.create({ canvas, engine, options });
const ball = Bodies.circle(80, 120, 36, { density: 0.02, frictionAir: 0.001 });
const wall = Composites.stack(480, 240, 3, 6, 0, 0, (x: number, y: number) => Bodies.rectangle(x, y, 40, 40));
const floor = Bodies.rectangle(400, 500, 2000, 40, { isStatic: true, render: { fillStyle: "#475569" } });
Composite.add(engine.world, [ball, wall, floor]);
Render.run(render);
Runner.run(Runner.create(), engine);

// The rope.
const world = new World({ gravity: { x: 0, y: 1000 } });
const rope = world.addRope({ from: { x: 400, y: 30 }, to: { x: 115, y: 110 }, radius: 3 });
rope.first.pin();
const coupling = new MatterCoupling(world, engine, { mirror: (body) => body?.isStatic === true });
coupling.tie(rope.last, ball);
Events.on(engine, "beforeUpdate", () => coupling.beforeStep());
Events.on(engine, "afterUpdate", () => coupling.afterStep());
Events.on(render, "afterRender", () => drawWorld(render.context, world));

canvas.addEventListener("click", ({ offsetX: x, offsetY: y }) => {
  world.cut({ x: x - 20, y: y - 20 }, { x: x + 20, y: y + 20 });
  world.cut({ x: x - 20, y: y + 20 }, { x: x + 20, y: y - 20 });
});
