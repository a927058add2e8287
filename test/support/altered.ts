// Snapshots that have been altered, and given a checksum to match.

import { World } from "../../src/2d.js";
import {
  CHECKSUM_BYTES,
  CHUNK,
  Header,
  sumOutside,
  takeChecksum,
  viewOf,
  writeDigest,
} from "../../src/snapshot/format.js";
import { simulationOf } from "./structure.js";

const sim = simulationOf(new World());

/** `alter` gets a copy, and a `DataView` of it. */
export function altered(snapshot, alter) {
  const bytes = snapshot.slice();
  const end = bytes.length - CHECKSUM_BYTES;
  alter(bytes, viewOf(bytes));
  sim.scratch.fit(CHUNK / 16);
  sumOutside(sim, bytes, end);
  writeDigest(viewOf(bytes), end, takeChecksum(sim));
  return bytes;
}

/** It is then read column by column, as another release would read it. */
export const asFromAnotherBuild = (snapshot) => altered(snapshot, (bytes) => bytes[Header.build]++);
