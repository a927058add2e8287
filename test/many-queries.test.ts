import fc from "fast-check";
import { expect, test } from "vitest";
import { everyParticle, tuples } from "./support/measures.js";
import { search } from "./support/search.js";
import { inEachSpace } from "./support/spaces.js";
import { distance, range } from "./support/vectors.js";

const coordinate = fc.integer({ min: -500, max: 500 }).map((hundredths) => hundredths / 100);
const anyPlaces = (count) =>
  fc.array(fc.tuple(coordinate, coordinate, coordinate), { minLength: count, maxLength: count });

/** To the surface of a segment, or of a particle if its ends are one. */
function gapTo(point, [a, b]) {
  const axes = Object.keys(point);
  const span = (axis) => b.position[axis] - a.position[axis];
  const along = axes.reduce((sum, axis) => sum + span(axis) * (point[axis] - a.position[axis]), 0);
  const share = Math.min(1, Math.max(0, along / distance(a.position, b.position) ** 2 || 0));
  const nearest = Object.fromEntries(axes.map((axis) => [axis, a.position[axis] + share * span(axis)]));
  return Math.max(0, distance(point, nearest) - Math.min(a.radius, b.radius));
}

/** Read once, because the check looks at each many times. */
function piecesOf(world) {
  const copy = (particle) => ({ particle, position: { ...particle.position }, radius: particle.radius });
  const points = everyParticle(world).map(copy);
  const segments = world.bodies.flatMap((body) =>
    tuples(body.edges, 2).map((ends) => ends.map((i) => copy(body.particle(i)))),
  );
  return { points, pieces: [...points.map((point) => [point, point]), ...segments] };
}

inEachSpace(({ World, v }) => {
  test.each([0, 1e7])(
    "any number of queries %d from the origin agree with a look at everything, after each kind of change",
    (far) => {
      const at = ([x, y, z]) => v(far + x, y, z / 4);
      const property = fc.property(fc.noBias(anyPlaces(30)), fc.noBias(anyPlaces(25)), (places, probes) => {
        const world = new World();
        const ropes = range(3).map((i) =>
          world.addRope({ from: at(places[i]), to: at([6, i, 0]), segments: 5, collides: i > 0 }),
        );
        const beads = places
          .slice(3)
          .map((place, i) => world.addParticle({ position: at(place), radius: (i % 3) / 10 }));
        const start = world.snapshot();
        const fallWith = (velocity) => () => {
          world.restore(start);
          for (const bead of beads) bead.velocity = velocity;
          world.step();
          ends.push(world.snapshot());
        };
        const ends = [];
        const changes = [
          fallWith(v(60, 0)),
          fallWith(v(0, 60)),
          () => world.restore(ends[0]),
          () => world.step(),
          () => Object.assign(beads[0], { radius: 2 }),
          () => beads[0].remove(),
          () => world.addParticle({ position: at(probes[0]) }),
          () => ropes[0].translate(v(-2, 1)),
        ];
        for (const change of changes) {
          change();
          const hash = world.hash();
          const { points, pieces } = piecesOf(world);
          const [found, right] = [[], []];
          for (const position of probes.map(at)) {
            const inside = points
              .filter((point) => gapTo(position, [point, point]) <= 1.505)
              .map(({ particle }) => particle);
            const { particles } = world.overlap({ shape: "ball", position, radius: 1.505 });
            const miss = world.nearest(position).distance - Math.min(...pieces.map((piece) => gapTo(position, piece)));
            found.push([Math.abs(miss) < 1e-6, particles.length, particles.every((each) => inside.includes(each))]);
            right.push([true, inside.length, true]);
          }
          expect(found).toEqual(right);
          expect(world.hash()).toBe(hash);
        }
      });
      fc.assert(property, search(3));
    },
  );
});

inEachSpace(({ World, dimension, aligned }) => {
  const [left, right, crossing] = [aligned(-2, 1.5, 0), aligned(0, 1.5, 0), aligned(-1, 1.5, 0)];
  const sweep = [aligned(-2, 1.5, -1), aligned(0, 1.5, -1), aligned(-2, 1.5, 1), aligned(0, 1.5, 1)];
  const QUERIES = {
    nearest: (world) => world.nearest(crossing, { reach: 0.1 }),
    "overlap with a ball": (world) => world.overlap({ shape: "ball", position: crossing, radius: 0.1 }).bodies[0],
    "overlap with a box": (world) =>
      world.overlap({ shape: "box", position: crossing, size: aligned(0.1, 0.1, 0.1) }).bodies[0],
    grab: (world) => world.grab(crossing),
    ...(dimension === 2
      ? { cut: (world) => world.cut(left, right)[0] }
      : {
          cut: (world) => world.cut(sweep[0], sweep[1], aligned(-1, 1.5, 1))[0],
          cutSwept: (world) => world.cutSwept(...sweep)[0],
          grabByRay: (world) => world.grabByRay(left, aligned(1, 0, 0)),
        }),
  };

  test.each(Object.keys(QUERIES))("%s finds a rope, though it is the first query and the world has to grow", (name) => {
    const world = new World();
    world.addParticles({ positions: range(20_000 * dimension).map((i) => i + 10), collides: false });
    world.addRope({ from: aligned(-1, 0, 0), to: aligned(-1, 2, 0), segments: 2 });
    expect(QUERIES[name](world)).toBeDefined();
  });
});
