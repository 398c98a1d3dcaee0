// Sets the controls as each step reaches the middle of the window.

import { all, one } from "../page/dom.js";

// A step counts as reached no later than when it is this near to the figure above it.
const CLEARANCE = 96;

const atRest = new Promise((loaded) => addEventListener("load", loaded))
  .then(() => document.fonts.ready)
  .then(() => new Promise(requestAnimationFrame));

/** @param {HTMLElement} step */
const queryOf = (step) => new URLSearchParams(one("a[data-set]", step).getAttribute("href") ?? "");

/** @param {HTMLElement[]} steps */
const followSteps = (steps) => {
  const figure = /** @type {HTMLElement | null} */ (
    steps[0].closest(".story")?.firstElementChild ?? null
  );
  const reached = () => {
    if (!steps[0].offsetHeight) return -1; // folded away, or in the hidden frame of a preview
    const box = figure?.getBoundingClientRect();
    const above = box && box.right > steps[0].getBoundingClientRect().left && box.top < 100;
    const line = Math.max(innerHeight / 2, above ? box.bottom + CLEARANCE : 0);
    // The last steps of a page may never get as far as the line.
    const atEnd = scrollY > 0 && scrollY + innerHeight > document.body.scrollHeight - 2;
    const limit = atEnd ? innerHeight : Math.min(line, 0.85 * innerHeight) + 1;
    return steps.findLastIndex((step) => step.getBoundingClientRect().top <= limit);
  };

  /** @param {number} index */
  const mark = (index) => {
    for (const step of steps) step.ariaCurrent = step === steps[index] ? "step" : null;
  };

  /**
   * Passing a step in either direction sets what it names to the latest value named up to here.
   * @param {number} index
   */
  const goTo = (index, from = Math.min(current, index - 1)) => {
    const passed = steps.slice(Math.max(from + 1, 0), Math.max(current, index) + 1);
    const latest = new Map(steps.slice(0, index + 1).flatMap((step) => [...queryOf(step)]));
    const names = passed.flatMap((step) => [...queryOf(step).keys()]);
    const detail = names.map((name) => [name, latest.get(name)]);
    dispatchEvent(new CustomEvent("set-controls", { detail }));
    current = index;
    mark(index);
  };

  let current = -1;
  let seen = reached();
  const follow = () => {
    if (seen !== reached()) {
      seen = reached();
      goTo(seen);
    }
  };
  if (location.search) {
    // The state in an address outranks the step at which the page comes to rest.
    atRest.then(() => {
      current = seen = reached();
      addEventListener("scroll", follow);
    });
  } else {
    if (seen >= 0) goTo(seen);
    addEventListener("scroll", follow);
  }
  steps.forEach((step, index) => {
    one("a[data-set]", step).addEventListener("click", () => {
      seen = reached(); // the link may have just been scrolled to
      goTo(index);
    });
  });
  if (figure) pin(figure);
};

/** Lets a figure's title and caption scroll away where the window has no room for them. */
const pin = (/** @type {HTMLElement} */ figure) => {
  const place = () => {
    const covered = Math.max(0, one(".bar")?.getBoundingClientRect().bottom ?? 0);
    const beside = getComputedStyle(figure.parentElement ?? figure).display === "grid";
    const fits = beside && figure.offsetHeight + covered + 24 < innerHeight;
    const stage = /** @type {HTMLElement | undefined} */ (one(".stage", figure));
    figure.style.setProperty("--covered", `${covered}px`);
    figure.style.setProperty("--above", `${fits ? -24 : (stage?.offsetTop ?? 0) - 4}px`);
  };
  new ResizeObserver(place).observe(figure);
  // On a phone the bar comes and goes.
  for (const type of ["resize", "scroll", "transitionend"]) addEventListener(type, place);
};

if (!document.documentElement.matches(".embedded"))
  for (const steps of Map.groupBy(all(".step"), (step) => step.parentElement).values())
    followSteps(steps);
