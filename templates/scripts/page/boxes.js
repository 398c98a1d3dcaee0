// Code, tables, equations and figures in their boxes.
import { all, make, one } from "./dom.js";
import { targetOf } from "./targets.js";

export function addCopyButtons(boxes = all(".code")) {
  const { content } = /** @type {HTMLTemplateElement} */ (one("#site-copy"));
  // Browsers offer no clipboard to a page that came over plain HTTP from another machine.
  for (const box of navigator.clipboard ? boxes : []) {
    box.append(content.cloneNode(true));
    const button = one(".copy", box);
    const label = button.textContent;
    button.onclick = async () => {
      await navigator.clipboard.writeText(one("pre", box).textContent);
      button.textContent = button.dataset.done ?? label;
      setTimeout(() => button.replaceChildren(label), 1500);
    };
  }
}

/** Puts a figure's code in its fold, in place of the link to it, when that is first opened. */
export function fillFolds() {
  for (const link of all(".behind > a")) {
    const fill = async () => {
      const html = await targetOf(/** @type {HTMLAnchorElement} */ (link));
      if (!html) return;
      const box = one(".code", make("div", { innerHTML: html }));
      one(".copy", box)?.remove();
      one("pre", box).tabIndex = 0;
      link.replaceWith(box);
      addCopyButtons([box]);
    };
    link.parentElement?.addEventListener("toggle", fill, { once: true });
  }
}

/** Lets controls stick to the screen once enough of their figure shows for them not to hide it. */
export function watchStages() {
  const observer = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes)
        target.classList.toggle("in-view", isIntersecting);
    },
    { rootMargin: "0px 0px -55%" },
  );
  for (const stage of all(".stage:has(.panel + .panel)")) observer.observe(stage);
}

/** Makes a box a stop for the Tab key just while it has something to scroll to. */
export function watchScrollBoxes() {
  const formulas = all("main math:not(.scroll *, .sidenote *)");
  const boxes = [...all(".scroll, pre"), ...formulas];
  const observer = new ResizeObserver(update);
  function update() {
    // A formula in a sentence cannot wrap; one that is longer than the line gets a box.
    for (const math of all("math.scroll")) math.classList.remove("scroll");
    const long = formulas.filter(
      (math) => math.scrollWidth > (math.closest("p, li, .caption")?.clientWidth ?? Infinity),
    );
    for (const math of long) math.classList.add("scroll");

    for (const box of boxes) {
      if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  }
  observer.observe(one("main"));
  document.fonts.addEventListener("loadingdone", update);
}
