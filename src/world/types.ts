// The public types, for any vector type. Each entry point fixes that type.

export type { Angle } from "./angle.js";
export type { Attractor } from "./attractor.js";
export type { Body } from "./body.js";
export type { Cloth } from "./cloth.js";
export type { Collider } from "./collider.js";
export type * from "./collider-options.js";
export type { ContactEvent } from "./contacts.js";
export type { WorldEvent } from "./events.js";
export type { Follower, FollowerState, FollowOptions } from "./follower.js";
export type { Grab } from "./grab.js";
export type { Handle } from "./handle.js";
export type { Hinge, HingeOptions } from "./hinge.js";
export type { Link } from "./link.js";
export type { MeshBody } from "./mesh-body.js";
export type { MeshCloth } from "./mesh-cloth.js";
export type * from "./options.js";
export type { Particle } from "./particle.js";
export type { MaskOptions, NearestHit, Overlap, OverlapOptions, RaycastHit, Touch } from "./queries.js";
export type { Rigid, Spin } from "./rigid.js";
export type { BaseRigidOptions, RigidOptions, RigidPolygonOptions } from "./rigid-builder.js";
export type { Rope } from "./rope.js";
export type { Slider } from "./slider.js";
export type { TeleportOptions } from "./teleport.js";
