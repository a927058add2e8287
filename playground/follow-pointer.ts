import type { Vector } from "../src/2d.js";

/** What a pointer does between going down and coming up. Pixels are CSS pixels, from the canvas's corner. */
export interface Stroke {
  moveTo?(pixel: Vector): void;
  end?(): void;
}

/** Follows one pointer at a time. Call what it returns to stop. */
export function followPointer(
  canvas: HTMLCanvasElement,
  start: (pixel: Vector, button: number) => Stroke | undefined,
): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  const pixelOf = ({ offsetX, offsetY }: PointerEvent): Vector => ({ x: offsetX, y: offsetY });
  let held: { id: number; stroke: Stroke } | undefined;

  const press = (event: PointerEvent): void => {
    const stroke = held ? undefined : start(pixelOf(event), event.button);
    if (!stroke) return;
    held = { id: event.pointerId, stroke };
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
  };
  const move = (event: PointerEvent): void => {
    if (held?.id === event.pointerId) held.stroke.moveTo?.(pixelOf(event));
  };
  const lift = (event: PointerEvent): void => {
    if (held?.id !== event.pointerId) return;
    held.stroke.end?.();
    held = undefined;
  };

  canvas.addEventListener("pointerdown", press, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerup", lift, { signal });
  canvas.addEventListener("pointercancel", lift, { signal });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  return () => listening.abort();
}
