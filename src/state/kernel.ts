import type { Dimension } from "../math/vector.js";
import type { AirKernel } from "./air-tables.js";
import { fromText } from "./kernel-text.js";
import type { SharingKernel } from "./sharing.js";
import type { SheetKernel } from "./sheet-tables.js";
import type { SleepKernel } from "./sleep-tables.js";
import type { SolidKernel } from "./solid-tables.js";

/** Rows `from` to `to - 1`. */
export type Range = [from: number, to: number];

/** The exports of kernel/snapshot.ts. Its ranges are of bytes. */
interface SnapshotKernel {
  addToChecksum(...range: Range): void;
  endChecksum(): void;
  addToHash(from: number, to: number, mask: number): void;
  addWordToHash(word: number): void;
  takeHalfOfHash(): number;
}

/** The exports of kernel/index.ts. */
export interface Kernel extends SnapshotKernel, SharingKernel, SolidKernel, SheetKernel, AirKernel, SleepKernel {
  beginStep(...range: Range): void;
  applyDrives(...range: Range): void;
  sumFlow(...range: Range): void;
  dampTowardFlow(...range: Range): void;
  prepareGroups(...range: Range): void;
  attract(attractor: number, halves: number, ...range: Range): void;
  integrate(...range: Range): void;
  pullGrabs(substep: number, ...range: Range): void;
  solveGroups(pass: number, scratch: number, ...range: Range): void;
  isSound(...range: Range): number;
  endStep(...range: Range): void;
  beginSettle(...range: Range): void;
  endSettle(...range: Range): void;
  drawParticles(list: number, out: number, ...range: Range): void;
  planElements(plan: number, nodeCount: number, budget: number): number;
  planSpace(elementCount: number, nodeCount: number, budget: number): number;
  systemSpace(rows: number, nodeCount: number, blockCount: number, angleCount: number): number;

  buildCollider(collider: number): void;
  poseCollider(collider: number): void;
  plantColliders(...range: Range): void;
  aimColliders(): number;
  ageColliders(...range: Range): void;
  landColliders(): void;
  plantItems(): void;
  measureItems(): void;
  planCourses(anew: number, ...range: Range): number;
  watchCourses(...range: Range): number;
  spendCourses(...range: Range): void;
  useSubstep(substep: number): void;
  prune(): void;
  rememberAll(): void;
  findContacts(isFirst: number, ...range: Range): number;
  zoningSpace(): number;
  drawZones(particleEnd: number): number;
  fillZones(): number;
  beginContactStep(): void;
  steadySpace(contacts: number): number;
  beginContacts(): number;
  warmContacts(): void;
  solveIslands(): void;
  pressContacts(passes: number): void;
  relaxContacts(): void;
  endContactStep(): void;
  brace(...range: Range): void;
  gatherRigids(): void;
  beginHinges(): void;
  lendInertia(lends: number): void;
  finishRigids(): void;
  mendRigids(): void;
  listTouches(all: number): number;
  seekNearest(mask: number, movable: number): void;
  sift(particleEnd: number, linkEnd: number, reach: number, usual: number): number;
  plantQueryTree(particleEnd: number, linkEnd: number): void;
  castRay(mask: number, maxDistance: number): number;

  exp(x: number): number;
  atan2(y: number, x: number): number;
  turnOfArms(scratch: number): number;
}

/** The kernels for one dimension, compiled when the first world needs them. */
export class KernelModule {
  private module: WebAssembly.Module | undefined;

  constructor(
    readonly dimension: Dimension,
    readonly text: string,
  ) {}

  binary(): Uint8Array<ArrayBuffer> {
    return fromText(this.text);
  }

  start(memory: WebAssembly.Memory): Kernel {
    this.module ??= new WebAssembly.Module(this.binary());
    // With one thread, nothing calls `shareOut`.
    return new WebAssembly.Instance(this.module, { env: { memory, shareOut: () => 0 } }).exports as unknown as Kernel;
  }
}
