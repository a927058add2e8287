// The distance constraint, four links at a time: what every solver needs to know about a link.
//
// A link pulls along the mean of its vector one substep before and one after the present. Such a force does no work
// while the length holds, and keeps angular momentum, whatever the tension and the step (Strauss and Vazquez, 1978,
// use the same mean for potentials). Leaning toward the later vector damps, and is kept for motion that the substep
// cannot resolve. Impulses are forces times the substep squared, so stiffnesses have the unit of mass.
import {
  Bodies,
  BodyType,
  GroupFlag,
  Groups,
  Kinds,
  Links,
  Particles,
  Pass,
  Search,
  Sliders,
  Slot,
} from "./generated/layout";
import { endRow, firstRow, has, isCrossed, strideOf } from "./group";
import {
  add,
  addMul,
  choose,
  div,
  firstLanes,
  fourthLanes,
  get,
  getY,
  getZ,
  highestLane,
  least,
  lengthSquared,
  most,
  mul,
  secondLanes,
  set,
  setVector,
  splat,
  sub,
  subMul,
  TINY,
  thirdLanes,
} from "./lanes";
import { between, intAt, POINT, QUAD, substepTime } from "./state";

/** A rigid link's compliance, as a share of its ends' inverse mass. It bounds the tension when links cannot all hold. */
export const RIGID_COMPLIANCE: f32 = 1e-8;
/** In an assembly, as a share of the whole's inverse mass. Under its own weight that is a strain of about 1e-5. */
const BRACED_COMPLIANCE: f32 = 1e-2;
/** In a network, where an edge pinned out straight would otherwise need a tension that no solve reaches. */
const SHARED_COMPLIANCE: f32 = 1e-6;
/** Far more under compression in a network, where a strand that could not give at all would buckle violently. */
const COMPRESSION_COMPLIANCE: f32 = 0.2;
/**
 * Only something far heavier than a rope's own particles can press on it with this load. A real rope would buckle, but
 * a straight one has no side to go to, so beyond it the links give way, with this compliance.
 */
const BUCKLING_LOAD: f32 = 0.25;
const BUCKLED_COMPLIANCE: f32 = 10;
/**
 * The lean is taken off the earlier vector's weight of a half. It grows with the squared angle that a link turns in
 * two substeps, and with its squared load (see `groups.load`) up to a limit. Crossing strands jolt each other.
 */
const LEAN_PER_TURN: f32 = 0.2;
const LEAN_PER_LOAD: f32 = 0.002;
const LEAN_UNDER_LOAD: f32 = 0.02;
const SHARED_LEAN_UNDER_LOAD: f32 = 0.25;
/** Only pins too far apart make such a load. The link then leans fully, or rounding would keep it humming. */
const OVERSTRETCHED_LOAD: f32 = 1e6;
/**
 * A heavy load turns a length error far too small to see into a change of tension, and that pumps energy into a rope's
 * vibration. The pumping grows with `groups.unrest`, so this lean does too, and outweighs it. A smooth swing has none.
 */
const LEAN_PER_UNREST: f32 = 0.5;
/** Below this load no particle is light enough to be shaken, and unrest counts for less. */
const HEAVY_LOAD: f32 = 0.02;
/** Radians. Other colours turn a light strand's links by up to this in every substep, which is no reason to lean. */
const STEADY_TURN: f32 = 0.15;
/** A strand that resists bending buckles less readily, and should lose the energy of a fold too sharp to resolve. */
const BENDING_COMPRESSION_COMPLIANCE: f32 = 0.1;
const BENDING_LEAN_PER_TURN: f32 = 4;

/**
 * A link made linear about the present positions: `direction . (ub - ua) + error = compliance * extra impulse`.
 * The direction is of unit length only to first order.
 */
export namespace Linear {
  export const direction: usize = 0;
  export const error: usize = 48;
  export const compliance: usize = 64;
  /** How far the ends may move sideways before the linear form is off: one over that distance, squared. */
  export const sensitivity: usize = 80;
  /** The impulse so far; zero for a link that is slack. */
  export const impulse: usize = 96;
  /** Resistance to sideways motion that comes from tension. */
  export const stiffness: usize = 112;
  /** In its place when Newton's method is not used: the squared angle that the link turns in two substeps. */
  export const turn: usize = 112;
  export const size: usize = 128;
}

