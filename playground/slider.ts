import { create, setText } from "./dom.js";

export interface SliderOptions {
  label: string;
  min: number;
  max: number;
  step: number;
  get(): number;
  set(value: number): void;
  format?(value: number): string;
}

/** Adds a labelled slider. What it returns shows the value anew, after something else has changed that. */
export function addSlider(
  parent: HTMLElement,
  { label, min, max, step, get, set, format = String }: SliderOptions,
): () => void {
  const input = create("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}`, ariaLabel: label });
  const readout = create("b");
  const refresh = (): void => {
    const text = format(get());
    if (text === readout.textContent) return;
    input.valueAsNumber = get();
    input.ariaValueText = text;
    setText(readout, text);
  };
  input.addEventListener("input", () => {
    set(input.valueAsNumber);
    refresh();
  });
  parent.append(create("label", { className: "slider" }, label, readout, input));
  return refresh;
}
