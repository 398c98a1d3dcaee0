// Sees to it that what a reader changes is in view.

import { all, hit, one, unfold } from "../page/dom.js";
import { inputsOf } from "./inputs.js";
import { pin, unpin } from "./pinning.js";

/** @import { Store } from "./store.js" */

const CAUSES = "a[data-set], [data-drags][tabindex], .controls";
const TEXTS = ".equation, .table, pre, p, li, .caption, h1, h2, h3, h4";
const UNSEEN = ".controls, .handle, .sidenote, title, desc";
const EDGE = 8;

/** @param {Store} store */
export function keepEffectsInView(store) {
  /** @type {Element | null} */
  let cause = null;
  /** @type {Map<string, number[]> | undefined} The state before a gesture, until it has been seen to. */
  let before;
  /** @type {Set<Element>} */
  const changed = new Set();
  const observer = new MutationObserver((records) => {
    for (const { target, attributeName: name, oldValue } of records) {
      const same = name && /** @type {Element} */ (target).getAttribute(name) === oldValue;
      const element = target instanceof Element ? target : target.parentElement;
      if (element && !same) changed.add(element);
    }
  });

  /** @param {Event} event */
  const begin = (event) => {
    const next = hit(event, ".pinned") ? cause : hit(event, CAUSES);
    if (event.type === "input" && next === cause) return;
    if (!next || /** @type {KeyboardEvent} */ (event).key === "Escape") unpin();
    cause = next;
    before = cause ? new Map([...store.dials].map(([name, d]) => [name, d.steps])) : undefined;
    changed.clear();
    observer.disconnect();
    if (cause)
      observer.observe(one("main"), {
        subtree: true,
        childList: true,
        characterData: true,
        attributeOldValue: true,
      });
  };
  for (const type of ["pointerdown", "keydown", "input"]) addEventListener(type, begin, true);

  /** @param {string[]} names the controls that were moved or set */
  const respond = (names) => {
    const from = cause;
    before = undefined;
    requestAnimationFrame(() => {
      observer.disconnect();
      if (from) reveal(from, names, [...changed]);
    });
  };
  store.followers.push(() => {
    const moved = [...(before ?? [])].filter(([name, steps]) => store.dial(name).steps !== steps);
    if (moved.length) respond(moved.map(([name]) => name));
  });
  // A link shows its figure even if the controls already stand where it puts them.
  addEventListener(
    "click",
    (event) => {
      const link = /** @type {HTMLAnchorElement} */ (hit(event, "a[data-set]"));
      if (!link) return;
      begin(event);
      respond([...new URLSearchParams(link.search).keys()]);
    },
    true,
  );
  addEventListener("wheel", unpin, { passive: true });
  addEventListener("scroll", () => {
    const box = one(".pinned") && cause?.getBoundingClientRect();
    if (box && (box.bottom < 0 || box.top > innerHeight)) unpin();
    if (!box && !before) cause = null;
  });
  for (const type of ["beforeprint", "popstate"]) addEventListener(type, unpin);
  screen.orientation?.addEventListener("change", unpin);
}

/** The top of the window that the bar leaves free. */
const ceiling = () => Math.max(0, one(".bar")?.getBoundingClientRect().bottom ?? 0);

/** The height that a stacked figure's own controls take from the foot of the window. */
const overlap = (/** @type {Element} */ part) => {
  const controls = part.closest(".stage")?.querySelector(":scope > .controls");
  const floats = controls && getComputedStyle(controls).bottom !== "auto";
  return floats ? controls.clientHeight + EDGE : 0;
};

/** @type {(element: Element, share: number) => boolean} */
const isInView = (element, share) => {
  const { top, bottom, height } = element.getBoundingClientRect();
  const seen = Math.min(bottom, innerHeight - overlap(element)) - Math.max(top, ceiling());
  return height > 0 && seen >= share * Math.min(height, innerHeight - ceiling());
};

/** @type {(cause: Element, others: Element[]) => Element | undefined} */
const nearest = (cause, others) => {
  const from = cause.getBoundingClientRect();
  const gaps = others.map((other) => {
    const folded = other.closest("details:not([open])");
    const { top, bottom } = other.getBoundingClientRect();
    return Math.max(top - from.bottom, from.top - bottom, 0) + (folded ? 1e9 : 0);
  });
  return others[gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b), Infinity))];
};

/** @type {(cause: Element, names: string[], changed: Element[]) => void} */
const reveal = (cause, names, changed) => {
  unpin();
  const touched = changed.filter((node) => !node.closest(UNSEEN));
  /** @param {string} selector */
  const around = (selector) => [...new Set(touched.flatMap((n) => n.closest(selector) ?? []))];
  const redrawn = around(".panel");
  const values = touched.filter((n) => n.matches("[data-text]:not(svg *)") && n !== cause);
  const isSlider = cause.matches(".controls");
  if (isSlider && [...redrawn, ...values].some((effect) => isInView(effect, 0.6))) return;

  const follows = (/** @type {Element} */ panels) =>
    redrawn.some((panel) => panels.contains(panel)) ||
    names.some((name) => inputsOf(panels.closest(".figure") ?? panels, name).length);
  const drawing = nearest(cause, all("main .panels").filter(follows));
  if (!drawing && values.some((value) => isInView(value, 1))) return;
  const effect = drawing ?? nearest(cause, values)?.closest(TEXTS);
  if (!effect) return;
  // A frame that is still being fetched has changed nothing yet.
  const own = redrawn.filter((panel) => effect.contains(panel));
  const parts = own.length ? own : drawing ? all(".panel", drawing) : [effect];
  unfold(effect);
  if (isSlider ? parts.some((p) => isInView(p, 0.6)) : parts.every((p) => isInView(p, 0.9))) return;

  // The page may move under a link, which is done with; not under a hand that is still dragging.
  const mayScroll = cause.matches("a");
  const boxes = [cause, ...parts].map((part) => part.getBoundingClientRect());
  const below = boxes[1].top > boxes[0].top;
  const top = Math.min(...boxes.map((box) => box.top)) - EDGE;
  const bottom =
    Math.max(...boxes.map((box) => box.bottom)) + EDGE + (below ? overlap(parts[0]) : 0);
  const bar = one(".bar")?.offsetHeight ?? 0; // it comes back on the way up
  if (mayScroll && bottom - top <= innerHeight - bar)
    glide(top < bar ? top - bar : bottom - innerHeight);
  else glide(pin(/** @type {HTMLElement} */ (effect), parts, cause, mayScroll));
};

/** @param {number} top */
const glide = (top) => {
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (top) scrollBy({ top, behavior: calm ? "instant" : "smooth" });
};
