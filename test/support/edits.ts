// Every public edit, driven by plain numbers, so that a random sequence can be replayed and shrunk.
import fc from "fast-check";
import { everyParticle } from "./measures.js";
import { lattice } from "./scenes.js";
import { distance, flat, plus, range, times } from "./vectors.js";

const pick = (items, n) => items[n % items.length];
const living = (things) => things.filter(({ removed }) => !removed);
const set = (target, key, value) => target && Object.assign(target, { [key]: value });

const BODY_OPTIONS = [
  {},
  { drag: 0 },
  { mass: 0.01 },
  { mass: 50, restitution: 0.8 },
  { mass: 0 },
  { gravityScale: -1 },
  { contactEvents: true, radius: 0.3 },
  { collides: false },
];
const LINKED_OPTIONS = [{}, { breakForce: 5 }, { damping: 2 }];
const ROPE_OPTIONS = [{}, { stiffness: 100 }, { bendStiffness: 0.5 }];
const CLOTH_OPTIONS = [{}, { shearStiffness: 0 }, { shearStiffness: Infinity }, { stretchStiffness: 200 }];
const LINK_OPTIONS = [
  {},
  { length: 0 },
  { length: 1 },
  { slack: true },
  { breakForce: 10 },
  { stiffness: 100, damping: 1 },
  { stiffness: 50, slack: true },
  { minLength: 0.5, maxLength: 2 },
];
const COLLIDER_OPTIONS = [
  {},
  { sensor: true },
  { stiffness: 500 },
  { restitution: 1, contactEvents: true },
  { mask: 2 },
];
const TETRAHEDRON = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
const ANGLE_OPTIONS = [{}, { angle: 1 }, { stiffness: 5, damping: 0.1 }, { min: 0.2, max: 2 }];

/** What an edit has to work with: the world, and things in it that are chosen by the edit's numbers. */
function toolsFor(space, scene, { i, j, k, p, q }) {
  const { world } = scene;
  const particles = everyParticle(world);
  const ropes = world.bodies.filter((body) => "first" in body);
  const [a, b, c] = [i, j, k].map((n) => pick(particles, n));
  const [from, to] = [p, q].map((point) => space.v(...point));
  return {
    ...{ space, scene, world, i, j, k, p, q, a, b, c, from, to },
    body: pick(world.bodies, i),
    rope: pick(
      ropes.filter(({ count }) => count > 1),
      i,
    ),
    link: pick(world.links, i),
    collider: pick(world.colliders, j),
    ...Object.fromEntries(
      ["angle", "attractor", "grab", "slider"].map((kind) => [kind, pick(living(scene[`${kind}s`]), i)]),
    ),
    material: pick(BODY_OPTIONS, j),
    linked: { ...pick(BODY_OPTIONS, j), ...pick(LINKED_OPTIONS, j >> 3) },
    end: pick(["first", "last"], j),
  };
}

