import * as v from "valibot";
import { type Path, SceneError } from "./error.js";
import { MOST_BYTES } from "./limits.js";
import { type Scene, scene, VERSION } from "./schema.js";
import { checkSyntax } from "./syntax.js";

type Issue = v.BaseIssue<unknown>;
type Fault = { path: Path; issue: Issue };

const RANGES: Record<string, string> = { min_value: "at least", max_value: "at most" };

/** Of the ways in which a union failed, the one that came nearest to fitting. */
function nearestFault(issue: Issue, before: Path = []): Fault {
  const path = [...before, ...(issue.path ?? []).map(({ key }) => key as string | number)];
  const closeness = (fault: Fault): number =>
    3 * (fault.path.length - path.length) +
    (fault.issue.kind === "validation"
      ? 2
      : fault.issue.type === "strict_object"
        ? 0
        : Number(fault.path.length > path.length));
  return (issue.issues ?? [])
    .map((inner) => nearestFault(inner, path))
    .reduce((best, fault) => (closeness(fault) > closeness(best) ? fault : best), { path, issue });
}

function reasonFor({ type, expected, received, input, message, requirement, path }: Issue): string {
  const isKey = type === "strict_object" && path?.at(-1)?.origin === "key";
  if (isKey) return expected === "never" ? "there is no such key here. Check its spelling" : "this is required";
  if (type === "check") return `must be ${message}`;
  const wanted = type === "integer" ? "a whole number" : type in RANGES ? `${RANGES[type]} ${requirement}` : expected;
  const got = input === undefined ? "nothing" : received.slice(0, 60);
  return `must be ${wanted?.replace(/[()]/g, "").replaceAll(" | ", " or ")}, got ${got}`;
}

/** Checks the form of a scene, and returns a copy. What only the engine can tell is checked by `loadScene`. */
export function checkScene(value: unknown): Scene {
  const version = (value as { version?: unknown } | null | undefined)?.version;
  if (typeof version === "number" && version > VERSION)
    throw new SceneError(
      ["version"],
      `this scene is version ${version}, and this release reads up to ${VERSION}. Update tautly`,
    );
  const result = v.safeParse(scene, value, { abortEarly: true });
  if (result.success) return result.output;
  const { path, issue } = nearestFault(result.issues[0]);
  throw new SceneError(path, `${path.length > 0 ? "" : "a scene "}${reasonFor(issue)}`);
}

export function checkSize(size: number): void {
  if (size > MOST_BYTES)
    throw new SceneError([], `the scene has ${size} bytes, and the limit is ${MOST_BYTES}. Split it up`);
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new SceneError([], "the scene is not UTF-8 text. Save it as UTF-8", { cause });
  }
}

/** Reads and checks the text of a scene file, or its bytes. */
export function parseScene(file: string | Uint8Array): Scene {
  if (typeof file !== "string" && !(file instanceof Uint8Array))
    throw new TypeError("parseScene: give a string or a Uint8Array. For an object, use checkScene");
  checkSize(file.length);
  const text = (typeof file === "string" ? file : decode(file)).replace(/^\uFEFF/, "");
  checkSyntax(text);
  return checkScene(JSON.parse(text));
}
