// Typing a slider's value, in a field that lies over its read-out.

import { one } from "../page/dom.js";
import { inLanguage } from "../page/language.js";

/** @import { Dial, Store } from "./store.js" */

const TYPED = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** @type {(store: Store, dial: Dial, slider: HTMLInputElement, entry: number) => void} */
export function addTyping(store, dial, slider, entry) {
  const field = Object.assign(document.createElement("input"), {
    type: "text",
    className: "typed",
    ariaLabel: one("#site-graph").dataset.typeValue,
    ariaDescription: slider.ariaLabel,
    inputMode: dial.valueAt(0) < 0 ? "text" : "decimal", // which has no minus on a phone
  });
  const show = () => {
    field.value = inLanguage(
      `${+dial.valueAt(dial.steps[entry]).toPrecision(dial.control.values ? 6 : 15)}`,
    );
  };
  field.onfocus = () => field.select();
  field.onchange = () => {
    const text = field.value.trim().replaceAll("−", "-").replace(inLanguage("0.0")[1], ".");
    if (TYPED.test(text)) dial.set(entry, dial.position(Number(text)));
    show();
  };
  field.onkeydown = ({ key }) => {
    if (key === "Escape") show();
  };
  store.followers.push(show);
  slider.nextElementSibling?.append(field);
}
