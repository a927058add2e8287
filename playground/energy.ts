import { type AnyWorld, everyParticle, zOf } from "./stage/stage.js";

/** Kinetic energy, and that plus the energy of height above the floor. What springs and jelly store is left out. */
export function energyOf(world: AnyWorld): { kinetic: number; energy: number } {
  const { gravity, bounds } = world;
  const floor = { x: 0, y: (gravity.y > 0 ? bounds?.max.y : bounds?.min.y) ?? 0 };
  let [kinetic, potential] = [0, 0];
  for (const particle of everyParticle(world)) {
    if (particle.inverseMass === 0) continue;
    const { mass, position, velocity } = particle;
    kinetic += (mass * (velocity.x ** 2 + velocity.y ** 2 + zOf(velocity) ** 2)) / 2;
    potential -= mass * (gravity.x * position.x + gravity.y * (position.y - floor.y) + zOf(gravity) * zOf(position));
  }
  return { kinetic, energy: kinetic + potential };
}
