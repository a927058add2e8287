export type Path = readonly (string | number)[];

const isName = (key: string): boolean => /^[A-Za-z_$][\w$]*$/.test(key);

const textOf = (path: Path): string =>
  path
    .map((key, i) => (typeof key === "string" && isName(key) ? `${i ? "." : ""}${key}` : `[${JSON.stringify(key)}]`))
    .join("");

/** A scene that cannot be read, loaded or saved. The message begins with the place. */
export class SceneError extends Error {
  override readonly name = "SceneError";
  /** The keys and indices that lead to the bad value, such as `["things", 2, "mass"]`. Empty for the whole file. */
  readonly path: Path;
  /** The message without the path. */
  readonly reason: string;

  constructor(path: Path, reason: string, options?: ErrorOptions) {
    super(path.length > 0 ? `${textOf(path)}: ${reason}` : reason, options);
    this.path = path;
    this.reason = reason;
  }
}

/** The engine's errors read "addRope: points[3].x must…". This follows such words as far as they lead into `value`. */
function pathNamedIn(message: string, value: unknown): Path {
  const words = /^[\w.]+: ((?:\w+(?:: |\.|\[|\]\.?|\]\[))*\w*)/.exec(message)?.[1].match(/\w+/g) ?? [];
  const path = [];
  let inner = value;
  for (const word of words) {
    if (typeof inner !== "object" || inner === null || !Object.hasOwn(inner, word)) break;
    path.push(Array.isArray(inner) ? Number(word) : word);
    inner = inner[word as never];
  }
  return path;
}

/** Runs calls to the engine for the value at `path`, and gives their errors that path. */
export function within<T>(path: Path, value: unknown, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof SceneError || !(cause instanceof Error)) throw cause;
    throw new SceneError([...path, ...pathNamedIn(cause.message, value)], cause.message, { cause });
  }
}
