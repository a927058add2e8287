import { Quaternion, type Vector3 } from "three";

interface Move {
  from: Vector3;
  to: Vector3;
}

/** Points that lie nearer to one line than this share of their extent say nothing of the turn about it. */
const THINNEST = 1e-3;

const longest = (arms: Move[]): Move => arms.reduce((a, b) => (b.from.lengthSq() > a.from.lengthSq() ? b : a));

/** The teleport that makes the anchor's move exactly, and turns as the points that are farthest from it do. */
export function jumpBetween(anchor: Move, moves: Move[]) {
  const arms = moves.map(({ from, to }) => ({ from: from.clone().sub(anchor.from), to: to.clone().sub(anchor.to) }));
  const spine = longest(arms);
  const axis = spine.to.clone().normalize();
  const rotation = new Quaternion().setFromUnitVectors(spine.from.clone().normalize(), axis);
  const rib = longest(
    arms.map(({ from, to }) => ({
      from: from.clone().applyQuaternion(rotation).projectOnPlane(axis),
      to: to.clone().projectOnPlane(axis),
    })),
  );
  if (rib.from.length() > THINNEST * spine.from.length()) {
    const twist = Math.atan2(rib.from.clone().cross(rib.to).dot(axis), rib.from.dot(rib.to));
    rotation.premultiply(new Quaternion().setFromAxisAngle(axis, twist));
  }
  const offset = anchor.to.clone().sub(anchor.from);
  return { offset, about: anchor.from, rotation: spine.from.lengthSq() > 0 ? rotation : undefined };
}
