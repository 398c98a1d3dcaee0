// Keeps the page's texts, marks and frames in step with the outputs.

import { all, one } from "../page/dom.js";
import { drawMark } from "./marks.js";
import { bindTexts } from "./texts.js";

/** @import { Arr } from "./arrays.js" */
/** @import { Store } from "./store.js" */

/** @param {Store} store */
export function paint(store) {
  for (const panel of all(".panel")) bindPanel(store, panel);
  bindTexts(store);
  // The page says so while any of it still shows an earlier state.
  store.followers.push((outputs) => {
    one("main").ariaBusy = outputs.includes(undefined) ? "true" : null;
  });
}

/** @type {(store: Store, panel: HTMLElement) => void} */
const bindPanel = (store, panel) => {
  /** @type {number[]} */
  const used = [];
  for (const group of all("[data-mark]", panel)) {
    const [shape, ...slots] = `${group.dataset.mark}`.split(" ");
    used.push(...slots.map(Number));
    store.watch(slots.map(Number), (x, y) => drawMark(group, shape, x, y));
  }
  if (panel.dataset.frames) {
    const svg = one("svg", panel);
    const show = (/** @type {Arr} */ { data: [box, markup] }) => {
      for (const old of all(":scope > :not(title, desc)", svg)) old.remove();
      svg.insertAdjacentHTML("beforeend", markup);
      panel.hidden = !box;
      if (box) svg.setAttribute("viewBox", box);
    };
    used.push(Number(panel.dataset.frames));
    store.watch([Number(panel.dataset.frames)], show);
  }
  store.followers.push((outputs) => {
    panel.classList.toggle(
      "undefined",
      used.some((slot) => outputs[slot] === null),
    );
  });
};
