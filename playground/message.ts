import { find, onClick } from "./dom.js";

const box = find("#message");

/** It stays until it is dismissed, or `clearMessage` is called. */
function showMessage(text: string): void {
  box.hidden = false;
  find("#message p").textContent = text;
}

function clearMessage(): void {
  box.hidden = true;
}

/** Runs something that the user asked for. If that fails, they are told `failure` and the reason. */
export async function attempt(failure: string, work: () => unknown): Promise<void> {
  clearMessage();
  try {
    await work();
  } catch (error) {
    showMessage(`${failure}: ${(error as Error).message.replace(/\.$/, "")}.`);
  }
}

onClick("#message button", clearMessage);
