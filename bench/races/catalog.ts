import type { Contender } from "../contenders/contender.js";
import { boxes } from "../scenes/boxes.js";
import { cloth } from "../scenes/cloth.js";
import { drape } from "../scenes/drape.js";
import { folds } from "../scenes/folds.js";
import { jelly } from "../scenes/jelly.js";
import { pile } from "../scenes/pile.js";
import { ropes } from "../scenes/ropes.js";
import type { Errors, Scene } from "../scenes/scene.js";
import { solids } from "../scenes/solids.js";

export interface Race {
  scene(size: number): Scene;
  /** The number of ropes or other bodies, or of particles along a cloth's side. */
  usualSize: number;
  /** The fastest rival known. It sets the accuracy to match and the time to beat. */
  rival: Contender;
  /** Shown for scale. One that turns out as accurate and faster sets the time to beat. */
  others: Contender[];
  /** The ratio to this one is reported, and has no goal. */
  yardstick?: Contender;
  /** The measures that count. On each, tautly must match the rival or reach the value given here. */
  goodEnough: Errors;
  /** How many times as fast as the rival tautly should be, at equal accuracy. */
  goal: number;
}

const plain = (substeps: number): Contender => ({ engine: "plain JavaScript", substeps });
const jolt = (substeps: number, give = 0): Contender => ({ engine: "Jolt SIMD with tethers", substeps, give });
const rapier = (substeps: number): Contender => ({ engine: "Rapier soft bodies", substeps });

const ROPES = { usualSize: 100, goodEnough: { "stretch %": 0.1, "energy lost %": 5 } };
const CLOTH = { usualSize: 64, goodEnough: { "mean strain %": 0.1, "max strain %": 1, "energy lost %": 10 } };
const PILE = { goodEnough: { "mean overlap %": 1, "max overlap %": 10, "rms speed m/s": 0.01, escaped: 0 } };
const FABRIC = { "depth mm": 1, "mean strain %": 0.1, "max strain %": 1, "rms speed m/s": 0.02 };

export const RACES = {
  ropes2d: { ...ROPES, scene: (size) => ropes(2, size, 1), rival: plain(32), others: [rapier(32)], goal: 8 },
  ropes3d: { ...ROPES, scene: (size) => ropes(3, size, 1), rival: jolt(16), others: [], goal: 8 },
  heavy3d: {
    ...ROPES,
    goodEnough: { ...ROPES.goodEnough, "off course %": 5 },
    scene: (size) => ropes(3, size, 1000),
    rival: jolt(64),
    others: [],
    goal: 20,
  },
  cloth2d: { ...CLOTH, scene: (size) => cloth(2, size), rival: plain(16), others: [rapier(16)], goal: 5 },
  cloth3d: { ...CLOTH, scene: (size) => cloth(3, size), rival: jolt(16, 0.2), others: [rapier(32)], goal: 5 },
  pile: {
    ...PILE,
    usualSize: 10_000,
    scene: (size) => pile(2, size),
    rival: { engine: "Box2D v3 SIMD", substeps: 16, hertz: 120 },
    others: [],
    goal: 8,
  },
  // Each is the fastest setting tried that comes to rest under 1.5% mean overlap. In one substep Rapier never rests,
  // and Jolt needs so many passes that it is no faster.
  pile3d: {
    ...PILE,
    usualSize: 3000,
    scene: (size) => pile(3, size),
    rival: { engine: "Rapier SIMD rigid bodies", substeps: 2, hertz: 120 },
    others: [{ engine: "Jolt SIMD rigid bodies", substeps: 2, velocityPasses: 3, positionPasses: 1 }],
    goal: 2,
  },
  // The fastest setting tried that keeps strain under 1% on average and 10% at worst. With no pins there are no tethers.
  drape: {
    usualSize: 64,
    goodEnough: { ...FABRIC, "slip mm": 20 },
    scene: drape,
    rival: { engine: "Jolt SIMD cloth", substeps: 14, give: 0 },
    others: [],
    goal: 2,
  },
  // The fastest setting tried that meets the same limits on strain and lets no edge through. Most of its time goes on
  // finding contacts, so fewer substeps save little.
  selfcloth: {
    usualSize: 40,
    goodEnough: { "most crossings": 0, "crossings left": 0, ...FABRIC },
    scene: folds,
    rival: { engine: "Rapier SIMD cloth", substeps: 4, extraPasses: 1 },
    others: [],
    goal: 2,
  },
  jelly: {
    usualSize: 100,
    goodEnough: {
      "mean area error %": 0.4,
      "mean edge strain %": 2,
      "points inside": 0,
      "rms speed m/s": 0.02,
      escaped: 0,
    },
    scene: jelly,
    rival: { engine: "Rapier blobs", substeps: 8, hertz: 480 },
    others: [],
    goal: 6,
  },
  // Each has the fewest substeps that are good enough, and springs set for the right sag.
  soft3d: {
    usualSize: 16,
    goodEnough: { "mean volume error %": 0.5, "max volume error %": 2, "sag error, % of height": 2.5 },
    scene: solids,
    rival: { engine: "Jolt SIMD tetrahedra", substeps: 3, compliance: 0.0015 },
    others: [{ engine: "Rapier SIMD tetrahedra", substeps: 3, hertz: 5.8 }],
    goal: 2,
  },
  // Each has the fewest substeps tried that are good enough. With one and its usual passes, Matter's stacks fall.
  boxes: {
    usualSize: 500,
    goodEnough: { "max drift mm": 10, "max overlap mm": 5, "rms speed m/s": 0.01 },
    scene: boxes,
    rival: { engine: "Matter", substeps: 4, positionPasses: 6, velocityPasses: 4 },
    others: [{ engine: "Matter", substeps: 2, positionPasses: 12, velocityPasses: 10 }],
    yardstick: { engine: "Box2D v3 SIMD", substeps: 8, hertz: 60 },
    goal: 3,
  },
} satisfies Record<string, Race>;

export type RaceName = keyof typeof RACES;

export function isRaceName(name: string): name is RaceName {
  return Object.hasOwn(RACES, name);
}
