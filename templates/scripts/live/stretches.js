// Cuts very long text into stretches, which a browser need not lay out or paint while they are off
// the screen. Otherwise every move of a control would cost time in proportion to the whole page.

import { all, make, one } from "../page/dom.js";

const BLOCKS = 50; // in a stretch of prose
const LINES = 100; // in a stretch of output
const FEWEST = 6; // stretches that are worth making
// A stretch clips what it holds to the text's column, and moving a frame would load it again.
const KEPT_OUT = ".figure, .sidenote, .story, .step, iframe, video, audio, script";

/** @param {string} text */
export const isLong = (text) => text.split("\n", FEWEST * LINES).length === FEWEST * LINES;

/** @param {Node[]} nodes texts and spans, whose lines are to be regrouped */
export function inStretches(nodes) {
  const stretches = [make("span", { className: "stretch" })];
  let lines = 0;
  for (const node of nodes) {
    for (const part of node instanceof Text ? (node.data.match(/.*\n|.+/g) ?? []) : [node]) {
      const last = stretches[stretches.length - 1];
      last.append(part);
      if (typeof part === "string" && part.endsWith("\n") && ++lines % LINES === 0) {
        last.normalize();
        last.style.containIntrinsicHeight = `auto ${LINES}lh`;
        stretches.push(make("span", { className: "stretch" }));
      }
    }
  }
  return stretches;
}

export function cutLongText() {
  for (const output of all("pre.output > samp").filter(({ textContent }) => isLong(textContent)))
    output.replaceChildren(...inStretches([...output.childNodes]));

  const blocks = all(":scope > *", one("main"));
  if (blocks.length < FEWEST * BLOCKS) return;
  /** @type {HTMLElement[][]} */
  const runs = [[]];
  for (const block of blocks) {
    const run = runs[runs.length - 1];
    if (block.matches(KEPT_OUT) || one(KEPT_OUT, block)) runs.push([]);
    // Margins do not merge across a stretch's edge, and a paragraph has none above it.
    else if (block.matches("p") && run.length >= BLOCKS) runs.push([block]);
    else if (block.matches("p") || run.length) run.push(block);
  }
  for (const run of runs)
    while (run.length && !run.at(-1)?.nextElementSibling?.matches("p")) run.pop();
  const wanted = runs.filter((run) => run.length > 1);
  const top = (/** @type {Element | null | undefined} */ e) => e?.getBoundingClientRect().top ?? 0;
  const heights = wanted.map((run) => top(run.at(-1)?.nextElementSibling) - top(run[0]));
  wanted.forEach((run, k) => {
    const stretch = make("div", { className: "stretch" });
    stretch.style.containIntrinsicHeight = `auto ${heights[k]}px`;
    run[0].before(stretch);
    stretch.append(...run);
  });
}
