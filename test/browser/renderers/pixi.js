import { Application, Container, Rectangle, Sprite, Texture } from "pixi.js";
import { World } from "tautly/2d";
import { BodyMesh, follow, PointerDrag } from "tautly/pixi";
import { atlas, FRAME, HEIGHT, WIDTH } from "./picture.js";

export async function start() {
  const app = new Application();
  await app.init({ width: WIDTH, height: HEIGHT, resolution: 2, autoDensity: true, autoStart: false });
  document.body.append(app.canvas);
  const { source } = Texture.from(atlas());
  const texture = new Texture({ source, frame: new Rectangle().copyFrom(FRAME) });
  const container = app.stage.addChild(new Container({ position: { x: WIDTH / 2, y: HEIGHT / 2 } }));
  container.pivot = container.position;
  return {
    World,
    show: (body, options) => container.addChild(new BodyMesh({ body, texture, ...options })),
    follow: (target) => follow(container.addChild(new Sprite({ texture, anchor: 0.5 })), target),
    drag: (world) => new PointerDrag({ app, world, container }),
    lookAt(x, y, zoom) {
      container.pivot.set(x, y);
      container.scale = zoom;
    },
    render: () => app.render(),
  };
}
