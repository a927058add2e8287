// One world with something of every kind in it, each in the middle of doing something.
import { everyParticle, run } from "./measures.js";
import { coordinates, flat, plus } from "./vectors.js";

const TETRAHEDRON = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
const LISTS = ["bodies", "particles", "links", "angles", "hinges", "colliders", "attractors", "sliders", "grabs"];

export const handlesOf = (world) => [...LISTS.flatMap((list) => world[list]), ...everyParticle(world)];

export function worldOfEverything({ World, v, aligned, dimension }) {
  const world = new World({ wind: v(2, 0), gusts: { strength: 0.3, seed: 4 }, substeps: 6 });
  world.bounds = { min: aligned(-40, -1, -40), max: aligned(40, 20, 40) };
  world.addCollider({ name: "floor", shape: "plane", normal: v(0, 1), contactEvents: true });
  const lift = world.addCollider({ name: "lift", shape: "box", size: aligned(1, 0.2, 1), position: v(-9, 3) });

  const rope = world.addRope({ name: "rope", from: v(0, 4), to: v(2, 4), segments: 12 });
  rope.first.pin();
  rope.particle(3).name = "knot";
  const weight = world.addParticle({ name: "weight", position: v(2.2, 4), mass: 5, radius: 0.1 });
  world.addLink(rope.last, weight, { name: "tie" });
  world.addSlider(world.addParticle({ position: v(1, 4) }), rope);
  const cable = world.addRope({ name: "cable", from: v(-9, 2.7), to: v(-9, 1), segments: 6, bendStiffness: 0.1 });
  cable.first.attach(lift);
  const arm = [v(-12, 2), v(-11, 2), v(-11, 3)].map((position) => world.addParticle({ position }));
  for (const end of [arm[0], arm[2]]) world.addLink(arm[1], end);
  world.addAngle(...arm, { name: "elbow", stiffness: 20 });

  const grid = { across: v(1, 0), down: v(0, -1), columns: 5, rows: 5 };
  const flag = world.addCloth({ name: "flag", origin: v(4, 3), ...grid, terminalSpeed: 2 });
  for (const row of [0, 4]) flag.at(0, row).pin();
  const cape = world.addCloth({ name: "cape", origin: v(7, 3), ...grid });
  const follower = cape.follow({ maxDistance: 0.2 });
  const panel = [v(10, 3), v(11, 3), v(11, 2, 0.2), v(10, 2), v(12, 2.5)];
  const sheet = world.addCloth({ name: "sheet", positions: flat(panel), indices: [0, 1, 2, 0, 2, 3, 1, 4, 2] });
  sheet.particle(0).pin();

  const shapeAt = (x) => {
    const corners = [v(0, 0), v(1, 0), v(0, 1), v(0, 0, 1)].map((corner) => plus(v(x, 0.2), corner));
    return dimension === 2 ? { outline: corners.slice(0, 3) } : { positions: flat(corners), indices: TETRAHEDRON };
  };
  world.addSoftBody({ name: "jelly", ...shapeAt(14), yieldStrain: 0.05, spacing: 0.5 });
  world[dimension === 2 ? "addBlob" : "addBalloon"]({ name: "skin", ...shapeAt(17) });
  const box = { shape: "box", size: aligned(1, 1, 1) };
  world.addRigid({ name: "crate", ...box, position: v(-3, 0.5) });
  const wheel = world.addRigid({ name: "wheel", ...box, position: v(-6, 3) });
  const axle = dimension === 3 && { axis: v(0, 0, 1) };
  world.addHinge(wheel, undefined, { name: "axle", point: v(-6, 3), speed: 2, maxTorque: 50, ...axle });
  const beads = [0, 1, 2, 3].map((i) => v(-15 + 0.05 * i, 0.2 + 0.41 * i));
  world.addParticles({ name: "beads", positions: flat(beads), radius: 0.2 });
  world.addAttractor({ name: "magnet", position: v(-12, 4), strength: 3, range: 3 });

  const doomed = world.addRope({ from: v(20, 1), to: v(21, 1) });
  run(world, 0.25);
  doomed.remove();
  cable.cut(1).name = "offcut";
  flag.particle(12).remove();
  world.grab(weight.position, { reach: 0.1 }).moveTo(v(2, 3.5));
  run(world, 0.25, (time) => {
    lift.moveTo(v(-9, 3 + time));
    follower.moveTo(v(time, 0));
  });
  return world;
}

/** Plain data that any release must find the same in a snapshot. */
export const portraitOf = (world) => ({
  settings: [world.time, world.substeps, world.timeStep, world.sleep, coordinates(world.wind), world.gusts.seed],
  names: LISTS.map((list) => world[list].map(({ name }) => name ?? null)),
  bodies: world.bodies.map((body) => [body.made.by, [...body.edges], [...(body.triangles ?? [])], !!body.follower]),
  particles: everyParticle(world).map(({ position, velocity, mass, radius, pinned }) =>
    [...flat([position, velocity]), mass, radius, pinned].join(),
  ),
});
