import { ballPit } from "./ball-pit.js";
import { boxStack } from "./box-stack.js";
import { bridge } from "./bridge.js";
import { cape } from "./cape.js";
import { cloth } from "./cloth.js";
import { drape } from "./drape.js";
import { flag } from "./flag.js";
import { grapple } from "./grapple.js";
import { jellyCar } from "./jelly-car.js";
import { jellyLetters } from "./jelly-letters.js";
import { particles } from "./particles.js";
import { pulley } from "./pulley.js";
import { ragdoll } from "./ragdoll.js";
import { rope } from "./rope.js";

export type { Play, Scene, SolidScene } from "./scene.js";
export const scenes = {
  rope,
  cloth,
  particles,
  pulley,
  grapple,
  bridge,
  "ball-pit": ballPit,
  drape,
  "box-stack": boxStack,
  ragdoll,
  "jelly-car": jellyCar,
  "jelly-letters": jellyLetters,
  flag,
  cape,
};
