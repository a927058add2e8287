import ballPit from "./ball-pit.js";
import boxStack from "./box-stack.js";
import bridge from "./bridge.js";
import cape from "./cape.js";
import cloth from "./cloth.js";
import drape from "./drape.js";
import flag from "./flag.js";
import grapple from "./grapple.js";
import hammock from "./hammock.js";
import jellies from "./jellies.js";
import jellyCar from "./jelly-car.js";
import jellyLetters from "./jelly-letters.js";
import particles from "./particles.js";
import pulley from "./pulley.js";
import puzzle from "./puzzle.js";
import ragdoll from "./ragdoll.js";
import rope from "./rope.js";
import type { Scene, SolidScene } from "./scene.js";
import web from "./web.js";
import wreckingBall from "./wrecking-ball.js";

export type { Play, Scene, SolidScene } from "./scene.js";
export const scenes: Record<string, Scene | SolidScene> = {
  "jelly-letters": jellyLetters,
  hammock,
  cloth,
  puzzle,
  "wrecking-ball": wreckingBall,
  ragdoll,
  "ball-pit": ballPit,
  drape,
  "jelly-car": jellyCar,
  web,
  flag,
  "box-stack": boxStack,
  bridge,
  jellies,
  grapple,
  cape,
  pulley,
  rope,
  particles,
};
