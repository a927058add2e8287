import { closeSync, existsSync, openSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { about } from "./open-scene.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Characters of text that are gathered for one write. */
const CHUNK = 1 << 16;

export type Write = (data: string | Uint8Array) => void;

/** Writes beside `path`, and puts the file there only once `work` has succeeded. */
export async function withOutputFile<T>(path: string, work: (write: Write) => Promise<T>): Promise<T> {
  const target = existsSync(path) ? realpathSync(path) : path;
  const old = about(path, () => statSync(target, { throwIfNoEntry: false }));
  if (old && !old.isFile()) throw new Error(`${path}: this is not a file. Give another name`);
  const draft = `${target}.${process.pid}.partial`;
  const file = about(path, () => openSync(draft, "wx", old?.mode));
  const discard = (): void => rmSync(draft, { force: true });
  const onSignal = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, onSignal);
  let text = "";
  const flush = (bytes?: Uint8Array): void => {
    for (const data of [text, bytes ?? ""]) about(path, () => writeFileSync(file, data));
    text = "";
  };
  try {
    const result = await work((data) => {
      if (typeof data !== "string") return flush(data);
      text += data;
      if (text.length > CHUNK) flush();
    })
      .then((result) => {
        flush();
        return result;
      })
      .finally(() => closeSync(file));
    about(path, () => renameSync(draft, target));
    return result;
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal);
    discard();
  }
}
