// The primitives that work on whole arrays, as in explorable/live/primitives.py.

import { arithmetic, LOOPS } from "./arithmetic.js";
import {
  alongAxis,
  blank,
  demand,
  elementwise,
  extentOf,
  placeAmong,
  scalar,
  sizeOf,
  stretched,
  stridesOf,
  times,
  vector,
  walk,
} from "./arrays.js";
import { asPython, formatEntry, MINUS } from "./format.js";
import { later } from "./later.js";
import { toFloat, whole } from "./numbers.js";

/** @import { Arr } from "./arrays.js" */
/** @typedef {(exact: boolean, arrays: Arr[], ...parameters: any[]) => Arr} Primitive */

const MAX_LIVE_LENGTH = 1e6;

const contouring = later(() => import("./contours.js"));

/** @type {(exact: boolean, n: number) => any} */
const counted = (exact, n) => (exact ? whole(n) : n);

/** @param {any} x */
const isTrue = (x) => (typeof x === "object" ? x.n !== 0n : x !== 0);

/** @param {Arr} array */
const numberIn = (array) => toFloat(array.data[0]);

/**
 * The order that sorts a run, with NaN last.
 * @param {any[]} run
 */
const orderOf = (run) => {
  const keys = run.map(toFloat);
  const undefinedAt = (/** @type {number} */ k) => Number(Number.isNaN(keys[k]));
  return times(run.length, Number).sort(
    (a, b) => undefinedAt(a) - undefinedAt(b) || keys[a] - keys[b] || 0,
  );
};

/** @type {(exact: boolean, name: string, run: any[]) => any[]} */
const running = (exact, name, run) => {
  const rule = arithmetic(name, exact);
  for (let k = 1; k < run.length; k++) run[k] = rule(run[k - 1], run[k]);
  return run;
};

/** @type {(exact: boolean, name: string, run: any[]) => any} */
const folded = (exact, name, run) => {
  demand(run.length > 0 || name === "add" || name === "multiply");
  return running(exact, name, run).at(-1) ?? counted(exact, Number(name !== "add"));
};

/** @type {Primitive} */
const leastSquares = (exact, [matrix, targets]) => {
  const [multiply, subtract, divide] = ["multiply", "subtract", "divide"].map((name) =>
    arithmetic(name, exact),
  );
  /** @type {(a: any[], b: any[]) => any} */
  const dot = (a, b) =>
    folded(
      exact,
      "add",
      b.map((entry, k) => multiply(a[k], entry)),
    );
  /** @param {Arr} array */
  const columnsOf = ({ shape: [rows, count], data }) =>
    times(count, (column) => times(rows, (row) => data[row * count + column]));

  let columns = [...columnsOf(matrix), ...columnsOf(targets)];
  const shares = times(matrix.shape[1], () => {
    const [first, ...rest] = columns;
    const square = dot(first, first);
    const row = rest.map((column) => divide(dot(first, column), square));
    columns = rest.map((column, j) =>
      column.map((x, k) => subtract(x, multiply(first[k], row[j]))),
    );
    return row;
  });
  /** @type {any[][]} */
  const solution = [];
  for (const row of shares.reverse()) {
    const known = (/** @type {number} */ j) =>
      dot(
        row,
        solution.map((found) => found[j]),
      );
    solution.unshift(row.slice(solution.length).map((share, j) => subtract(share, known(j))));
  }
  return { shape: [matrix.shape[1], targets.shape[1]], data: solution.flat() };
};

/** @type {Primitive} */
const span = (exact, arrays) => {
  const [count, from, to, by] = arrays.map(numberIn);
  const [length, step] = [Math.max(count, 0), by || 1];
  demand(by !== 0 && Number.isFinite(count));
  const [lowest, highest] = step < 0 ? [-1, length - 1] : [0, length];
  /** @type {(bound: number, otherwise: number) => number} */
  const clamped = (bound, otherwise) =>
    Number.isNaN(bound)
      ? otherwise
      : Math.min(Math.max(bound < 0 ? bound + length : bound, lowest), highest);
  const start = clamped(from, step < 0 ? highest : lowest);
  const stop = clamped(to, step < 0 ? lowest : highest);
  demand((stop - start) / step <= MAX_LIVE_LENGTH);
  return vector(times(Math.ceil((stop - start) / step), (k) => counted(exact, start + k * step)));
};

/** @type {Primitive} */
const format = (_, [{ shape, data }], spec, kind, bracket) => {
  const entries = Array.from(data, (x) => (typeof x === "string" ? x : formatEntry(x, spec, kind)));
  const width = shape.at(-1) ?? 1;
  const rows = times(sizeOf(shape.slice(0, -1)), (k) => entries.slice(k * width, (k + 1) * width));
  const text = rows.map((row) => row.join(", ")).join("; ");
  return scalar(bracket && text.startsWith(MINUS) ? `(${text})` : text);
};

