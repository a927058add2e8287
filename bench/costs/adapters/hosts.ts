// Each host with a world's bodies in it. What is returned is the adapter's part of a frame, without the host's render.
import type * as Flat from "../../../dist/2d.js";
import type * as Solid from "../../../dist/3d.js";

type Update = () => void;
type Attach = (world: never) => Promise<Update>;

const isRope = <Body extends object, Rope extends Body & { first: unknown }>(body: Body | Rope): body is Rope =>
  "first" in body;

/** Square, so that it repeats along a rope once for each of its widths. */
const picture = (): HTMLCanvasElement => Object.assign(document.createElement("canvas"), { width: 32, height: 32 });

function updateAll(meshes: { update(): void }[]): Update {
  return () => {
    for (let i = 0; i < meshes.length; i++) meshes[i].update();
  };
}

const inThree = (kind: "mesh" | "lines") => async (world: Solid.World) => {
  const { BodyLines, BodyMesh, RopeLine, RopeMesh } = await import("../../../dist/adapters/three.js");
  const [OfRope, OfCloth] = kind === "mesh" ? [RopeMesh, BodyMesh] : [RopeLine, BodyLines];
  return updateAll(
    world.bodies.map((body) => (isRope(body) ? new OfRope(body as Solid.Rope) : new OfCloth(body as Solid.Cloth))),
  );
};

async function inPixi(world: Flat.World): Promise<Update> {
  const { BodyMesh } = await import("../../../dist/adapters/pixi.js");
  const { Texture } = await import("pixi.js");
  const texture = Texture.from(picture());
  return updateAll(world.bodies.map((body) => new BodyMesh({ body, texture })));
}

/** Phaser 3 runs the same update. */
async function inPhaser(world: Flat.World): Promise<Update> {
  const { default: Phaser } = await import("phaser");
  const { addBodyMesh } = await import("../../../dist/adapters/phaser.js");
  const scene = new Phaser.Scene("only");
  const game = new Phaser.Game({ type: Phaser.WEBGL, banner: false, audio: { noAudio: true }, scene });
  await new Promise((resolve) => game.events.once("poststep", resolve));
  game.loop.stop();
  scene.textures.addCanvas("picture", picture());
  for (const body of world.bodies) addBodyMesh(scene, body, "picture");
  // Phaser emits this event with or without them.
  return updateAll(scene.events.listeners("prerender").map((update) => ({ update: update as Update })));
}

/** The context's path methods do nothing, since what they cost is the browser's painting. */
async function onCanvas(world: Flat.World): Promise<Update> {
  const { CanvasView } = await import("../../../dist/adapters/canvas.js");
  const canvas = document.body.appendChild(document.createElement("canvas"));
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  for (const name of ["beginPath", "moveTo", "lineTo", "arc", "fill", "stroke"] as const) context[name] = () => {};
  const view = new CanvasView(canvas, world);
  return () => view.draw();
}

async function asSvg(world: Flat.World): Promise<Update> {
  const { pathFromBody } = await import("../../../dist/svg.js");
  const { bodies } = world;
  return () => void pathFromBody(bodies);
}

export const HOSTS = {
  "three, mesh": { dimension: 3, attach: inThree("mesh") },
  "three, lines": { dimension: 3, attach: inThree("lines") },
  pixi: { dimension: 2, attach: inPixi },
  phaser: { dimension: 2, attach: inPhaser },
  canvas: { dimension: 2, attach: onCanvas },
  "svg, a new string": { dimension: 2, attach: asSvg },
} satisfies Record<string, { dimension: 2 | 3; attach: Attach }>;

export type Host = keyof typeof HOSTS;
