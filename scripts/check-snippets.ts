// Type-checks every `ts` block of the README and the docs against dist, and runs those that stand on their own.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";

/** Inside the package, so that its name leads through its `exports`. */
const FOLDER = "generated/snippets";
/** What only a page has, or what the reader is to supply. */
const CANNOT_RUN =
  /^declare |\b(document|window|localStorage|fetch|requestAnimationFrame)[.(]|"tautly\/(pixi|phaser)"/m;

const pages = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith(".md"),
);
const snippets = pages.flatMap((page) => {
  const text = readFileSync(page, "utf8");
  return Array.from(text.matchAll(/^```ts\n(.*?)^```$/gms), ({ 1: code, index }) => {
    const line = text.slice(0, index).split("\n").length;
    // The blank lines give errors the page's own line numbers.
    return { file: resolve(FOLDER, `${page.replace("/", "-")}-${line}.ts`), code: "\n".repeat(line) + code };
  });
});

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
for (const { file, code } of snippets) writeFileSync(file, code);

const options = { strict: true, skipLibCheck: true, types: [], module: ts.ModuleKind.Preserve };
const host = ts.createCompilerHost(options);
const files = snippets.map(({ file }) => file);
const errors = ts.getPreEmitDiagnostics(ts.createProgram(files, options, host));
if (errors.length > 0) throw new Error(`Snippets do not type-check:\n${ts.formatDiagnostics(errors, host)}`);

const runnable = snippets.filter(({ code }) => !CANNOT_RUN.test(code));
for (const { file } of runnable) await import(pathToFileURL(file).href);
console.log(`${snippets.length} snippets type-check, and the ${runnable.length} that need no page ran.`);
