// `JSON.parse` names no line, differs between engines, takes any nesting and drops a repeated key in silence.
import { SceneError } from "./error.js";
import { MOST_DEPTH } from "./limits.js";

const SPACE = /[ \t\r\n]*/y;
const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
const PLAIN_TEXT = /[ !#-[\]-\uffff]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

/** Throws at the first place where `text` is not JSON, is nested too deeply or repeats a key. */
export function checkSyntax(text: string): void {
  let at = 0;
  const fail = (reason: string, where = at): never => {
    const breaks = /\r\n?|\n/g;
    let [line, start] = [1, 0];
    while (breaks.test(text) && breaks.lastIndex <= where) [line, start] = [line + 1, breaks.lastIndex];
    throw new SceneError([], `line ${line}, column ${where - start + 1}: ${reason}`);
  };
  const expected = (what: string): never => {
    const found = at < text.length ? JSON.stringify(text.slice(at, at + 12).split(/(?<=.)[\r\n]/s)[0]) : "the end";
    return fail(`this is not JSON: expected ${what}, found ${found}`);
  };
  const skip = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    const matches = pattern.test(text);
    if (matches) at = pattern.lastIndex;
    return matches;
  };
  const take = (mark: string): boolean => {
    skip(SPACE);
    if (text[at] !== mark) return false;
    at++;
    return true;
  };
  const restOfString = (): void => {
    do skip(PLAIN_TEXT);
    while (skip(ESCAPE));
    if (text[at] !== '"') expected("a closing quote");
    at++;
  };
  const key = (seen: Set<string>): void => {
    if (!take('"')) expected("a key in double quotes");
    const start = at - 1;
    restOfString();
    const name = JSON.parse(text.slice(start, at));
    if (seen.has(name)) fail(`the key ${JSON.stringify(name)} is given twice. Keep one`, start);
    seen.add(name);
    if (!take(":")) expected("a colon");
  };
  const value = (depth: number): void => {
    const end = take("{") ? "}" : take("[") ? "]" : undefined;
    if (end) {
      if (depth >= MOST_DEPTH) fail(`this is nested more than ${MOST_DEPTH} deep, which is the limit`, at - 1);
      if (take(end)) return;
      const seen = end === "}" ? new Set<string>() : undefined;
      do {
        if (seen) key(seen);
        value(depth + 1);
      } while (take(","));
      if (!take(end)) expected(`a comma or ${end}`);
    } else if (take('"')) restOfString();
    else if (!skip(SCALAR)) expected("a value");
  };
  value(0);
  skip(SPACE);
  if (at < text.length) expected("nothing more");
}
