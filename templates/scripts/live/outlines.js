// Path data from coordinates, as explorable/figures/outlines.py first wrote it.

import { times } from "./arrays.js";

/** @typedef {number[]} Run The two coordinates of each point, by turns. */

const FAR = 1e4;
const MOST_POINTS = 3000;
const COLUMNS = 3;

/** @param {number} value */
export const coordinate = (value, parts = 10) =>
  Math.floor(Math.min(Math.max(value, -FAR), FAR) * parts + 0.5001) / parts;

/**
 * Cuts an outline at each side of the far square in turn, so that no edge changes its slope.
 * @type {(run: Run, closed: boolean) => Run}
 */
const cut = (run, closed) => {
  let points = times(run.length / 2, (k) => run.slice(2 * k, 2 * k + 2));
  for (const axis of [0, 1]) {
    for (const sign of [1, -1]) {
      points = points.flatMap((end, k, all) => {
        const start = all.at(k || closed ? k - 1 : 0) ?? end;
        const [before, after] = [start, end].map((point) => sign * point[axis] - FAR);
        const kept = after <= 0 ? [end] : [];
        if (before <= 0 === after <= 0) return kept;
        const [first, second] = [after / (after - before), before / (before - after)];
        return [start.map((value, i) => first * value + second * end[i]), ...kept];
      });
    }
  }
  return points.flat();
};

/**
 * Of each run of points in one narrow column, keeps the first, the extremes and the last.
 * @type {(run: Run) => Run}
 */
const thinned = (run) => {
  const kept = [];
  for (let first = 0, k = 0; first < run.length; first = k) {
    const column = Math.floor(run[first] * COLUMNS);
    let [low, high] = [first, first];
    for (; k < run.length && Math.floor(run[k] * COLUMNS) === column; k += 2) {
      if (run[k + 1] < run[low + 1]) low = k;
      if (run[k + 1] >= run[high + 1]) high = k;
    }
    let last = -1;
    for (const at of [first, Math.min(low, high), Math.max(low, high), k - 2]) {
      if (at > last) kept.push(run[at], run[at + 1]);
      last = at;
    }
  }
  return kept;
};

/** @type {(run: Run, closed: boolean) => string} */
const outline = (run, closed) => {
  if (run.length > 2 * MOST_POINTS) run = thinned(run);
  if (run.some((value) => Math.abs(value) > FAR)) run = cut(run, closed);
  let data = "";
  for (let k = 0; k < run.length; k++) data += (k ? " " : "M") + coordinate(run[k]);
  return data + (data && closed ? "Z" : "");
};

/**
 * The unbroken runs of points in each row. A band has one row, out along one edge and back.
 * @type {(shape: string, x: number[], y: number[], lengths: number[]) => Run[][]}
 */
export const runsOf = (shape, x, y, [count, length]) => {
  const back = shape === "band" ? length : 0;
  return times(back ? 1 : count, (row) => {
    const [runs, end] = [/** @type {Run[]} */ ([]), (row + 1) * length];
    for (let first = row * length, k = first; first < end; first = ++k) {
      const run = [];
      for (; k < end && Number.isFinite(x[k] + y[k] + x[k + back] + y[k + back]); k++)
        run.push(x[k], y[k]);
      if (back) for (let j = k - 1; j >= first; j--) run.push(x[j + back], y[j + back]);
      if (run.length) runs.push(run);
    }
    return runs;
  });
};

/** @type {(runs: Run[], closed: boolean) => string} */
export const pathData = (runs, closed) => runs.map((run) => outline(run, closed)).join("");

/** @param {number} colour */
export const cssOf = (colour) => `#${(colour >>> 0).toString(16).padStart(8, "0")}`;
