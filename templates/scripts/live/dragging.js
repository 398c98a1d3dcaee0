// Dragging a number in a sentence, by pointer or by keys.

import { all, hit } from "../page/dom.js";
import { inLanguage } from "../page/language.js";
import { inputsOf } from "./inputs.js";
import { later } from "./later.js";
import { isSideways } from "./touch.js";

/** @import { Dial, Store } from "./store.js" */

// A number runs through its whole range in about this many pixels.
const TRAVEL = 240;
const WIDEST_STEP = 16;
const PAIR = new Intl.ListFormat(document.documentElement.lang);
/** @type {Record<string, [axis: number, steps: number]>} */
const KEYS = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowDown: [1, -1],
  ArrowUp: [1, 1],
  PageDown: [1, -10],
  PageUp: [1, 10],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @param {Store} store */
export function bindDragging(store) {
  for (const number of all("[data-drags]:not(.controls *, a *, summary *, [aria-hidden] *)")) {
    const [name, entry] = `${number.dataset.drags}`.split(" ");
    const dial = store.dial(name);
    actAsSlider(store, number, [[dial, Number(entry)]]);
    onDrag(number, () => {
      const from = dial.steps[Number(entry)];
      const pixels = Math.min(TRAVEL / dial.control.count, WIDEST_STEP);
      return ([across]) => dial.set(Number(entry), from + across / pixels);
    });
  }
  const panels = all("[data-handles]");
  const addHandles = async () => {
    const { addHandle } = await import("./handles.js");
    for (const panel of panels) {
      for (const handle of JSON.parse(`${panel.dataset.handles}`)) addHandle(store, panel, handle);
    }
    return true;
  };
  if (panels.length) later(addHandles)();
}

/**
 * `begin` returns what to do with the pixels that the pointer has moved, across and down.
 * @type {(element: HTMLElement, begin: () => (moved: number[]) => void) => void}
 */
export const onDrag = (element, begin) => {
  element.addEventListener("pointerdown", (down) => {
    if (down.button) return;
    const move = begin();
    // A finger that is not on a handle's ring may mean to scroll.
    let meant = down.pointerType !== "touch" || hit(down, ":not([data-axes=x]) > .ring") !== null;
    element.setPointerCapture(down.pointerId);
    element.onpointermove = (now) => {
      meant ||= isSideways(down, now);
      if (meant) move([now.pageX - down.pageX, now.pageY - down.pageY]);
    };
  });
  // WebKit would select the text that the pointer passes over.
  element.addEventListener("mousedown", (event) => {
    event.preventDefault();
    element.focus({ preventScroll: true, focusVisible: false });
  });
  element.addEventListener("lostpointercapture", () => {
    element.onpointermove = null;
  });
};

/**
 * Gives an element a slider's role and keys. With two sliders, up and down move the second.
 * @type {(store: Store, element: HTMLElement, sliders: [Dial, number][]) => void}
 */
export const actAsSlider = (store, element, sliders) => {
  const [[dial, entry]] = sliders;
  const labels = sliders.map(([{ control }, k]) => inputsOf(document, control.name)[k]?.ariaLabel);
  Object.assign(element, {
    tabIndex: 0,
    role: "slider",
    ariaLabel: PAIR.format(labels.map(String)),
    ariaValueMin: dial.valueAt(0),
    ariaValueMax: dial.valueAt(dial.control.count - 1),
  });
  store.followers.push(() => {
    element.ariaValueNow = `${dial.valueAt(dial.steps[entry])}`;
    element.ariaValueText = PAIR.format(
      sliders.map(([one, k]) => inLanguage(`${one.valueAt(one.steps[k])}`)),
    );
  });
  element.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [axis, steps] = KEYS[event.key];
    const [moved, k] = sliders[axis] ?? sliders[0];
    moved.set(k, moved.steps[k] + steps);
  });
};
