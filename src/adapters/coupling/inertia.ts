// The mass of a host's body, as a few equal particles that a world can solve exactly.
import { Quat, Vec } from "./algebra.js";
import type { BodyState } from "./host.js";

const AXES = ["x", "y", "z"] as const;
/** Each has its mean at the origin, and a mean square of 1 along every axis. */
const TRIANGLE = [
  [Math.SQRT2, 0, 0],
  [-Math.SQRT1_2, Math.sqrt(1.5), 0],
  [-Math.SQRT1_2, -Math.sqrt(1.5), 0],
] as const;
const TETRAHEDRON = [
  [1, 1, 1],
  [1, -1, -1],
  [-1, 1, -1],
  [-1, -1, 1],
] as const;

/** Links to a flatter figure would be too nearly in line: its least width, as a share of its greatest or of a lever. */
const THINNEST = 0.05;
/** Turning that is locked has the inertia of the mass this many levers out. The host holds what that lets through. */
const LOCKED_LEVERS = 4;
/** A tie within this share of the body's size from its centre cannot turn it. */
const CENTRAL = 1e-4;

export interface Inertia {
  readonly mass: number;
  /** In the body's frame: its centre, the rotation to its principal axes, and the particles from that centre. */
  readonly centre: Vec;
  readonly axes: Quat;
  readonly corners: readonly Vec[];
  /** The rest are along those axes. The particles' moments of inertia, and one over them. */
  readonly moments: Vec;
  readonly inverseMoments: Vec;
  /** 1 where the particles turn the body, and 0 where they cannot. */
  readonly turns: Vec;
  /** The body's moment as a share of the particles', which is below 1 only where they were made thicker. */
  readonly shares: Vec;
}

/** Multiplies a vector by a symmetric tensor. */
export function applyTensor(tensor: Float64Array, vector: Vec): Vec {
  const { x, y, z } = vector;
  vector.x = tensor[0] * x + tensor[1] * y + tensor[2] * z;
  vector.y = tensor[1] * x + tensor[3] * y + tensor[4] * z;
  vector.z = tensor[2] * x + tensor[4] * y + tensor[5] * z;
  return vector;
}

const unit = (axis: number): Vec => new Vec().set(Number(axis === 0), Number(axis === 1), Number(axis === 2));

/** Jacobi's method. Returns the rotation from the principal axes to the body's frame, and the values along them. */
function diagonalise({ inverseInertia, rotation }: BodyState): [Quat, number[]] {
  let axes = new Quat();
  const inWorld = (axis: number): Vec => unit(axis).rotate(axes).rotate(rotation);
  const entry = (i: number, j: number): number => applyTensor(inverseInertia, inWorld(i)).dot(inWorld(j));
  const negligible = 1e-6 * (inverseInertia[0] + inverseInertia[3] + inverseInertia[5]);
  for (let round = 0; round < 18; round++) {
    const [i, j, k] = [round % 3, (round + 1) % 3, (round + 2) % 3];
    if (Math.abs(entry(i, j)) <= negligible) continue;
    const angle = Math.atan((2 * entry(i, j)) / (entry(i, i) - entry(j, j))) / 2;
    axes = new Quat().turnAbout(unit(k).scale(angle)).turnBy(axes);
  }
  return [axes, [0, 1, 2].map((axis) => (entry(axis, axis) > negligible / 10 ? entry(axis, axis) : 0))];
}

/** Any rigid body moves as three equal masses do in 2D, or four in 3D (Routh's equimomental systems). */
export function inertiaOf(state: BodyState, points: readonly Vec[], dimension: 2 | 3): Inertia {
  const { mass } = state;
  const [axes, inverses] = diagonalise(state);
  // Squared radii of gyration.
  const radii = inverses.map((inverse) => 1 / (mass * inverse));
  const free = radii.filter(Number.isFinite);
  const centre = new Vec().copy(free.length > 0 ? state.localCentre : points[0]);
  const leverFrom = (from: Vec): number =>
    points.reduce((most, point) => Math.max(most, new Vec().copy(point).subtract(from).length()), 0);
  const [moments, inverseMoments, turns, shares] = [new Vec(), new Vec(), new Vec(), new Vec()];
  const inertia = { mass, centre, axes, moments, inverseMoments, turns, shares, corners: [new Vec()] };
  if (leverFrom(centre) <= CENTRAL * Math.sqrt(Math.max(0, ...free))) return inertia;

  const lever = leverFrom(centre.copy(state.localCentre));
  const locked = Math.max(...free, Math.min((LOCKED_LEVERS * lever) ** 2, Math.min(...free) / THINNEST ** 2));
  const [a, b, c] = radii.map((radius) => Math.min(radius, locked));
  const wanted = dimension === 2 ? [c / 2, c / 2] : [b + c - a, c + a - b, a + b - c].map((twice) => twice / 2);
  const least = THINNEST ** 2 * Math.max(lever ** 2, ...wanted);
  const [x, y, z = 0] = wanted.map((square) => Math.max(square, least));
  const widths = new Vec().set(Math.sqrt(x), Math.sqrt(y), Math.sqrt(z));
  inertia.corners = (dimension === 2 ? TRIANGLE : TETRAHEDRON).map(([x, y, z]) =>
    new Vec().set(x, y, z).multiply(widths).rotate(axes),
  );
  moments.set(y + z, z + x, x + y).scale(mass);
  AXES.forEach((axis, i) => {
    inverseMoments[axis] = 1 / moments[axis];
    turns[axis] = Number(inverses[i] > 0);
    shares[axis] = Math.min(1, (mass * radii[i]) / moments[axis]);
  });
  return inertia;
}
