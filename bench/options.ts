import { parseArgs } from "node:util";

const SMALLEST_SIZE = 2;

export interface Options<Name> {
  names: Name[];
  /** `undefined` stands for each measurement's usual size. */
  sizes: (number | undefined)[];
  /** When given, tautly runs each race alone at these. */
  substeps: number[] | undefined;
  /** A part of the names of the features that `wide` is to time. */
  only: string;
}

/** Reads the command line. Prints the usage and exits when asked for it, or when an argument is wrong. */
export function readOptions<Name extends string>(allNames: Name[], isRace: (name: Name) => boolean): Options<Name> {
  const usage = `Usage: npm run bench -- [NAME...] [--size N]... [--substeps N]...

  NAME          ${allNames.join(", ")} (default: all)
  --size N      the number of ropes, bodies, colliders or vertices, or of particles along a cloth's side
  --substeps N  run only tautly's side of a race, at this many substeps
  --only TEXT   run only the rows of wide that have this in their name

Repeat --size or --substeps to run several.`;
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        size: { type: "string", multiple: true },
        substeps: { type: "string", multiple: true },
        only: { type: "string", default: "" },
        help: { type: "boolean", short: "h" },
      },
    });
    if (values.help) {
      console.log(usage);
      process.exit(0);
    }
    const substeps = values.substeps?.map((text) => parseWhole("--substeps", text, 1));
    const allowed = substeps ? allNames.filter(isRace) : allNames;
    const names = positionals.length > 0 ? positionals.map((text) => parseName(text, allNames)) : allowed;
    const cost = names.find((name) => !allowed.includes(name));
    if (cost) throw new Error(`--substeps is for races, and "${cost}" is not one`);
    return {
      names,
      sizes: values.size?.map((text) => parseWhole("--size", text, SMALLEST_SIZE)) ?? [undefined],
      substeps,
      only: values.only,
    };
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${usage}`);
    process.exit(2);
  }
}

function parseName<Name extends string>(text: string, allNames: Name[]): Name {
  const name = allNames.find((known) => known === text);
  if (name === undefined) throw new Error(`No measurement is called "${text}"`);
  return name;
}

function parseWhole(option: string, text: string, smallest: number): number {
  const value = Number(text);
  if (Number.isInteger(value) && value >= smallest) return value;
  throw new Error(`${option} must be a whole number from ${smallest} up, got "${text}"`);
}
