import { World } from "tautly/2d";
import { addBodyMesh, follow, PointerDrag, TilemapCollider } from "tautly/phaser";
import { atlas, FRAME, HEIGHT, WIDTH } from "./picture.js";

export async function start(Phaser, type) {
  const scene = new Phaser.Scene("only");
  const game = new Phaser.Game({
    type: Phaser[type],
    width: WIDTH,
    height: HEIGHT,
    banner: false,
    audio: { noAudio: true },
    scene,
  });
  await new Promise((resolve) => game.events.once("ready", resolve));
  const render = () => game.step(0, 1000 / 60);
  render();
  scene.textures.addCanvas("atlas", atlas()).add("picture", 0, FRAME.x, FRAME.y, FRAME.width, FRAME.height);
  return {
    World,
    TilemapCollider,
    scene,
    show: (body, options) => addBodyMesh(scene, body, "atlas", { frame: "picture", ...options }),
    follow: (target) => follow(scene.add.image(0, 0, "atlas", "picture"), target),
    drag: (world) => new PointerDrag(scene, world),
    lookAt: (x, y, zoom) => scene.cameras.main.setZoom(zoom).centerOn(x, y),
    render,
  };
}