const ADDITIONS = {
  addParticle: ({ world, from, to, material }) => world.addParticle({ position: from, velocity: to, ...material }),
  addParticles: ({ world, from, to, material }) =>
    world.addParticles({ positions: flat([from, to]), radius: 0.1, ...material }),
  addNetwork: ({ world, space, i, k, linked }) =>
    world.addNetwork({ ...lattice(space, [2 + (i % 4), 1 + (k % 4)]), ...linked }),
  addRope({ world, from, to, i, k, linked }) {
    const length = distance(from, to) * pick([1, 1.5], k >> 2) || 1;
    world.addRope({ from, to, length, segments: 1 + (i % 12), ...linked, ...pick(ROPE_OPTIONS, k) });
  },
  addRopeThroughPoints: ({ world, space, from, to, linked }) =>
    world.addRope({ points: [from, to, to, plus(to, space.v(1, 0))], ...linked }),
  addCloth({ world, space: { v }, from, i, k, linked }) {
    // The largest has too many links to be laid out afresh after an edit.
    const [columns, rows] = i % 16 === 15 ? [26, 24] : [2 + (i % 7), 2 + ((i >> 3) % 7)];
    world.addCloth({
      origin: from,
      across: v(2, 0),
      down: v(0, -1, 1),
      columns,
      rows,
      ...linked,
      ...pick(CLOTH_OPTIONS, k),
    });
  },
  addLink: ({ world, a, b, k }) =>
    a !== b && !(a.body?.pointAt && a.body === b.body) && world.addLink(a, b, pick(LINK_OPTIONS, k)),
  addAngle: ({ world, scene, a, b, c, i }) =>
    new Set([a, b, c]).size === 3 && scene.angles.push(world.addAngle(a, b, c, pick(ANGLE_OPTIONS, i >> 3))),
  addCollider({ world, space: { v, aligned }, from, to, i, j }) {
    const shapes = [
      { shape: "plane", point: v(0, -3), normal: v(0.1, 1) },
      { shape: "ball", position: from, radius: 0.7 },
      { shape: "ball", radius: 6, hollow: true },
      { shape: "box", position: from, size: aligned(2, 1, 3) },
      { shape: "box", position: from, size: aligned(3, 0.1, 3), oneWay: aligned(0, 1) },
      { shape: "capsule", from, to: plus(to, v(0.1, 0)), radius: 0.02 },
    ];
    world.addCollider({ ...pick(shapes, i), ...pick(COLLIDER_OPTIONS, j) });
  },
  addRigid({ world, space, from, i, material }) {
    const shape = i % 2 ? { shape: "ball", radius: 0.4 } : { shape: "box", size: space.aligned(1, 0.5, 2) };
    world.addRigid({ ...material, ...shape, position: from });
  },
  addJelly({ world, space: { v, dimension }, from, i, material }) {
    const corners = [v(0, 0), v(1, 0), v(0, 1), v(0, 0, 1)].map((corner) => plus(from, corner));
    const shape =
      dimension === 2 ? { outline: corners.slice(0, 3) } : { positions: flat(corners), indices: TETRAHEDRON };
    world[pick(["addSoftBody", dimension === 2 ? "addBlob" : "addBalloon"], i)]({ ...shape, ...material });
  },
  addMeshCloth({ world, space: { v }, from, linked }) {
    const corners = [v(0, 0), v(1, 0), v(1, 1, 1), v(0, 1.5, 1), v(2, 0.5)].map((corner) => plus(from, corner));
    world.addCloth({ positions: flat(corners), indices: [0, 1, 2, 0, 2, 3, 1, 4, 2], ...linked });
  },
  addHinge({ world, from, i, j }) {
    const rigids = world.bodies.filter((body) => "pointAt" in body);
    const [a, b] = [pick(rigids, i), pick(rigids, j)];
    if (a) world.addHinge(a, a === b ? undefined : b, { point: from });
  },
  addSlider({ world, scene, rope, from }) {
    if (rope) scene.sliders.push(world.addSlider(world.addParticle({ position: from }), rope));
  },
  addAttractor: ({ world, scene, from, i, j }) =>
    scene.attractors.push(world.addAttractor({ position: from, strength: pick([5, -5], i), falloff: j % 3 })),
};

