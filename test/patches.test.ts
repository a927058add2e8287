import fc from "fast-check";
import { expect, test } from "vitest";
import { piecesOf } from "../src/collision/pieces.js";
import { refreshSearch } from "../src/collision/refresh.js";
import { Corner, Patch } from "../src/state/constants.js";
import { readList } from "../src/state/heap.js";
import { particlesOf, tuples } from "./support/measures.js";
import { search } from "./support/search.js";
import { inEachSpace } from "./support/spaces.js";
import { checkStructure, simulationOf } from "./support/structure.js";
import { range } from "./support/vectors.js";

function patchesOf(sim, row) {
  const words = readList(sim, sim.bodies.patches[row]);
  const [pieces, owned] = [[], []];
  for (let at = 0; at < words.length; at += 4 * words[at + Patch.units / 4]) {
    const counts = words[at + Patch.cornerCount / 4];
    const corners = words.subarray(at + Patch.size / 4).subarray(0, counts & 0xffff);
    for (const corner of corners) if (corner & Corner.owned) owned.push(corner >> 2);
    for (const bytes of words.subarray(at + Patch.size / 4 + corners.length).subarray(0, counts >> 16))
      pieces.push([...[0, 8, 16].map((shift) => corners[(bytes >> shift) & 255] >> 2), bytes >> 24].join());
  }
  return { pieces: pieces.sort().join(" "), owned: owned.sort().join() };
}

inEachSpace(({ World, v, cut }) => {
  const grid = { origin: v(0, 0), across: v(1, 0), down: v(0, -1), columns: 18, rows: 18 };
  const model = new World().addCloth(grid);
  const builders = {
    grid: (world) => world.addCloth(grid),
    "grid with no diagonals": (world) => world.addCloth({ ...grid, shearStiffness: 0 }),
    mesh: (world) => world.addCloth({ positions: model.positions, indices: model.triangles }),
    network: (world) => world.addNetwork({ positions: model.positions, links: model.edges, selfCollides: true }),
  };
  const share = fc.integer({ min: 0, max: 100 }).map((percent) => percent / 101);
  const anyEdits = fc.array(fc.tuple(fc.nat(3), share, share, fc.boolean()), { minLength: 25, maxLength: 25 });

  test.each(Object.keys(builders))("a %s that is cut bit by bit collides as if it were made that way", (name) => {
    const property = fc.property(fc.noBias(anyEdits), (edits) => {
      const world = new World({ gravity: v(0, 0) });
      const sim = simulationOf(world);
      const body = builders[name](world);
      const row = body.row("test");
      world.step();
      for (const [kind, x, y, steps] of edits) {
        if (kind === 0) body.particle(Math.floor(x * body.count)).remove();
        else cut(world, [x / 2, -y / 2], [x / 2 + 0.1 * (kind - 1), -y / 2 - 0.1 * (3 - kind)]);
        if (steps) world.step();
        else refreshSearch(sim);
        const pieces = piecesOf(sim, row, new Uint8Array(sim.links.count)).flatMap((group) => tuples(group, 4));
        expect(patchesOf(sim, row)).toEqual({
          pieces: pieces.map(String).sort().join(" "),
          owned: particlesOf(body)
            .map((particle) => particle.row("test"))
            .sort()
            .join(),
        });
      }
    });
    fc.assert(property, search(2));
  });

  test.each(["grid", "mesh"])("rays between the cuts of a %s change nothing", (name) => {
    const [looked, unseen] = [true, false].map((looks) => {
      const world = new World();
      const sim = simulationOf(world);
      const body = builders[name](world);
      world.addCollider({ shape: "ball", position: v(0.45, -1.2), radius: 0.2 });
      for (const frame of range(12)) {
        world.step();
        for (const x of [0.7, 0.3, 0.5]) {
          const { y } = body.particle(18 * (17 - frame)).position;
          cut(world, [x, y - 0.02], [x, y + 0.04]);
          if (looks) expect(world.raycast(v(-1, y + 0.2), v(1, 0))?.body).toBe(body);
        }
      }
      world.step();
      checkStructure(sim);
      return world.hash();
    });
    expect(looked).toBe(unseen);
  });

  test("every spoke of a hub is solid", () => {
    const world = new World();
    const on = (turns, radius) => v(radius * Math.cos(2 * Math.PI * turns), radius * Math.sin(2 * Math.PI * turns));
    const positions = [v(0, 0), ...range(13).map((i) => on(i / 13, 1))].flatMap(Object.values);
    const hub = world.addNetwork({ positions, links: range(13).flatMap((i) => [0, i + 1]), radius: 0.01 });
    for (const i of range(13))
      expect(world.raycast(on((i - 0.3) / 13, 0.5), on(i / 13 + 0.25, 1), { maxDistance: 0.1 })?.body).toBe(hub);
  });
});
