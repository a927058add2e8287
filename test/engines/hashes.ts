// Runs in every engine, as one plain script, and prints one line.
import { scenes } from "../../scenes/index.js";
import { loadScene } from "../../src/scene.js";
import { playEdit } from "../support/edit-calls.js";
import { flatSpace, solidSpace } from "../support/geometries.js";

/** Lists of edits, which the bundler fills in. */
declare const SEQUENCES: object[][];
const FRAMES = 40;

/** The hash, and the snapshot's checksum, which covers all that a step works out as well. */
const markOf = (world) => `${world.hash()} ${world.snapshot().subarray(-8).join()}`;

function marksOf({ world, update = (_seconds) => {} }) {
  const built = markOf(world);
  for (let frame = 0; frame < FRAMES; frame++) {
    update(1 / 50);
    world.advance(1 / 50);
  }
  const marks = [built, markOf(world)];
  world.dispose();
  return marks;
}

const marks = {};
for (const [name, scene] of Object.entries(scenes)) marks[name] = marksOf(scene.create(scene.bounds));

const files = import.meta.glob("../../scenes/*.scene.json", { eager: true, query: "?raw", import: "default" });
for (const [path, text] of Object.entries(files))
  marks[path] = marksOf(loadScene(text, (JSON.parse(text).dimension === 2 ? flatSpace : solidSpace).World));

for (const space of [flatSpace, solidSpace]) {
  marks[`random edits in ${space.name}`] = SEQUENCES.map((edits) => {
    const world = new space.World();
    for (const edit of edits) playEdit(space, world, edit);
    return markOf(world);
  });
}

console.log(`marks ${JSON.stringify(marks)}`);
