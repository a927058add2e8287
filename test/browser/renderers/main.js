// `start(name)` sets the global `host`, which puts one face on every renderer.
import { nameOf } from "./picture.js";

const starters = {
  PixiJS: async () => (await import("./pixi.js")).start(),
  "Phaser 3 in WebGL": () => startPhaser(import("phaser3"), "WEBGL"),
  "Phaser 3 on a canvas": () => startPhaser(import("phaser3"), "CANVAS"),
  "Phaser 4 in WebGL": () => startPhaser(import("phaser"), "WEBGL"),
  "Phaser 4 on a canvas": () => startPhaser(import("phaser"), "CANVAS"),
  three: async () => (await import("./three.js")).start(),
};

async function startPhaser(loading, type) {
  return (await import("./phaser.js")).start((await loading).default, type);
}

window.start = async (name) => {
  window.host = await starters[name]();
};

/** Renders, and names the colour at each x, y. WebGL keeps its picture only until the task ends. */
window.see = (...pixels) => {
  host.render();
  const canvas = document.querySelector("canvas");
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
  copy.drawImage(canvas, 0, 0);
  const density = canvas.width / canvas.clientWidth;
  return pixels.map(([x, y]) => nameOf(copy.getImageData(x * density, y * density, 1, 1).data)).join(" ");
};
