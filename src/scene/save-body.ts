// A body as it is now: its shape, then how each particle differs from that, and what holds it.
import {
  type Body,
  type BodyThing,
  type Cloth,
  coordinatesOf,
  type Handle,
  type Particle,
  type Place,
  particlesOf,
  type Rope,
  type State,
  type World,
} from "./engine.js";
import { areNear, isZero, plain, short, unlessDefault, unlessEmpty } from "./plain.js";
import { shapeOf, withTwin } from "./save-shape.js";

/** Shares of a number that are only rounding. A rigid body's masses are worked out from float32s. */
const ROUNDING = 1e-12;
const RIGID_ROUNDING = 1e-4;

/** An attached particle is up to a step behind its collider, which is saved where it was last sent. */
export const positionOf = (particle: Particle) => particle.attachment?.position ?? particle.position;

const listsOf = (particles: Particle[]) => ({
  masses: particles.map(({ mass }) => mass),
  radii: particles.map(({ radius }) => radius),
  positions: particles.flatMap((particle) => coordinatesOf(positionOf(particle))),
});

function differences(workshop: World, thing: BodyThing, particles: Particle[]): State {
  const own = listsOf(particles);
  const made = withTwin(workshop, thing, (twin) => listsOf(particlesOf(twin)));
  const isRigid = thing.type === "rigid";
  return {
    masses: areNear(own.masses, made.masses, isRigid ? RIGID_ROUNDING : ROUNDING) ? undefined : plain(own.masses),
    radii: areNear(own.radii, made.radii) ? undefined : own.radii.map(short),
    positions: isRigid || areNear(own.positions, made.positions, ROUNDING) ? undefined : own.positions,
  };
}

function motionOf(particles: Particle[]) {
  const velocities = particles.flatMap(({ velocity }) => coordinatesOf(velocity));
  const shared = particles.find(({ inverseMass }) => inverseMass > 0)?.velocity;
  if (!shared) return {};
  const isShared = particles.every(
    ({ inverseMass, velocity }) => !inverseMass || areNear(coordinatesOf(velocity), coordinatesOf(shared)),
  );
  return isShared ? { velocity: isZero(shared) ? undefined : shared } : { velocities };
}

function followOf({ follower }: Body): BodyThing["follow"] {
  if (!follower) return undefined;
  const { maxDistance, backstop, maxAcceleration, normals, rotation, position, targets } = follower.state;
  const [x, y, z, w] = rotation;
  const eachOrAll = (values: number[]) =>
    values.every((value) => value === values[0]) ? short(values[0] ?? 0) : values.map(short);
  return plain({
    maxDistance: eachOrAll(maxDistance),
    backstop: unlessDefault(eachOrAll(backstop), 0),
    normals: isZero(normals) ? undefined : normals,
    inertia: unlessDefault(1 - short(Math.fround(1 - follower.inertia)), 1),
    maxAcceleration: short(maxAcceleration),
    position,
    rotation: "z" in position ? { x, y, z, w } : 2 * Math.atan2(z, w),
    targets,
  });
}

/** Says where a particle is in the words that suit its body. */
function placerFor(body: Body, thing: BodyThing): (index: number) => Place {
  const { count, firstIndices } = body;
  const ties = (thing.type === "rigid" && thing.ties) || [];
  return (index) => {
    if (thing.type === "rope") return index === 0 ? "first" : index === count - 1 ? "last" : index;
    if (thing.type !== "cloth") return ties[index - count + ties.length] ?? index;
    const { columns } = body as Cloth;
    return { column: firstIndices[index] % columns, row: Math.floor(firstIndices[index] / columns) };
  };
}

export interface Names {
  /** What other things are to call this one. */
  of(handle: Handle): string;
  labelsOf(handle: Handle): Partial<Pick<Handle, "name" | "userData">>;
}

/** `made` has the options that the body was made with. */
export function saveBody(workshop: World, body: Body, made: BodyThing, names: Names) {
  const { velocity: _velocity, pinned: _pinned, ...still } = made as BodyThing & { pinned?: unknown };
  const thing = shapeOf(workshop, body, still as BodyThing);
  const particles = particlesOf(body);
  const placeOf = placerFor(body, thing);
  const { velocity = thing.velocity, velocities } = thing.type === "rigid" ? {} : motionOf(particles);
  const clamps =
    thing.type === "rope" ? { first: (body as Rope).clampOf("first"), last: (body as Rope).clampOf("last") } : {};
  const reaches = body.follower?.state.maxDistance;
  const isHeld = (i: number) =>
    reaches?.[i] === 0 || (i === 0 && clamps.first) || (i === particles.length - 1 && clamps.last);
  const pins: Place[] = [];
  const attach: BodyThing["attach"] = [];
  const unpinned: number[] = [];
  const labels: State["labels"] = [];
  particles.forEach((particle, i) => {
    const collider = particle.attachment?.collider;
    if (collider) attach.push({ at: placeOf(i), to: names.of(collider) });
    else if (particle.pinned && !isHeld(i)) pins.push(placeOf(i));
    else if (!particle.pinned && isHeld(i)) unpinned.push(i);
    const own = names.labelsOf(particle);
    if (unlessEmpty(own)) labels.push({ at: i, ...own });
  });
  const { state: edits, ...options } = thing;
  const state = { ...edits, ...differences(workshop, thing, particles), velocities, unpinned: unlessEmpty(unpinned) };
  const holds = {
    clamps: unlessEmpty(clamps),
    pins: unlessEmpty(pins),
    attach: unlessEmpty(attach),
    follow: followOf(body),
  };
  const fullState = unlessEmpty({ ...(plain(state) as State), ...(labels.length > 0 && { labels }) });
  return {
    thing: { ...(plain({ ...options, velocity, ...holds }) as BodyThing), ...(fullState && { state: fullState }) },
    placeOf,
  };
}
