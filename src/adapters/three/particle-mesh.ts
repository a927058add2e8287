import {
  type BufferGeometry,
  DynamicDrawUsage,
  IcosahedronGeometry,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  MeshBasicMaterial,
} from "three";
import type { Body, Particle } from "../../3d.js";
import { checkOptionNames, checkPositive } from "../shared/checks.js";
import { particlesOf } from "../shared/shapes.js";
import { fitBounds, LastDrawn, NO_POINTS } from "./buffers.js";
import { checkBody, checkMaterial, checkThat } from "./check.js";

export interface ParticleMeshOptions {
  /** What to draw at each particle, scaled by its radius. Default a ball of radius 1, in 80 triangles. */
  geometry?: BufferGeometry;
  /** One for all, in the world's units. Default: each particle's own. */
  radius?: number;
}

const margin = new Float64Array(1);

/** One instance for each particle of a body. A colour from `setColorAt` stays with its particle when others go. */
export class ParticleMesh extends InstancedMesh<BufferGeometry> {
  readonly body: Body;
  readonly #radius: number | undefined;
  readonly #ownsGeometry: boolean;
  readonly #last = new LastDrawn();
  #particles: Particle[] = [];
  #radii = NO_POINTS;
  #version = -1;

  constructor(body: Body, material: Material = new MeshBasicMaterial(), options: ParticleMeshOptions = {}) {
    checkBody("ParticleMesh", body, "positions", "a body. A lone particle takes an ObjectDriver");
    checkMaterial("ParticleMesh", material);
    checkOptionNames("ParticleMesh", options, ["geometry", "radius"]);
    const { geometry = new IcosahedronGeometry(1, 1), radius } = options;
    checkThat(geometry?.isBufferGeometry, "ParticleMesh: geometry", "a BufferGeometry", geometry);
    checkPositive("ParticleMesh: radius", radius);
    if (!radius && body.count > 0 && particlesOf(body).every((particle) => particle.radius === 0))
      throw new RangeError("ParticleMesh: the particles have no radius, so nothing would show. Give the option radius");
    super(geometry, material, body.count);
    this.body = body;
    this.#radius = radius;
    this.#ownsGeometry = !options.geometry;
    this.instanceMatrix.setUsage(DynamicDrawUsage);
    this.matrixWorldAutoUpdate = false;
    this.update();
  }

  /** Rendering does this for you. Call it to raycast, or to read bounds, between a step and the next render. */
  update(): void {
    const { body } = this;
    if (body.removed) {
      this.count = 0;
      fitBounds(this, NO_POINTS);
      return;
    }
    const isNew = body.version !== this.#version || body.count !== this.count;
    if (isNew) this.#listParticles();
    const { positions } = body;
    const hasMoved = this.#last.replaceWith(positions);
    if (!this.#scale() && !hasMoved && !isNew) return;
    const matrices = this.instanceMatrix.array;
    let largest = 0;
    for (let i = 0; i < this.count; i++) {
      for (let axis = 0; axis < 3; axis++) matrices[16 * i + 12 + axis] = positions[3 * i + axis];
      if (matrices[16 * i] > largest) largest = matrices[16 * i];
    }
    this.instanceMatrix.needsUpdate = true;
    if (!this.geometry.boundingSphere) this.geometry.computeBoundingSphere();
    const { center, radius } = this.geometry.boundingSphere as NonNullable<BufferGeometry["boundingSphere"]>;
    margin[0] = largest * (center.length() + radius);
    fitBounds(this, positions, margin);
  }

  override updateMatrixWorld(force?: boolean): void {
    this.update();
    super.updateMatrixWorld(force);
  }

  /** A plain `InstancedMesh` of the particles where they are now. */
  override clone(recursive?: boolean): this {
    return new InstancedMesh(this.geometry, this.material, 0).copy(this, recursive) as this;
  }

  /** Frees its buffers on the GPU. The material, the body and a geometry that you gave are yours, and stay. */
  override dispose(): void {
    super.dispose();
    if (this.#ownsGeometry) this.geometry.dispose();
  }

  /** Returns whether any size changed. A radius can be assigned at any time. */
  #scale(): boolean {
    const matrices = this.instanceMatrix.array;
    const radii = this.#radii;
    if (!this.#radius) this.body.readRadii(radii);
    let hasChanged = false;
    for (let i = 0; i < radii.length; i++) {
      const radius = radii[i];
      if (matrices[16 * i] === radius) continue;
      matrices[16 * i] = matrices[16 * i + 5] = matrices[16 * i + 10] = radius;
      hasChanged = true;
    }
    return hasChanged;
  }

  #listParticles(): void {
    const particles = particlesOf(this.body);
    const colors = this.instanceColor?.array.slice();
    if (particles.length > this.instanceMatrix.count) this.#grow(2 * particles.length);
    if (colors && this.instanceColor) {
      const places = new Map(this.#particles.map((particle, i) => [particle, i]));
      const { array } = this.instanceColor;
      particles.forEach((particle, i) => {
        const old = places.get(particle);
        for (let part = 0; part < 3; part++) array[3 * i + part] = old === undefined ? 1 : colors[3 * old + part];
      });
      this.instanceColor.needsUpdate = true;
    }
    this.#particles = particles;
    this.#radii = new Float32Array(particles.length).fill(this.#radius ?? 0);
    this.#version = this.body.version;
    this.count = particles.length;
  }

  #grow(capacity: number): void {
    super.dispose();
    const identities = new Float32Array(16 * capacity).map((_, at) => Number((at % 16) % 5 === 0));
    this.instanceMatrix = new InstancedBufferAttribute(identities, 16).setUsage(DynamicDrawUsage);
    if (this.instanceColor) this.instanceColor = new InstancedBufferAttribute(new Float32Array(3 * capacity), 3);
  }
}
