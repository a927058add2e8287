import type { Body, World } from "../../dist/3d.js";
import { loadWorld } from "../engine.js";
import { coordinatesOf, pointsOf } from "../scenes/layout.js";
import {
  type Dimension,
  type FabricScene,
  GRAVITY,
  type HangingScene,
  type PileScene,
  type Scene,
} from "../scenes/scene.js";
import type { Simulator } from "./simulation.js";

// In the hanging scenes, the rivals run with neither drag nor collisions.
const HANGING = { drag: 0, collides: false };

export async function tautlySimulator(dimension: Dimension, substeps: number | undefined): Promise<Simulator> {
  const World = await loadWorld(dimension);
  const gravity = { x: 0, y: -GRAVITY, z: 0 };
  return (scene) => {
    const world = new World({ gravity, sleep: false, substeps });
    const bodies = addScene(world, scene);
    return {
      step: () => world.step(),
      readPositions(out) {
        for (const [i, { start }] of scene.parts.entries()) out.set(bodies[i].positions, start * dimension);
      },
    };
  };
}

/** Returns a body for each part. */
function addScene(world: World, scene: Scene): Body[] {
  if (scene.kind !== "pile" && scene.kind !== "fabric") return addHanging(world, scene);
  const { obstacles, friction } = scene;
  for (const obstacle of obstacles) {
    if (obstacle.shape === "ball") world.addCollider({ ...obstacle, friction });
    else world.addCollider({ shape: "plane", point: obstacle.point, normal: obstacle.normal, friction });
  }
  return [scene.kind === "pile" ? addPile(world, scene) : addFabric(world, scene)];
}

function addHanging(world: World, scene: HangingScene): Body[] {
  return scene.parts.map((part) => {
    const body =
      scene.kind === "ropes"
        ? world.addRope({ points: pointsOf(scene, part), ...HANGING })
        : world.addNetwork({ positions: coordinatesOf(scene, part), links: part.edges, ...HANGING });
    for (const [i, mass] of part.masses.entries()) {
      if (mass === 0) body.particle(i).pin();
      else body.particle(i).mass = mass;
    }
    return body;
  });
}

function addPile(world: World, { positions, radius, friction }: PileScene): Body {
  return world.addParticles({ positions, radius, friction, restitution: 0, drag: 0 });
}

function addFabric(world: World, scene: FabricScene): Body {
  const { side, width, shearStiffness, radius, friction, drag, selfCollides } = scene;
  const [part] = scene.parts;
  const cloth = world.addCloth({
    origin: { x: 0, y: 0, z: 0 },
    across: { x: width, y: 0, z: 0 },
    down: { x: 0, y: 0, z: width },
    columns: side,
    rows: side,
    mass: part.masses.reduce((sum, mass) => sum + mass),
    shearStiffness,
    radius,
    friction,
    drag,
    selfCollides,
    // The rivals' cloth has neither.
    bendStiffness: 0,
    damping: 0,
  });
  for (const [i, point] of pointsOf(scene, part).entries()) cloth.particle(i).position = point;
  return cloth;
}
