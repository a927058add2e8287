// A 2D context that writes SVG, so that this format needs no image encoder.
import type { DrawingContext } from "../adapters/canvas.js";
import type { Write } from "./output-file.js";
import { Picture } from "./picture.js";
import type { Job, Recorder } from "./recorder.js";

/** XML has no way at all to write most control characters, or half of a surrogate pair. */
const escaped = (text: unknown): string =>
  String(text)
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd")
    .replace(/[<>&"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

const rounded = (...numbers: number[]): string => numbers.map((number) => Math.round(100 * number) / 100).join(" ");

const TURN = 2 * Math.PI;

class SvgContext implements DrawingContext {
  fillStyle: unknown;
  strokeStyle: unknown;
  globalAlpha = 1;
  lineWidth = 1;
  lineJoin = "round";
  font = "";
  #path = "";

  constructor(
    readonly canvas: { width: number; height: number },
    private readonly write: Write,
  ) {}

  /** Whatever draws here sets each style before it uses it. */
  save(): void {}
  restore(): void {}

  getTransform() {
    return { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };
  }

  beginPath(): void {
    this.#path = "";
  }

  closePath(): void {
    if (this.#path) this.#path += "Z";
  }

  moveTo(x: number, y: number): void {
    this.#path += `M${rounded(x, y)}`;
  }

  lineTo(x: number, y: number): void {
    this.#path += `${this.#path ? "L" : "M"}${rounded(x, y)}`;
  }

  /** In quarters, since SVG finds an arc's centre from its ends, and badly when they are opposite or together. */
  arc(x: number, y: number, radius: number, from: number, to: number): void {
    const sweep = to >= from ? Math.min(TURN, to - from) : TURN - ((from - to) % TURN);
    const pieces = Math.ceil(sweep / (TURN / 4) - 1e-9);
    this.lineTo(x + radius * Math.cos(from), y + radius * Math.sin(from));
    for (let i = 1; i <= pieces; i++) {
      const angle = from + (sweep * i) / pieces;
      this.#path += `A${rounded(radius, radius, 0, 0, 1, x + radius * Math.cos(angle), y + radius * Math.sin(angle))}`;
    }
  }

  fill(): void {
    this.#paint(`fill="${escaped(this.fillStyle)}"`);
  }

  stroke(): void {
    this.#paint(`fill="none" stroke="${escaped(this.strokeStyle)}" stroke-width="${rounded(this.lineWidth)}"`);
  }

  fillText(text: string, x: number, y: number): void {
    const look = `fill="${escaped(this.fillStyle)}" style="font: ${escaped(this.font)}"`;
    this.write(`<text x="${rounded(x)}" y="${rounded(y)}" ${look}>${escaped(text)}</text>\n`);
  }

  #paint(look: string): void {
    const opacity = this.globalAlpha < 1 ? ` opacity="${rounded(this.globalAlpha)}"` : "";
    if (this.#path) this.write(`<path ${look}${opacity} d="${this.#path}"/>\n`);
  }
}

export function recordSvg({ loaded, options, write }: Job): Recorder {
  return {
    finish() {
      const picture = new Picture(loaded, options);
      const { width, height } = picture.size;
      const { description } = loaded.scene;
      write(
        `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" stroke-linejoin="round">\n`,
      );
      if (description) write(`<title>${escaped(description)}</title>\n`);
      picture.draw(new SvgContext({ width, height }, write));
      write("</svg>\n");
    },
  };
}
