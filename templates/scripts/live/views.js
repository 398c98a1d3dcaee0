// Rescales the axes whose limits are live, or whose data has left them. See figures/views.py.

import { extentOf } from "./arrays.js";

/** @import { Value } from "./graph.js" */
/** @import { Rule } from "./locating.js" */
/**
 * @typedef {object} View
 * @property {number} axis
 * @property {[slope: number, offset: number, log: boolean]} scale From data to the SVG as built.
 * @property {number[]} limits As built.
 * @property {(number | [slot: number] | null)[]} ends Null where an end suits the data.
 * @property {number[]} data The slots of the coordinates that it makes room for.
 * @property {number[]} fixed The span of the rest of the data.
 * @property {number[]} sticky Values past which there is no margin.
 * @property {number} margin
 * @property {boolean} follows If not, it is never narrower than it was built.
 * @property {Rule & {step?: number, powers?: number[]} | null} ticks
 * @property {number} [places] The slot that its ticks are picked from.
 * @property {number} [tied] The view whose scale it must keep to.
 * @property {number[]} [centre] Of polar axes.
 */
/** @typedef {[a: number, b: number]} Stretch Takes a coordinate as built to a × it + b. */

/** @type {Stretch} */
export const STILL = [1, 0];

/** @type {(view: View, value: number) => number} */
export const placeOn = ({ scale: [slope, offset, log] }, value) =>
  slope * (log ? Math.log10(value) : value) + offset;

/**
 * Returns where a view's two ends are to be, in the SVG as built.
 * @type {(view: View, outputs: Value[]) => number[]}
 */
const endsOf = (view, outputs) => {
  const [slope, offset, log] = view.scale;
  const built = view.limits.map((limit) => placeOn(view, limit));
  // A log axis leaves out what is not positive, and a radius what is below the centre.
  const floor = log ? [slope * -299 + offset, slope * Infinity].sort((a, b) => a - b) : [];
  const reached = view.data.flatMap((slot) => extentOf(outputs[slot]?.data ?? [], ...floor));
  let [low, high] = extentOf([...reached, ...view.fixed.map((value) => placeOn(view, value))]);
  if (high - low < 1e-9) {
    const spare = log
      ? Math.abs(slope)
      : 0.05 * (Math.abs(low - offset) > 1e-6 ? Math.abs(low - offset) : Math.abs(slope));
    [low, high] = [low - spare, high + spare];
  }
  const [margin, slack] = [view.margin * (high - low), 1e-5 * (high - low) + 0.01 * +!view.follows];
  const edges = view.sticky.map((value) => placeOn(view, value));
  const free = [
    Math.max(low - margin, ...edges.filter((edge) => edge <= low + slack)),
    Math.min(high + margin, ...edges.filter((edge) => edge >= high - slack)),
  ];
  return view.ends.map((end, k) => {
    if (end !== null) return placeOn(view, Array.isArray(end) ? outputs[end[0]]?.data[0] : end);
    const side = +(built[k] > built[1 - k]);
    const beyond = side ? high > built[k] + 0.2 : low < built[k] - 0.2;
    return low <= high && (view.follows || beyond) && !(view.centre && !k) ? free[side] : built[k];
  });
};

/** @type {(views: View[], outputs: Value[]) => Stretch[]} */
export const stretchesOf = (views, outputs) => {
  const frames = views.map((view) => view.limits.map((limit) => placeOn(view, limit)));
  const ends = views.map((view) => endsOf(view, outputs));
  const factors = frames.map(([from, to], k) => (to - from) / (ends[k][1] - ends[k][0]));
  return views.map(({ tied }, k) => {
    const a = Math.sign(factors[k]) * Math.min(Math.abs(factors[k]), Math.abs(factors[tied ?? k]));
    const b = (frames[k][0] + frames[k][1] - a * (ends[k][0] + ends[k][1])) / 2;
    const moves = frames[k].some((at) => Math.abs(a * at + b - at) > 0.05);
    return moves && a && Number.isFinite(a + b) ? [a, b] : STILL;
  });
};

/** @type {(view: View | undefined, stretch: Stretch, axis: number) => Stretch} */
export const alongAxisOf = (view, stretch = STILL, axis = 0) =>
  view?.centre ? [stretch[0], view.centre[axis] * (1 - stretch[0])] : stretch;
