// The kernels on shared memory are the usual ones with two changes to their binary, so nothing is shipped twice.
// See "Binary Format: Modules" in the WebAssembly specification.

const HEADER = 8;
const Section = { type: 1, import: 2, data: 11, dataCount: 12 } as const;
/** 2 GiB. Shared memory cannot move, so its limit has to be given. */
export const MOST_PAGES = 32768;
/** How the memory's import ends: its kind, a flag for a minimum alone, and one page. */
const PLAIN_LIMITS = [2, 0, 1];
const SHARED_LIMITS = [2, 3, 1, ...varint(MOST_PAGES)];

function varint(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)];
}

function sectionsOf(binary: Uint8Array): [id: number, body: Uint8Array][] {
  const sections: [number, Uint8Array][] = [];
  for (let at = HEADER; at < binary.length; ) {
    const id = binary[at++];
    let size = 0;
    for (let shift = 0, byte = 128; byte & 128; shift += 7) {
      byte = binary[at++];
      size |= (byte & 127) << shift;
    }
    const body = binary.subarray(at, at + size);
    sections.push([id, id === Section.import ? withSharedMemory(body) : body]);
    at += size;
  }
  return sections;
}

function withSharedMemory(imports: Uint8Array): Uint8Array {
  const at = imports.findIndex((_, first) => PLAIN_LIMITS.every((byte, i) => imports[first + i] === byte));
  return Uint8Array.of(...imports.subarray(0, at), ...SHARED_LIMITS, ...imports.subarray(at + PLAIN_LIMITS.length));
}

function compile(binary: Uint8Array, keeps: (id: number) => boolean): WebAssembly.Module {
  const parts: ArrayLike<number>[] = [binary.subarray(0, HEADER)];
  for (const [id, body] of sectionsOf(binary)) if (keeps(id)) parts.push([id, ...varint(body.length)], body);
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return new WebAssembly.Module(bytes);
}

/**
 * The constants are a module of their own, started once. Otherwise a worker that starts late would write them again,
 * and with them zeros over the static scratch between them, in the middle of a step.
 */
export function compileShared(binary: Uint8Array): { code: WebAssembly.Module; constants: WebAssembly.Module } {
  return {
    code: compile(binary, (id) => id !== Section.data && id !== Section.dataCount),
    constants: compile(binary, (id) => id === Section.type || id === Section.import || id === Section.data),
  };
}
