import { type Scene, type SolidScene, scenes } from "../scenes/index.js";
import type { Tool } from "../src/adapters/canvas.js";
import { FlatStage } from "./flat-stage.js";
import { SolidStage } from "./solid-stage.js";

declare global {
  /** The running scene, within reach of the browser's console: try `stage.world.wind = { x: 2000, y: 0 }`. */
  var stage: FlatStage | SolidStage;
}

/** Seconds. After a pause, a scene must not move its colliders by more time than the world catches up on. */
const LONGEST_FRAME = 0.1;

const find = <E extends HTMLElement>(selector: string): E => document.querySelector(selector) as E;
const canvas = find<HTMLCanvasElement>("canvas");
const toolButtons = document.querySelectorAll<HTMLButtonElement>("fieldset button");
const sceneLinks = Object.entries(scenes).map(([name, scene]) => ({
  scene,
  link: Object.assign(document.createElement("a"), { href: `#${name}`, textContent: name }),
}));

function sceneInAddress(): Scene | SolidScene {
  return (sceneLinks.find(({ link }) => link.hash === location.hash) ?? sceneLinks[0]).scene;
}

function selectTool(tool: Tool): void {
  stage.tool = tool;
  for (const button of toolButtons) button.ariaPressed = String(button.value === tool);
}

function startScene(tool: Tool): void {
  const current = sceneInAddress();
  for (const { scene, link } of sceneLinks) link.ariaCurrent = String(scene === current);
  find("[aria-current=true]").scrollIntoView({ block: "nearest", inline: "nearest" });
  find("#hint").textContent = current.hint;
  globalThis.stage?.dispose();
  globalThis.stage = "camera" in current ? new SolidStage(canvas, current) : new FlatStage(canvas, current);
  selectTool(tool);
}

function animate(before?: number): void {
  requestAnimationFrame((now) => {
    stage.advance(Math.min(LONGEST_FRAME, (now - (before ?? now)) / 1000));
    stage.draw();
    animate(now);
  });
}

find("nav").append(...sceneLinks.map(({ link }) => link));
startScene("drag");
animate();

for (const button of toolButtons) button.addEventListener("click", () => selectTool(button.value as Tool));
find("#reset").addEventListener("click", () => startScene(stage.tool));
addEventListener("hashchange", () => startScene("drag"));
new ResizeObserver(() => stage.resize()).observe(canvas);
