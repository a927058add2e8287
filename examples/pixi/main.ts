import { Application, Assets, Sprite } from "pixi.js";
import { World } from "tautly/2d";
import { BodyMesh, follow, PointerDrag } from "tautly/pixi";

const app = new Application();
await app.init({ width: 800, height: 500, background: "#1e293b", antialias: true });
document.body.append(app.canvas);
const [twist, banner, face] = await Promise.all(
  ["rope", "banner", "jelly"].map((name) => Assets.load(`/art/${name}.svg`)),
);

const world = new World({ gravity: { x: 0, y: 980 }, bounds: { min: { x: 0, y: 0 }, max: { x: 800, y: 500 } } });

const cloth = world.addCloth({
  origin: { x: 60, y: 40 },
  across: { x: 200, y: 0 },
  down: { x: 0, y: 200 },
  columns: 16,
  rows: 16,
});
for (let column = 0; column < 16; column += 3) cloth.at(column, 0).pin();
app.stage.addChild(new BodyMesh({ body: cloth, texture: banner }));

const rope = world.addRope({ from: { x: 520, y: 40 }, to: { x: 680, y: 160 }, radius: 5 });
rope.first.pin();
app.stage.addChild(new BodyMesh({ body: rope, texture: twist }));

const crate = world.addRigid({ shape: "box", position: { x: 680, y: 195 }, size: { x: 60, y: 60 }, mass: 5 });
world.addLink(rope.last, crate.pointAt({ x: 680, y: 165 }));
follow(app.stage.addChild(new Sprite({ texture: banner, anchor: 0.5, width: 60, height: 60 })), crate);

const outline = Array.from({ length: 24 }, (_, i) => ({
  x: 360 + 60 * Math.cos((i * Math.PI) / 12),
  y: 380 + 60 * Math.sin((i * Math.PI) / 12),
}));
app.stage.addChild(new BodyMesh({ body: world.addSoftBody({ outline }), texture: face }));

new PointerDrag({ app, world });
app.ticker.add((ticker) => world.advance(ticker.deltaMS / 1000));
