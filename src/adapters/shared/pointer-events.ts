export interface PointerListener {
  /** Returns whether to follow this pointer, even off the element, until it is lifted. */
  press(event: PointerEvent): boolean;
  move(event: PointerEvent): void;
  lift(id: number): void;
}

/** Listens to an element's mice and fingers until `signal` is aborted. With `capture`, before other listeners. */
export function listenToPointers(
  element: HTMLElement,
  listener: PointerListener,
  signal: AbortSignal,
  capture = false,
): void {
  const press = (event: PointerEvent): void => {
    // A script's own event may name a pointer that does not exist, and capturing that throws.
    if (listener.press(event) && event.isTrusted) element.setPointerCapture(event.pointerId);
  };
  element.addEventListener("pointerdown", press, { signal, capture });
  element.addEventListener("pointermove", (event) => listener.move(event), { signal, capture });
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const)
    element.addEventListener(type, (event) => listener.lift(event.pointerId), { signal, capture });
}
