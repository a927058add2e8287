import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { expectExampleOutput } from "./expect-example.js";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const tsc = join(repository, "node_modules/typescript/bin/tsc");
/** `npm run` hands its own settings down in these variables, and a user's shell has none of them. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("npm_")));

function run(cwd: string, command: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, env, encoding: "utf8" });
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed:\n${error ?? stdout + stderr}`);
  return stdout;
}

function packInto(folder: string): string {
  run(repository, "npm", "pack", "--pack-destination", folder);
  return `./${readdirSync(folder).find((name) => name.endsWith(".tgz"))}`;
}

describe.each([
  { source: "a tarball", locate: packInto },
  { source: "the git URL of the last commit", locate: () => `git+${pathToFileURL(repository)}#${headCommit()}` },
])("installed from $source", ({ locate }) => {
  let folder: string;

  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), "tautly-consumer-"));
    cpSync(new URL("consumer", import.meta.url), folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
    run(folder, "npm", "install", "--no-audit", locate(folder));
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  const list = (path: string) => readdirSync(join(folder, path)).filter((name) => !name.startsWith("."));

  test("it brings no host, no image encoder and no sources", () => {
    const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(repository, "package.json"), "utf8"));
    const isInstalled = (name: string) => existsSync(join(folder, "node_modules", name));
    expect(Object.keys(dependencies).filter((name) => !isInstalled(name))).toEqual([]);
    expect(Object.keys(peerDependencies).filter(isInstalled)).toEqual([]);
    expect(list("node_modules/tautly").filter((name) => name !== "README.md")).toEqual([
      "LICENSE",
      "dist",
      "package.json",
    ]);
  });

  test("the example runs", () => {
    expectExampleOutput(run(folder, "node", "example.js"));
  });

  test("the command runs a scene, and names the encoder that a GIF needs", () => {
    const tautly = (...args: string[]) =>
      run(
        folder,
        "npx",
        "--no",
        "tautly",
        "run",
        join(repository, "scenes/rope.scene.json"),
        "--seconds",
        "1",
        ...args,
      );
    expect(JSON.parse(tautly("--json", "--out", "rope.svg"))).toMatchObject({ steps: 60, particles: 26 });
    expect(readFileSync(join(folder, "rope.svg"), "utf8")).toMatch(/^<svg .*<path .*<\/svg>\n$/s);
    writeFileSync(join(folder, "rope.gif"), "old");
    expect(() => tautly("--out", "rope.gif")).toThrow("npm install @napi-rs/canvas");
    expect(readFileSync(join(folder, "rope.gif"), "utf8")).toBe("old");
  });

  test("the JSON Schema is published", () => {
    expect(run(folder, "node", "--print", 'require("tautly/scene.schema.json").title')).toBe("A tautly scene\n");
  });

  test.each(["nodenext", "preserve"])("the entries that need no host type-check and run, with module %s", (module) => {
    const strictly = ["--strict", "--skipLibCheck", "false", "--target", "es2022"];
    run(folder, "node", tsc, ...strictly, "--module", module, "entries.ts");
    expect(JSON.parse(run(folder, "node", "entries.js"))).toEqual({
      count: 21,
      z: 2,
      view: "function",
      area: 12,
      copy: 21,
      workers: 1,
    });
  });

  test("the couplings type-check and run, once their hosts are installed", () => {
    const hosts = ["@dimforge/rapier2d-compat", "@dimforge/rapier3d-compat", "matter-js", "@types/matter-js", "planck"];
    for (const name of hosts) {
      const copy = join(folder, "node_modules", name);
      cpSync(join(repository, "node_modules", name), copy, { recursive: true });
      onTestFinished(() => rmSync(copy, { recursive: true }));
    }
    run(folder, "node", tsc, "--strict", "--skipLibCheck", "--target", "es2022", "--module", "preserve", "hosts.ts");
    expect(JSON.parse(run(folder, "node", "hosts.js"))).toEqual([10, 20, 30, 40]);
  });
});

function headCommit(): string {
  return run(repository, "git", "rev-parse", "HEAD").trim();
}
