// Every public edit, driven by plain numbers, so that a random sequence can be replayed and shrunk.
import { cos, sin, yaw } from "../../scenes/trig.js";
import { everyParticle } from "./measures.js";
import { lattice } from "./scenes.js";
import { distance, flat, plus, range, times } from "./vectors.js";

const pick = (items, n) => items[n % items.length];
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
function toolsFor(space, world, { i, j, k, p, q }) {
  const particles = everyParticle(world);
  const ropes = world.bodies.filter((body) => "first" in body);
  const [a, b, c] = [i, j, k].map((n) => pick(particles, n));
  const [from, to] = [p, q].map((point) => space.v(...point));
  return {
    ...{ space, world, i, j, k, p, q, a, b, c, from, to },
    body: pick(world.bodies, i),
    rope: pick(
      ropes.filter(({ count }) => count > 1),
      i,
    ),
    link: pick(world.links, i),
    collider: pick(world.colliders, j),
    ...Object.fromEntries(
      ["angle", "attractor", "grab", "slider", "hinge"].map((kind) => [kind, pick(world[`${kind}s`], i)]),
    ),
    rigid: pick(
      world.bodies.filter((body) => "pointAt" in body),
      i,
    ),
    follower: pick(
      world.bodies.flatMap(({ follower }) => follower ?? []),
      i,
    ),
    rotation: space.dimension === 2 ? k / 100 : yaw(k / 100),
    spin: space.dimension === 2 ? q[0] : to,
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
  addAngle: ({ world, a, b, c, i }) =>
    new Set([a, b, c]).size === 3 && world.addAngle(a, b, c, pick(ANGLE_OPTIONS, i >> 3)),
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
  addSlider: ({ world, rope, from }) => rope && world.addSlider(world.addParticle({ position: from }), rope),
  addAttractor: ({ world, from, i, j }) =>
    world.addAttractor({ position: from, strength: pick([5, -5], i), falloff: j % 3 }),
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
  grab: ({ world, from }) => world.grab(from, { reach: 5 }),
  moveGrab: ({ grab, to }) => grab?.moveTo(to),
  release: ({ grab }) => grab?.release(),
  translate: ({ body, to }) => body?.translate(to),
  // `setTargets` goes by the count at this call, even after a cut. It is kept in the name, which snapshots keep.
  follow: ({ body }) => body && !body.pointAt && set(body.follow({ maxDistance: 0.5 }), "name", `${body.count}`),
  removeBody: ({ body }) => body?.remove(),
  reel: ({ rope, j }) => set(rope, "length", Math.max(0.01, rope?.length * pick([0.1, 0.9, 1.1, 2], j))),
  clamp: ({ rope, end, space, k }) => rope?.clamp(end, space.v(cos(k), sin(k))),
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

/** The rest of the API. A short sequence seldom has anything for these to work on. */
const RARE_EDITS = {
  addLevel({ world, space: { v, dimension }, from, rotation, i, j }) {
    const corners = [v(0, 0), v(2, 0), v(0, 1), v(0, 0, 1)];
    const outline = [v(0, 0), v(2, 0), v(2, 1), v(1, 0.5), v(0, 1)];
    const grid = [
      [1, 0, 1],
      [1, 1, 0],
    ];
    const shapes = {
      2: [
        { shape: "polygon", outline },
        { shape: "polyline", points: outline },
        { shape: "tiles", tiles: grid, tileSize: 1 },
      ],
      3: [
        { shape: "hull", points: corners },
        { shape: "mesh", positions: flat(corners), indices: TETRAHEDRON },
        { shape: "heightField", heights: grid, size: { x: 4, z: 4 } },
      ],
    };
    world.addCollider({ ...pick(shapes[dimension], i), ...pick(COLLIDER_OPTIONS, j), position: from, rotation });
  },
  addRigidFromPoints({ world, space: { v, dimension }, from, rotation, spin, material }) {
    const points = [v(0, 0), v(1, 0), v(0.4, 0.3, 1), v(0, 1)];
    const shape = dimension === 2 ? { outline: points } : { shape: "hull", points };
    world.addRigid({ ...material, ...shape, position: from, rotation, angularVelocity: spin });
  },
  addFlag: ({ world, space: { v }, from, i }) =>
    world
      .addCloth({
        origin: from,
        across: v(1, 0),
        down: v(0, -1),
        columns: 4,
        rows: 3,
        terminalSpeed: 2,
        selfCollides: i % 2 === 0,
      })
      .at(0, 0)
      .pin(),
  rename: ({ a, body, link, collider, i, j }) =>
    set(pick([a, body, link, collider], j), "name", pick(["é", undefined, `n${i}`], i)),
  turnRigid: ({ rigid, rotation }) => set(rigid, "rotation", rotation),
  placeRigid: ({ rigid, to }) => set(rigid, "position", to),
  throwRigid: ({ rigid, from, spin }) => rigid && Object.assign(rigid, { velocity: from, angularVelocity: spin }),
  applyTorque: ({ rigid, spin }) => rigid?.applyTorque(spin),
  addPoint: ({ rigid, to }) => rigid?.pointAt(plus(rigid.position, times(to, 0.2))),
  driveHinge: ({ hinge, p, j }) =>
    hinge?.placement.angle !== undefined && Object.assign(hinge, { speed: p[0], maxTorque: j % 20 }),
  removeHinge: ({ hinge }) => hinge?.remove(),
  moveFollower: ({ follower, to, rotation }) => follower?.moveTo(times(to, 0.1), rotation),
  setTargets({ follower, space }) {
    if (!follower?.name) return;
    const { targets } = follower.state;
    follower.setTargets(range(space.dimension * Number(follower.name)).map((i) => (targets[i] ?? 0) + 0.1));
  },
  setInertia: ({ follower, j }) => set(follower, "inertia", (j % 3) / 2),
  removeFollower: ({ follower }) => follower?.remove(),
  teleportBody: ({ body, to, rotation }) => body?.teleport({ offset: to, rotation }),
  unlink({ body, j }) {
    if (!body?.edges.length || body.pointAt || body.particleOf) return;
    const edge = 2 * (j % (body.edges.length / 2));
    body.unlink(body.particle(body.edges[edge]), body.particle(body.edges[edge + 1]));
  },
  turnCollider: ({ collider, rotation }) => set(collider, "rotation", rotation),
  setStrength: ({ attractor, p }) => set(attractor, "strength", p[0]),
  grabByRay: ({ world, space, from, to }) => world.grabByRay?.(from, plus(to, space.v(0.1, 0)), { reach: 2 }),
  moveGrabToRay: ({ world, grab, space, from, to }) =>
    world.grabByRay && grab?.moveToRay(from, plus(to, space.v(0.1, 0))),
  cutSwept: ({ world, from, to }) => world.cutSwept?.(from, to, times(from, -1), times(to, 0.5)),
  setGusts: ({ world, i }) => set(world, "gusts", pick([{ strength: 0.5, seed: i }, undefined], i)),
  look: ({ world, from }) => [world.nearest(from), world.overlap({ shape: "ball", position: from, radius: 1 })],
};

export const newScene = ({ World }) => ({ world: new World() });

export function applyEdit(space, { world }, edit) {
  (EDITS[edit.name] ?? RARE_EDITS[edit.name])(toolsFor(space, world, edit));
}

/** Makes an edit, and runs the frame that follows it. */
export function playEdit(space, world, edit) {
  applyEdit(space, { world }, edit);
  if (edit.frame === "step") world.step();
  else if (edit.frame > 0) world.advance(edit.frame);
}

/** Removes everything that a sequence has made. Links, angles and grabs go with their particles. */
export function removeEverything(world) {
  for (const thing of [...world.bodies, ...world.particles, ...world.colliders, ...world.attractors]) thing.remove();
  world.bounds = undefined;
}

export const COMMON_NAMES = [...Object.keys(EDITS), ...Object.keys(ADDITIONS), "addLink", "addLink"];
export const ALL_NAMES = [...COMMON_NAMES, ...Object.keys(RARE_EDITS), "addRigid", "addHinge", "follow"];
