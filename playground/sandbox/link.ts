// A scene as text for an address: JSON, gzipped, in base64url. Gzip's checksum shows up a link that was cut short.
import type { Scene } from "tautly/scene";

const MOST_BYTES = 20e6;

const bytesOf = async (stream: ReadableStream): Promise<Uint8Array> =>
  new Uint8Array(await new Response(stream).arrayBuffer());

export async function packScene(scene: Scene): Promise<string> {
  const bytes = await bytesOf(new Blob([JSON.stringify(scene)]).stream().pipeThrough(new CompressionStream("gzip")));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Gives the bytes of a scene file. */
export async function unpackScene(text: string): Promise<Uint8Array> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_BYTES) controller.error();
      else controller.enqueue(chunk);
    },
  });
  try {
    const packed = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    return await bytesOf(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit));
  } catch (cause) {
    const reason =
      size > MOST_BYTES
        ? `its scene is over ${MOST_BYTES / 1e6} MB. Ask for the file`
        : "it is damaged or was cut short. Copy the whole link again";
    throw new Error(reason, { cause });
  }
}
