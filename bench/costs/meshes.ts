import { inOwnProcess } from "../harness/own-process.js";
import { printTable, type Row } from "../harness/table.js";
import { inAlternatingRounds, medianOf } from "../harness/timing.js";
import type { MeshBuilder } from "./meshes-job.js";

/** Jolt cannot fill a mesh, so a soft body is set beside the nearest thing that it can make from one. */
const RIVALS = {
  addBalloon: "Jolt, pressure",
  addSoftBody: "Jolt, pressure",
  addCloth: "Jolt, bending",
} as const;
const GROWTH = 10;

/** Shows what a body from a mesh takes to build beside Jolt's, and how that grows. */
export async function reportMeshes(vertices = 10_000): Promise<void> {
  const ours = Object.keys(RIVALS) as (keyof typeof RIVALS)[];
  const builders: MeshBuilder[] = [...ours, ...new Set(Object.values(RIVALS))];
  const rounds = await inAlternatingRounds(builders, (builder) => inOwnProcess("timeMeshBuilder", builder, vertices));
  const msOf = (builder: MeshBuilder) => medianOf(rounds[builders.indexOf(builder)], (ms) => ms);
  const rows: Record<string, Row> = {};
  for (const builder of ours) {
    const [ms, joltMs] = [msOf(builder), msOf(RIVALS[builder])];
    const largeMs = await inOwnProcess("timeMeshBuilder", builder, GROWTH * vertices);
    rows[builder] = {
      ms,
      rival: RIVALS[builder],
      "its ms": joltMs,
      ratio: joltMs / ms,
      [`ms at ${GROWTH} times the size`]: largeMs,
      growth: largeMs / ms,
    };
  }
  printTable(`meshes, size ${vertices}: a body from a torus of that many vertices`, rows);
}
