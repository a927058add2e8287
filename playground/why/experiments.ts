// Three problems with known answers, each solved in three ways. In metres and seconds, with y up.
import { type Vector, World } from "tautly/2d";

export const METHODS = ["Explicit Euler", "Textbook Verlet", "tautly"] as const;
export type Method = (typeof METHODS)[number];

export interface Experiment {
  title: string;
  text: string;
  errorName: string;
  seconds: number;
  /** What to show: a square. */
  view: { centre: Vector; size: number };
  /** The last is the one to watch. More than one make a chain, with the first pinned. */
  particles: { position: Vector; velocity: Vector; mass: number }[];
  /** The pull of a sun at the origin, at a distance of 1, in place of gravity. */
  sun?: number;
  exact?(time: number): Vector;
}

export interface Timing {
  timeStep: number;
  substeps: number;
}

const G = 9.81;
const ZERO = { x: 0, y: 0 };
const THROW = { x: 4.5, y: 9.81 };
const ECCENTRICITY = 0.3;
/** Radians a second, on average. The orbit's long radius is 1. */
const ORBIT_RATE = Math.PI / 2;
const [SEGMENTS, ROPE_LENGTH, LOAD] = [16, 2, 10];
const SEGMENT = ROPE_LENGTH / SEGMENTS;
/** Euler has no constraints, so its links are springs: these stretch by 1% under the load. */
const SPRING = (100 * LOAD * G) / SEGMENT;
/** Passes over the links in each substep of textbook Verlet. */
const RELAXATIONS = 10;

const plus = (a: Vector, b: Vector, times = 1): Vector => ({ x: a.x + times * b.x, y: a.y + times * b.y });
const lengthOf = ({ x, y }: Vector): number => Math.hypot(x, y);

export const EXPERIMENTS: Experiment[] = [
  {
    title: "A thrown ball",
    text: "Euler flies high. Verlet is exact under steady gravity, but the usual start, one step back along the velocity, throws it low. tautly starts with half a step, and only rounding is left.",
    errorName: "Distance from the parabola",
    seconds: 2,
    view: { centre: { x: 4.5, y: 2.6 }, size: 11 },
    particles: [{ position: ZERO, velocity: THROW, mass: 1 }],
    exact: (time) => ({ x: THROW.x * time, y: THROW.y * time - (G * time * time) / 2 }),
  },
  {
    title: "An orbit",
    text: "Euler gains energy and spirals away, however small the step. Both kinds of Verlet stay in orbit, and slowly drift along it.",
    errorName: "Distance from Kepler's orbit",
    seconds: 16,
    view: { centre: { x: -ECCENTRICITY, y: 0 }, size: 4 },
    particles: [
      {
        position: { x: 1 - ECCENTRICITY, y: 0 },
        velocity: { x: 0, y: ORBIT_RATE * Math.sqrt((1 + ECCENTRICITY) / (1 - ECCENTRICITY)) },
        mass: 1,
      },
    ],
    sun: ORBIT_RATE ** 2,
    exact(time) {
      // Kepler's equation, by fixed-point iteration.
      let anomaly = ORBIT_RATE * time;
      for (let i = 0; i < 40; i++) anomaly = ORBIT_RATE * time + ECCENTRICITY * Math.sin(anomaly);
      return { x: Math.cos(anomaly) - ECCENTRICITY, y: Math.sqrt(1 - ECCENTRICITY ** 2) * Math.sin(anomaly) };
    },
  },
  {
    title: "A loaded rope",
    text: `${LOAD} kg on a rope of 1 kg. Euler needs stiff springs, and they blow up. Textbook Verlet relaxes each link ${RELAXATIONS} times a substep, and turns to rubber. tautly solves the whole chain at once.`,
    errorName: "Stretch of the 2 m rope",
    seconds: 8,
    view: { centre: { x: 0, y: -1.9 }, size: 5.2 },
    particles: Array.from({ length: SEGMENTS + 1 }, (_, i) => ({
      position: { x: 0.8 * SEGMENT * i, y: -0.6 * SEGMENT * i },
      velocity: ZERO,
      mass: i < SEGMENTS ? 1 / SEGMENTS : LOAD,
    })),
  },
];

/** Each call of what it returns takes one step, and gives the positions. */
type Stepper = (experiment: Experiment, timing: Timing) => { step(): Vector[]; dispose?(): void };

