import { World } from "tautly/3d";
import { startThreads } from "tautly/threads";

function dropCloth(threads) {
  const world = new World({ threads, sleep: false });
  const sheet = { origin: { x: 0, y: 0, z: 0 }, across: { x: 1, y: 0, z: 0 }, down: { x: 0, y: 0, z: 1 } };
  const cloth = world.addCloth({ ...sheet, columns: 40, rows: 40 });
  cloth.at(0, 0).pin();
  return world;
}

/** Steps two worlds, without yielding, until the workers of one have done their share. */
window.compare = async () => {
  const threads = await startThreads({ workers: 2, threshold: 0 });
  const [shared, alone] = [dropCloth(threads), dropCloth()];
  while (threads.blocks < 500) for (const world of [shared, alone]) world.step();
  const restored = new World();
  restored.restore(shared.snapshot());
  const hashes = [shared, alone, restored].map((world) => world.hash());
  const isDrawnAlike = shared.bodies[0].positions.every((value, i) => value === alone.bodies[0].positions[i]);
  window.dispose = () => shared.dispose();
  return { hashes, isDrawnAlike };
};
