// A contact can be only about as stiff as its lighter particle is heavy, so a deep pile or a heavy load would squash
// it. A particle under lasting pressure is therefore given the inertia, but not the weight, to bear it. That does not
// keep momentum, so it is only for particles that bear on something fixed, directly or through others.
import { ParticleFlag, Particles, Scratch, Search } from "../generated/layout";
import { div, get, least, most, set, splat, sub, TINY } from "../lanes";
import { greater, lesser } from "../quads";
import { own, share } from "../sharing";
import { isAsleep } from "../sleep/sleepers";
import { floatAt, substeps } from "../state";
import { Contact, endOf, firstOf, has, State } from "./contact";
import { anchorOf } from "./corners";
import { isFlagged, radiusOf, reflag } from "./materials";
import { endOfPairs, endOfZone, firstInZone, firstPairs, Pair, particleAt, strideOfPairs } from "./pair-rows";
import { Law } from "./response";
import { overZones } from "./zones";

/** The inertia wanted, in a particle's strongest impulse over its radius. It keeps overlaps near 1% of a diameter. */
const INERTIA_PER_LOAD: f32 = 55;
/** Inertia grows when this many times as much is wanted, and fades when only this share is. */
const SHORT: f32 = 1.2;
const AMPLE: f32 = 0.2;
/** In a step it may grow by this factor, or at once to this share of a partner's; and fade by these shares. */
const GROWTH: f32 = 1.05;
const PARTNER_SHARE: f32 = 0.3;
const SLOW_FADE: f32 = 0.02;
const QUICK_FADE: f32 = 0.3;
/** A pair that overlaps by more than this share of a particle's radius is bearing less than it has to. */
const USUAL_OVERLAP: f32 = 0.05;

function inertiaOf(particle: usize): f32 {
  const inverse = floatAt(Particles.inverseInertia(), particle);
  return inverse > 0 ? <f32>1 / inverse + floatAt(Particles.bracing(), particle) : 0;
}

/** The scratch holds, for each particle, the inertia that it wants and the most that one of its partners has. */
function wantsOf(particle: usize): usize {
  return Scratch.quads() + 8 * particle;
}

function bear(lane: usize, particle: usize, other: usize, impulse: f32): void {
  const support = inertiaOf(other);
  if (support === 0 || isFlagged(other, ParticleFlag.grounded)) reflag(particle, 0, ParticleFlag.grounded);
  const perRadius: f32 = 1 / (radiusOf(particle) + 0.1 * load<f32>(lane + Pair.radius) + TINY);
  const shortfall = greater(1, (-load<f32>(lane + Pair.gap) * perRadius) / USUAL_OVERLAP);
  const wants = f32x4(INERTIA_PER_LOAD * impulse * perRadius * shortfall, support, 0, 0);
  v128.store64_lane(wantsOf(particle), most(v128.load64_zero(wantsOf(particle)), wants), 0);
}

const LASTING: usize = memory.data(16, 16);

function gatherLoads(): void {
  for (let list = 0; list < 2; list++) {
    for (let contact = firstOf(list > 0), end = endOf(list > 0); contact < end; contact += Contact.size) {
      if (has(contact, State.pressed)) reflag(anchorOf(contact), 0, ParticleFlag.grounded);
    }
  }
  for (let row = firstPairs(true), end = endOfPairs(true); row < end; row += strideOfPairs(true)) {
    for (let lane = row; lane < row + 16; lane += 4) {
      if (load<f32>(lane + Law.impulse) > 0) reflag(particleAt(lane + Pair.a), 0, ParticleFlag.grounded);
    }
  }
  overZones(gatherZoneLoads, false, 40);
}

function gatherZoneLoads(_: bool, zone: usize): void {
  const lasting = own(LASTING);
  for (let row = firstInZone(false, zone), end = endOfZone(false, zone); row < end; row += strideOfPairs(false)) {
    // An impact shows in the last impulse or in the mean of the others, but not in both.
    const last = get(row + Law.impulse);
    const mean = substeps() > 1 ? div(sub(get(row + Pair.total), last), splat(<f32>substeps() - 1)) : last;
    set(lasting, least(last, mean));
    for (let lanes = i32x4.bitmask(f32x4.gt(get(lasting), splat(0))); lanes; lanes &= lanes - 1) {
      const at = 4 * ctz(lanes);
      const a = particleAt(row + at + Pair.a);
      const b = particleAt(row + at + Pair.b);
      inline.always(bear(row + at, a, b, load<f32>(lasting + at)));
      inline.always(bear(row + at, b, a, load<f32>(lasting + at)));
    }
  }
}

/** At the end of a step. */
export function brace(from: usize, to: usize): void {
  for (let at = wantsOf(0); at < wantsOf(to); at += 16) set(at, splat(0));
  gatherLoads();
  store<bool>(Search.anyBraced(), share(adjustBracing, 0, from, to, 4 * <f32>(to - from)) > 0);
}

/** Returns 1 if any is braced. */
function adjustBracing(_: usize, from: usize, to: usize): usize {
  let any: usize = 0;
  for (let particle = from; particle < to; particle++) {
    if (isAsleep(particle)) continue;
    const wanted = isFlagged(particle, ParticleFlag.grounded) ? load<f32>(wantsOf(particle)) : 0;
    if (wanted === 0) reflag(particle, ParticleFlag.grounded, 0);
    const present = inertiaOf(particle);
    let bracing = floatAt(Particles.bracing(), particle);
    // It changes slowly, or the pile would bounce; and not at all within a band, so that the pile can come to rest.
    if (wanted > SHORT * present)
      bracing += lesser(wanted, greater(GROWTH * present, PARTNER_SHARE * load<f32>(wantsOf(particle) + 4))) - present;
    else if (wanted < AMPLE * present) bracing = greater(0, bracing - present * (wanted > 0 ? SLOW_FADE : QUICK_FADE));
    store<f32>(Particles.bracing() + 4 * particle, bracing);
    if (bracing > 0) any = 1;
  }
  return any;
}
