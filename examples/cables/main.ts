import { World } from "tautly/2d";
import { pathFromBody } from "tautly/svg";

/** A cable is this much longer than the gap between its ports. */
const SLACK = 60;

const nodes = [...document.querySelectorAll("rect")];
const portOf = ({ x, y, width, height }: SVGRectElement, side: 0 | 1) => ({
  x: x.baseVal.value + side * width.baseVal.value,
  y: y.baseVal.value + height.baseVal.value / 2,
});

function spanOf(cable: number) {
  const [from, to] = [portOf(nodes[cable], 1), portOf(nodes[cable + 1], 0)];
  return { from, to, length: Math.hypot(to.x - from.x, to.y - from.y) + SLACK };
}

const world = new World({ gravity: { x: 0, y: 2000 } });
const cables = [0, 1].map((i) =>
  world.addRope({ ...spanOf(i), segments: 12, mass: 1, bendStiffness: 1e6, drag: 4, collides: false }),
);
for (const cable of cables) for (const end of [cable.first, cable.last]) end.pin();

for (const node of nodes) {
  node.onpointerdown = (event) => node.setPointerCapture(event.pointerId);
  node.onpointermove = (event) => {
    if (!node.hasPointerCapture(event.pointerId)) return;
    node.x.baseVal.value += event.movementX;
    node.y.baseVal.value += event.movementY;
  };
}

let last: number | undefined;
requestAnimationFrame(function frame(now) {
  cables.forEach((cable, i) => {
    const { from, to, length } = spanOf(i);
    cable.first.moveTo(from);
    cable.last.moveTo(to);
    cable.length = length;
  });
  world.advance((now - (last ?? now)) / 1000);
  last = now;
  document.querySelector("path")?.setAttribute("d", pathFromBody(cables));
  requestAnimationFrame(frame);
});
