import p5 from "p5";
import { type Grab, World } from "tautly/2d";
import { drawWorld } from "tautly/canvas";

const world = new World({ gravity: { x: 0, y: 980 } });
const net = world.addCloth({
  origin: { x: 200, y: 40 },
  across: { x: 400, y: 0 },
  down: { x: 130, y: 225 },
  columns: 21,
  rows: 14,
  shearStiffness: 0,
  breakForce: 2000,
});
for (let column = 0; column < 21; column++) net.at(column, 0).pin();

new p5((sketch: p5) => {
  let grab: Grab | undefined;
  const mouse = () => sketch.createVector(sketch.mouseX, sketch.mouseY);

  sketch.setup = () => {
    sketch.createCanvas(800, 500);
  };
  sketch.draw = () => {
    grab?.moveTo(mouse());
    world.advance(sketch.deltaTime / 1000);
    sketch.background("#1e293b");
    drawWorld(sketch.drawingContext as CanvasRenderingContext2D, world, { tension: 300 });
  };
  sketch.mousePressed = () => {
    grab?.release();
    grab = world.grab(mouse(), { reach: 20 });
  };
  sketch.mouseReleased = () => {
    grab?.release();
    grab = undefined;
  };
});