const pullAt = ({ sun }: Experiment, at: Vector): Vector =>
  sun ? plus(ZERO, at, -sun / lengthOf(at) ** 3) : { x: 0, y: -G };
const inverseMassesOf = ({ particles }: Experiment): number[] =>
  particles.map(({ mass }, i) => (i === 0 && particles.length > 1 ? 0 : 1 / mass));

/** Moves the two `values` of link `i` toward each other, each by its inverse mass times `amount` of the link's stretch. */
function pullTogether(values: Vector[], x: Vector[], w: number[], i: number, amount: number): void {
  const gap = plus(x[i + 1], x[i], -1);
  const pull = amount * (1 - SEGMENT / lengthOf(gap));
  values[i] = plus(values[i], gap, w[i] * pull);
  values[i + 1] = plus(values[i + 1], gap, -w[i + 1] * pull);
}

const euler: Stepper = (experiment, { timeStep, substeps }) => {
  const [h, w] = [timeStep / substeps, inverseMassesOf(experiment)];
  let x = experiment.particles.map(({ position }) => position);
  let v = experiment.particles.map(({ velocity }) => velocity);
  return {
    step() {
      for (let substep = 0; substep < substeps; substep++) {
        const a = x.map((at, i) => (w[i] ? pullAt(experiment, at) : ZERO));
        for (let i = 0; i < x.length - 1; i++) pullTogether(a, x, w, i, SPRING);
        x = x.map((at, i) => plus(at, v[i], h));
        v = v.map((velocity, i) => plus(velocity, a[i], h));
      }
      return x;
    },
  };
};

/** Jakobsen, "Advanced Character Physics", 2001. */
const verlet: Stepper = (experiment, { timeStep, substeps }) => {
  const [h, w] = [timeStep / substeps, inverseMassesOf(experiment)];
  let x = experiment.particles.map(({ position }) => position);
  let before = experiment.particles.map(({ position, velocity }) => plus(position, velocity, -h));
  return {
    step() {
      for (let substep = 0; substep < substeps; substep++) {
        [before, x] = [
          x,
          x.map((at, i) => (w[i] ? plus(plus(at, plus(at, before[i], -1)), pullAt(experiment, at), h * h) : at)),
        ];
        for (let pass = 0; pass < RELAXATIONS; pass++)
          for (let i = 0; i < x.length - 1; i++) pullTogether(x, x, w, i, 1 / (w[i] + w[i + 1]));
      }
      return x;
    },
  };
};

const tautly: Stepper = ({ particles, sun }, timing) => {
  const world = new World({ ...timing, gravity: sun ? ZERO : { x: 0, y: -G } });
  if (sun) world.addAttractor({ position: ZERO, strength: sun });
  const rope = particles.length > 1 && world.addRope({ points: particles.map(({ position }) => position), drag: 0 });
  const handles = particles.map((options, i) =>
    rope ? Object.assign(rope.particle(i), { mass: options.mass }) : world.addParticle(options),
  );
  if (rope) rope.first.pin();
  return {
    step() {
      world.step();
      return handles.map(({ position }) => position);
    },
    dispose: () => world.dispose(),
  };
};

const STEPPERS: Record<Method, Stepper> = { "Explicit Euler": euler, "Textbook Verlet": verlet, tautly };
/** Metres. A run ends when its error passes this. */
const BLOWN_UP = 100;

function errorOf({ exact }: Experiment, points: Vector[], time: number): number {
  if (exact) return lengthOf(plus(points[0], exact(time), -1));
  return Math.abs(points.slice(1).reduce((sum, point, i) => sum + lengthOf(plus(point, points[i], -1)), -ROPE_LENGTH));
}

export interface Run {
  /** From the start, one for each step. */
  frames: { points: Vector[]; error: number }[];
  hasBlownUp: boolean;
}

export function run(experiment: Experiment, method: Method, timing: Timing): Run {
  const { step, dispose } = STEPPERS[method](experiment, timing);
  const frames = [{ points: experiment.particles.map(({ position }) => position), error: 0 }];
  let hasBlownUp = false;
  for (let i = 1; i <= Math.round(experiment.seconds / timing.timeStep) && !hasBlownUp; i++) {
    const points = step();
    const error = errorOf(experiment, points, i * timing.timeStep);
    hasBlownUp = !(error < BLOWN_UP);
    if (!hasBlownUp) frames.push({ points, error });
  }
  dispose?.();
  return { frames, hasBlownUp };
}
