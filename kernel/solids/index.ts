// Blobs, balloons and soft bodies. Each export loops over rows of `solids`.
import { Solids } from "../generated/layout";
import { isBodyAwake } from "../sleep/sleepers";
import { floatAt, intAt } from "../state";
import { dentCells, solveCells } from "./cells";
import { dampWobble, placeMembers } from "./members";
import { beginRecoil, limitRecoil } from "./recoil";
import { moveHome, untangle } from "./untangle";
import { beginVolume, keepVolume } from "./volume";

function isSolidAwake(solid: usize): bool {
  return isBodyAwake(intAt(Solids.body(), solid));
}

/** Runs after `beginStep`. */
export function beginSolids(from: usize, to: usize): void {
  for (let solid = from; solid < to; solid++) {
    if (!isSolidAwake(solid)) continue;
    placeMembers(solid);
    if (intAt(Solids.cells(), solid) && untangle(solid)) continue;
    if (floatAt(Solids.damping(), solid) > 0) dampWobble(solid, floatAt(Solids.damping(), solid));
    if (floatAt(Solids.yieldStrain(), solid) === Infinity) continue;
    dentCells(solid);
    moveHome(solid);
  }
}

/** A soft body's whole volume goes first. Last, it would fight the contacts for the surface particles, and a pile would boil. */
export function solveSolids(from: usize, to: usize): void {
  for (let solid = from; solid < to; solid++) {
    if (!isSolidAwake(solid)) continue;
    const isClosed = floatAt(Solids.volume(), solid) > 0;
    if (isClosed) beginVolume(solid);
    if (!intAt(Solids.cells(), solid)) continue;
    beginRecoil(solid);
    if (isClosed) keepVolume(solid);
    solveCells(solid);
    limitRecoil(solid);
  }
}

export function inflateSkins(from: usize, to: usize): void {
  for (let solid = from; solid < to; solid++)
    if (isSolidAwake(solid) && floatAt(Solids.volume(), solid) > 0 && !intAt(Solids.cells(), solid)) keepVolume(solid);
}
