import { checkScene, checkSize } from "./read.js";
import type { Scene } from "./schema.js";

const WIDTH = 120;

const entriesOf = (value: object): [label: string, item: unknown][] =>
  Array.isArray(value)
    ? value.map((item) => ["", item])
    : Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : [[`${JSON.stringify(key)}: `, item]]));

/** As many numbers to a line as fit. */
function filled(numbers: number[], indent: string): string[] {
  const lines = [""];
  for (const number of numbers) {
    const [line, word] = [lines[lines.length - 1], String(number)];
    if (indent.length + line.length + word.length + 3 > WIDTH) lines.push(word);
    else lines[lines.length - 1] = line ? `${line}, ${word}` : word;
  }
  return lines;
}

/** On one line if that fits after `label`, and otherwise an entry to a line. */
function format(value: unknown, indent: string, label = ""): string {
  if (typeof value !== "object" || value === null) return label + JSON.stringify(value);
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const lines =
    isList && value.every((item) => typeof item === "number")
      ? filled(value, inner)
      : entriesOf(value).map(([key, item]) => format(item, inner, key));
  const line = lines.length < WIDTH ? lines.join(", ") : "\n";
  if (!line.includes("\n") && indent.length + label.length + line.length + 5 <= WIDTH)
    return label + (isList ? `[${line}]` : line ? `{ ${line} }` : "{}");
  return `${label}${isList ? "[" : "{"}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${isList ? "]" : "}"}`;
}

/** The text of a scene file, laid out for reading. It refuses what `parseScene` would. */
export function stringifyScene(scene: Scene): string {
  checkScene(scene);
  const text = `${format(scene, "")}\n`;
  checkSize(new TextEncoder().encode(text).length);
  return text;
}
