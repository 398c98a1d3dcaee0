// Keeps the page's texts and panels in step with the outputs.

import { all, one } from "../page/dom.js";
import { Drawing, setText } from "./drawing.js";
import { fetching } from "./later.js";
import { bindTexts } from "./texts.js";

/** @import { Value } from "./graph.js" */
/** @import { Store } from "./store.js" */

const PARTS = ":scope > :not(title, desc)";

/** @type {Map<Element, Drawing>} What each panel now shows. */
export const drawings = new Map();

/** @param {Store} store */
export function paint(store) {
  for (const panel of all(".panel")) store.followers.push(panelFollower(panel));
  bindTexts(store);
  fetching.done = () => store.schedule();
  // The page says so while any of it still shows an earlier state.
  store.followers.push((outputs) => {
    one("main").ariaBusy = fetching.count || outputs.includes(undefined) ? "true" : null;
  });
}

/** @type {(panel: HTMLElement) => (outputs: Value[]) => void} */
const panelFollower = (panel) => {
  const { frames, needs = frames } = panel.dataset;
  const svg = one("svg", panel);
  const built = { parts: all(PARTS, svg), drawing: new Drawing(panel) };
  let { drawing } = built;
  let shown = "";
  return (outputs) => {
    const whole = needs ? outputs[+needs] : { data: [] };
    if (whole === undefined) return;
    if (frames && whole && whole.data.join() !== shown) {
      const [box, markup] = whole.data;
      for (const old of all(PARTS, svg)) old.remove();
      svg.insertAdjacentHTML("beforeend", markup);
      for (const text of all("text:not(:has(*))", svg)) setText(text, `${text.textContent}`);
      // The variant that the page was built with comes without its markup.
      if (box && !markup) svg.append(...built.parts);
      panel.hidden = !box;
      if (box) svg.setAttribute("viewBox", box);
      shown = whole.data.join();
      drawing = box && !markup ? built.drawing : new Drawing(panel);
    }
    drawings.set(panel, drawing);
    const defined = whole && (drawing.follow(outputs) ?? (fetching.failed ? false : undefined));
    // For readouts/, which is a script of its own.
    if (defined) Object.assign(panel, { now: { outputs, stretches: drawing.stretches } });
    if (defined !== undefined) panel.classList.toggle("undefined", !defined);
  };
};
