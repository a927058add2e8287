import type { Dimension, Scene } from "../scenes/scene.js";
import { box2dSimulator } from "./box2d.js";
import { joltSimulator } from "./jolt.js";
import { type JoltPileSettings, joltPileSimulator } from "./jolt-pile.js";
import { joltSolidsSimulator } from "./jolt-solids.js";
import { type MatterSettings, matterSimulator } from "./matter.js";
import { plainSimulator } from "./plain.js";
import { rapierSimulator } from "./rapier.js";
import { rapierFabricSimulator } from "./rapier-fabric.js";
import { rapierJellySimulator } from "./rapier-jelly.js";
import { rapierPileSimulator } from "./rapier-pile.js";
import { rapierSolidsSimulator } from "./rapier-solids.js";
import type { Simulator } from "./simulation.js";
import { tautlySimulator } from "./tautly.js";

/** An engine and its settings, as plain data that can be sent to another process. */
export type Contender =
  | { engine: "tautly"; substeps?: number }
  | { engine: "plain JavaScript"; substeps: number }
  | { engine: "Box2D v3 SIMD"; substeps: number; hertz: number }
  | { engine: "Jolt SIMD with tethers" | "Jolt SIMD cloth"; substeps: number; give: number }
  | ({ engine: "Jolt SIMD rigid bodies" } & JoltPileSettings)
  | { engine: "Rapier soft bodies"; substeps: number }
  | { engine: "Rapier SIMD cloth"; substeps: number; extraPasses: number }
  | { engine: "Jolt SIMD tetrahedra"; substeps: number; compliance: number }
  | ({ engine: "Matter" } & MatterSettings)
  | { engine: "Rapier SIMD rigid bodies" | "Rapier blobs" | "Rapier SIMD tetrahedra"; substeps: number; hertz: number };

export function labelOf({ engine, substeps }: Contender): string {
  return `${engine}, ${substeps === undefined ? "defaults" : `${substeps} substep${substeps === 1 ? "" : "s"}`}`;
}

export async function loadSimulator(contender: Contender, dimension: Dimension): Promise<Simulator> {
  switch (contender.engine) {
    case "tautly":
      return tautlySimulator(dimension, contender.substeps);
    case "plain JavaScript":
      return plainSimulator(contender.substeps);
    case "Box2D v3 SIMD":
      return onlyFor(["pile", "boxes"], await box2dSimulator(contender.substeps, contender.hertz));
    case "Jolt SIMD with tethers":
    case "Jolt SIMD cloth":
      return joltSimulator(contender.substeps, contender.give);
    case "Jolt SIMD rigid bodies":
      return onlyFor(["pile"], await joltPileSimulator(contender));
    case "Jolt SIMD tetrahedra":
      return onlyFor(["solids"], await joltSolidsSimulator(contender.substeps, contender.compliance));
    case "Matter":
      return onlyFor(["boxes"], await matterSimulator(contender));
    case "Rapier blobs":
      return onlyFor(["jelly"], await rapierJellySimulator(contender.substeps, contender.hertz));
    case "Rapier SIMD tetrahedra":
      return onlyFor(["solids"], await rapierSolidsSimulator(contender.substeps, contender.hertz));
    case "Rapier soft bodies":
      return rapierSimulator(dimension, contender.substeps);
    case "Rapier SIMD cloth":
      return onlyFor(["fabric"], await rapierFabricSimulator(contender.substeps, contender.extraPasses));
    case "Rapier SIMD rigid bodies":
      return onlyFor(["pile"], await rapierPileSimulator(contender.substeps, contender.hertz));
  }
}

function onlyFor<Kind extends Scene>(kinds: Kind["kind"][], simulator: Simulator<Kind>): Simulator {
  return (scene) => {
    if (!kinds.includes(scene.kind))
      throw new Error(`This contender runs only ${kinds.join(" and ")} scenes, got "${scene.kind}"`);
    return simulator(scene as Kind);
  };
}
