// Finds the point, the place on a curve or the bar that is nearest to the pointer.
import { one } from "../page/dom.js";
import { pixelsOf } from "./colours.js";
import { exactly, numeral, ownError } from "./plot.js";
import { GAP, liveRows, SIMPLIFIED, traceOf, writtenTrace } from "./traces.js";

/** @import { Plot } from "./plot.js" */
/** @import { Trace } from "./traces.js" */
/**
 * @typedef {object} Series
 * @property {number} [joined]
 * @property {number} [dotted]
 * @property {number} [bars] The axis along which they grow.
 * @property {(number | null)[]} [x] Its values, if it is short and fixed.
 * @property {(number | null)[]} [y]
 * @property {(number | null)[]} [values] That its colours stand for.
 * @property {number} [slot] Of those.
 */
/** @typedef {{distance: number, at: number[], rows: string[][]}} Reading */
/** @typedef {(pointer: number[]) => Reading | undefined} Reader */

// In units of the SVG. A point wins over the line through it, and a line over what is behind it.
const HEAD_START = 4;
export const BEHIND = 5;
const SNAP = 3;
const SHORT = 40; // a segment that lies between two measurements, rather than being a line
const FEW = 4; // vertices

/** @type {(plot: Plot, trace: Trace, k: number) => string[][]} */
const rowsAt = (plot, { places, values, error }, k) => {
  const errors = plot.errors(places[k], error || 0.01);
  if (!values) return plot.rows(plot.values(places[k]), errors);
  return plot.rows(
    values[k],
    values[k].map((value, axis) => Math.min(ownError(value), errors[axis])),
  );
};

/** @type {(plot: Plot, trace: Trace, shades?: ArrayLike<number | null>) => Reader} */
const pointReader = (plot, trace, shades) => (pointer) => {
  let [best, least] = [-1, Infinity];
  trace.places.forEach((place, k) => {
    const square = (place[0] - pointer[0]) ** 2 + (place[1] - pointer[1]) ** 2;
    if (square <= least && plot.holds(place)) [best, least] = [k, square];
  });
  if (best < 0) return;
  const shade = shades?.length === 1 ? shades[0] : shades?.[best];
  const rows = [["", exactly(shade)], ...rowsAt(plot, trace, best)];
  return { distance: Math.sqrt(least) - HEAD_START, at: trace.places[best], rows };
};

/**
 * Points that were drawn as a picture are known to a pixel.
 * @type {(plot: Plot, image: Element) => Promise<Reader>}
 */
const cloudReader = async (plot, image) => {
  const colourAt = await pixelsOf(image);
  return (at) => {
    if (!plot.holds(at) || !colourAt(at)[3]) return;
    const rows = plot.rows(plot.values(at), plot.errors(at, 1));
    return { distance: BEHIND, at, rows: rows.map(([name, text]) => [name, `≈ ${text}`]) };
  };
};

/** @type {(plot: Plot, trace: Trace, onlyVertices?: boolean) => Reader} */
export const curveReader = (plot, trace, onlyVertices) => (pointer) => {
  const [{ places }, [x, y]] = [trace, pointer];
  let [best, distance, at] = [-1, Infinity, GAP];
  for (let k = 0; k + 1 < places.length; k++) {
    const [[a, b], [c, d]] = [places[k], places[k + 1]];
    const share = ((x - a) * (c - a) + (y - b) * (d - b)) / ((c - a) ** 2 + (d - b) ** 2 || 1);
    const t = Math.min(Math.max(share, 0), 1);
    const foot = [a + t * (c - a), b + t * (d - b)];
    const gap = Math.hypot(foot[0] - x, foot[1] - y);
    if (gap < distance && plot.holds(foot)) [best, distance, at] = [k, gap, foot];
  }
  if (best < 0) return;
  const [from, to] = [places[best], places[best + 1]];
  const gaps = [from, to].map(([a, b]) => Math.hypot(a - at[0], b - at[1]));
  const vertex = best + +(gaps[1] < gaps[0]);
  // A simplified curve has lost some vertices, so a steep segment there may hold many measurements.
  const isWhole = trace.error < SIMPLIFIED && places.length > FEW;
  const length = isWhole ? Math.abs(to[0] - from[0]) : gaps[0] + gaps[1];
  const snaps = onlyVertices || length < SHORT || Math.min(...gaps) < SNAP;
  if (snaps && plot.holds(places[vertex]))
    return { distance, at: places[vertex], rows: rowsAt(plot, trace, vertex) };
  // Between vertices, go to a round number across, so that the two values belong together.
  const errors = plot.errors(at, Math.max(trace.error, 0.05));
  const slope = (to[1] - from[1]) / (to[0] - from[0]);
  if (!plot.polar && Math.abs(slope) < 8) {
    const finest = plot.axes[0].months ? 1 : 0;
    const step = Math.max(10 ** Math.ceil(Math.log10(plot.errors(at, 0.5)[0])), finest);
    const across = plot.along(0, Math.round(plot.values(at)[0] / step) * step);
    if ((across - from[0]) * (across - to[0]) <= 0)
      at = [across, from[1] + slope * (across - from[0])];
    errors[1] *= 1 + Math.abs(slope) * +(trace.error > 0.01);
  }
  return { distance, at, rows: plot.rows(plot.values(at), errors) };
};

