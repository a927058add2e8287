// Vectors and rotations that change in place, so that a step allocates nothing. 2D is 3D with z at zero.

export interface VectorLike {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

/**
 * A number on its way into or out of a call. V8 allocates a box for a plain one unless it inlines the call, which it
 * is only sure to do for a function as short as `by`. There is one of these, so read it at once.
 */
export class Scalar {
  value = 0.5;
}

const passed = new Scalar();

export function by(value: number): Scalar {
  passed.value = value;
  return passed;
}

export const dot = (a: Vec, b: Vec): Scalar => by(a.x * b.x + a.y * b.y + a.z * b.z);
export const length = (vector: Vec): Scalar => by(Math.sqrt(dot(vector, vector).value));

export class Vec {
  x = 0;
  y = 0;
  z = 0;

  set(x: number, y: number, z = 0): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  /** From any vector. One with no z gives 0. */
  from(vector: VectorLike): this {
    this.x = vector.x;
    this.y = vector.y;
    this.z = vector.z ?? 0;
    return this;
  }

  copy(other: Vec): this {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    return this;
  }

  add(other: Vec): this {
    return this.addTimes(other, by(1));
  }

  subtract(other: Vec): this {
    return this.addTimes(other, by(-1));
  }

  addScaled(other: Vec, factor: number): this {
    return this.addTimes(other, by(factor));
  }

  scale(factor: number): this {
    return this.times(by(factor));
  }

  /** @internal */
  addTimes(other: Vec, { value }: Scalar): this {
    this.x += value * other.x;
    this.y += value * other.y;
    this.z += value * other.z;
    return this;
  }

  /** @internal */
  times({ value }: Scalar): this {
    this.x *= value;
    this.y *= value;
    this.z *= value;
    return this;
  }

  /** Axis by axis. */
  multiply(other: Vec): this {
    this.x *= other.x;
    this.y *= other.y;
    this.z *= other.z;
    return this;
  }

  addCross(a: Vec, b: Vec): this {
    this.x += a.y * b.z - a.z * b.y;
    this.y += a.z * b.x - a.x * b.z;
    this.z += a.x * b.y - a.y * b.x;
    return this;
  }

  dot(other: Vec): number {
    return dot(this, other).value;
  }

  length(): number {
    return length(this).value;
  }

  /** A `sense` of -1 turns it back. */
  rotate({ x, y, z, w }: Quat, sense = 1): this {
    const tx = 2 * (y * this.z - z * this.y);
    const ty = 2 * (z * this.x - x * this.z);
    const tz = 2 * (x * this.y - y * this.x);
    this.x += sense * w * tx + y * tz - z * ty;
    this.y += sense * w * ty + z * tx - x * tz;
    this.z += sense * w * tz + x * ty - y * tx;
    return this;
  }

  /** Becomes the axis times the angle of the shortest turn from one rotation to another. */
  turnBetween(from: Quat, to: Quat): this {
    const turn = spare.copy(from).invert().turnBy(to);
    const sine = Math.sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
    const perSine = sine === 0 ? 0 : ((turn.w < 0 ? -2 : 2) * Math.atan2(sine, Math.abs(turn.w))) / sine;
    this.x = perSine * turn.x;
    this.y = perSine * turn.y;
    this.z = perSine * turn.z;
    return this;
  }
}

export class Quat {
  x = 0;
  y = 0;
  z = 0;
  w = 1;

  copy(other: Readonly<Record<"x" | "y" | "z" | "w", number>>): this {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    this.w = other.w;
    return this;
  }

  invert(): this {
    this.w = -this.w;
    return this;
  }

  /** Follows it with another rotation. */
  turnBy(next: Quat): this {
    const { x, y, z, w } = this;
    this.x = next.w * x + next.x * w + next.y * z - next.z * y;
    this.y = next.w * y + next.y * w + next.z * x - next.x * z;
    this.z = next.w * z + next.z * w + next.x * y - next.y * x;
    this.w = next.w * w - next.x * x - next.y * y - next.z * z;
    return this.normalise();
  }

  /** Follows it with a turn that is given as its axis times its angle. */
  turnAbout(turn: Vec): this {
    const angle = Math.sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
    if (angle === 0) return this;
    const perAngle = Math.sin(angle / 2) / angle;
    spare.x = perAngle * turn.x;
    spare.y = perAngle * turn.y;
    spare.z = perAngle * turn.z;
    spare.w = Math.cos(angle / 2);
    return this.turnBy(spare);
  }

  normalise(): this {
    const size = Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z + this.w * this.w);
    this.x /= size;
    this.y /= size;
    this.z /= size;
    this.w /= size;
    return this;
  }
}

const spare = new Quat();

/** A linear and an angular part: a body's velocity, its momentum, or a force with its torque. */
export class Screw {
  readonly linear = new Vec();
  readonly angular = new Vec();

  clear(): this {
    this.linear.set(0, 0, 0);
    this.angular.set(0, 0, 0);
    return this;
  }

  copy(other: Screw): this {
    this.linear.copy(other.linear);
    this.angular.copy(other.angular);
    return this;
  }

  add(other: Screw): this {
    return this.addTimes(other, by(1));
  }

  subtract(other: Screw): this {
    return this.addTimes(other, by(-1));
  }

  addTimes(other: Screw, factor: Scalar): this {
    this.linear.addTimes(other.linear, factor);
    this.angular.addTimes(other.angular, factor);
    return this;
  }

  times(factor: Scalar): this {
    this.linear.times(factor);
    this.angular.times(factor);
    return this;
  }
}
