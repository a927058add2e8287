// Plain data as bytes: the length of some JSON, that JSON, and the typed arrays that it points to.
import { viewOf } from "./format.js";

const ARRAYS = { Float64Array, Float32Array, Int32Array, Uint32Array, Int16Array, Uint16Array, Int8Array, Uint8Array };

export function encodeRecord(record: unknown): Uint8Array {
  const arrays: Uint8Array[] = [];
  let length = 0;
  const json = JSON.stringify(record, function (this: Record<string, unknown>, key, plain) {
    // A Node.js buffer has been through its `toJSON` by now.
    const value = this[key];
    if (typeof value === "number" && !Number.isFinite(value)) return { $: String(value) };
    if (!ArrayBuffer.isView(value)) return plain;
    const type = (value as Uint8Array)[Symbol.toStringTag];
    if (!(type in ARRAYS)) return Array.from(value as Uint8Array, Number);
    arrays.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    length += value.byteLength;
    return { $: type, from: length - value.byteLength, to: length };
  });
  const text = new TextEncoder().encode(json);
  const bytes = new Uint8Array(4 + text.length + length);
  viewOf(bytes).setUint32(0, text.length, true);
  let at = 4;
  for (const part of [text, ...arrays]) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

export function decodeRecord(bytes: Uint8Array): unknown {
  const end = 4 + viewOf(bytes).getUint32(0, true);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(4, end)), (_, value) => {
    if (!value?.$) return value;
    if (!Object.hasOwn(ARRAYS, value.$)) return Number(value.$);
    const { buffer } = new Uint8Array(bytes.subarray(end + value.from, end + value.to));
    return new ARRAYS[value.$ as keyof typeof ARRAYS](buffer);
  });
}
