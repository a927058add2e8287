// The package gives its sources as its types, and they do not compile as a module. `imports` in package.json leads here.
import type Delaunator from "delaunator";

/** Flips edges of a triangulation, in place, until it has the given ones. */
export default class Constrainautor {
  constructor(mesh: Delaunator<ArrayLike<number>>, edges: readonly [number, number][]);
}
