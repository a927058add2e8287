// WebAssembly as printable ASCII that gzips as well as the bytes do. Base64 would hide their repeats, and come out a
// third larger. The text lists the 256 bytes in hexadecimal, commonest first, and then gives each byte by its rank.

const TABLE_LETTERS = 512;
/** The letters run from "#" to "~". */
const FIRST_LETTER = 35;
const LETTERS = 92;
/** Ranks below this take one letter. The two letters left over each begin a pair. */
const COMMON = 90;

export function toText(bytes: Uint8Array): string {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const byRank = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const words = Array.from(counts, (_, byte) => {
    const rank = byRank.indexOf(byte);
    const digits = rank < COMMON ? [rank] : [COMMON + Math.floor((rank - COMMON) / LETTERS), (rank - COMMON) % LETTERS];
    return String.fromCharCode(...digits.map((digit) => FIRST_LETTER + digit));
  });
  const table = byRank.map((byte) => byte.toString(16).padStart(2, "0"));
  return table.join("") + Array.from(bytes, (byte) => words[byte]).join("");
}

export function fromText(text: string): Uint8Array<ArrayBuffer> {
  const byRank = new Uint8Array(256).map((_, rank) => Number.parseInt(text.slice(2 * rank, 2 * rank + 2), 16));
  // The bytes are written over the letters that have been read.
  const bytes = new TextEncoder().encode(text);
  let length = 0;
  for (let at = TABLE_LETTERS, end = bytes.length; at < end; at++) {
    let rank = bytes[at] - FIRST_LETTER;
    if (rank >= COMMON) rank = COMMON + LETTERS * (rank - COMMON) + bytes[++at] - FIRST_LETTER;
    bytes[length++] = byRank[rank];
  }
  return bytes.subarray(0, length);
}
