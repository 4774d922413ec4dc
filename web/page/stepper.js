// Going back and forth through a deal, by buttons, a slider or the keys.

import { button, h, onKeys } from "./dom.js";
import { amend } from "./route.js";
import { say } from "./words.js";

/**
 * It keeps its place in the address.
 * @param {number} length The actions of the deal.
 * @param {(at: number) => unknown} show
 * @param {AbortSignal} signal
 */
export function stepper(length, show, signal) {
  const slider = h("input", {
    type: "range",
    min: 0,
    max: length,
    "aria-label": "Action",
  });
  const count = h("output");
  let [at, timer] = [0, 0];
  const go = (/** @type {number} */ wanted) => {
    at = Math.max(0, Math.min(length, Math.trunc(wanted) || 0));
    [slider.valueAsNumber, count.value] = [at, `${at} / ${length}`];
    // A browser stops heeding changes of address that come as fast as a held key repeats.
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || amend({ at }), 100);
    show(at);
  };
  const keys = { Home: () => go(0), ArrowLeft: () => go(at - 1), ArrowRight: () => go(at + 1), End: () => go(length) };
  onKeys(keys, signal);
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  const element = h(
    "div",
    { class: "stepper" },
    button("«", keys.Home, { "aria-label": say("Start", "Début") }),
    button("‹", keys.ArrowLeft, { "aria-label": say("Back", "Reculer") }),
    slider,
    button("›", keys.ArrowRight, { "aria-label": say("Forward", "Avancer") }),
    button("»", keys.End, { "aria-label": say("End", "Fin") }),
    count,
  );
  return { element, go };
}
