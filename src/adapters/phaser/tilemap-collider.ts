import type Phaser from "phaser";
import type { Collider, Material, Vector, World } from "../../2d.js";
import { checkFlatWorld, checkOptionNames, refuse } from "../shared/checks.js";
import { inWorld } from "../shared/hands.js";

/** The material of every tile, and the colliders' labels. */
export type TilemapColliderOptions = Material & Partial<Pick<Collider, "name" | "userData">>;

type Layer = Phaser.GameObjects.GameObject &
  Pick<Phaser.Tilemaps.TilemapLayer, "layer" | "x" | "y" | "scaleX" | "scaleY">;

const OPTIONS = [
  ...["friction", "staticFriction", "restitution", "drag", "collides", "selfCollides", "group", "mask"],
  ...["contactEvents", "name", "userData"],
];
const ORTHOGONAL = 0;

/** A tile that collides on only one side is a one-way platform. Any other that collides is solid. */
const ONE_WAY: Record<number, Vector> = {
  1: { x: 0, y: -1 },
  2: { x: 0, y: 1 },
  4: { x: -1, y: 0 },
  8: { x: 1, y: 0 },
};
const SOLID = 15;

function kindOf(tile: Phaser.Tilemaps.Tile | null): number {
  if (!tile?.collides) return 0;
  const sides = +tile.collideUp | (+tile.collideDown << 1) | (+tile.collideLeft << 2) | (+tile.collideRight << 3);
  return sides in ONE_WAY ? sides : SOLID;
}

/** Makes a tilemap layer's colliding tiles solid in a world. Call `setCollision`, or its like, on the layer first. */
export class TilemapCollider {
  readonly #world: World;
  readonly #layer: Layer;
  readonly #options: TilemapColliderOptions;
  /** Those that were replaced too, since a restore can bring them back. */
  readonly #made = new WeakSet<Collider>();

  constructor(world: World, layer: Layer, options: TilemapColliderOptions = {}) {
    checkFlatWorld("TilemapCollider", world);
    checkOptionNames("TilemapCollider", options, OPTIONS);
    this.#world = world;
    this.#layer = layer;
    this.#options = { ...options };
    this.refresh();
    layer.once("destroy", this.destroy, this);
  }

  /** One for the solid tiles, if there are any, and one for each direction of one-way tiles. */
  get colliders(): readonly Collider[] {
    return this.#world.colliders.filter((collider) => this.#made.has(collider));
  }

  /** Reads the layer again. Call it after changing tiles, or moving or scaling the layer. */
  refresh(): void {
    if (!this.#layer?.layer?.data) refuse("TilemapCollider: layer", "what createLayer returns", this.#layer);
    const { layer, x, y, scaleX, scaleY } = this.#layer;
    if (Number(layer.orientation) !== ORTHOGONAL)
      throw new TypeError("TilemapCollider: the layer is isometric, staggered or hexagonal. Use an orthogonal one");
    const kinds = layer.data.map((row) => Uint8Array.from(row, kindOf));
    const present = new Set<number>();
    for (const row of kinds) for (const kind of row) if (kind) present.add(kind);
    const colliders = Array.from(present, (kind) =>
      this.#world.addCollider({
        ...this.#options,
        shape: "tiles",
        tiles: kinds.map((row) => row.map((each) => Number(each === kind))),
        tileSize: { x: layer.baseTileWidth * scaleX, y: layer.baseTileHeight * scaleY },
        position: inWorld(this.#world, { x, y }),
        oneWay: ONE_WAY[kind],
      }),
    );
    this.#replace(colliders);
  }

  /** Takes the tiles out of the world. Destroying the layer, as a scene's shutdown does, does this too. */
  destroy(): void {
    this.#layer.off("destroy", this.destroy, this);
    this.#replace([]);
  }

  #replace(colliders: Collider[]): void {
    for (const collider of this.colliders) collider.remove();
    for (const collider of colliders) this.#made.add(collider);
  }
}
