import { highlight } from "sugar-high";
import { create, find } from "./dom.js";

const sources = import.meta.glob<string>("../scenes/*.ts", { eager: true, query: "?raw", import: "default" });
const sourceOf = (name: string): string => sources[`../scenes/${name}.ts`];

function showText(text: string): void {
  // The highlighter escapes what it is given.
  find("#source code").innerHTML = highlight(text.trimEnd(), { lang: "typescript" });
}

/** Shows the first of some files, with a tab for each. */
export function showFiles(files: [name: string, text: string][]): void {
  const select = (chosen: number): void => {
    for (const [i, tab] of tabs.entries()) tab.ariaPressed = String(i === chosen);
    showText(files[chosen][1]);
    find("#source pre").scrollTo(0, 0);
  };
  const tabs = files.map(([name], i) => create("button", { type: "button", onclick: () => select(i) }, name));
  find("#files").replaceChildren(...tabs);
  select(0);
}

/** A scene's own file, and those beside it that it imports. */
export function showSourceOf(scene: string): void {
  const imported = Array.from(sourceOf(scene).matchAll(/from "\.\/(.+)\.js"/g), ([, name]) => name);
  showFiles([scene, ...imported].map((name) => [`${name}.ts`, sourceOf(name)]));
}
