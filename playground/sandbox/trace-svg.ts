// The browser draws the SVG as an image, and this traces what it drew. So transforms, strokes, text, styles and
// overlaps all come out as they look, and an image runs no script and fetches nothing.
import { contours } from "d3-contour";
import simplify from "simplify-js";
import type { Vector } from "tautly/2d";
import { gapBetween } from "../stage/stage.js";
import { areaOf } from "./pens.js";

export interface Traced {
  outline: Vector[];
  holes: Vector[][];
  /** `undefined` for black or near it, which is what most icons are, and which would not show on the stage. */
  color: string | undefined;
}

/** These are in pixels of the tracing. */
const SIZE = 600;
const MARGIN = 2;
const TOLERANCE = 1.2;
const SMALLEST_LOOP = 12;
/** The picture must be this thick on average. */
const THINNEST = 2.5;
const DARK = 90;
/** How far a channel must be from the background's to be part of the picture. */
const CONTRAST = 48;

export const TOO_FINE = "it has lines that are too fine to make into jelly. Thicken them, or fill them in";

const total = (values: number[]): number => values.reduce((a, b) => a + b, 0);

async function imageOf(file: Blob): Promise<HTMLImageElement> {
  const page = new DOMParser().parseFromString(await file.text(), "image/svg+xml");
  const root = page.documentElement;
  const hasSize = ["width", "height"].every((side) => /^[^%]+$/.test(root.getAttribute(side) ?? ""));
  // It would be cropped to 300 by 150.
  if (root instanceof SVGSVGElement && !hasSize && !root.hasAttribute("viewBox") && !page.querySelector("parsererror"))
    throw new Error("it has no size. Give its <svg> a viewBox");
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([file], { type: "image/svg+xml" }));
  try {
    await image.decode();
    return image;
  } catch (cause) {
    if (file.size === 0) throw new Error("it is empty", { cause });
    const fault = page.querySelector("parsererror div, parsererror:not(:has(div))")?.textContent?.trim();
    const reason = fault
      ? `it is not well-formed XML (${fault})`
      : 'it must begin with <svg xmlns="http://www.w3.org/2000/svg">';
    throw new Error(reason, { cause });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** From 0 to 1 for each pixel. An opaque picture is taken to lie on the colour of its corner. */
function inkOf({ data, width, height }: ImageData): number[] {
  const corners = [MARGIN + 1, height - MARGIN - 2].flatMap((y) =>
    [MARGIN + 1, width - MARGIN - 2].map((x) => 4 * (y * width + x)),
  );
  const contrastAt = (at: number) =>
    Math.max(...[0, 1, 2].map((channel) => Math.abs(data[at + channel] - data[corners[0] + channel])));
  const opacities = Array.from({ length: width * height }, (_, i) => data[4 * i + 3] / 255);
  // A faint picture is traced as if it were solid.
  const most = opacities.reduce((a, b) => Math.max(a, b)) || 1;
  const alone = opacities.map((opacity) => opacity / most);
  if (!corners.every((at) => data[at + 3] === 255 && contrastAt(at) === 0)) return alone;
  const onBackground = alone.map((ink, i) => ink * Math.min(1, contrastAt(4 * i) / (2 * CONTRAST)));
  return onBackground.some((ink) => ink > 0.5) ? onBackground : alone;
}

function colorWithin({ data, width }: ImageData, ink: number[], outline: Vector[]): string | undefined {
  const inside = outline
    .flatMap(({ x, y }) =>
      [
        [3, 0],
        [-3, 0],
        [0, 3],
        [0, -3],
      ].map(([across, down]) => Math.floor(y + down) * width + Math.floor(x + across)),
    )
    .find((i) => ink[i] > 0.99);
  const channels = [...data.subarray(4 * (inside ?? 0), 4 * (inside ?? 0) + 3)];
  return Math.max(...channels) > DARK ? `rgb(${channels.join(" ")})` : undefined;
}

export function extentOf(points: Vector[]): { middle: Vector; size: number } {
  const [[left, right], [top, bottom]] = (["x", "y"] as const).map((axis) =>
    [Math.min, Math.max].map((pick) => points.map((point) => point[axis]).reduce((a, b) => pick(a, b))),
  );
  return { middle: { x: (left + right) / 2, y: (top + bottom) / 2 }, size: Math.max(right - left, bottom - top) };
}

/** The separate parts of a picture, largest first, with y down. Specks are left out. */
export async function traceSvg(file: Blob): Promise<Traced[]> {
  const image = await imageOf(file);
  const scale = SIZE / Math.max(image.width, image.height);
  const [width, height] = [image.width, image.height].map((side) => (Math.round(scale * side) || SIZE) + 2 * MARGIN);
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(image, MARGIN, MARGIN, width - 2 * MARGIN, height - 2 * MARGIN);
  const pixels = context.getImageData(0, 0, width, height);
  const ink = inkOf(pixels);
  const loopOf = (ring: number[][]) =>
    simplify(
      ring.map(([x, y]) => ({ x, y })),
      TOLERANCE,
      true,
    ).slice(1);
  const isLarge = (loop: Vector[]) => loop.length >= 3 && extentOf(loop).size >= SMALLEST_LOOP;
  const parts = contours()
    .size([width, height])
    .contour(ink, 0.5)
    .coordinates.map((rings) => rings.map(loopOf))
    .filter(([outline]) => isLarge(outline))
    .map(([outline, ...holes]) => ({
      outline,
      holes: holes.filter(isLarge),
      color: colorWithin(pixels, ink, outline),
    }));
  if (parts.length === 0) throw new Error("it draws nothing that is large enough to make into jelly");
  const loops = parts.flatMap(({ outline, holes }) => [outline, ...holes]);
  const perimeter = total(
    loops.flatMap((loop) => loop.map((point, i) => gapBetween(point, loop[(i + 1) % loop.length]))),
  );
  const area = total(parts.map(({ outline, holes }) => areaOf(outline) - total(holes.map(areaOf))));
  if ((2 * area) / perimeter < THINNEST) throw new Error(TOO_FINE);
  return parts.sort((a, b) => extentOf(b.outline).size - extentOf(a.outline).size);
}