/** Four particles: their predicted offsets, inverse inertias, and how far they have come in two substeps. */
export namespace Node {
  export const offset: usize = 0;
  export const inverseInertia: usize = 48;
  export const travel: usize = 64;
  export const size: usize = 112;
}

/** Slots name particles by the byte offset of their quads. */
export function gather(particles: usize, offsets: usize, befores: usize, node: usize): void {
  const p0 = load<usize>(particles);
  const p1 = load<usize>(particles + 4);
  const p2 = load<usize>(particles + 8);
  const p3 = load<usize>(particles + 12);
  const a = get(offsets + p0);
  const b = get(offsets + p1);
  const c = get(offsets + p2);
  const d = get(offsets + p3);
  inline.always(setTransposed(node + Node.offset, a, b, c, d));
  set(node + Node.inverseInertia, fourthLanes(a, b, c, d));
  const travelA = sub(a, get(befores + p0));
  const travelB = sub(b, get(befores + p1));
  const travelC = sub(c, get(befores + p2));
  const travelD = sub(d, get(befores + p3));
  inline.always(setTransposed(node + Node.travel, travelA, travelB, travelC, travelD));
}

function setTransposed(vector: usize, a: v128, b: v128, c: v128, d: v128): void {
  setVector(vector, firstLanes(a, b, c, d), secondLanes(a, b, c, d), thirdLanes(a, b, c, d));
}

export function scatter(particles: usize, offsets: usize, x: v128, y: v128, z: v128, inverseInertia: v128): void {
  set(offsets + load<usize>(particles), firstLanes(x, y, z, inverseInertia));
  set(offsets + load<usize>(particles + 4), secondLanes(x, y, z, inverseInertia));
  set(offsets + load<usize>(particles + 8), thirdLanes(x, y, z, inverseInertia));
  set(offsets + load<usize>(particles + 12), fourthLanes(x, y, z, inverseInertia));
}

/** Caches each link's vector at the start of the step, and clears its total impulse. */
export function prepareRow(row: usize, positions: usize): void {
  const a = inline.always(gapOf(row, positions));
  const b = inline.always(gapOf(row + 4, positions));
  const c = inline.always(gapOf(row + 8, positions));
  const d = inline.always(gapOf(row + 12, positions));
  inline.always(setTransposed(row + Slot.gap, a, b, c, d));
  set(row + Slot.total, splat(0));
}

function gapOf(lane: usize, positions: usize): v128 {
  const a = (load<usize>(lane + Slot.a) / QUAD) * POINT;
  const b = (load<usize>(lane + Slot.b) / QUAD) * POINT;
  return inline.always(between(positions + a, positions + b));
}

/** How a group's links are to be read in this solve. Set by `useGroup`, so that the hot loops only load them. */
let baseLean = f32x4(0, 0, 0, 0);
let leanPerTurn = f32x4(0, 0, 0, 0);
let one = f32x4(0, 0, 0, 0);
let half = f32x4(0, 0, 0, 0);
let leanUnderLoad = f32x4(0, 0, 0, 0);
let rigidCompliance = f32x4(0, 0, 0, 0);
let leastCompliance = f32x4(0, 0, 0, 0);
let compressionCompliance = f32x4(0, 0, 0, 0);
let bucklingLoad = f32x4(0, 0, 0, 0);
let mostPast = f32x4(0, 0, 0, 0);
/** How many of the nodes' travels reach back two substeps. */
let travels = f32x4(0, 0, 0, 0);
let perTravels = f32x4(0, 0, 0, 0);
let halfSubstep = f32x4(0, 0, 0, 0);
let substepSquared = f32x4(0, 0, 0, 0);
let leanShare = f32x4(0, 0, 0, 0);
let springsAct = f32x4(0, 0, 0, 0);

