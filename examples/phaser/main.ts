import Phaser from "phaser";
import { World } from "tautly/2d";
import { addBodyMesh, follow, PointerDrag, TilemapCollider } from "tautly/phaser";

class Level extends Phaser.Scene {
  world = new World({ gravity: { x: 0, y: 980 } });

  preload(): void {
    for (const name of ["rope", "banner", "jelly"]) this.load.svg(name, `/art/${name}.svg`);
  }

  create(): void {
    const { world } = this;
    const data = Array.from({ length: 16 }, (_, row) =>
      Array.from({ length: 25 }, (_, column) => (row > 13 || column % 24 === 0 ? 0 : -1)),
    );
    const map = this.make.tilemap({ data, tileWidth: 32, tileHeight: 32 });
    const layer = map.createLayer(0, map.addTilesetImage("rope") ?? []);
    layer.setCollision(0);
    new TilemapCollider(world, layer);

    const cloth = world.addCloth({
      origin: { x: 80, y: 40 },
      across: { x: 200, y: 0 },
      down: { x: 0, y: 200 },
      columns: 16,
      rows: 16,
    });
    for (let column = 0; column < 16; column += 3) cloth.at(column, 0).pin();
    addBodyMesh(this, cloth, "banner");

    const rope = world.addRope({ from: { x: 540, y: 40 }, to: { x: 680, y: 160 }, radius: 5 });
    rope.first.pin();
    addBodyMesh(this, rope, "rope");

    const crate = world.addRigid({ shape: "box", position: { x: 680, y: 195 }, size: { x: 60, y: 60 }, mass: 5 });
    world.addLink(rope.last, crate.pointAt({ x: 680, y: 165 }));
    follow(this.add.image(0, 0, "banner").setDisplaySize(60, 60), crate);

    const outline = Array.from({ length: 24 }, (_, i) => ({
      x: 360 + 60 * Math.cos((i * Math.PI) / 12),
      y: 340 + 60 * Math.sin((i * Math.PI) / 12),
    }));
    addBodyMesh(this, world.addSoftBody({ outline }), "jelly");

    new PointerDrag(this, world);
  }

  override update(_time: number, delta: number): void {
    this.world.advance(delta / 1000);
    this.cameras.main.scrollX = 20 * Math.sin(this.world.time);
  }
}

new Phaser.Game({ width: 800, height: 500, backgroundColor: "#1e293b", scene: Level });
