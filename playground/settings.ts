import { find } from "./dom.js";
import type { Player } from "./player.js";
import { addSlider, type SliderOptions } from "./slider.js";
import { type Point, zOf } from "./stage/stage.js";

const lengthOf = (vector: Point): number => Math.hypot(vector.x, vector.y, zOf(vector));

/** Adds sliders for the settings of whichever world is playing. What it returns brings them up to date. */
export function setUpSettings(player: Player): () => void {
  const world = () => player.stage.world;
  /** In the scene's own units, whether those are pixels or metres. */
  const metre = () => Math.abs(player.stage.earthGravity) / 9.81;
  const sliders: SliderOptions[] = [
    {
      label: "Gravity",
      min: -1,
      max: 3,
      step: 0.1,
      get: () => world().gravity.y / player.stage.earthGravity,
      set(value) {
        world().gravity = { x: 0, y: value * player.stage.earthGravity, z: 0 };
      },
      format: (value) => `${value.toFixed(1)} g`,
    },
    {
      label: "Wind",
      min: 0,
      max: 30,
      step: 1,
      get: () => lengthOf(world().wind) / metre(),
      set(value) {
        world().wind = { x: value * metre(), y: 0, z: 0 };
      },
      format: (value) => `${value.toFixed(0)} m/s`,
    },
    {
      label: "Steps a second",
      min: 20,
      max: 240,
      step: 10,
      get: () => Math.round(1 / world().timeStep),
      set(value) {
        world().timeStep = 1 / value;
      },
    },
    {
      label: "Substeps",
      min: 1,
      max: 32,
      step: 1,
      get: () => world().substeps,
      set(value) {
        world().substeps = value;
      },
    },
  ];
  const refreshers = sliders.map((options) => addSlider(find("#settings"), options));
  return () => {
    for (const refresh of refreshers) refresh();
  };
}
