import { inOwnProcess } from "../harness/own-process.js";
import { printTable, type Row } from "../harness/table.js";
import { HOSTS, type HostName } from "./hosts.js";

const GOAL_RATIO = 1;

/** Shows what a coupling adds to the steps of the two engines. */
export async function reportCoupling(ropes = 100): Promise<void> {
  const rows: Record<string, Row> = {};
  for (const name of Object.keys(HOSTS) as HostName[]) {
    const { worldMs, hostMs, couplingMs, bytes } = await inOwnProcess("timeCoupling", name, ropes);
    rows[name] = {
      "coupling, ms": couplingMs,
      "world's step, ms": worldMs,
      "host's step, ms": hostMs,
      "our bytes a tie": bytes / ropes,
      "ratio to the world's": couplingMs / worldMs,
      goal: GOAL_RATIO,
      "goal met": couplingMs / worldMs <= GOAL_RATIO,
    };
  }
  printTable(`coupling, size ${ropes}: a frame of ropes that each swing a host's box`, rows);
}
