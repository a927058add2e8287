import { parseArgs } from "node:util";
import { BROWSERS, type BrowserName } from "./harness/own-browser.js";

const SMALLEST_SIZE = 2;
const BROWSER_NAMES = Object.keys(BROWSERS) as BrowserName[];

export interface Options<Name> {
  names: Name[];
  /** `undefined` stands for each measurement's usual size. */
  sizes: (number | undefined)[];
  /** When given, tautly runs each race alone at these. */
  substeps: number[] | undefined;
  /** A part of the names of the features that `wide` is to time. */
  only: string;
  /** Where races are timed, if not in Node. */
  browser: BrowserName | undefined;
}

/** Reads the command line. Prints the usage and exits when asked for it, or when an argument is wrong. */
export function readOptions<Name extends string>(allNames: Name[], isRace: (name: Name) => boolean): Options<Name> {
  const usage = `Usage: npm run bench -- [NAME...] [--size N]... [--substeps N]...

  NAME          ${allNames.join(", ")} (default: all; chart rewrites docs/races.svg)
  --size N      the number of ropes, bodies, colliders or vertices, or of particles along a cloth's side
  --substeps N  run only tautly's side of a race, at this many substeps
  --browser B   time the races in ${BROWSER_NAMES.join(" or ")}: the program of that name, or in CHROMIUM or FIREFOX
  --only TEXT   run only the rows of wide that have this in their name

Repeat --size or --substeps to run several.`;
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        size: { type: "string", multiple: true },
        substeps: { type: "string", multiple: true },
        only: { type: "string", default: "" },
        browser: { type: "string" },
        help: { type: "boolean", short: "h" },
      },
    });
    if (values.help) {
      console.log(usage);
      process.exit(0);
    }
    const substeps = values.substeps?.map((text) => parseWhole("--substeps", text, 1));
    const browser = BROWSER_NAMES.find((name) => name === values.browser);
    if (values.browser && !browser) throw new Error(`No browser is called "${values.browser}"`);
    if (browser && substeps) throw new Error("--substeps runs only in Node");
    const allowed = substeps || browser ? allNames.filter(isRace) : allNames;
    const names = positionals.length > 0 ? positionals.map((text) => parseName(text, allNames)) : allowed;
    const cost = names.find((name) => !allowed.includes(name));
    if (cost) throw new Error(`--substeps and --browser are for races, and "${cost}" is not one`);
    return {
      names,
      sizes: values.size?.map((text) => parseWhole("--size", text, SMALLEST_SIZE)) ?? [undefined],
      substeps,
      only: values.only,
      browser,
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
