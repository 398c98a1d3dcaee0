// The controls' inputs and buttons.

import { all } from "../page/dom.js";
import { inLanguage } from "../page/language.js";
import { addTyping } from "./typing.js";

/** @import { Dial, Store } from "./store.js" */

const PLAY_MS = 5000;
const SLOWEST_STEP_MS = 450;
// For a reader who asks for less motion, playing is a few stills.
const STILLS = 8;

/** @type {(within: ParentNode, name: string) => HTMLInputElement[]} */
export const inputsOf = (within, name) =>
  /** @type {HTMLInputElement[]} */ (all(`.controls input[name="${CSS.escape(name)}"]`, within));

/** @param {Store} store */
export function bindInputs(store) {
  for (const form of all(".controls")) {
    form.addEventListener("submit", (event) => event.preventDefault());
    for (const [name, dial] of store.dials) {
      const inputs = inputsOf(form, name);
      inputs.forEach((input, index) => {
        bindInput(store, dial, input, index);
      });
      const presses = all(`[data-press="${CSS.escape(name)}"]`, form);
      for (const button of presses)
        button.onclick = () => dial.set(0, (dial.steps[0] + 1) % dial.control.count);
      form.addEventListener("reset", (event) => {
        event.preventDefault();
        if (inputs.length || presses.length) dial.setAll(dial.control.start);
      });
    }
  }
  // For scripts outside this one: pairs of a name and a value as in an address, or none to reset.
  addEventListener("set-controls", (event) => {
    for (const [name, text] of /** @type {CustomEvent} */ (event).detail) {
      const dial = store.dials.get(name);
      dial?.setAll((text && dial.parse(text)) || dial.control.start);
    }
  });
  for (const [name, dial] of store.dials) bindPlay(dial, all(`[data-play="${CSS.escape(name)}"]`));
}

/** @type {(store: Store, dial: Dial, input: HTMLInputElement, index: number) => void} */
const bindInput = (store, dial, input, index) => {
  const { type } = input;
  const [min, step] = [Number(input.min), Number(input.step)];
  const move = () => {
    if (type === "range") dial.set(index, (input.valueAsNumber - min) / step);
    else dial.set(0, type === "radio" ? index : Number(input.checked));
    store.flush();
  };
  if (type === "range") addTyping(store, dial, input, index);
  input.addEventListener("input", move);
  input.addEventListener("change", move);
  store.followers.push(() => {
    const at = dial.steps[index];
    if (type !== "range") input.checked = dial.steps[0] === (type === "radio" ? index : 1);
    else if (dial.control.values) {
      input.valueAsNumber = min + at * step;
      input.ariaValueText = inLanguage(`${+dial.valueAt(at).toPrecision(3)}`);
    } else input.valueAsNumber = dial.valueAt(at);
  });
};

/** @type {(dial: Dial, buttons: HTMLElement[]) => void} */
const bindPlay = (dial, buttons) => {
  const last = dial.control.count - 1;
  let timer = 0;
  const stop = () => {
    clearInterval(timer);
    timer = 0;
    for (const button of buttons) button.ariaPressed = "false";
  };
  const start = () => {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const stride = Math.ceil(last / (calm ? STILLS : PLAY_MS / 16));
    const interval = calm
      ? 2 * SLOWEST_STEP_MS
      : Math.min((PLAY_MS * stride) / last, SLOWEST_STEP_MS);
    if (dial.steps.every((step) => step === last)) dial.setAll(dial.steps.map(() => 0));
    let expected = dial.steps;
    timer = setInterval(() => {
      // Any other hand on the control ends the play.
      if (dial.steps === expected) {
        expected = expected.map((step) => Math.min(step + stride, last));
        dial.setAll(expected);
      }
      if (dial.steps !== expected || expected.every((step) => step === last)) stop();
    }, interval);
    for (const button of buttons) button.ariaPressed = "true";
  };
  for (const button of buttons) button.addEventListener("click", () => (timer ? stop() : start()));
  for (const button of buttons) button.closest("form")?.addEventListener("reset", stop);
};