/** @type {Record<string, Primitive>} */
const PRIMITIVES = {
  extent: (_, [{ data }]) =>
    vector(extentOf(data.map(toFloat)).map((x) => (Number.isFinite(x) ? x : NaN))),
  histogram: (_, arrays) => {
    const [values, edges, weights] = arrays.map(({ data }) => data.map(toFloat));
    const counts = new Array(edges.length + 1).fill(0);
    values.forEach((x, k) => {
      counts[placeAmong(edges, x) - +(x === edges.at(-1))] += weights[k % weights.length];
    });
    return vector(counts.slice(1, -1));
  },
  shade: (_, arrays, count) =>
    elementwise(
      (x) => {
        if (x >= 0 && x <= 1) return Math.min(Math.floor(x * count), count - 1);
        return count + (x < 0 ? 0 : x > 1 ? 1 : 2);
      },
      arrays,
      true,
    ),
  // These two give nothing until their part of the script has come.
  levels: (_, arrays, below, above) =>
    /** @type {Arr} */ (contouring()?.levelsFor(arrays, below, above)),
  contours: (_, arrays, filled) => /** @type {Arr} */ (contouring()?.contoursOf(arrays, filled)),
  where: (exact, arrays) =>
    elementwise(
      (test, yes, no) => (isTrue(test) ? yes : no),
      arrays,
      !exact && typeof arrays[1].data[0] === "number",
    ),
  select: (_, arrays) => arrays[numberIn(arrays[0]) + 1],
  reshape: (_, [{ data }], /** @type {number[]} */ lengths) => {
    const shape = lengths.map((n) => (n < 0 ? data.length / -sizeOf(lengths) : n));
    demand(shape.every(Number.isInteger));
    return { shape, data };
  },
  spread: (_, [array], shape) => ({ shape, data: stretched(array, shape, sizeOf(shape)) }),
  expand: (_, [{ shape, data }], axis) => ({ shape: shape.toSpliced(axis, 0, 1), data }),
  transpose: (_, [array], /** @type {number[]} */ axes) => {
    const [shape, strides] = [array.shape, stridesOf(array.shape)].map((of) =>
      axes.map((axis) => of[axis]),
    );
    return { shape, data: walk(array.data, shape, strides) };
  },
  concatenate: (_, arrays, axis) => {
    const outer = sizeOf(arrays[0].shape.slice(0, axis));
    demand(new Set(arrays.map(({ shape }) => `${shape.with(axis, 0)}`)).size === 1);
    const length = arrays.reduce((total, { shape }) => total + shape[axis], 0);
    const data = [];
    for (let o = 0; o < outer; o++) {
      for (const array of arrays) {
        const size = array.data.length / outer;
        for (let k = 0; k < size; k++) data.push(array.data[o * size + k]);
      }
    }
    return { shape: arrays[0].shape.with(axis, length), data };
  },
  // Not by alongAxis, which would read the whole of a table to pick one row.
  take: (exact, [{ shape, data }, indices], axis) => {
    const [before, after, count] = [shape.slice(0, axis), shape.slice(axis + 1), shape[axis]];
    const [outer, inner, places] = [sizeOf(before), sizeOf(after), indices.data];
    const taken = blank(outer * places.length * inner, !exact && typeof data[0] === "number");
    for (let k = 0; k < places.length; k++) {
      const given = typeof places[k] === "number" ? places[k] : toFloat(places[k]);
      const index = given < 0 ? given + count : given;
      demand(index >= 0 && index < count);
      for (let o = 0; o < outer; o++) {
        const [from, to] = [(o * count + index) * inner, (o * places.length + k) * inner];
        for (let i = 0; i < inner; i++) taken[to + i] = data[from + i];
      }
    }
    return { shape: [...before, ...indices.shape, ...after], data: taken };
  },
  span,
  length: (exact, [{ shape }], axis) => scalar(counted(exact, shape[axis])),
  nonzero: (exact, [{ data }]) =>
    vector([...data].flatMap((x, k) => (isTrue(x) ? [counted(exact, k)] : []))),
  search: (exact, [edges, values]) => {
    const sorted = edges.data.map(toFloat);
    return elementwise((value) => counted(exact, placeAmong(sorted, toFloat(value))), [values]);
  },
  fold: (exact, [array], name, axis) =>
    alongAxis(array, axis, [], (run) => [folded(exact, name, run)]),
  scan: (exact, [array], name, axis) =>
    alongAxis(array, axis, [array.shape[axis]], (run) => running(exact, name, run)),
  sort: (_, [array], axis) =>
    alongAxis(array, axis, [array.shape[axis]], (run) => orderOf(run).map((k) => run[k])),
  argsort: (exact, [array], axis) =>
    alongAxis(array, axis, [array.shape[axis]], (run) =>
      orderOf(run).map((k) => counted(exact, k)),
    ),
  least_squares: leastSquares,
  checked: (_, [array]) => {
    demand(array.data.every((x) => typeof x === "object" || Number.isFinite(x)));
    return array;
  },
  format,
  string: (_, [{ data }], spec, kind) => scalar(asPython(data[0], spec, kind)),
  true_minus: (_, [{ data }]) =>
    scalar(data[0].replace(/(^|[^\dA-Za-z)])-(?=\.?\d)/g, `$1${MINUS}`)),
  join: (_, arrays) => elementwise((a, b) => a + b, arrays),
  same: (exact, arrays) => elementwise((a, b) => counted(exact, Number(a === b)), arrays),
};

/** @type {(name: string, exact: boolean, parameters: any[]) => (arrays: Arr[]) => Arr} */
export const primitive = (name, exact, parameters) => {
  if (name in PRIMITIVES) return (arrays) => PRIMITIVES[name](exact, arrays, ...parameters);
  const rule = arithmetic(name, exact);
  return (arrays) => {
    const [a, b = a] = arrays;
    // A loop of thousands of steps is nearly all single numbers.
    if (!a.shape.length && !b.shape.length)
      return { shape: a.shape, data: [rule(a.data[0], b.data[0])] };
    return elementwise(rule, arrays, !exact, exact ? undefined : LOOPS[name]);
  };
};