export function useGroup(group: usize, pass: usize): void {
  const h = <f32>substepTime();
  const crosses = isCrossed(group);
  const bends = crosses && has(group, GroupFlag.bending);
  leanPerTurn = splat(bends ? BENDING_LEAN_PER_TURN : LEAN_PER_TURN);
  baseLean = mul(get(Groups.unrest() + QUAD * group), splat(LEAN_PER_UNREST));
  one = splat(1);
  leanShare = one;
  half = splat(0.5);
  travels = perTravels = one;
  leanUnderLoad = splat(crosses ? SHARED_LEAN_UNDER_LOAD : LEAN_UNDER_LOAD);
  compressionCompliance = splat(bends ? BENDING_COMPRESSION_COMPLIANCE : crosses ? COMPRESSION_COMPLIANCE : 0);
  bucklingLoad = splat(crosses ? -f32.MAX_VALUE : -BUCKLING_LOAD);
  rigidCompliance = splat(crosses ? SHARED_COMPLIANCE : RIGID_COMPLIANCE);
  leastCompliance = splat(TINY);
  mostPast = splat(pass === Pass.settle ? 0 : 0.5);
  halfSubstep = splat(h / 2);
  substepSquared = splat(h * h);
  springsAct = i32x4.splat(pass === Pass.first ? -1 : 0);
}

/**
 * For nodes whose travel is measured from the start of the substep. A link then pulls along its vector at that time,
 * whatever other colours have since done to it, so a hanging cloth feels no false torque. Half the travel is a quarter
 * of the squared turn, with twice the weight to lean from.
 */
export function measureFromStart(): void {
  travels = splat(2);
  perTravels = half;
  mostPast = add(mostPast, mostPast);
  leanPerTurn = mul(leanPerTurn, splat(8));
  baseLean = mul(leanPerTurn, splat(-STEADY_TURN * STEADY_TURN));
}

/** Links that brace each other never agree exactly. With no give at all they would fight with enormous forces. */
export function allowGive(totalMass: f32): void {
  leastCompliance = splat(BRACED_COMPLIANCE / totalMass);
}

/** For the next row: how much of its lean each link is to have. */
export function setLeanShare(shares: v128): void {
  leanShare = shares;
}

/** Makes the rest of this solve backward Euler, which is convex under tension and can only lose energy. */
export function leanFully(): void {
  mostPast = splat(0);
}

/**
 * How `linearise` is to work. A hot loop gets a function of its own for each form, so that it compiles to only what
 * it needs: the optimiser would merge two inlined uses in one function back into a loop with branches.
 */
export namespace Form {
  /** Rigid links near their rest length, by the squared length, which needs no square root. */
  export const quick = 0;
  export const exact = 1;
  export const springs = 2;
  export const limits = 3;
}

/** The least form that suits a group whose rows are this long. */
export function formOf(stride: usize): i32 {
  return stride === Slot.limitRow ? Form.limits : stride === Slot.springRow ? Form.springs : Form.quick;
}

function hasSlider(rope: usize): bool {
  for (let slider: usize = 1; slider < intAt(Search.sliderEnd(), 0); slider++)
    if (intAt(Particles.body(), intAt(Sliders.anchor(), slider)) === rope) return true;
  return false;
}

/** Rods and stiff ropes do bear a push. So does a rope with a slider, which would chatter if it gave way. */
function buckledComplianceOf(lane: usize): f32 {
  const kind = intAt(Links.kind(), load<usize>(lane + Slot.link));
  const isRope = intAt(Bodies.type(), intAt(Kinds.body(), kind)) === BodyType.rope;
  const isLimp = isRope && load<f64>(Kinds.bending() + 8 * kind) === 0;
  return isLimp && !hasSlider(intAt(Kinds.body(), kind)) ? BUCKLED_COMPLIANCE : 0;
}

function buckledCompliances(row: usize): v128 {
  return f32x4(
    buckledComplianceOf(row),
    buckledComplianceOf(row + 4),
    buckledComplianceOf(row + 8),
    buckledComplianceOf(row + 12),
  );
}

/**
 * Fills `out` for the links of `row`, whose ends are the nodes `a` and `b`. `guess` is the impulse so far. For
 * `newton`, a constant, it returns the squared share of its length by which each link is still unsolved.
 */