/** @type {(plot: Plot, corners: Trace, axis: number) => Reader} Each bar is two opposite corners. */
const barReader =
  (plot, { places, values, error }, axis) =>
  (pointer) => {
    const side = 1 - axis;
    let [k, least] = [-1, Infinity];
    for (let first = 0; first < places.length; first += 2) {
      const [a, b] = [places[first], places[first + 1]];
      const gaps = pointer.map((at, i) =>
        Math.max(Math.min(a[i], b[i]) - at, at - Math.max(a[i], b[i]), 0),
      );
      if (Math.hypot(...gaps) <= least) [k, least] = [first, Math.hypot(...gaps)];
    }
    if (k < 0 || !plot.holds(pointer)) return;
    const corners = places.slice(k, k + 2);
    const [base, tip] = values?.slice(k, k + 2) ?? corners.map((corner) => plot.values(corner));
    const at = corners[1].with(side, (corners[0][side] + corners[1][side]) / 2);
    const errors = plot.errors(at, 2 * error || 0.01);
    const length = tip[axis] - base[axis];
    const touches = (/** @type {number} */ a, /** @type {number} */ b) =>
      Math.abs(places[a]?.[side] - places[b]?.[side]) < 0.2;
    const texts = [
      plot.category(side, (base[side] + tip[side]) / 2) ||
        // The bins of a histogram are known by their edges.
        (touches(k, k - 1) || touches(k + 1, k + 2)
          ? [base, tip].map((end) => plot.text(side, end[side], 10 * errors[side])).join(" – ")
          : plot.text(side, (base[side] + tip[side]) / 2, errors[side])),
      numeral(length, values ? Math.max(ownError(length), ownError(base[axis])) : errors[axis]),
    ];
    const rows = [side, axis].flatMap((i, row) => plot.named(i, texts[row]));
    return { distance: BEHIND + least, at: plot.holds(at) ? at : pointer, rows };
  };

/** @type {(plot: Plot, series: Series, group?: Element) => Promise<Reader[]>} */
export const seriesReaders = async (plot, { joined, dotted, bars, x, y, values, slot }, group) => {
  const written = x && y && writtenTrace(plot, x, y);
  const own = /** @type {Element} */ (group);
  if (bars !== undefined) {
    if (written) return [barReader(plot, written, bars)];
    const mark = one("[data-mark]", own);
    const { rows, error } = liveRows(plot, mark);
    const isHidden = (/** @type {number} */ k) =>
      mark.children[k]?.matches("[style*='display:none']");
    const places = rows.flatMap((row, k) => (isHidden(k) ? [] : [row[0], row[2]]));
    return [barReader(plot, { places, error }, bars)];
  }
  if (!one("[data-mark]", own) && one("image", own))
    return [await cloudReader(plot, one("image", own))];
  const stepwise = Boolean(written && (dotted || plot.axes[0].categories || plot.axes[0].months));
  const shades = plot.outputs[slot ?? -1]?.data ?? values;
  return [
    ...(joined ? [curveReader(plot, written || traceOf(plot, own, false), stepwise)] : []),
    ...(dotted ? [pointReader(plot, written || traceOf(plot, own, true), shades)] : []),
  ];
};
