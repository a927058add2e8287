import { ballPit } from "./ball-pit.js";
import { bridge } from "./bridge.js";
import { cloth } from "./cloth.js";
import { drape } from "./drape.js";
import { grapple } from "./grapple.js";
import { particles } from "./particles.js";
import { pulley } from "./pulley.js";
import { rope } from "./rope.js";

export type { Play, Scene, SolidScene } from "./scene.js";
export const scenes = { rope, cloth, particles, pulley, grapple, bridge, "ball-pit": ballPit, drape };
