// All of 2D that imports no host. Phaser's `PointerDrag` and `follow` would be ambiguous without their prefix.
export * from "../../dist/2d.js";
export * from "../../dist/adapters/canvas.js";
export * as phaser from "../../dist/adapters/phaser.js";
export * from "../../dist/svg.js";
