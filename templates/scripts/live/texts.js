// Keeps the page's live words and numbers in step with the outputs.

import { all } from "../page/dom.js";
import { respelt } from "../page/language.js";
import { inStretches, isLong } from "./stretches.js";

/** @import { Store } from "./store.js" */

/** @type {(element: HTMLElement) => (text: string) => void} */
const writerOf = (element) => {
  // Changing a node's text costs far less than replacing the node.
  const node = new Text(element.textContent);
  const printed = element.closest("pre");
  const asItIs = printed || !document.documentElement.dataset.spellings;
  let shown = node.data;
  return (text) => {
    const spelt = asItIs ? text : respelt(text, element);
    if (spelt === shown) return;
    shown = spelt;
    if (printed && isLong(text)) element.replaceChildren(...inStretches([new Text(text)]));
    else {
      node.data = spelt;
      if (!node.parentNode) element.replaceChildren(node);
    }
  };
};

/** @param {Store} store */
export function bindTexts(store) {
  /** @type {((text: string) => void)[][]} */
  const writers = [];
  for (const element of all("[data-text]:not(.panel text *)")) {
    const slot = Number(element.dataset.text);
    writers[slot] ??= [];
    writers[slot].push(writerOf(element));
  }
  writers.forEach((ofSlot, slot) => {
    const show = (/** @type {string} */ text) => {
      for (const write of ofSlot) write(text);
    };
    store.watch(
      [slot],
      ({ data }) => show(data[0]),
      () => show("undefined"),
    );
  });
}
