import type { World } from "../../3d.js";

/** A float32 host's sixtieth of a second is not quite the world's. */
const SAME = 1e-6;

/** Has a world take one step for each of the host's, with substeps no longer than the user gave it. */
export class Pace {
  /** The user's settings, and those that were last put in their place. */
  #timeStep = 0;
  #substeps = 0;
  #setTimeStep = 0;
  #setSubsteps = 0;

  constructor(private readonly world: World) {}

  /** The step that the user gave the world. */
  get timeStep(): number {
    this.#noteChanges();
    return this.#timeStep;
  }

  match(seconds: number): void {
    const { world } = this;
    this.#noteChanges();
    const steps = seconds / this.#timeStep;
    if (Math.abs(seconds - world.timeStep) > SAME * seconds) world.timeStep = seconds;
    const substeps = Math.min(1000, Math.ceil(this.#substeps * Math.max(1, steps - SAME)));
    if (substeps !== world.substeps) world.substeps = substeps;
    this.#setTimeStep = world.timeStep;
    this.#setSubsteps = substeps;
  }

  restore(): void {
    this.match(this.timeStep);
  }

  #noteChanges(): void {
    const { timeStep, substeps } = this.world;
    if (timeStep !== this.#setTimeStep) this.#timeStep = this.#setTimeStep = timeStep;
    if (substeps !== this.#setSubsteps) this.#substeps = this.#setSubsteps = substeps;
  }
}
