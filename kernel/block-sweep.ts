// One exact Newton step for four taut strands.
//
// Node i sees everything before it as an inertia G plus the stop `q . u + e = compliance * impulse`. The sweep passes
// these on from node to node, as the articulated-body method does (Featherstone, 1983). Stops are kept as compliances
// and never inverted, which lets float32 hold a load a million times the weight of a particle.
import {
  add,
  addMul,
  div,
  dot,
  get,
  getY,
  getZ,
  HAS_Z,
  most,
  mul,
  set,
  setVector,
  splat,
  sub,
  subMul,
  TINY,
} from "./lanes";
import { Linear, Node } from "./link";
import { LINK } from "./strands";
import { EXTRA, INVERSE, PER_COMPLIANCE, RESPONSE, ROW, SHIFT, STEP, swingOf } from "./taut-rows";

/** Fills `STEP` and `EXTRA`. Returns, for each strand, the largest squared angle by which the step turns a link. */
export function blockSweep(first: usize, last: usize): v128 {
  eliminate(first, last);
  return substitute(first, last);
}

/** The forward sweep. */
function eliminate(first: usize, last: usize): void {
  // From the link that arrives: its stop, its sideways stiffness `s`, and the force that it passes on.
  let qx = splat(0);
  let qy = splat(0);
  let qz = splat(0);
  let error = splat(0);
  let compliance = splat(1);
  let fx = splat(0);
  let fy = splat(0);
  let fz = splat(0);
  // `s - s s P`, where P is the inverse inertia of the node behind: the inertia that the link passes on.
  let sxx = splat(0);
  let sxy = splat(0);
  let syy = splat(0);
  let sxz = splat(0);
  let syz = splat(0);
  let szz = splat(0);
  for (let node = first; node <= last; node += ROW) {
    const link = node + LINK;
    const w = get(node + Node.inverseInertia);
    const s = get(link + Linear.stiffness);
    const impulse = get(link + Linear.impulse);
    const nx = get(link + Linear.direction);
    const ny = getY(link + Linear.direction);
    const nz = getZ(link + Linear.direction);

    // G times w, which is the identity for a pin, and its inverse by cofactors.
    const own = addMul(splat(1), w, s);
    const hxx = addMul(own, w, sxx);
    const hyy = addMul(own, w, syy);
    const hzz = addMul(own, w, szz);
    const hxy = mul(w, sxy);
    const hxz = mul(w, sxz);
    const hyz = mul(w, syz);
    let gxx = HAS_Z ? subMul(mul(hyy, hzz), hyz, hyz) : hyy;
    let gyy = HAS_Z ? subMul(mul(hxx, hzz), hxz, hxz) : hxx;
    let gxy = HAS_Z ? subMul(mul(hxz, hyz), hxy, hzz) : f32x4.neg(hxy);
    let gzz = subMul(mul(hxx, hyy), hxy, hxy);
    let gxz = subMul(mul(hxy, hyz), hxz, hyy);
    let gyz = subMul(mul(hxy, hxz), hxx, hyz);
    const perDeterminant = div(splat(1), dot(hxx, hxy, hxz, gxx, gxy, gxz));

    const rx = sub(mul(w, addMul(fx, impulse, nx)), get(node + SHIFT));
    const ry = sub(mul(w, addMul(fy, impulse, ny)), getY(node + SHIFT));
    const rz = sub(mul(w, addMul(fz, impulse, nz)), getZ(node + SHIFT));
    const yx = mul(dot(gxx, gxy, gxz, rx, ry, rz), perDeterminant);
    const yy = mul(dot(gxy, gyy, gyz, rx, ry, rz), perDeterminant);
    const yz = mul(dot(gxz, gyz, gzz, rx, ry, rz), perDeterminant);
    setVector(node + STEP, yx, yy, yz);
    const overshoot = add(error, dot(qx, qy, qz, yx, yy, yz));
    set(node + EXTRA, overshoot);

    const scale = mul(w, perDeterminant);
    gxx = mul(gxx, scale);
    gxy = mul(gxy, scale);
    gyy = mul(gyy, scale);
    gxz = mul(gxz, scale);
    gyz = mul(gyz, scale);
    gzz = mul(gzz, scale);
    set(node + INVERSE, gxx);
    set(node + INVERSE + 16, gxy);
    set(node + INVERSE + 32, gyy);
    if (HAS_Z) setVector(node + INVERSE + 48, gxz, gyz, gzz);

    const zx = dot(gxx, gxy, gxz, qx, qy, qz);
    const zy = dot(gxy, gyy, gyz, qx, qy, qz);
    const zz = dot(gxz, gyz, gzz, qx, qy, qz);
    setVector(node + RESPONSE, zx, zy, zz);
    const ownCompliance = dot(qx, qy, qz, zx, zy, zz);
    const perCompliance = div(splat(1), add(compliance, ownCompliance));
    set(node + PER_COMPLIANCE, perCompliance);
    if (node === last) break;

    // P n, with n split into a part along q and a part t that the stop does not feel: no term cancels another.
    const reach = dot(nx, ny, nz, zx, zy, zz);
    const along = div(reach, add(ownCompliance, splat(TINY)));
    const tx = subMul(nx, along, qx);
    const ty = subMul(ny, along, qy);
    const tz = subMul(nz, along, qz);
    const freeX = dot(gxx, gxy, gxz, tx, ty, tz);
    const freeY = dot(gxy, gyy, gyz, tx, ty, tz);
    const freeZ = dot(gxz, gyz, gzz, tx, ty, tz);
    const give = mul(along, mul(compliance, perCompliance));
    compliance = add(addMul(dot(tx, ty, tz, freeX, freeY, freeZ), give, reach), get(link + Linear.compliance));
    qx = subMul(nx, s, addMul(freeX, give, zx));
    qy = subMul(ny, s, addMul(freeY, give, zy));
    qz = subMul(nz, s, addMul(freeZ, give, zz));

    const stopImpulse = mul(overshoot, perCompliance);
    const heldX = subMul(yx, zx, stopImpulse);
    const heldY = subMul(yy, zy, stopImpulse);
    const heldZ = subMul(yz, zz, stopImpulse);
    error = sub(get(link + Linear.error), dot(nx, ny, nz, heldX, heldY, heldZ));
    fx = subMul(mul(s, heldX), impulse, nx);
    fy = subMul(mul(s, heldY), impulse, ny);
    fz = subMul(mul(s, heldZ), impulse, nz);

    const ss = mul(s, s);
    const kx = mul(zx, perCompliance);
    const ky = mul(zy, perCompliance);
    sxx = subMul(s, ss, subMul(gxx, kx, zx));
    syy = subMul(s, ss, subMul(gyy, ky, zy));
    szz = subMul(s, ss, subMul(gzz, mul(zz, perCompliance), zz));
    sxy = mul(ss, sub(mul(kx, zy), gxy));
    sxz = mul(ss, sub(mul(kx, zz), gxz));
    syz = mul(ss, sub(mul(ky, zz), gyz));
  }
}

