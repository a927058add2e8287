import { fileURLToPath } from "node:url";

const src = fileURLToPath(new URL("../src", import.meta.url));

/** For Vite and Vitest: the package's public names lead to its source. */
export const alias = [
  { find: /^tautly\/(2d|3d|svg|scene|threads)$/, replacement: `${src}/$1.ts` },
  { find: /^tautly\/(.+)$/, replacement: `${src}/adapters/$1.ts` },
];
