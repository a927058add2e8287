// Running a world and measuring it, through the public API only.
import { cross, distance, dot, highest, minus, norm, range, sum, times, total, vector } from "./vectors.js";

export const G = 9.81;
/** The speed that one default substep of gravity gives. The moment at which a support lets go is no sharper. */
export const SUBSTEP_OF_FALL = G / 60 / 8;

/** Steps for this long. `beforeStep` is given the seconds that will have passed when the step ends. */
export function run(world, seconds, beforeStep = (_elapsed) => {}) {
  for (let step = 1; step <= Math.round(seconds / world.timeStep); step++) {
    beforeStep(step * world.timeStep);
    world.step();
  }
}

/** Like `run`, and returns what `measure` gave after each step. */
export function record(world, seconds, measure, beforeStep = (_elapsed) => {}) {
  return range(Math.round(seconds / world.timeStep)).map((step) => {
    beforeStep((step + 1) * world.timeStep);
    world.step();
    return measure();
  });
}

/** The mean time between the moments at which `measure` rises through zero. */
export function period(world, seconds, measure) {
  const values = record(world, seconds, measure);
  const crossings = values.flatMap((value, i) =>
    values[i - 1] < 0 && value >= 0 ? [i - value / (value - values[i - 1])] : [],
  );
  return ((crossings.at(-1) - crossings[0]) / (crossings.length - 1)) * world.timeStep;
}

export const particlesOf = (body) => range(body.count).map((i) => body.particle(i));
export const everyParticle = (world) => [...world.particles, ...world.bodies.flatMap(particlesOf)];
export const positionsOf = (particles) => particles.map(({ position }) => position);

/** Plain data that is equal for equal worlds. */
export const stateOf = (world) => ({
  time: world.time,
  particles: everyParticle(world).map(({ position, velocity, mass }) => [{ ...position }, { ...velocity }, mass]),
});

export const isFiniteEverywhere = (world) =>
  everyParticle(world).every(({ position, velocity }) => Number.isFinite(norm(position) + norm(velocity)));

export const massOf = (particles) => sum(particles.map(({ mass }) => mass));
export const topSpeed = (particles) => highest(particles.map(({ velocity }) => norm(velocity)));
export const momentum = (particles) => total(particles.map(({ velocity, mass }) => times(velocity, mass)));
export const meanVelocity = (particles) => times(momentum(particles), 1 / massOf(particles));

export const centreOfMass = (particles) =>
  times(total(particles.map(({ position, mass }) => times(position, mass))), 1 / massOf(particles));

/** About the centre of mass. */
export function angularMomentum(particles) {
  const centre = centreOfMass(particles);
  return total(particles.map(({ position, velocity, mass }) => times(cross(minus(position, centre), velocity), mass)));
}

/** Kinetic and potential, in the default gravity, with the potential zero at y = 0. Pins are left out. */
export function energy(particles) {
  const free = particles.filter(({ inverseMass }) => inverseMass > 0);
  return sum(free.map(({ position, velocity, mass }) => mass * (dot(velocity, velocity) / 2 + G * position.y)));
}

export const gap = (a, b) => distance(a.position, b.position);

const pathLength = (points) => sum(points.slice(1).map((point, i) => distance(point, points[i])));
export const lengthAlong = (particles) => pathLength(positionsOf(particles));

/** The furthest that any point of one list is from its fellow in the other. */
export const furthestApart = (points, others) => highest(points.map((point, i) => distance(point, others[i])));

/** A flat array as arrays of `size` numbers. */
export const tuples = (numbers, size) =>
  range(numbers.length / size).map((i) => [...numbers.slice(size * i, size * (i + 1))]);

export const drawnPoints = (body) => tuples(body.positions, body.positions.length / body.count).map(vector);

/** The mean and the worst strain of a whole cloth's warp and weft, stretched or squeezed. */
export function weaveStrain(cloth, width, height) {
  const { positions, columns, rows, count } = cloth;
  const dimension = positions.length / count;
  const strain = { mean: 0, worst: 0 };
  const measure = (a, b, rest) => {
    let squared = 0;
    for (let axis = 0; axis < dimension; axis++)
      squared += (positions[a * dimension + axis] - positions[b * dimension + axis]) ** 2;
    const size = Math.abs(Math.sqrt(squared) / rest - 1);
    strain.mean += size / (2 * count - columns - rows);
    strain.worst = Math.max(strain.worst, size);
  };
  for (let i = 0; i < count; i++) {
    if ((i + 1) % columns !== 0) measure(i, i + 1, width / (columns - 1));
    if (i + columns < count) measure(i, i + columns, height / (rows - 1));
  }
  return strain;
}

/** The particles of each part of a body that its `edges` hold together, in the order of their first particles. */
export function connectedParts(body) {
  const neighbours = range(body.count).map(() => []);
  for (const [a, b] of tuples(body.edges, 2)) {
    neighbours[a].push(b);
    neighbours[b].push(a);
  }
  const unseen = new Set(range(body.count));
  const parts = [];
  for (const seed of unseen) {
    const part = new Set([seed]);
    for (const index of part) {
      unseen.delete(index);
      for (const next of neighbours[index]) part.add(next);
    }
    parts.push([...part].map((index) => body.particle(index)));
  }
  return parts;
}
