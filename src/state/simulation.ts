import type { Dimension } from "../math/vector.js";
import type { Kernel, KernelModule } from "./kernel.js";
import type { Crew } from "./sharing.js";
import { Store, type Tables } from "./tables.js";

/**
 * A world's tables, its kernels, and the work that edits have left for the next step. Snapshots hold every field that is
 * a number, a flag, or an array or set of numbers.
 */
export interface Simulation extends Tables {
  readonly dimension: Dimension;
  readonly module: KernelModule;
  readonly store: Store;
  readonly kernel: Kernel;
  readonly crew: Crew | undefined;
  /** Links and angles that may be in no group. */
  readonly unplacedLinks: number[];
  readonly unplacedAngles: number[];
  /** Particles whose mass or pin may call for another solver. */
  readonly changedParticles: number[];
  /** Links and angles that an edit may have left far from what they must be. */
  readonly displacedLinks: number[];
  readonly displacedAngles: number[];
  /** Bodies that this step has frozen, until they have been reported. */
  readonly frozenBodies: number[];
  /** Heap blocks of patches that were made for a query, between an edit and the next step. */
  readonly draftPatches: number[];
  /** The particles that have ballast. */
  readonly ballasted: Set<number>;
  scheduleIsStale: boolean;
  /** Rises whenever who is joined to whom, or who is pinned, changes. */
  topologyVersion: number;
  /** The `topologyVersion` that the search for contacts was last set up for; -1 after any other edit that alters it. */
  searchedVersion: number;
  /** Whether a particle or collider has been put somewhere else since the last step. */
  anyTeleport: boolean;
  /** Whether the search has been set up afresh since the last step. */
  anyEdit: boolean;
  /** Whether a collider moves in this step, or did in the last. */
  anyColliderChanged: boolean;
  colliderTreeIsStale: boolean;
  /** Whether any body or collider gives contact events. */
  anyReports: boolean;
}

export function createSimulation(module: KernelModule, crew?: Crew): Simulation {
  const store = new Store(module.dimension, crew?.memory, crew?.tablesStart);
  return {
    dimension: module.dimension,
    module,
    store,
    kernel: crew?.kernel ?? module.start(store.memory),
    crew,
    unplacedLinks: [],
    unplacedAngles: [],
    changedParticles: [],
    displacedLinks: [],
    displacedAngles: [],
    frozenBodies: [],
    draftPatches: [],
    ballasted: new Set(),
    scheduleIsStale: false,
    topologyVersion: 0,
    searchedVersion: 0,
    anyTeleport: false,
    anyEdit: false,
    anyColliderChanged: false,
    colliderTreeIsStale: false,
    anyReports: false,
    ...store.tables,
  };
}

export function nextSerial({ settings, store }: Simulation): number {
  settings.lastSerial[0] = (Math.max(settings.lastSerial[0], store.spentSerial) % 0x7fffffff) + 1;
  store.spentSerial = 0;
  return settings.lastSerial[0];
}

/** Seconds. */
export function substepTime({ settings }: Simulation): number {
  return settings.timeStep[0] / settings.substeps[0];
}
