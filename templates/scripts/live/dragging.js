// Dragging a number in a sentence, or a point or a line in a figure; by pointer or by keys.

import { all, hit, make } from "../page/dom.js";
import { inLanguage } from "../page/language.js";
import { inputsOf } from "./inputs.js";
import { drawings } from "./painting.js";
import { isSideways } from "./touch.js";

/** @import { Arr } from "./arrays.js" */
/** @import { Dial, Store } from "./store.js" */
/** @typedef {[name: string, entry: number, slope: number, offset: number, log: boolean]} Drag */
/**
 * @typedef {object} Handle
 * @property {[x: number, y: number, index: number]} at The slots of its mark, and its place there.
 * @property {(Drag | null)[]} drags The sliders that it moves across and down.
 * @property {number[][]} frame The span of the axes, across and down.
 * @property {boolean} line
 * @property {string} [view] The views that may rescale its axes.
 */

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
  for (const panel of all("[data-handles]")) {
    for (const handle of JSON.parse(`${panel.dataset.handles}`)) addHandle(store, panel, handle);
  }
}

/**
 * `begin` returns what to do with the pixels that the pointer has moved, across and down.
 * @type {(element: HTMLElement, begin: () => (moved: number[]) => void) => void}
 */
const onDrag = (element, begin) => {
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
const actAsSlider = (store, element, sliders) => {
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

/** @type {(store: Store, panel: HTMLElement, handle: Handle) => void} */
const addHandle = (store, panel, { at: [xSlot, ySlot, index], drags, frame, line, view }) => {
  const box = /** @type {SVGSVGElement} */ (panel.querySelector("svg")).viewBox.baseVal;
  const [origin, size] = [
    [box.x, box.y],
    [box.width, box.height],
  ];
  const element = panel.appendChild(make("span", { className: line ? "handle line" : "handle" }));
  element.append(make("span", { className: "ring" }));
  element.dataset.axes = ["x", "y"].filter((_, axis) => drags[axis]).join("");
  actAsSlider(
    store,
    element,
    drags.flatMap((drag) => (drag ? [[store.dial(drag[0]), drag[1]]] : [])),
  );

  let place = [0, 0];
  const stretches = () => drawings.get(panel)?.stretchesFor(view?.split(" ").map(Number)) ?? [];
  const lose = () => element.classList.add("lost");
  const follow = (/** @type {Arr[]} */ ...coordinates) => {
    const ends = stretches().map(([a, b], axis) =>
      [index, line ? 1 : index].map((k) => a * coordinates[axis].data[k] + b),
    );
    const middle = ends.map(([a, b]) => (a + b) / 2);
    if (middle.some(Number.isNaN)) return lose();
    // Where its mark leaves the axes, it waits at the edge.
    place = middle.map((at, axis) => Math.min(Math.max(at, frame[axis][0]), frame[axis][1]));
    element.classList.remove("lost");
    element.classList.toggle(
      "beyond",
      place.some((at, axis) => Math.abs(at - middle[axis]) > 1),
    );
    /** @type {(units: number, axis: number) => string} */
    const share = (units, axis) => `${(100 * units) / size[axis]}%`;
    [element.style.left, element.style.top] = place.map((at, axis) =>
      share(at - origin[axis], axis),
    );
    [element.style.width, element.style.height] = ends.map(([a, b], axis) =>
      line && !drags[axis] ? share(Math.abs(a - b), axis) : "",
    );
  };
  store.followers.push((outputs) => {
    const [x, y] = [outputs[xSlot], outputs[ySlot]];
    if (x && y) follow(x, y);
    else if (x === null || y === null) lose();
  });

  onDrag(element, () => {
    const [from, unitsPerPixel, stretch] = [place, box.width / panel.clientWidth, stretches()];
    return (moved) => {
      drags.forEach((drag, axis) => {
        if (!drag) return;
        const [name, entry, slope, offset, log] = drag;
        const dial = store.dial(name);
        /** @param {number} at */
        const position = (at) => {
          const along = ((at - stretch[axis][1]) / stretch[axis][0] - offset) / slope;
          return dial.position(log ? 10 ** along : along);
        };
        // The last steps inside the axes, so that the handle cannot be dragged out of reach.
        const [low, high] = frame[axis].map(position).sort((a, b) => a - b);
        const wanted = position(from[axis] + moved[axis] * unitsPerPixel);
        dial.set(entry, Math.min(Math.max(wanted, Math.ceil(low - 0.01)), Math.floor(high + 0.01)));
      });
    };
  });
};
