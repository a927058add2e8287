// A lit three.js scene with an object for everything in a world.
import type { Body, Collider, MeshBody, Rigid, Rope, Vector, World } from "tautly/3d";
import { BodyMesh, ObjectDriver, RopeMesh } from "tautly/three";
import * as THREE from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";

const PLAIN = "#8f9bc0";
const FLOOR_TEXELS = 1024;
const FLOOR_SQUARES = 24;

interface Prop {
  mesh: THREE.Mesh;
  update?(): void;
}

function paintedTexture(size: number, paint: (context: CanvasRenderingContext2D) => void): THREE.Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  paint(canvas.getContext("2d") as CanvasRenderingContext2D);
  return Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace, anisotropy: 4 });
}

/** Gingham, which shows how cloth stretches and how a ball turns. */
const checks = paintedTexture(256, (context) => {
  context.fillStyle = "#fff";
  context.fillRect(0, 0, 256, 256);
  context.fillStyle = "#10184030";
  for (let at = 16; at < 256; at += 64) {
    context.fillRect(at, 0, 32, 256);
    context.fillRect(0, at, 256, 32);
  }
});

/** A grid that fades out toward its rim. */
const grid = paintedTexture(FLOOR_TEXELS, (context) => {
  const half = FLOOR_TEXELS / 2;
  context.fillStyle = "#39477e";
  context.fillRect(0, 0, FLOOR_TEXELS, FLOOR_TEXELS);
  context.fillStyle = "#4c5c9c";
  for (let at = 0; at < FLOOR_TEXELS; at += FLOOR_TEXELS / FLOOR_SQUARES) {
    context.fillRect(at, 0, 1.5, FLOOR_TEXELS);
    context.fillRect(0, at, FLOOR_TEXELS, 1.5);
  }
  const fade = context.createRadialGradient(half, half, half / 4, half, half, half);
  fade.addColorStop(0, "#000");
  fade.addColorStop(1, "#0000");
  Object.assign(context, { fillStyle: fade, globalCompositeOperation: "destination-in" });
  context.fillRect(0, 0, FLOOR_TEXELS, FLOOR_TEXELS);
});
const floorMaterial = new THREE.MeshLambertMaterial({ map: grid, transparent: true });

/** Kept from scene to scene, so that their shaders are compiled once. */
const materials = new Map<string, THREE.Material>();

function materialOf({ userData }: Body | Collider, finish: "plain" | "checked" | "cloth"): THREE.Material {
  const color = (userData as string | undefined) ?? PLAIN;
  const key = `${color} ${finish}`;
  const look = finish === "cloth" ? { side: THREE.DoubleSide, shininess: 8 } : { specular: "#555", shininess: 70 };
  if (!materials.has(key))
    materials.set(key, new THREE.MeshPhongMaterial({ color, map: finish === "plain" ? null : checks, ...look }));
  return materials.get(key) as THREE.Material;
}

function capsule(from: Vector, to: Vector, radius: number): THREE.BufferGeometry {
  const axis = new THREE.Vector3().subVectors(to, from);
  const middle = axis.clone().multiplyScalar(0.5).add(from);
  return new THREE.CapsuleGeometry(radius, axis.length(), 8, 24)
    .applyQuaternion(new THREE.Quaternion().setFromUnitVectors(THREE.Object3D.DEFAULT_UP, axis.normalize()))
    .translate(middle.x, middle.y, middle.z);
}

/** A ball, a box or a capsule, in its own frame. */
function solidMesh(thing: Rigid | Collider): THREE.Mesh {
  const { shape, radius, size, from, to } = (thing.made?.options ?? {}) as Record<"size" | "from" | "to", Vector> & {
    shape: string;
    radius: number;
  };
  if (shape === "ball") return new THREE.Mesh(new THREE.SphereGeometry(radius, 40, 24), materialOf(thing, "checked"));
  const geometry =
    shape === "box" ? new RoundedBoxGeometry(size.x, size.y, size.z, 2, size.y / 14) : capsule(from, to, radius);
  return new THREE.Mesh(geometry, materialOf(thing, "plain"));
}

function propFor(thing: Body | Collider): Prop {
  if ("shape" in thing) {
    const mesh = solidMesh(thing);
    return {
      mesh,
      update() {
        mesh.position.copy(thing.position);
        mesh.quaternion.copy(thing.rotation);
      },
    };
  }
  if ("first" in thing) return { mesh: new RopeMesh(thing as Rope, materialOf(thing, "plain")) };
  if ("mesh" in thing)
    return { mesh: new BodyMesh(thing as MeshBody, materialOf(thing, "columns" in thing ? "cloth" : "plain")) };
  const driver = new ObjectDriver(thing as Rigid, solidMesh(thing as Rigid));
  return { mesh: driver.object as THREE.Mesh, update: () => driver.update() };
}

export class Studio {
  readonly scene = new THREE.Scene();
  readonly #sun = new THREE.DirectionalLight("#fff4e0", 2.3);
  readonly #floor: THREE.Mesh;
  readonly #props = new Map<Body | Collider, Prop>();

  /** The action is within `radius` of the origin. */
  constructor(
    private readonly world: World,
    radius: number,
  ) {
    const reach = 2.2 * radius;
    this.#sun.position.set(-1, 4, 2.5).multiplyScalar(radius);
    this.#sun.castShadow = true;
    Object.assign(this.#sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      far: 10 * radius,
    });
    Object.assign(this.#sun.shadow, { radius: 3, normalBias: radius / 60 }).mapSize.setScalar(1024);
    const back = new THREE.DirectionalLight("#9db4ff", 0.9);
    back.position.set(3, 1, -1);
    this.#floor = new THREE.Mesh(new THREE.CircleGeometry(1.2 * reach, 48).rotateX(-Math.PI / 2), floorMaterial);
    this.#floor.receiveShadow = true;
    this.scene.add(this.#sun, back, new THREE.HemisphereLight("#dfe6ff", "#4a4f80", 1.3), this.#floor);
  }

  /** Follows the world, whatever has been added, cut or taken back. */
  update(): void {
    const { bodies, colliders } = this.world;
    // A rope's mesh draws the pieces that are cut from it.
    const pieces = new Set(bodies.flatMap((body) => (body as Rope).offcuts ?? []));
    const things = new Set([
      ...colliders.filter(({ shape }) => shape !== "plane"),
      ...bodies.filter((body) => !pieces.has(body as Rope)),
    ]);
    for (const thing of this.#props.keys()) if (!things.has(thing)) this.#remove(thing);
    for (const thing of things) (this.#props.get(thing) ?? this.#add(thing)).update?.();
  }

  dispose(): void {
    for (const thing of this.#props.keys()) this.#remove(thing);
    this.#floor.geometry.dispose();
    this.#sun.dispose();
  }

  #add(thing: Body | Collider): Prop {
    const prop = propFor(thing);
    prop.mesh.castShadow = prop.mesh.receiveShadow = true;
    this.scene.add(prop.mesh);
    this.#props.set(thing, prop);
    return prop;
  }

  #remove(thing: Body | Collider): void {
    this.#props.get(thing)?.mesh.removeFromParent().geometry.dispose();
    this.#props.delete(thing);
  }
}
