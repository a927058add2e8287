import { scenes } from "../scenes/index.js";
import { create, find } from "./dom.js";

const TITLES: Record<string, string> = { puzzle: "Cut the rope" };
const thumbnails = import.meta.glob<string>("./thumbnails/*.webp", { eager: true, import: "default" });

export const titleOf = (name: string): string =>
  TITLES[name] ?? name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");

const cards = Object.entries(scenes).map(([name, scene]) =>
  create(
    "a",
    { href: `#${name}`, className: "camera" in scene ? "solid" : "" },
    create("img", { src: thumbnails[`./thumbnails/${name}.webp`] ?? "./icon.svg", alt: "" }),
    titleOf(name),
  ),
);
find("#gallery").append(...cards);

export function markInGallery(name: string): void {
  for (const card of cards) card.ariaCurrent = String(card.hash === `#${name}`);
  find("#gallery [aria-current=true]").scrollIntoView({ block: "nearest", inline: "nearest" });
}
