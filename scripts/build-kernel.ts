// Compiles the kernels once for each dimension and inlines them in src/generated.
import { fork } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import { ADDRESSES_START, constants, LAST_COLOUR, TABLES_START } from "../src/state/constants.js";
import { toText } from "../src/state/kernel-text.js";
import { schema } from "../src/state/schema.js";

const capitalised = (name: string): string => name[0].toUpperCase() + name.slice(1);
const namespace = (name: string, members: string[]): string => `export namespace ${name} {\n${members.join("\n")}\n}\n`;

/** The schema in AssemblyScript: a function that gives the address of each column, and the shared constants. */
function layoutSource(): string {
  let address = ADDRESSES_START - 4;
  const tables = Object.entries(schema).map(([table, columns]) =>
    namespace(
      capitalised(table),
      [...Object.keys(columns), "end"].map((name) => {
        // A table ends where the next begins.
        const at = address + 4;
        if (name !== "end") address = at;
        return `  export function ${name}(): usize { return <usize>i32.load(${at}); }`;
      }),
    ),
  );
  if (address >= TABLES_START) throw new Error("The column addresses overlap the tables: raise TABLES_START");
  const numbers = Object.entries(constants).map(([group, values]) =>
    namespace(
      group,
      Object.entries(values).map(([name, value]) => `  export const ${name}: usize = ${value};`),
    ),
  );
  const singles = Object.entries({ LAST_COLOUR, TABLES_START }).map(
    ([name, value]) => `export const ${name}: usize = ${value};\n`,
  );
  return [...tables, ...numbers, ...singles].join("");
}

async function compile(dimension: number): Promise<Uint8Array> {
  let binary: Uint8Array | undefined;
  const { error, stderr } = await asc.main(
    [
      ...["kernel/index.ts", "kernel/snapshot.ts"],
      ...["--outFile", "kernel.wasm", "-O3", "--noAssert", "--enable", "simd", "--runtime", "stub"],
      ...[
        "--importMemory",
        "--noExportMemory",
        "--zeroFilledMemory",
        "--use",
        `DIMENSION=${dimension}`,
        "--use",
        "abort=",
        "--disableWarning",
        "112",
      ],
      ...process.argv.slice(2),
    ],
    {
      writeFile(_name, contents) {
        if (typeof contents !== "string") binary = contents;
      },
    },
  );
  if (error || !binary) throw new Error(stderr.toString());
  const env = { memory: new WebAssembly.Memory({ initial: 1 }), shareOut: () => 0 };
  const { dataEnd } = new WebAssembly.Instance(new WebAssembly.Module(binary.slice()), { env }).exports;
  if (Number(dataEnd) > ADDRESSES_START) throw new Error("The kernel's constants overflow: raise ADDRESSES_START");
  return binary;
}

// The compiler takes a while, so each dimension gets a process of its own.
const dimension = Number(process.env.KERNEL_DIMENSION);
if (dimension) {
  const text = JSON.stringify(toText(await compile(dimension)));
  writeFileSync(`src/generated/kernel${dimension}d.ts`, `export const kernelText: string = ${text};\n`);
} else {
  for (const folder of ["kernel/generated", "src/generated"]) mkdirSync(folder, { recursive: true });
  writeFileSync("kernel/generated/layout.ts", layoutSource());
  for (const each of ["2", "3"]) {
    fork(process.argv[1], process.argv.slice(2), { env: { ...process.env, KERNEL_DIMENSION: each } }).on(
      "exit",
      (code) => {
        if (code !== 0) process.exitCode = 1;
      },
    );
  }
}
