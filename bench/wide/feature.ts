/** One scene, ready to be timed frame by frame. */
export interface Trial {
  /** Not timed. */
  before?(frame: number): void;
  run(frame: number): void;
  /** What `run` is compared with. The two take turns, so that drift in the machine's speed falls on both. */
  baseline?(frame: number): void;
  /** How many frames the scene is good for. Default 120. */
  frames?: number;
  dispose?(): void;
}

export interface Feature {
  /** What a size counts. */
  of: string;
  /** Small, usual, and ten times that. */
  sizes: number[];
  /** What the trial's `baseline` is. */
  beside?: string;
  prepare(size: number): Trial | Promise<Trial>;
}

export type Features = Record<string, Feature>;

export const around = (usual: number): number[] => [usual / 10, usual, 10 * usual];
