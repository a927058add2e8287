import { expect, test } from "vitest";
import { fromText, toText } from "../src/state/kernel-text.js";

test("every byte, common or rare, comes back from text that is printable ASCII", () => {
  const bytes = Uint8Array.from({ length: 4000 }, (_, i) => (i < 256 ? i : (i * i) % 251));
  const text = toText(bytes);
  expect(text).toMatch(/^[#-~]+$/);
  expect(fromText(text)).toEqual(bytes);
});
