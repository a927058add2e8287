// PNG and GIF, through the optional image encoder.
import { limitColors } from "./palette.js";
import { Picture } from "./picture.js";
import { type Job, type Recorder, stepsPerFrame } from "./recorder.js";

/** Seconds that a GIF is run ahead, to find what it must show. */
const REHEARSAL = 5;
/** Seconds. Browsers slow down a frame that is any shorter. */
const SHORTEST_FRAME = 0.02;
const LONGEST_FRAME = 600;
const GIF_END = Uint8Array.of(0x3b);

async function loadEncoder(): Promise<typeof import("@napi-rs/canvas")> {
  try {
    return await import("@napi-rs/canvas");
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new Error('GIF and PNG need an image encoder. Run "npm install @napi-rs/canvas", or write .svg or .csv', {
      cause,
    });
  }
}

export async function recordPng({ loaded, options, write }: Job): Promise<Recorder> {
  const { createCanvas } = await loadEncoder();
  return {
    finish() {
      const picture = new Picture(loaded, options);
      const canvas = createCanvas(picture.size.width, picture.size.height);
      picture.draw(canvas.getContext("2d"));
      write(canvas.toBuffer("image/png"));
    },
  };
}

/** Where the frame of a GIF begins: after the header, any table of colours, and the block that makes it loop. */
function startOfFrame(gif: Uint8Array): number {
  const table = gif[10] & 0x80 ? 3 << ((gif[10] & 7) + 1) : 0;
  return 13 + table + (gif[14 + table] === 0xff ? 19 : 0);
}

export async function recordGif({ loaded, load, steps, options, write }: Job): Promise<Recorder> {
  const { createCanvas, GifEncoder } = await loadEncoder();
  const { timeStep } = loaded.world;
  const picture = new Picture(loaded, options);
  const stride = Math.max(
    stepsPerFrame(timeStep, Math.max(options.fps ?? 30, 1 / LONGEST_FRAME)),
    Math.ceil(SHORTEST_FRAME / timeStep - 1e-9),
  );
  if (!picture.isFramed) {
    const { world } = load();
    for (let step = 1; step <= Math.min(steps, REHEARSAL / timeStep); step++) {
      world.step();
      if (step % stride === 0) picture.include(world);
    }
    world.dispose();
  }
  const { width, height } = picture.size;
  const context = createCanvas(width, height).getContext("2d");
  const shown = new Uint32Array(width * height);
  const hundredthsAt = (step: number): number => Math.round(100 * step * timeStep);
  return {
    record(step) {
      if (step % stride !== 0 || (step === steps && step > 0)) return;
      context.reset();
      picture.draw(context);
      const { data } = context.getImageData(0, 0, width, height);
      const pixels = new Uint32Array(data.buffer, data.byteOffset, shown.length);
      // A pixel that has not changed is left clear, which makes the file small and keeps still things steady.
      for (let i = 0; i < pixels.length; i++) {
        if (pixels[i] === shown[i]) pixels[i] = 0;
        else shown[i] = pixels[i];
      }
      limitColors(pixels);
      // The encoder holds every frame until it finishes, so each frame gets one to itself.
      const encoder = new GifEncoder(width, height);
      const delay = 10 * (hundredthsAt(step + stride) - hundredthsAt(step));
      encoder.addFrame(new Uint8Array(data.buffer, data.byteOffset, data.length), width, height, { delay });
      const gif = encoder.finish();
      write(gif.subarray(step === 0 ? 0 : startOfFrame(gif), -1));
    },
    finish: () => write(GIF_END),
  };
}
