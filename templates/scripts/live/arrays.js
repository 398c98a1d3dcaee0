// Arrays of any shape, stored row by row.

/** @typedef {{shape: number[], data: any[]}} Arr Its entries are floats, fractions or words. */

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
 * @type {(data: any[], shape: number[], strides: number[]) => any[]}
 */
export const walk = (data, shape, strides) => {
  /** @type {any[]} */
  const met = [];
  const visit = (/** @type {number} */ axis, /** @type {number} */ at) => {
    if (axis === shape.length) met.push(data[at]);
    else for (let k = 0; k < shape[axis]; k++) visit(axis + 1, at + k * strides[axis]);
  };
  visit(0, 0);
  return met;
};

/**
 * Applies a function of up to three entries, with NumPy's broadcasting.
 * @type {(rule: (...entries: any[]) => any, arrays: Arr[]) => Arr}
 */
export const elementwise = (rule, arrays) => {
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
  const [a, b, c] = arrays.map((array) => stretched(array, shape, size));
  const data = [];
  if (c) for (let k = 0; k < size; k++) data.push(rule(a[k], b[k], c[k]));
  else if (b) for (let k = 0; k < size; k++) data.push(rule(a[k], b[k]));
  else for (let k = 0; k < size; k++) data.push(rule(a[k]));
  return { shape, data };
};

/** @type {(array: Arr, shape: number[], size: number) => any[]} */
export const stretched = (array, shape, size) => {
  if (array.data.length === size) return array.data;
  if (array.data.length === 1) return new Array(size).fill(array.data[0]);
  const own = stridesOf(array.shape).map((stride, axis) => (array.shape[axis] === 1 ? 0 : stride));
  return walk(array.data, shape, [...times(shape.length - own.length, () => 0), ...own]);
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
