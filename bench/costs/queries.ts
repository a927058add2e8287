import { inOwnProcess } from "../harness/own-process.js";
import { printTable } from "../harness/table.js";

const MESH_SIDE = 256;

export async function reportQueries(count = 10_000): Promise<void> {
  for (const dimension of [2, 3] as const) {
    const rows = await inOwnProcess("timeQueries", dimension, count);
    printTable(`queries, size ${count}: in ${dimension}D, among that many colliders and as many particles`, rows);
  }
  const { triangles, buildMs, raycast } = await inOwnProcess("timeMesh", MESH_SIDE);
  printTable(`queries: a mesh collider of ${triangles} triangles`, {
    addCollider: { "ms to build and step once": buildMs },
    raycast,
  });
}
