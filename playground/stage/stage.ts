import type * as Flat from "tautly/2d";
import type * as Solid from "tautly/3d";
import type { Play } from "../../scenes/index.js";
import { followPointer, type Stroke } from "./follow-pointer.js";
import { drawOverlay, type Overlay } from "./overlays.js";

export type AnyWorld = Flat.World | Solid.World;
type AnyParticle = Flat.Particle | Solid.Particle;
export type Point = Flat.Vector | Solid.Vector;
/** In CSS pixels, from the canvas's corner. */
export type Pixel = Flat.Vector;
export type Projector = (point: Point) => Pixel;

/** In CSS pixels. */
const PIN_REACH = 60;
const UNPIN_REACH = 16;

export const zOf = (point: Point): number => ("z" in point ? point.z : 0);

export const gapBetween = (a: Pixel, b: Pixel): number => Math.hypot(a.x - b.x, a.y - b.y);

export function* everyParticle(world: AnyWorld): Generator<AnyParticle> {
  yield* world.particles;
  for (const body of world.bodies) for (let i = 0; i < body.count; i++) yield body.particle(i);
}

/** One run of a scene on the canvas: what 2D and 3D have in common. */
export abstract class Stage<World extends AnyWorld = AnyWorld> {
  /** Along y, in the scene's units. */
  abstract readonly earthGravity: number;
  /** Whether dragging and pinning would be cheating. */
  cutsOnly = false;
  protected readonly context: CanvasRenderingContext2D;
  readonly #pointer: ReturnType<typeof followPointer>;
  #tool = "drag";

  constructor(
    protected readonly canvas: HTMLCanvasElement,
    readonly play: Play<World>,
  ) {
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.#pointer = followPointer(canvas, (pixel, button) => this.press(pixel, button));
  }

  get world(): World {
    return this.play.world;
  }

  /** `"drag"`, `"cut"`, `"pin"`, or one of the sandbox's. */
  get tool(): string {
    return this.#tool;
  }

  set tool(tool: string) {
    this.#tool = tool;
    this.canvas.dataset.using = tool;
    this.useTool(tool);
  }

  /** From drawn positions to the canvas, as it is now. */
  abstract projector(): Projector;

  draw(overlays: Iterable<Overlay>): void {
    this.drawWorld();
    this.context.save();
    this.context.lineCap = this.context.lineJoin = "round";
    for (const overlay of overlays) drawOverlay(overlay, this.context, this.world, this.projector());
    this.#pointer.stroke?.draw?.(this.context);
    this.context.restore();
  }

  dispose(): void {
    this.#pointer.stop();
    this.world.dispose();
  }

  /** Leaves the context in CSS pixels. */
  protected abstract drawWorld(): void;

  protected abstract useTool(tool: string): void;

  protected press(pixel: Pixel, button: number): Stroke | undefined {
    if (this.#tool === "pin" && button === 0) this.togglePin(pixel);
    return undefined;
  }

  /** Frees a pin that is under the pointer, or else pins the particle whose surface is nearest. */
  protected togglePin(pixel: Pixel): void {
    const project = this.projector();
    const near = Array.from(everyParticle(this.world), (particle) => {
      const { drawPosition: centre, radius } = particle;
      const size = gapBetween(project(centre), project({ ...centre, y: centre.y + radius }));
      return { particle, gap: gapBetween(project(centre), pixel) - size };
    })
      .filter(({ gap }) => gap < PIN_REACH)
      .sort((a, b) => a.gap - b.gap);
    const pinned = near.find(({ particle, gap }, i) => particle.pinned && (i === 0 || gap < UNPIN_REACH));
    if (pinned) pinned.particle.unpin();
    else near[0]?.particle.pin();
  }
}
