import { coordinatesOf, type Handle, type Rigid, type World } from "../scene/engine.js";
import { type Job, type Recorder, stepsPerFrame } from "./recorder.js";

/** A spreadsheet takes a cell that starts like a formula for one, even in quotes. An apostrophe stops that. */
const cellOf = (name = ""): string =>
  name && `"${/^\s*[=+\-@]|^[\t\r\n]/.test(name) ? "'" : ""}${name.replaceAll('"', '""')}"`;

/** A row for each particle in each frame, but one row for a whole rigid body. */
export function recordCsv({ loaded, steps, options, write }: Job): Recorder {
  const world = loaded.world as World;
  const [axes, turns] = loaded.scene.dimension === 2 ? ["x,y", "angle"] : ["x,y,z", "qx,qy,qz,qw"];
  const noTurn = turns.replace(/\w/g, "");
  const stride = options.fps ? stepsPerFrame(world.timeStep, options.fps) : 1;
  const numbers = new Map<unknown, number>(loaded.things.map((thing, i) => [thing, i]));
  write(`time,thing,name,particle,${axes},${turns}\n`);
  return {
    record(step) {
      if (step % stride !== 0 && step !== steps) return;
      const time = Number((step * world.timeStep).toPrecision(12));
      const headOf = (thing: Handle): string => {
        if (!numbers.has(thing)) numbers.set(thing, numbers.size);
        return `${time},${numbers.get(thing)},${cellOf(thing.name)}`;
      };
      for (const body of world.bodies) {
        const head = headOf(body);
        if ("rotation" in body) {
          const { position, rotation } = body as Rigid;
          write(
            `${head},,${coordinatesOf(position)},${typeof rotation === "number" ? rotation : [...coordinatesOf(rotation), rotation.w]}\n`,
          );
        } else
          for (let i = 0; i < body.count; i++)
            write(`${head},${i},${coordinatesOf(body.particle(i).position)},${noTurn}\n`);
      }
      for (const particle of world.particles)
        write(`${headOf(particle)},0,${coordinatesOf(particle.position)},${noTurn}\n`);
    },
  };
}
