// The options and edits that give a body its rest shape again. They are found by making a twin, and comparing.
import { fromAngle, inverse, type Quaternion, rotate } from "../math/rotation.js";
import { minus } from "../math/vector.js";
import { buildShape } from "./build.js";
import {
  type Body,
  type BodyThing,
  coordinatesOf,
  type MeshCloth,
  particlesOf,
  type Rigid,
  type Rope,
  range,
  type SoftBody,
  type State,
  type ThingOf,
  vectorOf,
  type World,
} from "./engine.js";
import { areNear, isZero, plain, short, unlessEmpty } from "./plain.js";

export function withTwin<T>(workshop: World, thing: BodyThing, read: (twin: Body) => T): T {
  const twin = buildShape(workshop, thing, []);
  const found = read(twin);
  twin.remove();
  return found;
}

function looseShape(body: Body, thing: ThingOf<"particles">): BodyThing {
  const particles = particlesOf(body);
  const mass = thing.mass === undefined || body.count === 0 ? undefined : plain(particles[0].mass * body.count);
  return { ...thing, positions: particles.flatMap(({ position }) => coordinatesOf(position)), mass };
}

/** A rope that was cut or reeled is written as a new one, of the same stuff for each segment. */
function ropeShape(workshop: World, rope: Rope, thing: ThingOf<"rope">): BodyThing {
  const made = withTwin(workshop, thing, (twin) => ({
    rests: (twin as Rope).restLengths,
    length: (twin as Rope).length,
  }));
  const { restLengths, reeled, count } = rope;
  if (!reeled && areNear(restLengths, made.rests)) return thing;
  // A new rope of one segment is slack, and one of none cannot be made, so these start with one more.
  const isShort = count < 3;
  const points = [...particlesOf(rope), ...(isShort ? [rope.last] : [])].map(({ position }) => plain(position));
  const share = (points.length - 1) / made.rests.length;
  const { from: _from, to: _to, segments: _segments, ...rest } = thing;
  return {
    ...rest,
    points,
    length: made.length * share,
    mass: plain(Number(thing.mass ?? 1) * share),
    stiffness: thing.stiffness === undefined ? undefined : plain(Number(thing.stiffness) / share),
    state: {
      removed: isShort ? [count] : undefined,
      restLengths: restLengths.map(short),
      reelTo: reeled ? rope.length : undefined,
    },
  };
}

const quaternionOf = ({ rotation }: Rigid): Quaternion =>
  typeof rotation === "number" ? fromAngle(rotation) : [...coordinatesOf(rotation), rotation.w];

function rigidShape(workshop: World, body: Rigid, thing: ThingOf<"rigid">): BodyThing {
  const [centre, rotation] = [coordinatesOf(body.position), quaternionOf(body)];
  return withTwin(workshop, thing, (made) => {
    const twin = made as Rigid;
    const first = coordinatesOf(twin.position);
    // The option `position` is the shape's own origin, which need not be its centre of mass.
    const arm = rotate(
      inverse(quaternionOf(twin)),
      thing.position ? minus(first, coordinatesOf(thing.position)) : first,
    );
    const hasMoved = !areNear([...centre, ...rotation], [...first, ...quaternionOf(twin)]);
    const { velocity, angularVelocity: spin } = body;
    return {
      ...thing,
      ...(hasMoved && { position: vectorOf(minus(centre, rotate(rotation, arm))), rotation: plain(body.rotation) }),
      velocity: isZero(velocity) ? undefined : plain(velocity),
      angularVelocity: isZero(typeof spin === "number" ? [spin] : spin) ? undefined : plain(spin),
      ties: unlessEmpty(
        particlesOf(body)
          .slice(twin.count)
          .map(({ position }) => plain(position)),
      ),
    };
  });
}

/** The twin's links that the body lacks, though it has both ends. */
function cutsOf(body: Body, twin: Body, kept: Set<number>): number[] {
  const { edges, firstIndices } = body;
  const { edges: all, count } = twin;
  if (edges.length === all.length) return [];
  const left = new Map<number, number>();
  for (let i = 0; i < edges.length; i += 2) {
    const key = firstIndices[edges[i]] * count + firstIndices[edges[i + 1]];
    left.set(key, (left.get(key) ?? 0) + 1);
  }
  const cuts = [];
  for (let i = 0; i < all.length; i += 2) {
    const key = all[i] * count + all[i + 1];
    if (left.get(key)) left.set(key, (left.get(key) ?? 0) - 1);
    else if (kept.has(all[i]) && kept.has(all[i + 1])) cuts.push(all[i], all[i + 1]);
  }
  return cuts;
}

function tearsOf({ corners, firstIndices }: MeshCloth, made: number): State {
  const splits = new Map(
    Array.from(
      firstIndices.filter((index) => index >= made),
      (index) => [index, [] as number[]],
    ),
  );
  for (const [corner, index] of corners.entries()) splits.get(index)?.push(corner);
  const lostTriangles = range(corners.length / 3).filter((triangle) => corners[3 * triangle] < 0);
  return { splits: unlessEmpty([...splits.values()]), lostTriangles: unlessEmpty(lostTriangles) };
}

function dentsOf({ elements }: SoftBody, twin: SoftBody): State {
  const made = new Map(twin.elements.map(({ corners, metric }) => [corners.join(), metric]));
  const dents = elements.filter(({ corners, metric }) => !areNear(metric, made.get(corners.join()) ?? []));
  return { dents: unlessEmpty(dents.map(({ corners, metric }) => ({ corners, metric: metric.map(short) }))) };
}

/** `thing` has the options that the body was made with. */
export function shapeOf(workshop: World, body: Body, thing: BodyThing): BodyThing {
  if (thing.type === "particles") return looseShape(body, thing);
  if (thing.type === "rope") return ropeShape(workshop, body as Rope, thing);
  if (thing.type === "rigid") return rigidShape(workshop, body as Rigid, thing);
  const kept = new Set(body.firstIndices);
  const state = withTwin(workshop, thing, (twin) => ({
    ...(thing.type === "meshCloth"
      ? tearsOf(body as MeshCloth, twin.count)
      : thing.type === "softBody"
        ? dentsOf(body as SoftBody, twin as SoftBody)
        : { cuts: unlessEmpty(cutsOf(body, twin, kept)) }),
    removed: unlessEmpty(range(twin.count).filter((index) => !kept.has(index))),
  }));
  return { ...thing, state };
}
