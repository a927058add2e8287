import type { Body, Rigid } from "../../2d.js";
import { checkOptionNames, checkWhole, refuse } from "../shared/checks.js";
import { hasInside, isFlatBody, isRigid, isRope, loopsOf } from "../shared/shapes.js";
import { smooth, smoothedCount } from "../shared/smoothing.js";

export interface PathFromBodyOptions {
  /** Whether a rope is a curve through its particles, and not straight lines between them. Default true. */
  smooth?: boolean;
  /** Decimal places. Default 2, which suits pixels. */
  digits?: number;
}

type Format = (x: number, y: number) => string;

const CALL = "pathFromBody";

/**
 * The `d` of an SVG path, or the text for a `Path2D`, that shows a 2D body where it is drawn. A rope is one curve, a
 * rigid body or a jelly is its closed outline, and anything else is its links. A removed body adds nothing.
 */
export function pathFromBody(bodies: Body | readonly Body[], options: PathFromBodyOptions = {}): string {
  checkOptionNames(CALL, options, ["smooth", "digits"]);
  const { smooth: isSmooth = true, digits = 2 } = options;
  if (typeof isSmooth !== "boolean") refuse(`${CALL}: smooth`, "true or false", isSmooth);
  checkWhole(`${CALL}: digits`, digits, 0, 10);
  const scale = 10 ** digits;
  const format: Format = (x, y) => `${Math.round(x * scale) / scale} ${Math.round(y * scale) / scale}`;
  let path = "";
  for (const body of [bodies].flat()) {
    if (body?.removed) continue;
    if (!isFlatBody(body)) refuse(`${CALL}: body`, 'a body of "tautly/2d", or an array of them', body);
    if (isRope(body) && isSmooth) path += curveThrough(body.positions, format);
    else if (isRigid(body) && body.edges.length === 0) path += circleOf(body, format);
    else path += linesOf(body, format);
  }
  return path;
}

/** One cubic Bézier curve for each segment, fitted exactly to four points of the smoothed rope. */
function curveThrough(positions: Float32Array, format: Format): string {
  const curve = new Float32Array(2 * smoothedCount(positions.length / 2, 3));
  smooth(positions, 2, 3, curve);
  const handle = (at: number, step: number): number =>
    (-5 * curve[at] + 18 * curve[at + step] - 9 * curve[at + 2 * step] + 2 * curve[at + 3 * step]) / 6;
  let path = `M${format(curve[0], curve[1])}`;
  for (let end = 6; end < curve.length; end += 6) {
    const leaving = format(handle(end - 6, 2), handle(end - 5, 2));
    const arriving = format(handle(end, -2), handle(end + 1, -2));
    path += `C${leaving} ${arriving} ${format(curve[end], curve[end + 1])}`;
  }
  return path;
}

function circleOf(ball: Rigid, format: Format): string {
  const { x, y } = ball.drawPosition;
  const { radius } = ball.particle(0);
  const arc = `A${format(radius, radius)} 0 0 1 `;
  return `M${format(x + radius, y)}${arc}${format(x - radius, y)}${arc}${format(x + radius, y)}Z`;
}

function linesOf(body: Body, format: Format): string {
  const { positions, edges } = body;
  const vertex = (i: number): string => format(positions[2 * i], positions[2 * i + 1]);
  if (hasInside(body)) return loopsOf(edges).reduce((path, loop) => `${path}M${loop.map(vertex).join("L")}Z`, "");
  let path = "";
  for (let i = 0; i < edges.length; i += 2)
    path += `${edges[i] === edges[i - 1] ? "" : `M${vertex(edges[i])}`}L${vertex(edges[i + 1])}`;
  return path;
}