/** The backward sweep. */
function substitute(first: usize, last: usize): v128 {
  let fx = splat(0);
  let fy = splat(0);
  let fz = splat(0);
  let swing = splat(0);
  for (let node = last; ; node -= ROW) {
    const zx = get(node + RESPONSE);
    const zy = getY(node + RESPONSE);
    const zz = getZ(node + RESPONSE);
    const extra = mul(add(get(node + EXTRA), dot(zx, zy, zz, fx, fy, fz)), get(node + PER_COMPLIANCE));
    const gxy = get(node + INVERSE + 16);
    const gxz = get(node + INVERSE + 48);
    const gyz = get(node + INVERSE + 64);
    const ux = subMul(add(get(node + STEP), dot(get(node + INVERSE), gxy, gxz, fx, fy, fz)), zx, extra);
    const uy = subMul(add(getY(node + STEP), dot(gxy, get(node + INVERSE + 32), gyz, fx, fy, fz)), zy, extra);
    const uz = subMul(add(getZ(node + STEP), dot(gxz, gyz, get(node + INVERSE + 80), fx, fy, fz)), zz, extra);
    setVector(node + STEP, ux, uy, uz);
    set(node + EXTRA, extra);
    if (node !== last) swing = most(swing, inline.always(swingOf(node)));
    if (node === first) break;
    const link = node - ROW + LINK;
    const s = get(link + Linear.stiffness);
    fx = addMul(mul(s, ux), extra, get(link + Linear.direction));
    fy = addMul(mul(s, uy), extra, getY(link + Linear.direction));
    fz = addMul(mul(s, uz), extra, getZ(link + Linear.direction));
  }
  return swing;
}
