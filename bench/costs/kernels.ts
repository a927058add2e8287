import { inOwnProcess } from "../harness/own-process.js";
import { printTable, type Row } from "../harness/table.js";
import type { RaceName } from "../races/catalog.js";
import { timeCopy } from "./kernels-job.js";

interface Workload {
  race: RaceName;
  element: string;
  count: number;
  /** For each kernel, about the bytes of its tables that it reads plus those that it writes, for one element. */
  traffic: Record<string, number>;
}

/** A link's slot, and its particle's offset and past position. */
const LINK_BYTES = 96;

const WORKLOADS: Workload[] = [
  { race: "cloth3d", element: "particle", count: 4096, traffic: { beginStep: 104, integrate: 128, endStep: 152 } },
  { race: "ropes3d", element: "link", count: 5000, traffic: { prepareGroups: 48, solveGroups: LINK_BYTES } },
  { race: "heavy3d", element: "link", count: 5000, traffic: { solveGroups: LINK_BYTES } },
  { race: "cloth3d", element: "link", count: 12_033, traffic: { solveGroups: LINK_BYTES } },
  // A disc in a pile has three pairs.
  {
    race: "pile",
    element: "disc",
    count: 10_000,
    traffic: { warmContacts: 340, pressContacts: 290, relaxContacts: 300 },
  },
];

export async function reportKernels(): Promise<void> {
  const rows: Record<string, Row> = {};
  for (const { race, element, count, traffic } of WORKLOADS) {
    const times = await inOwnProcess("timeKernels", race, Object.keys(traffic));
    for (const [i, [name, bytes]] of Object.entries(traffic).entries()) {
      rows[`${name} in ${race}`] = {
        element,
        "ns each": (1e6 * times[i]) / count,
        bytes,
        "ns to copy those": (1e6 * timeCopy(bytes * count)) / count,
      };
    }
  }
  printTable("The hot kernels, in one call", rows);
}
