// One test body for both dimensions.
import { describe } from "vitest";
import { flatSpace, solidSpace } from "./geometries.js";

export { flatSpace, solidSpace };

export function inEachSpace(tests) {
  for (const space of [flatSpace, solidSpace]) describe(space.name, () => tests(space));
}
