// Markup that follows the controls: tables, matrices, formulas, and what a cell displays.

import { all } from "../page/dom.js";
import { inLanguage } from "../page/language.js";

/** @import { Store } from "./store.js" */

/** @param {Store} store */
export function bindMarkup(store) {
  for (const table of all("[data-matrix]")) {
    const show = (/** @type {string} */ text) => {
      const rows = text.replace(/^\(|\)$/g, "").split("; ");
      const entries = rows.map((row) => row.split(", "));
      const cells = entries.map((row) => "<mtd><mn></mn></mtd>".repeat(row.length));
      table.innerHTML = cells.map((row) => `<mtr>${row}</mtr>`).join("");
      const texts = entries.flat().map(inLanguage);
      for (const [k, cell] of all("mn", table).entries()) cell.textContent = texts[k];
    };
    store.watch(
      [Number(table.dataset.matrix)],
      ({ data }) => show(data[0]),
      () => show("undefined"),
    );
  }
  for (const element of all("[data-html]")) {
    store.watch(
      [Number(element.dataset.html)],
      ({ data }) => {
        element.innerHTML = data[0];
      },
      () => {
        element.innerHTML = element.closest("math") ? "<mtext>undefined</mtext>" : "undefined";
      },
    );
  }
}
