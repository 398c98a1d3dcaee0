// `?figure=FIG-ramp`: hides all but that figure.

import { all } from "../page/dom.js";

const GAP = 13; // pixels, at most, between the parts of a figure

/** @param {string} id */
export function showAlone(id) {
  const root = document.documentElement;
  const figure = all("figure[id]").find((candidate) => candidate.id === id);
  root.classList.toggle("embedded", Boolean(figure));
  if (!figure) return;
  root.dataset.figure = id;
  figure.classList.add("alone");
  for (let around = figure.parentElement; around; around = around.parentElement) {
    around.classList.add("around");
    if (around instanceof HTMLDetailsElement) around.open = true;
  }
  fit(figure);
  // A link would otherwise open a whole page inside the frame.
  for (const link of /** @type {HTMLAnchorElement[]} */ (all("a[href]:not([data-set])", figure))) {
    const { hash } = link;
    link.target = "_blank";
    if (link.getAttribute("href")?.startsWith("#"))
      link.onpointerdown = link.onfocus = () => {
        link.href = pageAddress(location.href, hash).href;
      };
  }
}

/** Tells the styles how much height is left for the drawing, and what shape it has. */
const fit = (/** @type {HTMLElement} */ figure) => {
  const drawing = /** @type {SVGSVGElement | null} */ (figure.querySelector(".panel > svg"));
  if (!drawing) return;
  const { width, height } = drawing.viewBox.baseVal;
  figure.style.setProperty("--shape", `${width / height}`);
  const others = all(".figure-title, .caption, .controls", figure);
  const measure = () => {
    const taken = others.reduce((sum, part) => sum + part.offsetHeight + GAP, 2 * GAP);
    figure.style.setProperty("--room", `${innerHeight - taken}px`);
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  for (const part of others) observer.observe(part);
  addEventListener("resize", measure);
};

/**
 * The whole page, at the present state.
 * @type {(page: string, hash: string) => URL}
 */
export const pageAddress = (page, hash) => {
  const address = new URL(page);
  const state = location.search.slice(1).split("&");
  address.search = state.filter((pair) => !pair.startsWith("figure=FIG")).join("&");
  address.hash = hash;
  return address;
};
