// Where the vertices of a series now lie: from its written values, its slots or what is drawn.
import { all, one } from "../page/dom.js";

/** @import { Plot } from "./plot.js" */
/**
 * Places in the SVG, with their values if those are known, and else how many units they may be out.
 * @typedef {{places: number[][], values?: number[][], error: number}} Trace
 */

export const GAP = [NaN, NaN];
export const ROUNDED = 0.05; // units, for a coordinate in the SVG or in a table
export const SIMPLIFIED = 0.15; // matplotlib leaves out vertices that are as near to the line

/** @type {(plot: Plot, x: (number | null)[], y: (number | null)[]) => Trace} */
export const writtenTrace = (plot, x, y) => {
  const values = x.map((value, k) => [value ?? NaN, y[k] ?? NaN]);
  return { places: values.map((pair) => plot.place(pair)), values, error: 0 };
};

/**
 * The rows of a live mark's coordinates, as outlines. A list of points is one row.
 * @type {(plot: Plot, mark: HTMLElement) => {rows: number[][][], error: number}}
 */
export const liveRows = (plot, mark) => {
  const slots = `${mark.dataset.mark}`.split(" ").slice(1);
  const [x, y] = slots.map((slot) => plot.outputs[+slot]);
  if (!x || !y) return { rows: [], error: 0 };
  /** @type {number[][][]} */
  const rows = [];
  x.data.forEach((/** @type {number} */ at, /** @type {number} */ k) => {
    if (k % x.shape.at(-1) === 0 || !k) rows.push([]);
    rows[rows.length - 1].push(plot.moved([at, y.data[k]]));
  });
  const isTenths = (/** @type {number} */ at) => !(Math.abs(10 * at - Math.round(10 * at)) > 1e-6);
  const coarse = [x, y].some(({ data }) => data.every(isTenths));
  return { rows, error: coarse ? ROUNDED : ROUNDED / 10 };
};

/** @type {(element: any) => DOMMatrix} From an element's own coordinates to the window's. */
export const toWindow = (element) => {
  const { a, b, c, d, e, f } = element.getScreenCTM();
  return new DOMMatrix([a, b, c, d, e, f]);
};

/** @type {(matrix: DOMMatrix, point: number[]) => number[]} */
export const through = ({ a, b, c, d, e, f }, [x, y]) => [a * x + c * y + e, b * x + d * y + f];

/** @type {(path: Element) => number[][]} */
export const verticesOf = (path) =>
  `${path.getAttribute("d")}`.split("M").flatMap((run) => {
    const numbers = run.match(/-?[\d.]+(e[-+]?\d+)?/g)?.map(Number) ?? [];
    const places = numbers.flatMap((x, k) => (k % 2 ? [] : [[x, numbers[k + 1]]]));
    return [...places, ...places.slice(0, +run.includes("Z")), GAP];
  });

/** @type {(marker: Element) => number[]} A view moves a fixed marker by a translation. */
const placeOfMarker = (marker) => {
  const moved = marker.closest("[data-at]") ?? marker;
  const shift = moved.getAttribute("transform")?.slice("translate(".length, -1).split(",");
  return ["x", "y"].map((name, k) => Number(marker.getAttribute(name)) + Number(shift?.[k] ?? 0));
};

/** @type {(plot: Plot, group: Element, dots: boolean) => Trace} Its markers, or else its lines. */
export const traceOf = (plot, group, dots) => {
  if (!one("[data-mark]", group)) {
    if (dots) return { places: all("use", group).map(placeOfMarker), error: ROUNDED };
    return { places: all("path", group).flatMap(verticesOf), error: SIMPLIFIED };
  }
  const mark = one(
    `[data-mark]${dots ? "[data-mark^=points]" : ":not([data-mark^=points])"}`,
    group,
  );
  const { rows, error } = mark ? liveRows(plot, mark) : { rows: [], error: 0 };
  return { places: rows.flatMap((row) => [...row, GAP]), error };
};
