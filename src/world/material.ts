// The options that bodies and colliders share.
import * as check from "./check.js";

export const DEFAULT_FRICTION = 0.5;
export const ALL_GROUPS = -1;

export const materialChecks = {
  friction: check.nonNegative,
  staticFriction: check.nonNegative,
  restitution: check.between(0, 1),
  drag: check.nonNegative,
  collides: check.flag,
  selfCollides: check.flag,
  group: check.bits,
  mask: check.bits,
  contactEvents: check.flag,
};

/** What a contact depends on. */
export function withDefaults(options: check.Checked<typeof materialChecks>) {
  const { friction = DEFAULT_FRICTION, staticFriction = friction, restitution = 0 } = options;
  const { collides = true, group = 1, mask = ALL_GROUPS, contactEvents: reports = false } = options;
  return { friction, staticFriction, restitution, collides, group, mask, reports };
}
