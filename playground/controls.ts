// The buttons, the scrubber and the readouts round the stage.
import { find, findAll, onClick, setText } from "./dom.js";
import type { Player } from "./player.js";
import { plot } from "./plots.js";
import { setUpSettings } from "./settings.js";
import type { Overlay } from "./stage/overlays.js";

function showPressed(button: HTMLElement, isPressed: boolean): void {
  if (button.ariaPressed !== String(isPressed)) button.ariaPressed = String(isPressed);
}

/** What it returns brings them all up to date. */
export function setUpControls(player: Player): () => void {
  const tools = findAll<HTMLButtonElement>("[data-tool]");
  const overlays = findAll("[data-overlay]");
  const scrubber = find<HTMLInputElement>("#scrub input");
  const refreshSettings = setUpSettings(player);
  const overlayOf = (button: HTMLElement) => button.dataset.overlay as Overlay;

  for (const button of tools) {
    button.addEventListener("click", () => {
      player.stage.tool = button.dataset.tool as string;
    });
  }
  for (const button of overlays)
    button.addEventListener(
      "click",
      () => player.overlays.delete(overlayOf(button)) || player.overlays.add(overlayOf(button)),
    );
  onClick("#pause", () => {
    player.isPaused = !player.isPaused;
  });
  onClick("#slow", () => {
    player.isSlow = !player.isSlow;
  });
  onClick("#step", () => player.step());
  onClick("#back", () => player.seek());
  scrubber.addEventListener("input", () => player.seek(scrubber.valueAsNumber));
  addEventListener("click", refresh);

  function refresh(): void {
    const { stage, timeline } = player;
    if (!stage) return;
    const { world } = stage;
    for (const button of tools) {
      showPressed(button, button.dataset.tool === stage.tool);
      button.disabled = stage.cutsOnly && button.dataset.tool !== "cut";
    }
    for (const button of overlays) showPressed(button, player.overlays.has(overlayOf(button)));
    showPressed(find("#pause"), player.isPaused);
    showPressed(find("#slow"), player.isSlow);
    scrubber.max = `${timeline.moments.length - 1}`;
    scrubber.valueAsNumber = timeline.index;
    scrubber.ariaValueText = `${world.time.toFixed(2)} s`;
    setText(find("#clock"), scrubber.ariaValueText);
    setText(find("#status"), stage.play.status?.() ?? "");
    const count = world.bodies.reduce((sum, body) => sum + body.count, world.particles.length);
    setText(find("#counts"), `${count.toLocaleString("en")} particles`);
    refreshSettings();
    plot(timeline);
  }
  return refresh;
}
