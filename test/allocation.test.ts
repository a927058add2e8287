import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { expect, test } from "vitest";
import { worldOfEverything } from "./support/everything.js";
import { inEachSpace } from "./support/spaces.js";

// Code boxes its numbers until it has been optimised. This has that happen sooner.
setFlagsFromString("--interrupt-budget=10000");
const STEPS = 100;
const MOST_ROUNDS = 100;
/** Bytes a step. The smallest object has 16, so one in every step would show. */
const NOISE = 8;

const youngBytes = () => getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space").space_used_size;

function bytesFor(world, steps) {
  globalThis.gc({ type: "minor" });
  const before = youngBytes();
  for (let i = 0; i < steps; i++) world.step();
  return youngBytes() - before;
}

inEachSpace((space) => {
  test("a warmed-up step of a world with one of everything allocates nothing", () => {
    const world = worldOfEverything(space);
    // Reading these has the world keep them up to date.
    for (const body of world.bodies) void body.positions;
    let bytes = Infinity;
    for (let round = 0; round < MOST_ROUNDS && !(Math.abs(bytes) < NOISE); round++)
      bytes = (bytesFor(world, STEPS) - bytesFor(world, 0)) / STEPS;
    expect(Math.abs(bytes)).toBeLessThan(NOISE);
    expect(world.asleep).toBe(false);
  });
});
