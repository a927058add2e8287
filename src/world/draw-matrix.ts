// A rigid body's drawn pose, for renderers that ask every frame. Written out, because `poseOf` allocates.
import { RigidFrame } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";

export type MatrixArray = number[] | Float32Array | Float64Array;

/** Each holds three landmarks, and then the first of them and three axes. */
const rest = new Float64Array(12);
const drawn = new Float64Array(12);

function cross(frame: Float64Array, to: number, a: number, b: number): void {
  for (let i = 0; i < 3; i++) {
    const j = (i + 1) % 3;
    const k = (i + 2) % 3;
    frame[to + i] = frame[a + j] * frame[b + k] - frame[a + k] * frame[b + j];
  }
}

/** Returns false if the landmarks are in line. */
function toAxes(frame: Float64Array): boolean {
  for (let at = 3; at < 9; at++) frame[at] -= frame[at % 3];
  cross(frame, 9, 3, 6);
  cross(frame, 6, 9, 3);
  for (let at = 3; at < 12; at += 3) {
    const length = Math.sqrt(frame[at] * frame[at] + frame[at + 1] * frame[at + 1] + frame[at + 2] * frame[at + 2]);
    if (!(length > 0)) return false;
    for (let i = at; i < at + 3; i++) frame[i] /= length;
  }
  return true;
}

export function writeDrawMatrix(sim: Simulation, rigid: number, positions: Float32Array, out: MatrixArray): void {
  const { rigids, dimension } = sim;
  for (let at = 0; at < 9; at++) {
    const seat = rigids.landmarks[4 * rigid + ((at / 3) | 0)];
    const axis = at % 3;
    rest[at] =
      axis < dimension ? sim.store.heapFloats[4 * (rigids.frame[rigid] + seat) + RigidFrame.rest / 4 + axis] : 0;
    drawn[at] = axis < dimension ? positions[dimension * seat + axis] : 0;
  }
  const hasAxes = toAxes(rest) && toAxes(drawn);
  for (let row = 0; row < 3; row++) {
    let place = drawn[row];
    for (let column = 0; column < 3; column++) {
      let sum = 0;
      for (let at = 3; at < 12; at += 3) sum += drawn[at + row] * rest[at + column];
      if (!hasAxes) sum = Number(row === column);
      out[4 * column + row] = sum;
      place -= sum * rest[column];
    }
    out[12 + row] = place;
    out[4 * row + 3] = 0;
  }
  out[15] = 1;
}
