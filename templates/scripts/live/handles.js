// A point or a line in a figure that stands for a slider, and can be dragged.

import { make } from "../page/dom.js";
import { actAsSlider, onDrag } from "./dragging.js";
import { drawings } from "./painting.js";

/** @import { Arr } from "./arrays.js" */
/** @import { Store } from "./store.js" */
/** @typedef {[name: string, entry: number, slope: number, offset: number, log: boolean]} Drag */
/**
 * @typedef {object} Handle
 * @property {[x: number, y: number, index: number]} at The slots of its mark, and its place there.
 * @property {(Drag | null)[]} drags The sliders that it moves across and down.
 * @property {number[][]} frame The span of the axes, across and down.
 * @property {boolean} line
 * @property {boolean} [shifted]
 * @property {string} [view] The views that may rescale its axes.
 */

/** @type {(store: Store, panel: HTMLElement, handle: Handle) => void} */
export const addHandle = (
  store,
  panel,
  { at: [xSlot, ySlot, index], drags, frame, line, view, shifted },
) => {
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
  let middle = place;
  const stretches = () => drawings.get(panel)?.stretchesFor(view?.split(" ").map(Number)) ?? [];
  const lose = () => element.classList.add("lost");
  const follow = (/** @type {Arr[]} */ ...coordinates) => {
    const ends = stretches().map(([a, b], axis) =>
      [index, line ? 1 : index].map((k) => a * coordinates[axis].data[k] + b),
    );
    middle = ends.map(([a, b]) => (a + b) / 2);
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
    const [mark, steps] = [middle, drags.map((drag) => drag && store.dial(drag[0]).steps[drag[1]])];
    return (moved) => {
      drags.forEach((drag, axis) => {
        if (!drag) return;
        const [name, entry, slope, offset, log] = drag;
        const dial = store.dial(name);
        /** @param {number} at */
        const value = (at) => {
          const along = ((at - stretch[axis][1]) / stretch[axis][0] - offset) / slope;
          return log ? 10 ** along : along;
        };
        // The mark may stand for its slider plus something else.
        const shift = shifted ? Number(steps[axis]) - dial.position(value(mark[axis])) : 0;
        const position = (/** @type {number} */ at) => dial.position(value(at)) + shift;
        // The last steps inside the axes, so that the handle cannot be dragged out of reach.
        const [low, high] = frame[axis].map(position).sort((a, b) => a - b);
        const wanted = position(from[axis] + moved[axis] * unitsPerPixel);
        dial.set(entry, Math.min(Math.max(wanted, Math.ceil(low - 0.01)), Math.floor(high + 0.01)));
      });
    };
  });
};
