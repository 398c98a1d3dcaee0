// Shows the values of the point, curve, bar or cell that the reader points at or taps.
// explorable/figures/readouts/ describes them; parts/readouts.html loads this on first use.
import { hit, make, one } from "../page/dom.js";
import { cellReaders, contourReaders } from "./cells.js";
import { Plot } from "./plot.js";
import { BEHIND, seriesReaders } from "./series.js";
import { through, toWindow } from "./traces.js";

/** @import { Reader } from "./series.js" */

// In pixels, for a mouse and for a finger.
const REACH = [10, 24];
const CLEARANCE = [14, 36];
const EDGE = 4;

// They are hidden until their style sheet has loaded.
const card = make("div", { className: "readout-card", role: "tooltip", hidden: true });
const dot = make("span", { className: "readout-dot", hidden: true });
/** @type {{panel: Element, readers: Promise<{name: string, quantity: string, read: Reader}[][]>} | undefined} */
let known;
/** @type {PointerEvent | undefined} */
let latest;
let placeCard = () => {};

/** @param {Element} panel */
const readersOf = (panel) =>
  JSON.parse(one("[data-plots]", panel)?.dataset.plots ?? "[]").flatMap(
    (/** @type {any} */ spec) => {
      const plot = new Plot(spec, Reflect.get(panel, "now"));
      return spec.series.map(async (/** @type {any} */ series) => {
        const group = one(`[data-series="${series.group}"]`, panel);
        if (group ? one(":scope > [display=none]", group) : "group" in series) return [];
        const kind = series.cells ? cellReaders : series.levels ? contourReaders : seriesReaders;
        const [name, quantity] = [plot.words(series.name), plot.words(series.quantity)];
        return (await kind(plot, series, group)).map((read) => ({ name, quantity, read }));
      });
    },
  );

function removeCard() {
  card.remove();
  dot.remove();
}

function hide() {
  latest = undefined;
  removeCard();
}

// When the drawing moves, what was read from it is stale.
const redrawn = new MutationObserver(() => {
  known = undefined;
  redrawn.disconnect();
  removeCard();
  if (latest?.pointerType === "touch") hide();
  else if (latest) show(latest);
});

/** @param {PointerEvent} event */
async function show(event) {
  const { clientX: x, clientY: y } = event;
  const panel = document.elementFromPoint(x, y)?.closest(".panel:not(.undefined, .preview *)");
  if (!panel || event.buttons) return hide();
  latest = event;
  if (known?.panel !== panel) {
    known = { panel, readers: Promise.all(readersOf(panel)) };
    redrawn.disconnect();
    redrawn.observe(panel, { subtree: true, childList: true, attributes: true });
    redrawn.observe(one("main"), { attributeFilter: ["aria-busy"] });
  }
  const asked = known;
  const readers = (await asked.readers).flat();
  if (latest !== event || known !== asked) return;

  const [byTouch, matrix] = [+(event.pointerType === "touch"), toWindow(one("svg", panel))];
  const pointer = through(matrix.inverse(), [x, y]);
  const [best] = readers
    .flatMap(({ read, ...names }) =>
      [read(pointer) ?? []].flat().map((found) => ({ ...names, ...found })),
    )
    .reverse() // of two that are as near, the one drawn last is on top
    .sort((a, b) => a.distance - b.distance);
  const rows = best?.rows.filter(([, text]) => text);
  const reach = Math.max(REACH[byTouch] / matrix.a, BEHIND);
  if (!rows?.length || best.distance > reach || one("main").ariaBusy) return removeCard();

  card.replaceChildren(
    ...(best.name ? [make("p", {}, best.name, " ")] : []),
    ...rows
      .map(([name, text]) => [name || best.quantity, text])
      .map(([name, text]) =>
        make("div", {}, ...(name ? [make("span", {}, name), " "] : []), make("b", {}, text), " "),
      ),
  );
  if (!card.isConnected) one("main").append(card, dot);
  const [left, top] = through(matrix, best.at);
  Object.assign(dot.style, { left: `${left}px`, top: `${top}px` });
  placeCard = () => {
    const { offsetWidth: width, offsetHeight: height } = card;
    const above = Math.min(top, y) - CLEARANCE[byTouch] - height;
    const room = document.documentElement.clientWidth - width - EDGE;
    card.style.left = `${Math.max(EDGE, Math.min(left - width / 2, room))}px`;
    card.style.top = `${above > EDGE ? above : Math.max(top, y) + CLEARANCE[byTouch]}px`;
  };
  placeCard();
}

new ResizeObserver(() => placeCard()).observe(card);
addEventListener("pointermove", (event) => event.pointerType !== "touch" && show(event));
// A finger that scrolls is cancelled, and never lifts.
addEventListener("pointerup", (event) => (hit(event, ".panel") ? show(event) : hide()));
addEventListener("keydown", (event) => event.key === "Escape" && hide());
for (const type of ["scroll", "resize", "pointerdown"]) addEventListener(type, hide, true);
document.documentElement.addEventListener("mouseleave", hide);
show(Reflect.get(window, "sitePointer"));
