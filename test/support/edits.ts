// Random edits, for fast-check.
import fc from "fast-check";
import { ALL_NAMES, COMMON_NAMES } from "./edit-calls.js";
import { range } from "./vectors.js";

export { applyEdit, newScene, playEdit, removeEverything } from "./edit-calls.js";

const choice = fc.nat(999);
/** On a coarse grid, so that points often coincide or fall in line. */
const point = fc.tuple(...range(3).map(() => fc.integer({ min: -6, max: 6 }).map((n) => n / 2)));

/** `frame` is the seconds to advance by after the edit: 0 for none, or "step" for one whole step. */
const editFrom = (names) =>
  fc.record(
    {
      name: fc.constantFrom(...names),
      i: choice,
      j: choice,
      k: choice,
      p: point,
      q: point,
      frame: fc.constantFrom(0, "step", 0.005, 0.06),
    },
    { noNullPrototype: true },
  );

export const anyEdit = editFrom(COMMON_NAMES);
export const anyEditOfAll = editFrom(ALL_NAMES);
