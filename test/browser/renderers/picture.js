export const [WIDTH, HEIGHT] = [400, 300];
/** Where the picture is in the atlas. */
export const FRAME = { x: 16, y: 48, width: 64, height: 64 };

/** Red and green above, blue and yellow below. */
export function picture() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
  const context = canvas.getContext("2d");
  ["#f00", "#0f0", "#00f", "#ff0"].forEach((color, i) => {
    context.fillStyle = color;
    context.fillRect(32 * (i % 2), 32 * (i >> 1), 32, 32);
  });
  return canvas;
}

/** The picture among magenta, which must never show. */
export function atlas() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
  const context = canvas.getContext("2d");
  context.fillStyle = "#f0f";
  context.fillRect(0, 0, 128, 128);
  context.drawImage(picture(), FRAME.x, FRAME.y);
  return canvas;
}

const NAMES = ["none", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

export const nameOf = ([red, green, blue]) => NAMES[(red >> 7) + 2 * (green >> 7) + 4 * (blue >> 7)];