export function linearise(row: usize, a: usize, b: usize, guess: v128, out: usize, form: i32, newton: bool): v128 {
  // Each result is stored as soon as it is known: engines keep to the order of loads and stores, and would spill.
  const rest = get(row + Slot.rest);
  const mobility = add(get(a + Node.inverseInertia), get(b + Node.inverseInertia));
  // Padding, welds and removed links have a negative rest length.
  let active = v128.and(f32x4.ge(rest, splat(0)), f32x4.gt(mobility, splat(0)));
  const compressed = f32x4.lt(guess, splat(0));
  let compliance = mul(mobility, add(rigidCompliance, v128.and(compressed, compressionCompliance)));
  const perRest = v128.and(active, div(one, rest));
  let sensitivity = mul(perRest, perRest);
  if (form === Form.quick) inline.always(setGive(out, compliance, sensitivity));

  const dx = add(get(row + Slot.gap), sub(get(b + Node.offset), get(a + Node.offset)));
  const dy = add(getY(row + Slot.gap), sub(getY(b + Node.offset), getY(a + Node.offset)));
  const dz = add(getZ(row + Slot.gap), sub(getZ(b + Node.offset), getZ(a + Node.offset)));
  const squared = lengthSquared(dx, dy, dz);
  let error = mul(subMul(squared, rest, rest), mul(perRest, half));
  if (form === Form.quick && !newton) set(out + Linear.error, error);

  const ex = sub(get(b + Node.travel), get(a + Node.travel));
  const ey = sub(getY(b + Node.travel), getY(a + Node.travel));
  const ez = sub(getZ(b + Node.travel), getZ(a + Node.travel));
  const perLengthSquared =
    form === Form.quick ? sensitivity : div(one, add(most(squared, mul(rest, rest)), splat(TINY)));
  const turn = mul(lengthSquared(ex, ey, ez), perLengthSquared);
  if (!newton) set(out + Linear.turn, turn);
  const shift = mul(guess, mobility);
  let lean = addMul(baseLean, turn, leanPerTurn);
  if (newton) {
    const squaredLoad = mul(mul(shift, shift), perLengthSquared);
    lean = add(lean, least(mul(squaredLoad, splat(LEAN_PER_LOAD)), leanUnderLoad));
    if (form !== Form.quick) lean = mul(lean, leanShare);
    lean = addMul(lean, squaredLoad, splat(1 / (OVERSTRETCHED_LOAD * OVERSTRETCHED_LOAD)));
  }
  // Under compression a lean would add energy.
  const past = most(splat(0), least(mostPast, sub(mostPast, v128.andnot(lean, compressed))));

  let gx = subMul(dx, past, ex);
  let perSpan = perRest;
  if (form !== Form.quick) {
    const length = f32x4.sqrt(squared);
    let span = length;
    error = sub(length, rest);
    sensitivity = perLengthSquared;
    if (form >= Form.springs) {
      const pastLength = f32x4.sqrt(
        lengthSquared(subMul(dx, travels, ex), subMul(dy, travels, ey), subMul(dz, travels, ez)),
      );
      span = addMul(length, mul(past, perTravels), sub(pastLength, length));
      // A negative stiffness marks a spring that only pulls.
      const signedStiffness = mul(get(row + Slot.stiffness), substepSquared);
      const pushes = f32x4.ge(signedStiffness, splat(0));
      const stiffness = f32x4.abs(signedStiffness);
      const damping = mul(get(row + Slot.damping), halfSubstep);
      // The spring's force is the mean of before and after, leaning to after when it is too stiff to resolve.
      const earlier = sub(div(stiffness, addMul(add(one, one), mul(stiffness, mobility), half)), damping);
      const later = sub(stiffness, earlier);
      const pastError = sub(pastLength, rest);
      const pastPull = mul(
        earlier,
        form === Form.limits ? choose(pushes, pastError, most(pastError, splat(0))) : pastError,
      );
      let elastic = f32x4.lt(stiffness, splat(Infinity));
      let pulls = v128.and(springsAct, f32x4.gt(later, splat(0)));
      if (form === Form.limits) {
        // Semi-smooth Newton: the guess and the overshoot together say whether a stop is reached.
        const over = sub(length, get(row + Slot.maxLength));
        const under = sub(length, get(row + Slot.minLength));
        const pull = addMul(pastPull, later, error);
        pulls = v128.and(pulls, v128.or(pushes, f32x4.gt(add(pull, guess), splat(0))));
        const surplus = mul(sub(guess, v128.and(pulls, pull)), mobility);
        const atMax = v128.and(elastic, f32x4.gt(add(over, surplus), splat(0)));
        const atMin = v128.and(elastic, f32x4.lt(add(under, surplus), splat(0)));
        error = choose(atMax, over, choose(atMin, under, error));
        elastic = v128.andnot(elastic, v128.or(atMax, atMin));
      }
      const give = div(one, later);
      error = add(error, v128.and(elastic, mul(pastPull, give)));
      compliance = choose(elastic, addMul(give, mobility, rigidCompliance), compliance);
      active = v128.andnot(active, v128.andnot(elastic, pulls));
      // A soft spring passes on only this share of an error.
      sensitivity = mul(sensitivity, choose(elastic, least(mul(later, mobility), one), one));
    }
    // Ends at one point part along x.
    const coincident = v128.and(f32x4.eq(span, splat(0)), most(rest, splat(1e-15)));
    gx = add(gx, coincident);
    perSpan = v128.and(active, div(one, add(span, coincident)));
    error = v128.and(active, error);
    sensitivity = v128.and(active, sensitivity);
    inline.always(setGive(out, v128.and(active, compliance), sensitivity));
    if (!newton) set(out + Linear.error, error);
  }
  setVector(
    out + Linear.direction,
    mul(gx, perSpan),
    mul(subMul(dy, past, ey), perSpan),
    mul(subMul(dz, past, ez), perSpan),
  );
  if (!newton) return error;

  const impulse = v128.and(active, guess);
  set(out + Linear.impulse, impulse);
  set(out + Linear.stiffness, mul(mul(f32x4.abs(impulse), perSpan), sub(one, past)));
  error = subMul(error, get(out + Linear.compliance), impulse);
  const excess = subMul(shift, bucklingLoad, rest);
  const buckled = v128.and(active, f32x4.lt(excess, splat(0)));
  if (form <= Form.exact && v128.any_true(buckled)) {
    const give = v128.and(buckled, buckledCompliances(row));
    set(out + Linear.compliance, addMul(get(out + Linear.compliance), give, mobility));
    error = subMul(error, give, v128.and(buckled, excess));
  }
  set(out + Linear.error, error);
  const residual = mul(mul(error, error), sensitivity);
  if (form !== Form.limits) return residual;
  // A link that has just gone slack leaves behind the impulse that it had.
  const dropped = v128.andnot(shift, active);
  return addMul(residual, mul(dropped, dropped), perLengthSquared);
}

