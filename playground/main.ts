// Shows the page that the address names, and runs its frames.
import { scenes } from "../scenes/index.js";
import { setUpButtons } from "./buttons.js";
import { setUpControls } from "./controls.js";
import { find, findAll, onClick, setText } from "./dom.js";
import { markInGallery, titleOf } from "./gallery.js";
import { attempt } from "./message.js";
import { Player } from "./player.js";
import type { Sandbox } from "./sandbox/sandbox.js";
import { showSourceOf } from "./source.js";
import { FlatStage, fillCanvas } from "./stage/flat-stage.js";

declare global {
  /** Within reach of the browser's console: try `player.stage.world.gravity = { x: 500, y: 0 }`. */
  var player: Player;
}

/** Seconds. After a stall, a scene must not move its colliders by more time than the world catches up on. */
const LONGEST_FRAME = 0.1;

globalThis.player = new Player();
const canvas = find<HTMLCanvasElement>("#canvas");
const refreshControls = setUpControls(player);
let visits = 0;
let sandbox: Sandbox | undefined;
let runFrame: ((seconds: number) => void) | undefined;

function playFrame(seconds: number): void {
  player.advance(seconds);
  player.stage.draw(player.overlays);
  refreshControls();
}

function showPage(page: string, title: string): void {
  for (const part of findAll("[data-on]")) part.hidden = !part.dataset.on?.includes(page);
  for (const link of findAll("[data-page]")) link.ariaCurrent = String(link.dataset.page === page);
  document.title = `${title} · tautly`;
  setText(find("#title"), title);
}

/** Downloads what a page needs, and returns what opens it. Only the 3D scenes need three.js. */
async function prepare(route: string): Promise<() => unknown> {
  if (route === "why") {
    const { whyFrame } = await import("./why/page.js");
    return () => {
      showPage("why", "Why Verlet");
      runFrame = whyFrame;
    };
  }
  if (/^sandbox\b/.test(route)) {
    const { Sandbox } = await import("./sandbox/sandbox.js");
    return () => {
      showPage("sandbox", "Sandbox");
      sandbox ??= new Sandbox(player, canvas);
      const entered = sandbox.enter(route.split("=")[1]);
      runFrame = playFrame;
      return entered;
    };
  }
  const name = Object.hasOwn(scenes, route) ? route : Object.keys(scenes)[0];
  const scene = scenes[name];
  const build =
    "camera" in scene
      ? await import("./stage/solid-stage.js").then((solid) => solid.stageBuilder(canvas, scene))
      : () => {
          const bounds = fillCanvas(scene.bounds, canvas);
          return new FlatStage(canvas, scene.create(bounds), { area: bounds, cutsOnly: scene.cutsOnly });
        };
  return () => {
    sandbox?.leave();
    showPage("scenes", titleOf(name));
    setText(find("#hint"), scene.hint);
    markInGallery(name);
    showSourceOf(name);
    player.show(build);
    player.isPaused = false;
    runFrame = playFrame;
  };
}

async function openRoute(): Promise<void> {
  const visit = ++visits;
  document.body.ariaBusy = "true";
  await attempt("This page cannot be shown", async () => {
    const open = await prepare(location.hash.slice(1));
    // The address may have changed again during the download.
    if (visit !== visits) return;
    await open();
    runFrame?.(0);
  });
  if (visit === visits) document.body.ariaBusy = "false";
}

function animate(before?: number): void {
  requestAnimationFrame((now) => {
    animate(now);
    runFrame?.(Math.min(LONGEST_FRAME, (now - (before ?? now)) / 1000));
  });
}

setUpButtons();
onClick("#reset", async () => {
  const { tool } = player.stage;
  await openRoute();
  player.stage.tool = tool;
});
addEventListener("hashchange", openRoute);
openRoute();
animate();
