// Working along an axis of an array: sums and their kin, sorting and searching.

import {
  asArray,
  copied,
  doubles,
  entryOf,
  gathered,
  NdArray,
  placesOf,
  result,
  roomFor,
  sizeOf,
  stored,
  valuesOf,
  WORDS,
} from "./arrays.js";
import { allSafe, loopOf, mapped } from "./broadcasting.js";
import { fail, halt, spend } from "./errors.js";
import { inside } from "./indexing.js";
import { COMPLEX, INT } from "./scalars.js";

/** The number of entries before an axis, along it and after it. No axis is all of them as one. */
export const around = ({ shape, size }, axis) => {
  if (axis === null) return { outer: 1, count: size, inner: 1, others: [] };
  const at = inside(axis, shape.length);
  const outer = sizeOf(shape.slice(0, at));
  const inner = sizeOf(shape.slice(at + 1));
  return { outer, count: shape[at], inner, others: shape.toSpliced(at, 1) };
};

export const running = (op, a, { outer, count, inner }) => {
  const loop = a.kind < COMPLEX ? op.loop : loopOf((a.kind === COMPLEX && op.complex) || halt);
  const made = copied(a);
  const { data } = made;
  spend(a.size);
  for (let o = 0, k = 0; o < outer; o++, k += count * inner)
    loop(data, k + inner, k + count * inner, data, k, 1, data, k + inner, 1);
  if (op.identity !== undefined && a.kind <= INT) {
    allSafe(data);
    made.kind = INT;
  }
  return made;
};

export const accumulator =
  (op) =>
  (x, axis = 0) =>
    running(op, asArray(x), around(asArray(x), axis));

export const reducer =
  (op) =>
  (x, axis = 0) => {
    const a = asArray(x);
    const layout = around(a, axis);
    const { outer, count, inner, others } = layout;
    const { data, kind } = running(op, a, layout);
    if (count && !others.length) return entryOf(data[count - 1], kind);
    const made = roomFor(outer * inner, kind);
    if (!count) made.fill(stored(op.identity ?? fail("ValueError"), kind));
    for (let o = 0; count && o < outer; o++) {
      for (let i = 0; i < inner; i++) made[o * inner + i] = data[((o + 1) * count - 1) * inner + i];
    }
    return result(made, others, kind);
  };

/** Calls `change` with each run of entries along an axis, and lays the new runs along it. */
export const alongAxis = (a, axis, kind, change) => {
  const { outer, count, inner } = around(a, axis);
  const values = valuesOf(a);
  const data = doubles(a.size);
  spend(10 * a.size);
  for (let o = 0; o < outer; o++) {
    for (let i = 0; i < inner; i++) {
      const places = placesOf([count], [inner], o * count * inner + i);
      const made = change(gathered(values, places, a.kind));
      for (let k = 0; k < count; k++) data[places[k]] = made[k];
    }
  }
  return new NdArray(data, axis === null ? [count] : a.shape, kind);
};

export const sortedReals = (a, axis) =>
  alongAxis(a, axis, a.kind, (run) => new Float64Array(run).sort());

/** The order that sorts each run, with NaN last. */
export const sortingOrder = (x, axis = -1) => {
  const a = asArray(x);
  const order = (run) => {
    const places = placesOf([run.length], [1], 0);
    if (a.kind === WORDS) return places.sort((p, q) => (run[p] < run[q] ? -1 : +(run[p] > run[q])));
    const keys = a.kind === COMPLEX ? run.map((z) => z.re) : run;
    const tie = (p, q) => Number.isNaN(keys[p]) - Number.isNaN(keys[q]) || run[p].im - run[q].im;
    return places.sort((p, q) => keys[p] - keys[q] || tie(p, q) || 0);
  };
  return alongAxis(a, axis, INT, order);
};

export const placesAmong = (sorted, x, side = "left") => {
  const steps = valuesOf(asArray(sorted));
  const left = side === "left";
  const place = (value) => {
    let low = 0;
    for (let high = steps.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (left ? value <= steps[middle] : value < steps[middle]) high = middle;
      else if (Number.isNaN(steps[middle]) && (left || !Number.isNaN(value))) high = middle;
      else low = middle + 1;
    }
    return low;
  };
  return mapped(asArray(x), place, INT);
};