const EDITS = {
  ...ADDITIONS,
  pin: ({ a }) => a?.pin(),
  unpin: ({ world, i }) =>
    pick(
      everyParticle(world).filter(({ pinned }) => pinned),
      i,
    )?.unpin(),
  movePin({ a, to }) {
    a?.pin();
    a?.moveTo(plus(a.position, times(to, 0.1)));
  },
  teleport: ({ a, to }) => set(a, "position", to),
  setVelocity: ({ a, to }) => set(a, "velocity", to),
  setMass: ({ a, j }) => set(a, "mass", pick([0, 0.01, 1, 100, Infinity], j)),
  setRadius: ({ a, j }) => set(a, "radius", (j % 5) / 10),
  applyForce: ({ a, to }) => a?.applyForce(to),
  applyImpulse: ({ a, to }) => a?.applyImpulse(times(to, 0.1)),
  removeParticle: ({ a }) => !a?.body?.pointAt && a?.remove(),
  setLinkLength: ({ link, j }) => set(link, "length", pick([0, 1, 1.1 * link?.length], j)),
  removeLink: ({ link }) => link?.remove(),
  setAngle: ({ angle, j }) => set(angle, "angle", (j % 7) / 2),
  removeAngle: ({ angle }) => angle?.remove(),
  moveAttractor: ({ attractor, to }) => set(attractor, "position", to),
  removeAttractor: ({ attractor }) => attractor?.remove(),
  moveCollider: ({ collider, to }) => collider?.moveTo(plus(collider.position, times(to, 0.05))),
  placeCollider: ({ collider, to }) => set(collider, "position", to),
  removeCollider: ({ collider }) => collider?.remove(),
  attach: ({ a, collider }) => collider && a?.attach(collider),
  removeSlider: ({ slider }) => slider?.remove(),
  raycast: ({ world, space, from, to }) => world.raycast(from, plus(to, space.v(0.1, 0))),
  grab({ world, scene, from }) {
    const grab = world.grab(from, { reach: 5 });
    if (grab) scene.grabs.push(grab);
  },
  moveGrab: ({ grab, to }) => grab?.moveTo(to),
  release: ({ grab }) => grab?.release(),
  translate: ({ body, to }) => body?.translate(to),
  follow: ({ body }) => body && !body.pointAt && body.follow({ maxDistance: 0.5 }),
  removeBody: ({ body }) => body?.remove(),
  reel: ({ rope, j }) => set(rope, "length", Math.max(0.01, rope?.length * pick([0.1, 0.9, 1.1, 2], j))),
  clamp: ({ rope, end, space, k }) => rope?.clamp(end, space.v(Math.cos(k), Math.sin(k))),
  unclamp: ({ rope, end }) => rope?.unclamp(end),
  cutRope: ({ rope, j }) => rope?.cut(rope.length * ((j % 9) / 8)),
  cut: ({ world, space, p, q }) => space.cut(world, p, q),
  setGravity: ({ world, to }) => set(world, "gravity", times(to, 3)),
  setWind: ({ world, to }) => set(world, "wind", to),
  setOrigin: ({ world, to }) => set(world, "origin", to),
  setTimeStep: ({ world, i }) => set(world, "timeStep", 1 / pick([30, 60, 144], i)),
  setSubsteps: ({ world, i }) => set(world, "substeps", pick([2, 8, 11], i)),
  setIterations: ({ world, i }) => set(world, "iterations", 1 + (i % 3)),
  setBounds: ({ world, space: { aligned }, i }) =>
    set(world, "bounds", pick([{ min: aligned(-4, -2, -5), max: aligned(5, 4, 4), restitution: 0.5 }, undefined], i)),
};

export const newScene = ({ World }) => ({ world: new World(), angles: [], attractors: [], grabs: [], sliders: [] });

export function applyEdit(space, scene, edit) {
  EDITS[edit.name](toolsFor(space, scene, edit));
}

/** Removes everything that a sequence has made. Links, angles and grabs go with their particles. */
export function removeEverything({ world, attractors }) {
  for (const thing of [...world.bodies, ...world.particles, ...world.colliders, ...living(attractors)]) thing.remove();
  world.bounds = undefined;
}

const choice = fc.nat(999);
/** On a coarse grid, so that points often coincide or fall in line. */
const point = fc.tuple(...range(3).map(() => fc.integer({ min: -6, max: 6 }).map((n) => n / 2)));

/** `frame` is the seconds to advance by after the edit: 0 for none, or "step" for one whole step. */
export const anyEdit = fc.record(
  {
    name: fc.constantFrom(...Object.keys(EDITS), ...Object.keys(ADDITIONS), "addLink", "addLink"),
    i: choice,
    j: choice,
    k: choice,
    p: point,
    q: point,
    frame: fc.constantFrom(0, "step", 0.005, 0.06),
  },
  { noNullPrototype: true },
);
