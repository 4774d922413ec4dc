// Work that the server does, with its progress, a way to cancel it, and the reason if it fails.

import { button, fill, h } from "./dom.js";
import { say, sentence } from "./words.js";

/** @param {unknown} error */
export const problem = (error) =>
  h("p", { class: "problem", role: "alert" }, sentence(error instanceof Error ? error.message : String(error)));

/** One job at a time: a new one cancels the last. */
export class Work {
  element = h("div", { class: "work" });
  #job = new AbortController();

  /** @param {AbortSignal} visit Cancels any job too. */
  constructor(visit) {
    this.visit = visit;
  }

  cancel() {
    this.#job.abort();
    fill(this.element);
  }

  /**
   * @param {string} label
   * @param {(signal: AbortSignal, progress: (share: number) => void) => Promise<unknown>} job
   */
  async run(label, job) {
    this.cancel();
    this.#job = new AbortController();
    const signal = AbortSignal.any([this.#job.signal, this.visit]);
    const bar = h("progress", { "aria-label": label });
    const cancel = button(say("Cancel", "Annuler"), () => this.cancel(), { class: "quiet" });
    fill(this.element, h("div", { class: "busy" }, h("span", {}, label), bar, cancel));
    try {
      await job(signal, (share) => (bar.value = share));
      if (!signal.aborted) fill(this.element);
    } catch (error) {
      if (!signal.aborted) fill(this.element, problem(error));
    }
  }
}

/**
 * It ends early, with an error, if `signal` is aborted.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
