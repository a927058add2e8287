// The entry point of the processes that `inOwnProcess` starts.
import { timeCoupling } from "../costs/coupling-job.js";
import { timeIdle } from "../costs/idle-job.js";
import { timeKernels } from "../costs/kernels-job.js";
import { weighCloth } from "../costs/memory-job.js";
import { timeMeshBuilder } from "../costs/meshes-job.js";
import { timeWidePile } from "../costs/scaling-job.js";
import { timeSleep } from "../costs/sleep-job.js";
import { timeSnapshots } from "../costs/snapshots-job.js";
import { timeThreads } from "../costs/threads-job.js";
import { measureErrors, timeContender } from "../races/jobs.js";
import { timeGroup } from "../wide/job.js";

const jobs = {
  timeGroup,
  timeKernels,
  measureErrors,
  timeContender,
  weighCloth,
  timeWidePile,
  timeIdle,
  timeCoupling,
  timeThreads,
  timeSleep,
  timeSnapshots,
  timeMeshBuilder,
};
export type Jobs = typeof jobs;

const [name, ...parameters]: [keyof Jobs, ...unknown[]] = JSON.parse(process.argv[2]);
const result: unknown = await Reflect.apply(jobs[name], undefined, parameters);
// Jolt's idle workers would keep the process alive.
process.send?.(result, () => process.exit(0));
