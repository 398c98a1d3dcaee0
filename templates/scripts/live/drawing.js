// One panel's SVG: its views, marks and labels, which all move at once or not at all.

import { all } from "../page/dom.js";
import { respelt } from "../page/language.js";
import { later } from "./later.js";
import { Mark, wordsOf } from "./marks.js";

/** @import { Arr } from "./arrays.js" */
/** @import { Value } from "./graph.js" */
/** @import { Stretch, View } from "./views.js" */
/**
 * @typedef {object} Piece
 * @property {number[]} slots
 * @property {(values: any[], stretches: Stretch[]) => void} draw
 * @property {(values: any[]) => boolean} [isReady]
 * @property {number[]} [views] Across and down.
 * @property {number} [shown] The slot that says whether this state has it.
 * @property {any[]} [drawn] What it was last drawn from.
 */

const rescaling = later(() => import("./rescaling.js"));

/** @type {(element: Element, text: string) => void} */
export const setText = (element, text) => {
  const spelt = respelt(text, element);
  if (element.textContent !== spelt) element.textContent = spelt;
};

export class Drawing {
  /** @param {HTMLElement} panel */
  constructor(panel) {
    /** @type {View[]} */
    const views = JSON.parse(all("[data-views]", panel)[0]?.dataset.views ?? "[]");
    this.views = views;
    /** @type {Stretch[]} */
    this.stretches = [];
    this.optional = all("[data-shown]", panel);
    /** @type {Piece[]} */
    this.pieces = all("[data-mark], [data-view], text [data-text], [data-ticks]", panel).map(
      (element) => {
        const shown = /** @type {HTMLElement | null} */ (element.closest("[data-shown]"))?.dataset
          .shown;
        return {
          views: wordsOf(element, "view").map(Number),
          shown: shown ? +shown : undefined,
          ...this.pieceOf(element),
        };
      },
    );
  }

  /** @type {(element: HTMLElement) => Piece} */
  pieceOf(element) {
    const { mark, text, ticks } = element.dataset;
    if (mark) {
      const live = new Mark(element);
      return {
        slots: live.slots,
        isReady: (values) => live.isReady(values),
        draw: (values, stretches) => live.draw(values, stretches),
      };
    }
    if (text) return { slots: [+text], draw: ([{ data }]) => setText(element, data[0]) };
    const view = this.views[Number(ticks)];
    /** @type {any} Nothing is set up until an axis is rescaled, which on most pages is never. */
    let move;
    return {
      slots: view?.places === undefined ? [] : [view.places],
      ...(ticks && { views: [+ticks] }),
      draw: ([places], stretches) => {
        if (!move && !places && stretches.every(([a, b]) => a === 1 && !b)) return;
        move ??= ticks ? rescaling()?.tickerOf(element, view) : rescaling()?.moverOf(element);
        if (ticks) move(this.stretches[+ticks], places?.data);
        else move(stretches);
      },
    };
  }

  /** @type {(views?: number[]) => Stretch[]} How coordinates on some views are now stretched. */
  stretchesFor(views = []) {
    return [0, 1].map((axis) => {
      const stretch = this.stretches[views[axis]];
      return (
        (stretch && rescaling()?.limits.alongAxisOf(this.views[views[axis]], stretch, axis)) ?? [
          1, 0,
        ]
      );
    });
  }

  /**
   * Returns whether the figure is defined. While a value is being fetched, it stays as it is.
   * @param {Value[]} outputs
   */
  follow(outputs) {
    const present = this.pieces.filter(
      ({ shown }) => shown === undefined || outputs[shown]?.data[0] !== 0,
    );
    const needed = present.flatMap(({ slots }) => slots);
    const flags = this.optional.map((group) => Number(group.dataset.shown));
    const limits = this.views.length ? rescaling()?.limits : null;
    if (limits === undefined) return;
    const reached = this.views.flatMap(({ data }) => data);
    for (const { ends } of this.views)
      needed.push(...ends.flatMap((end) => (Array.isArray(end) ? end : [])));
    if ([...needed, ...flags, ...reached].some((slot) => outputs[slot] === undefined)) return;
    if (needed.some((slot) => !outputs[slot])) return false;
    const valuesOf = (/** @type {Piece} */ { slots }) => slots.map((slot) => outputs[slot]);
    if (present.some((piece) => piece.isReady?.(valuesOf(piece)) === false)) return;
    this.optional.forEach((group, k) => {
      group.setAttribute("display", outputs[flags[k]]?.data[0] ? "inline" : "none");
    });
    this.stretches = limits?.stretchesOf(this.views, outputs) ?? [];
    for (const piece of present) {
      const [values, own] = [valuesOf(piece), this.stretchesFor(piece.views)];
      const now = [...values, ...own.flat()];
      if (now.some((each, k) => each !== piece.drawn?.[k])) piece.draw(values, own);
      piece.drawn = now;
    }
    return true;
  }
}
