// HTML that follows the controls, such as a table that a notebook's function displays.

import { all } from "../page/dom.js";

/** @import { Store } from "./store.js" */

/** @param {Store} store */
export function bindMarkup(store) {
  for (const element of all("[data-html]")) {
    store.watch(
      [Number(element.dataset.html)],
      ({ data }) => {
        element.innerHTML = data[0];
      },
      () => {
        element.textContent = "undefined";
      },
    );
  }
}
