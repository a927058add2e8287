import type { World as FlatWorld } from "../../dist/2d.js";
import type { Body, Rigid, World } from "../../dist/3d.js";
import { loadWorld } from "../engine.js";
import { coordinatesOf, pointsOf } from "../scenes/layout.js";
import {
  type BoxesScene,
  type Colliding,
  type Dimension,
  type FabricScene,
  GRAVITY,
  type HangingScene,
  type JellyScene,
  type PileScene,
  type Scene,
  type SolidsScene,
} from "../scenes/scene.js";
import type { Simulator } from "./simulation.js";

// In the hanging scenes, the rivals run with neither drag nor collisions.
const HANGING = { drag: 0, collides: false };
// Set, like the rivals' springs, for the sag that the scene asks of its solids.
const SOFTNESS = 0.35;

export async function tautlySimulator(dimension: Dimension, substeps: number | undefined): Promise<Simulator> {
  const World = await loadWorld(dimension);
  const gravity = { x: 0, y: -GRAVITY, z: 0 };
  return (scene) => {
    const world = new World({ gravity, sleep: false, substeps });
    const step = () => world.step();
    if (scene.kind === "boxes") {
      addObstacles(world, scene);
      const boxes = addBoxes(world, scene);
      return { step, readPositions: (out) => out.set(boxes.flatMap(({ position }) => [position.x, position.y])) };
    }
    const bodies = addScene(world, scene);
    return {
      step,
      saves: world,
      readPositions(out) {
        for (const [i, { start, masses }] of scene.parts.entries())
          out.set(bodies[i].positions.subarray(0, masses.length * dimension), start * dimension);
      },
    };
  };
}

/** Returns a body for each part. */
function addScene(world: World, scene: Exclude<Scene, BoxesScene>): Body[] {
  if (!("obstacles" in scene)) return addHanging(world, scene);
  addObstacles(world, scene);
  if (scene.kind === "jelly") return addBlobs(world as unknown as FlatWorld, scene) as unknown as Body[];
  if (scene.kind === "solids") return addSolids(world, scene);
  return [scene.kind === "pile" ? addPile(world, scene) : addFabric(world, scene)];
}

function addObstacles(world: World, { obstacles, friction }: Colliding): void {
  for (const obstacle of obstacles) {
    if (obstacle.shape === "ball") world.addCollider({ ...obstacle, friction });
    else world.addCollider({ shape: "plane", point: obstacle.point, normal: obstacle.normal, friction });
  }
}

function addBoxes(world: World, scene: BoxesScene): Rigid[] {
  const { side, friction } = scene;
  const size = { x: side, y: side, z: side };
  return pointsOf(scene, scene.parts[0]).map((position) => world.addRigid({ shape: "box", size, position, friction }));
}

function addBlobs(world: FlatWorld, scene: JellyScene) {
  const { radius, friction } = scene;
  return scene.parts.map((part) =>
    world.addBlob({ outline: pointsOf(scene, part), mass: part.masses.length, radius, friction, drag: 0 }),
  );
}

function addSolids(world: World, scene: SolidsScene): Body[] {
  const { lattice, radius, friction } = scene;
  const indices = lattice.faces.flat();
  return scene.parts.map((part) =>
    world.addSoftBody({ positions: coordinatesOf(scene, part), indices, softness: SOFTNESS, radius, friction }),
  );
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
