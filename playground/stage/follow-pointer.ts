import type { Vector } from "tautly/2d";

/** What a pointer does between going down and coming up. Pixels are CSS pixels, from the canvas's corner. */
export interface Stroke {
  moveTo?(pixel: Vector): void;
  /** Not called if the browser takes the pointer away. */
  finish?(): void;
  end?(): void;
  draw?(context: CanvasRenderingContext2D): void;
}

/** Follows one pointer at a time. */
export function followPointer(
  canvas: HTMLCanvasElement,
  start: (pixel: Vector, button: number) => Stroke | undefined,
): { readonly stroke: Stroke | undefined; stop(): void } {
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
    const { stroke } = held;
    held = undefined;
    if (event.type === "pointerup") stroke.finish?.();
    stroke.end?.();
  };

  canvas.addEventListener("pointerdown", press, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerup", lift, { signal });
  canvas.addEventListener("pointercancel", lift, { signal });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  return {
    get stroke() {
      return held?.stroke;
    },
    stop: () => listening.abort(),
  };
}
