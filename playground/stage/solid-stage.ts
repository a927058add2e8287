import type { World } from "tautly/3d";
import { GrabControls } from "tautly/three";
import { PerspectiveCamera, Vector3, WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { SolidScene } from "../../scenes/index.js";
import type { Stroke } from "./follow-pointer.js";
import { addDot, addLine } from "./overlays.js";
import { everyParticle, type Pixel, type Projector, Stage, zOf } from "./stage.js";
import { Studio } from "./studio.js";

const FIELD_OF_VIEW = 32;
/** From the target toward the eye. */
const VIEWPOINT = new Vector3(0.55, 0.36, 1).normalize();
const RIGHT_BUTTON = 2;
const TRAIL_POINTS = 12;

/** One serves every scene, since a page may have only a few. */
let sharedRenderer: WebGLRenderer | undefined;

/** It throws at once where there is no WebGL, before the scene on screen is given up. */
export function stageBuilder(canvas: HTMLCanvasElement, scene: SolidScene): () => Stage {
  sharedRenderer ??= new WebGLRenderer({ antialias: true, alpha: true });
  const renderer = sharedRenderer;
  return () => new SolidStage(canvas, scene, renderer);
}

/** A 3D scene, drawn by `tautly/three` behind the canvas, which takes the pointers and the overlays. */
class SolidStage extends Stage<World> {
  readonly earthGravity = -9.81;
  readonly #camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.1, 100);
  readonly #studio: Studio;
  readonly #orbit: OrbitControls;
  readonly #grabs: GrabControls;

  constructor(
    canvas: HTMLCanvasElement,
    scene: SolidScene,
    private readonly renderer: WebGLRenderer,
  ) {
    super(canvas, scene.create());
    const { target, radius } = scene.camera;
    const distance = radius / Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
    this.#studio = new Studio(this.world, radius);
    this.#camera.position.copy(target).addScaledVector(VIEWPOINT, distance);
    this.#grabs = new GrabControls(this.world, this.#camera, canvas);
    this.#orbit = new OrbitControls(this.#camera, canvas);
    Object.assign(this.#orbit, {
      enablePan: false,
      maxPolarAngle: Math.PI / 2,
      minDistance: distance / 3,
      maxDistance: 2 * distance,
    });
    this.#orbit.target.copy(target);
    this.#orbit.update();
    this.tool = "drag";
    renderer.shadowMap.enabled = true;
    canvas.before(renderer.domElement);
  }

  projector(): Projector {
    const { clientWidth, clientHeight } = this.canvas;
    const at = new Vector3();
    return (point) => {
      at.set(point.x, point.y, zOf(point)).project(this.#camera);
      return { x: ((1 + at.x) * clientWidth) / 2, y: ((1 - at.y) * clientHeight) / 2 };
    };
  }

  override dispose(): void {
    this.#grabs.dispose();
    this.#orbit.dispose();
    this.#studio.dispose();
    this.renderer.domElement.remove();
    super.dispose();
  }

  protected drawWorld(): void {
    this.#fit();
    this.#studio.update();
    this.renderer.render(this.#studio.scene, this.#camera);
    if (this.tool === "pin") this.#drawPins();
  }

  protected useTool(tool: string): void {
    this.#grabs.enabled = this.#orbit.enableRotate = tool === "drag";
  }

  protected override press(pixel: Pixel, button: number): Stroke | undefined {
    return this.tool === "cut" || button === RIGHT_BUTTON ? this.#cut(pixel) : super.press(pixel, button);
  }

  /** Sizes both canvases, and clears the front one. */
  #fit(): void {
    const { canvas, context, renderer } = this;
    const density = Math.min(2, devicePixelRatio);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
      Math.max(1, Math.round(density * size)),
    );
    if (renderer.domElement.width !== width || renderer.domElement.height !== height)
      renderer.setSize(width, height, false);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(density, 0, 0, density, 0, 0);
    context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
    this.#camera.aspect = width / height;
    this.#camera.zoom = Math.min(1, width / height);
    this.#camera.updateProjectionMatrix();
  }

  #drawPins(): void {
    const [project, rings] = [this.projector(), new Path2D()];
    for (const { pinned, drawPosition } of everyParticle(this.world))
      if (pinned) addDot(rings, project(drawPosition), 5);
    Object.assign(this.context, { strokeStyle: "#fff", lineWidth: 2 }).stroke(rings);
  }

  /** The ends of a blade that reaches from the eye, through a pixel, to beyond the scene. */
  #bladeAt({ x, y }: Pixel): [Vector3, Vector3] {
    const { clientWidth, clientHeight } = this.canvas;
    const at = (depth: number) =>
      new Vector3((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight, depth).unproject(this.#camera);
    return [at(-1), at(1)];
  }

  #cut(start: Pixel): Stroke {
    const trail = [start];
    return {
      moveTo: (pixel) => {
        this.world.cutSwept(...this.#bladeAt(trail[trail.length - 1]), ...this.#bladeAt(pixel));
        if (trail.push(pixel) > TRAIL_POINTS) trail.shift();
      },
      draw(context) {
        const path = new Path2D();
        for (let i = 1; i < trail.length; i++) addLine(path, trail[i - 1], trail[i]);
        Object.assign(context, { strokeStyle: "#fff", lineWidth: 2 }).stroke(path);
      },
    };
  }
}
