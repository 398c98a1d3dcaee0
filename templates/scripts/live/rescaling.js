// What moves when an axis is rescaled: all that is fixed on it, and its ticks, each of which is a
// copy of one that matplotlib drew at its middle.

import { all } from "../page/dom.js";
import { inLanguage } from "../page/language.js";
import { times } from "./arrays.js";
import { MINUS } from "./format.js";
import { decadeOf, decadesIn, multiples, roundNumbers, thinnedPlaces } from "./locating.js";
import { wordsOf } from "./marks.js";
import { alongAxisOf, placeOn, STILL, stretchesOf } from "./views.js";

/** @import { Stretch, View } from "./views.js" */
/** @typedef {[kind: string, value: number, label?: string, exponent?: number]} Tick */

/** @param {string | number} number */
const typeset = (number) =>
  inLanguage(`${number}`.replace(/^-(?=[\d.]*[1-9])/, MINUS).replace(/^-/, ""));

/** @type {(rule: any, low: number, high: number, given?: number[]) => Tick[]} */
const linearTicks = (rule, low, high, given) => {
  const places = given
    ? thinnedPlaces(given)
    : rule.step
      ? multiples(low, high, rule.step)
      : roundNumbers(low, high, rule);
  const decade = decadeOf(Math.max(...places.filter((x) => x >= low && x <= high).map(Math.abs)));
  const [small, large] = rule.powers ?? [];
  const power = Number.isFinite(decade) && (decade <= small || decade >= large) ? decade : 0;
  const shown = places.map((x) => x / 10 ** power);
  const slack = 1e-3 * 10 ** decadeOf(Math.max(...shown) - Math.min(...shown) || 1);
  let digits = 0;
  while (digits < 15 && shown.some((x) => Math.abs(x - +x.toFixed(digits)) >= slack)) digits++;
  /** @type {Tick[]} */
  const ticks = places.map((x, k) => ["major", x, shown[k].toFixed(digits)]);
  return power ? [...ticks, ["power", NaN, `1e${typeset(power)}`]] : ticks;
};

/** @type {(rule: any, low: number, high: number) => Tick[]} */
const logTicks = ({ bins }, low, high) => {
  const [from, to] = [low, high].map(Math.log10);
  const { decades, stride } = decadesIn(from - 1e-9, to + 1e-9, bins);
  const first = Math.floor(from);
  const count =
    stride === 1 && Math.floor(to) - Math.ceil(from) < 9 ? 8 * (Math.floor(to) - first + 1) : 0;
  let minor = times(count, (k) => (2 + (k % 8)) * 10 ** (first + (k >> 3)));
  const few = decades.length + minor.filter((x) => x >= low && x <= high).length < 2;
  if (few && count) minor = roundNumbers(low, high, { bins: 9, steps: [0.5, 1, 2, 2.5, 5, 10] });
  const named = Math.floor(to) - Math.ceil(from) < 1;
  return [
    ...decades.map((e) => /** @type {Tick} */ (["major", 10 ** e, "1", e])),
    ...minor.map((x) => {
      const digit = +(x / 10 ** decadeOf(x * 1.000001)).toPrecision(6);
      const label = named && (to - from <= 0.4 || [2, 3, 4, 6].includes(digit)) && digit !== 1;
      return /** @type {Tick} */ (["minor", x, label ? `${digit}` : "", decadeOf(x * 1.000001)]);
    }),
  ];
};

/** @type {(copy: Element, label: string, exponent?: number) => void} */
const relabel = (copy, label, exponent) => {
  for (const text of all("text", copy)) {
    const first = /** @type {Text} */ (text.firstChild);
    if (!label) text.remove();
    else first.data = first.data.replace(/^\d/, typeset(label));
    if (exponent !== undefined && text.lastChild) text.lastChild.textContent = typeset(exponent);
  }
};

/**
 * Returns a function that moves what is fixed: a path stretches, and a marker or a text keeps its size.
 * @type {(group: Element) => (stretches: Stretch[]) => void}
 */
export const moverOf = (group) => {
  const parts = all(":scope > *", group).map((element) => ({
    element,
    data: element.dataset.d ?? element.getAttribute("d"),
    at: element.matches("use")
      ? ["x", "y"].map((name) => element.getAttribute(name))
      : wordsOf(element, "at"),
  }));
  return (stretches) => {
    /** @type {(at: any, axis: number) => number} */
    const moved = (at, axis) =>
      Math.min(Math.max(stretches[axis][0] * at + stretches[axis][1], -1e6), 1e6);
    for (const { element, data, at } of parts) {
      const [[a, b], [c, d]] = stretches;
      if (data) {
        let count = 0;
        element.setAttribute(
          "d",
          data.replace(/-?[\d.]+(e[-+]\d+)?/g, (at) => moved(at, count++ % 2).toFixed(1)),
        );
      } else {
        const shift = at.map((each, axis) => moved(each, axis) - Number(each));
        element.setAttribute(
          "transform",
          at.length ? `translate(${shift})` : `matrix(${[a, 0, 0, c, b, d]})`,
        );
      }
    }
  };
};

/** @type {(group: Element, view: View) => (stretch: Stretch, places?: number[]) => void} */
export const tickerOf = (group, view) => {
  const [built, templates] = group.children;
  const moving = group.appendChild(/** @type {Element} */ (built.cloneNode()));
  const [slope, offset, log] = view.scale;
  const frame = view.limits.map((limit) => placeOn(view, limit));
  const middle = (frame[0] + frame[1]) / 2;
  return (stretch, places) => {
    const [a, b] = stretch;
    const rescaled = stretch !== STILL || places;
    built.setAttribute("display", rescaled ? "none" : "inline");
    moving.replaceChildren();
    if (!rescaled) return;
    const [low, high] = frame
      .map((at) => ((at - b) / a - offset) / slope)
      .map((along) => (log ? 10 ** along : along))
      .sort((p, q) => p - q);
    /** @type {(template: Element | null, value: number) => Element | undefined} */
    const put = (template, value) => {
      const at = Number.isNaN(value) ? middle : a * placeOn(view, value) + b;
      if (!template || (at - frame[0]) * (at - frame[1]) > 0.1 || (view.centre && !value)) return;
      const copy = moving.appendChild(/** @type {Element} */ (template.cloneNode(true)));
      if (view.centre)
        moverOf(copy)([0, 1].map((axis) => alongAxisOf(view, [at / middle, 0], axis)));
      else copy.setAttribute("transform", `translate(${[0, 0].with(view.axis, at - middle)})`);
      return copy;
    };
    for (const tick of all("[data-place]", templates)) put(tick, Number(tick.dataset.place));
    const ticks = view.ticks && (log ? logTicks : linearTicks)(view.ticks, low, high, places);
    for (const [kind, value, label = "", exponent] of ticks ?? []) {
      const copy = put(templates.querySelector(`[data-tick=${kind}]`), value);
      if (copy) relabel(copy, label, exponent);
    }
  };
};

export const limits = { alongAxisOf, stretchesOf };
