// Arrays of any shape, stored row by row.

/** @typedef {{shape: number[], data: any[]}} Arr Its entries are floats, fractions or words. */

const MANY = 2000;

/**
 * Raises where Python would: what depends on the step then has no value.
 * @param {boolean} holds
 */
export const demand = (holds) => {
  if (!holds) throw new RangeError();
};

/** @param {number[]} shape */
export const sizeOf = (shape) => shape.reduce((a, b) => a * b, 1);

/** @type {<T>(count: number, entry: (index: number) => T) => T[]} */
export const times = (count, entry) => {
  const list = [];
  for (let index = 0; index < count; index++) list.push(entry(index));
  return list;
};

/** @type {(entry: any) => Arr} */
export const scalar = (entry) => ({ shape: [], data: [entry] });

/** @type {(data: any[]) => Arr} */
export const vector = (data) => ({ shape: [data.length], data });

/** @type {(sorted: number[], value: number) => number} How many entries are at most a value. */
export const placeAmong = (sorted, value) => {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (value < sorted[middle]) high = middle;
    else low = middle + 1;
  }
  return low;
};

/** @param {number[]} shape */
export const stridesOf = (shape) => shape.map((_, axis) => sizeOf(shape.slice(axis + 1)));

/**
 * The entries met in walking through a shape with the given strides.
 * @type {(data: any[], shape: number[], strides: number[], floats?: boolean) => any[]}
 */
export const walk = (data, shape, strides, floats = false) => {
  const met = blank(sizeOf(shape), floats || !Array.isArray(data));
  const last = shape.length - 1;
  let count = 0;
  const visit = (/** @type {number} */ axis, /** @type {number} */ at) => {
    const [length, stride] = [shape[axis] ?? 1, strides[axis] ?? 0];
    if (axis < last) for (let k = 0; k < length; k++) visit(axis + 1, at + k * stride);
    else for (let k = 0; k < length; k++) met[count++] = data[at + k * stride];
  };
  visit(0, 0);
  return met;
};

/**
 * Room for some entries. Many floats are kept unboxed, which spares the collector.
 * @type {(size: number, floats: boolean) => any}
 */
export const blank = (size, floats) =>
  floats && size > MANY ? new Float64Array(size) : new Array(size);

/** @typedef {(made: any[], a: any[], i: number, b: any[], j: number) => void} Loop */

/**
 * Applies a function of up to three entries, with NumPy's broadcasting. An operation's own loop,
 * which steps by i and j, is several times as quick as a call for each entry.
 * @type {(rule: (...entries: any[]) => any, arrays: Arr[], floats?: boolean, loop?: Loop) => Arr}
 */
export const elementwise = (rule, arrays, floats = false, loop = undefined) => {
  /** @type {number[]} */
  let shape = [];
  for (const array of arrays) {
    const [long, short] =
      array.shape.length > shape.length ? [array.shape, shape] : [shape, array.shape];
    const offset = long.length - short.length;
    demand(short.every((n, axis) => n === 1 || [1, n].includes(long[axis + offset])));
    shape = short.length
      ? long.map((n, axis) => (n === 1 ? (short[axis - offset] ?? 1) : n))
      : long;
  }
  const size = sizeOf(shape);
  const [a, b, c] = arrays.map((each) =>
    each.data.length === 1 ? each.data : stretched(each, shape, size, floats),
  );
  const [i, j, l] = [a, b, c].map((each) => (each?.length === 1 ? 0 : 1));
  const data = blank(size, floats);
  if (loop) loop(data, a, i, b, j);
  else if (c) for (let k = 0; k < size; k++) data[k] = rule(a[k * i], b[k * j], c[k * l]);
  else if (b) for (let k = 0; k < size; k++) data[k] = rule(a[k * i], b[k * j]);
  else for (let k = 0; k < size; k++) data[k] = rule(a[k]);
  return { shape, data };
};

/** @type {(array: Arr, shape: number[], size: number, floats?: boolean) => any[]} */
export const stretched = (array, shape, size, floats) => {
  if (array.data.length === size) return array.data;
  const own = stridesOf(array.shape).map((stride, axis) => (array.shape[axis] === 1 ? 0 : stride));
  return walk(array.data, shape, [...times(shape.length - own.length, () => 0), ...own], floats);
};

/**
 * Replaces an axis by the axes `made`: `change` turns each run of entries along it into a new run.
 * @type {(array: Arr, axis: number, made: number[], change: (run: any[]) => any[]) => Arr}
 */
export const alongAxis = ({ shape, data }, axis, made, change) => {
  const [before, after] = [shape.slice(0, axis), shape.slice(axis + 1)];
  const [outer, inner, count, length] = [sizeOf(before), sizeOf(after), shape[axis], sizeOf(made)];
  const result = new Array(outer * length * inner);
  for (let o = 0; o < outer; o++) {
    for (let i = 0; i < inner; i++) {
      const run = change(times(count, (k) => data[(o * count + k) * inner + i]));
      for (let k = 0; k < length; k++) result[(o * length + k) * inner + i] = run[k];
    }
  }
  return { shape: [...before, ...made, ...after], data: result };
};

/** @param {number[]} numbers The least and the greatest of those that are finite, and above a floor. */
export const extentOf = (numbers, floor = -Infinity, ceiling = Infinity) => {
  let [low, high] = [Infinity, -Infinity];
  for (let k = 0; k < numbers.length; k++) {
    const x = numbers[k];
    if (x > floor && x < ceiling) {
      if (x < low) low = x;
      if (x > high) high = x;
    }
  }
  return [low, high];
};
