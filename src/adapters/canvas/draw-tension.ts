import type { Body, Link } from "../../2d.js";
import type { Pen } from "./pen.js";

/** In CSS pixels. */
const WIDTH = 3;
/** A body's links of one shade are painted together. */
const SHADES = 16;

/** Paints over the links, more opaquely the tauter they are. `full` is the force at which they are covered. */
export function drawTension(pen: Pen, bodies: Body[], links: Link[], full: number | true, color: string): void {
  const ofBodies = bodies.map((body) => body.tensions);
  const ofLinks = Float32Array.from(links, (link) => link.tension);
  const limit = full === true ? highestOf([ofLinks, ...ofBodies]) : full;
  if (limit === 0) return;
  const shadeOf = (tension: number): number => Math.round(SHADES * Math.max(0, Math.min(1, tension / limit)));

  links.forEach((link, i) => {
    pen.link(link);
    pen.stroke(color, WIDTH, shadeOf(ofLinks[i]) / SHADES);
  });
  bodies.forEach(({ positions, edges }, body) => {
    const pairsByShade: number[][] = [];
    ofBodies[body].forEach((tension, i) => {
      const shade = shadeOf(tension);
      if (shade === 0) return;
      pairsByShade[shade] ??= [];
      pairsByShade[shade].push(edges[2 * i], edges[2 * i + 1]);
    });
    pairsByShade.forEach((pairs, shade) => {
      pen.edges(positions, pairs);
      pen.stroke(color, WIDTH, shade / SHADES);
    });
  });
}

function highestOf(lists: Float32Array[]): number {
  let highest = 0;
  for (const tensions of lists) for (const tension of tensions) highest = Math.max(highest, tension);
  return highest;
}