function setGive(out: usize, compliance: v128, sensitivity: v128): void {
  set(out + Linear.compliance, add(compliance, leastCompliance));
  set(out + Linear.sensitivity, sensitivity);
}

/** Records the impulse of a finished solve. Only the first pass of a substep is a good guess for the next. */
export function keepImpulse(row: usize, pass: usize, impulse: v128): void {
  if (pass === Pass.first) set(row + Slot.impulse, impulse);
  set(row + Slot.total, add(get(row + Slot.total), impulse));
}

export function firstGuess(row: usize, pass: usize): v128 {
  return pass === Pass.first ? get(row + Slot.impulse) : splat(0);
}

/** See `groups.load`. */
export function squaredLoad(a: usize, b: usize, link: usize, impulse: v128): v128 {
  const shift = mul(impulse, add(get(a + Node.inverseInertia), get(b + Node.inverseInertia)));
  return mul(mul(shift, shift), get(link + Linear.sensitivity));
}

/** Updates `groups.unrest` from the impulses in the `Linear` records at `link`, before they are kept. */
export function trackUnrest(group: usize, pass: usize, link: usize, size: usize, load: f32): void {
  if (pass !== Pass.first) return;
  const unrest = Groups.unrest() + QUAD * group;
  const stride = strideOf(group);
  let change = splat(0);
  let level = splat(TINY);
  for (let row = firstRow(group), end = endRow(group); row < end; row += stride, link += size) {
    const now = get(link + Linear.impulse);
    change = add(change, f32x4.abs(sub(now, get(row + Slot.impulse))));
    level = add(level, f32x4.abs(now));
  }
  const share = has(group, GroupFlag.assembly) ? splat(highestLane(change) / highestLane(level)) : div(change, level);
  const counted = mul(least(splat(1), share), splat(min<f32>(1, load / HEAVY_LOAD)));
  set(unrest, addMul(get(unrest), sub(counted, get(unrest)), splat(0.25)));
}
