// Gives each button the icons and the keys that its attributes name.
import {
  BrickWall,
  Circle,
  Copy,
  createElement,
  Download,
  Droplet,
  Eraser,
  FolderOpen,
  Grid3x3,
  Hand,
  Link,
  Pause,
  Pin,
  Play,
  Redo2,
  RotateCcw,
  Scissors,
  Shapes,
  Snail,
  Spline,
  Square,
  StepBack,
  StepForward,
  Trash,
  Undo2,
  X,
} from "lucide";
import { findAll } from "./dom.js";

const ICONS = {
  BrickWall,
  Circle,
  Copy,
  Download,
  Droplet,
  Eraser,
  FolderOpen,
  Grid3x3,
  Hand,
  Link,
  Pause,
  Pin,
  Play,
  Redo2,
  RotateCcw,
  Scissors,
  Shapes,
  Snail,
  Spline,
  Square,
  StepBack,
  StepForward,
  Trash,
  Undo2,
  X,
};

const keysOf = (button: HTMLElement): string[] => button.getAttribute("aria-keyshortcuts")?.split(" ") ?? [];

/** As `aria-keyshortcuts` spells it. */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  // Some layouts need shift for a digit or a stop.
  const isShifted = shiftKey && (ctrlKey || metaKey);
  return [ctrlKey && "Control", metaKey && "Meta", altKey && "Alt", isShifted && "Shift", name]
    .filter(Boolean)
    .join("+");
}

function pressShortcut(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const name = nameOf(event);
  if (target.closest("dialog") || (name === "Space" && target.matches("button"))) return;
  const button = findAll("button").find((each) => keysOf(each).includes(name) && !each.closest("[hidden]"));
  if (!button) return;
  event.preventDefault();
  button.click();
}

export function setUpButtons(): void {
  for (const button of findAll("[data-icon]")) {
    const names = button.dataset.icon?.split(" ") as (keyof typeof ICONS)[];
    button.prepend(...names.map((name) => createElement(ICONS[name], { "aria-hidden": "true" })));
  }
  for (const button of findAll("[aria-keyshortcuts]"))
    button.title = `${button.ariaLabel ?? button.textContent} (${keysOf(button)[0]})`;
  addEventListener("keydown", pressShortcut);
}
