import { type Camera, EventDispatcher, Ray, Raycaster, Vector2, Vector3 } from "three";
import type { Grab, Particle, World } from "../../3d.js";
import { checkOptionNames, checkPositive } from "../shared/checks.js";
import { RayHands, reachInPixels } from "../shared/hands.js";
import { listenToPointers, type PointerListener } from "../shared/pointer-events.js";
import { checkThat, checkWorld } from "./check.js";

export interface GrabControlsOptions {
  /** How far a press may miss by, in CSS pixels. Default 20, or 36 for a finger. */
  reach?: number;
  /** The most force that it pulls with. Default ten times the weight of all that is tied to what is held. */
  maxForce?: number;
}

export interface GrabControlsEventMap {
  dragstart: { particle: Particle };
  /** The particle may have been removed since. */
  dragend: { particle: Particle };
}

interface Drag {
  readonly particle: Particle;
  /** In the viewport's CSS pixels. */
  readonly pixel: Vector2;
  /** From the place that was pressed to the particle that is held, so that nothing jumps to the pointer. */
  readonly offset: Vector3;
}

const LEFT_BUTTON = 0;
/** A press looks through at most this many colliders and pinned things. */
const MOST_PASSED = 16;
/** As a share of the distance from the camera: enough to get past a surface, or to allow for rounding. */
const HAIR = 1e-4;

/**
 * Drags bodies with the left button or any number of fingers. A press that takes hold, and its moves, reach no other
 * listener, so `OrbitControls` on the same element turn the camera only when a press misses.
 */
export class GrabControls extends EventDispatcher<GrabControlsEventMap> {
  /** Whether a press takes hold. Default true. */
  enabled = true;
  camera: Camera;
  readonly domElement: HTMLElement;
  readonly #world: World;
  readonly #options: GrabControlsOptions;
  readonly #hands: RayHands;
  readonly #drags = new Map<number, Drag>();
  readonly #listening = new AbortController();
  readonly #raycaster = new Raycaster();
  readonly #pageTouchAction: string;

  constructor(world: World, camera: Camera, domElement: HTMLElement, options: GrabControlsOptions = {}) {
    checkWorld("GrabControls", world);
    checkThat(camera?.isCamera, "GrabControls: the second argument", "a three.js Camera", camera);
    checkThat(domElement?.style, "GrabControls: the third argument", "an element: renderer.domElement", domElement);
    checkOptionNames("GrabControls", options, ["reach", "maxForce"]);
    checkPositive("GrabControls: reach", options.reach);
    checkPositive("GrabControls: maxForce", options.maxForce);
    super();
    this.camera = camera;
    this.domElement = domElement;
    this.#world = world;
    this.#options = { ...options };
    this.#hands = new RayHands(world);
    const listener: PointerListener = {
      press: (event) => this.#press(event),
      move: (event) => this.#move(event),
      lift: (id) => this.#end(id),
    };
    // Capturing puts these first, whichever controls were made first.
    listenToPointers(domElement, listener, this.#listening.signal, true);
    this.#pageTouchAction = domElement.style.touchAction;
    // Otherwise the browser takes a moving finger for itself, to scroll the page.
    domElement.style.touchAction = "none";
  }

  /** Keeps what is held under a pointer that is still. Call it each frame only if your camera moves by itself. */
  update(): void {
    if (this.#drags.size > 0) for (const [id, drag] of this.#drags) this.#pull(id, drag);
  }

  /** Lets go of everything, and stops listening. */
  dispose(): void {
    this.#listening.abort();
    for (const id of this.#drags.keys()) this.#end(id);
    this.domElement.style.touchAction = this.#pageTouchAction;
  }

  #press(event: PointerEvent): boolean {
    const { pointerId: id, clientX, clientY } = event;
    if (!this.enabled || event.button !== LEFT_BUTTON) return false;
    this.#end(id);
    const pixel = new Vector2(clientX, clientY);
    const ray = this.#rayThrough(pixel);
    const offset = this.#takeHit(id, ray) ?? this.#takeNear(id, ray, pixel, event.pointerType);
    if (!offset) return false;
    event.stopImmediatePropagation();
    const { particle } = this.#hands.grabOf(id) as Grab;
    this.#drags.set(id, { particle, pixel, offset });
    this.dispatchEvent({ type: "dragstart", particle });
    return true;
  }

  /** A press on a face may be far from every particle. Colliders are looked through, as they are often invisible. */
  #takeHit(id: number, { origin: eye, direction }: Ray): Vector3 | undefined {
    const world = this.#world;
    const ray = new Ray(eye.clone().add(world.origin), direction);
    for (let passed = 0, depth = 0; passed < MOST_PASSED; passed++) {
      const hit = world.raycast(ray.at(depth, new Vector3()), direction);
      if (!hit) break;
      depth = (depth + hit.distance) * (1 + HAIR);
      if (!hit.particle?.inverseMass) continue;
      const offset = new Vector3().copy(hit.particle.position).sub(hit.point);
      const options = { reach: HAIR * depth, maxForce: this.#options.maxForce };
      if (this.#hands.press(id, eye.clone().add(offset), direction, options)) return offset;
    }
    return undefined;
  }

  /** How far a reach in pixels is depends on the depth, so a first try with no limit finds that. */
  #takeNear(id: number, ray: Ray, pixel: Vector2, pointerType: string): Vector3 | undefined {
    const hands = this.#hands;
    const { reach: pixels = reachInPixels(pointerType), maxForce } = this.#options;
    if (!hands.press(id, ray.origin, ray.direction, { reach: Infinity })) return undefined;
    const nearest = new Vector3().copy((hands.grabOf(id) as Grab).particle.position).sub(this.#world.origin);
    const beside = this.#rayThrough(new Vector2(pixel.x + pixels, pixel.y));
    const reach = beside.distanceToPoint(ray.closestPointToPoint(nearest, new Vector3()));
    return hands.press(id, ray.origin, ray.direction, { reach, maxForce }) ? new Vector3() : undefined;
  }

  #move(event: PointerEvent): void {
    const drag = this.#drags.get(event.pointerId);
    if (!drag) return;
    event.stopImmediatePropagation();
    drag.pixel.set(event.clientX, event.clientY);
    this.#pull(event.pointerId, drag);
  }

  #pull(id: number, { pixel, offset }: Drag): void {
    const { origin, direction } = this.#rayThrough(pixel);
    this.#hands.move(id, origin.add(offset), direction);
  }

  #end(id: number): void {
    const drag = this.#drags.get(id);
    if (!drag) return;
    this.#drags.delete(id);
    this.#hands.release(id);
    this.dispatchEvent({ type: "dragend", particle: drag.particle });
  }

  #rayThrough({ x, y }: Vector2): Ray {
    const { left, top, width, height } = this.domElement.getBoundingClientRect();
    this.camera.updateWorldMatrix(true, false);
    this.#raycaster.setFromCamera(new Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height), this.camera);
    return this.#raycaster.ray.clone();
  }
}
