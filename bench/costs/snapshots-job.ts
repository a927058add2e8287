import { type Contender, loadSimulator } from "../contenders/contender.js";
import { meanMillisecondsOf, medianOf, repeatWhenWarm, WARM_UP_FRAMES } from "../harness/timing.js";
import { RACES, type RaceName } from "../races/catalog.js";

const CALLS = 20;
const US_PER_MS = 1000;

/** Microseconds for each call. The copy is of as many bytes. All three go over the same memory again and again. */
export async function timeSnapshots(name: RaceName, size: number, contender: Contender) {
  const scene = RACES[name].scene(size);
  const { step, saves } = (await loadSimulator(contender, scene.dimension))(scene);
  if (!saves) throw new Error(`${contender.engine} has no snapshots`);
  for (let frame = 0; frame < WARM_UP_FRAMES; frame++) step();
  let bytes = saves.snapshot();
  const [source, target] = [bytes.slice(), bytes.slice()];
  const time = (work: () => void): number =>
    US_PER_MS *
    medianOf(
      repeatWhenWarm(() => meanMillisecondsOf(CALLS, work)),
      (ms) => ms,
    );
  return {
    bytes: bytes.length,
    copy: time(() => target.set(source)),
    save: time(() => {
      bytes = saves.snapshot(bytes);
    }),
    restore: time(() => saves.restore(source)),
  };
}
