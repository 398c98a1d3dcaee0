// NumPy's arrays. Their entries are JavaScript numbers, or Complex.

import { iterate, tuple } from "./containers.js";
import { fail, halt, spend } from "./errors.js";
import {
  asFloat,
  BOOL,
  COMPLEX,
  complexOf,
  FLOAT,
  INT,
  indexOf,
  OTHER,
  rankOf,
  real,
} from "./scalars.js";

export class NdArray {
  /** Without strides, it is the whole of its data, row by row. */
  constructor(data, shape, kind, strides = null, offset = 0) {
    this.data = data;
    this.shape = shape;
    this.kind = kind;
    this.strides = strides;
    this.offset = offset;
    this.size = strides ? sizeOf(shape) : data.length;
  }
}

export const sizeOf = (shape) => shape.reduce((a, b) => a * b, 1);

export const stridesOf = ({ strides, shape }) =>
  strides ?? shape.map((_, axis) => sizeOf(shape.slice(axis + 1)));

/** The places in its data of the entries that some strides reach. */
export const placesOf = (shape, strides, offset) => {
  spend(sizeOf(shape));
  let places = [offset];
  shape.forEach((count, axis) => {
    const [outer, stride] = [places, strides[axis]];
    places = new Array(outer.length * count);
    for (let o = 0, at = 0; o < outer.length; o++) {
      for (let k = 0; k < count; k++) places[at++] = outer[o] + k * stride;
    }
  });
  return places;
};

export const gathered = (data, places) => {
  const values = [];
  for (let k = 0; k < places.length; k++) values.push(data[places[k]]);
  return values;
};

/** The entries row by row, which the caller must not change. */
export const valuesOf = (a) => {
  if (!a.strides) return a.data;
  if (isInOrder(a)) return a.data.slice(a.offset, a.offset + a.size);
  return gathered(a.data, placesOf(a.shape, a.strides, a.offset));
};

export const isInOrder = ({ shape, strides }) =>
  shape.length === 1 ? strides[0] === 1 : sameShape(strides, stridesOf({ shape }));

export const entryOf = (value, kind) => {
  if (kind === FLOAT) return asFloat(value);
  return kind === BOOL ? value !== 0 : value;
};

/** An int array holds only what a double holds exactly. */
export const safe = (x) => (Math.abs(x) < 2 ** 53 ? x + 0 : halt());

export const stored = (x, kind) => {
  if (kind === COMPLEX) return complexOf(x);
  const value = rankOf(x) === COMPLEX ? x.re : real(x);
  if (kind === BOOL) return +(value !== 0);
  return kind === FLOAT ? value : safe(Math.trunc(value));
};

export const kindOf = (dtype) =>
  typeof dtype === "string" ? "bifc".indexOf(dtype[0]) : (dtype.kind ?? halt());

export const asArray = (x, dtype = null) => {
  let array = x;
  if (!(x instanceof NdArray)) {
    const rank = rankOf(x);
    array = rank < OTHER ? new NdArray([stored(x, rank)], [], rank) : stacked(x);
  }
  return dtype === null || kindOf(dtype) === array.kind ? array : asType(array, dtype);
};

export const isFraction = (x) => typeof x === "number" && !Number.isInteger(x);

export const stacked = (x) => {
  const items = Array.isArray(x) ? x : typeof x === "string" ? halt() : [...iterate(x)];
  spend(items.length);
  if (items.every(isFraction)) return new NdArray([...items], [items.length], FLOAT);
  let kind = BOOL;
  for (const item of items) kind = Math.max(kind, rankOf(item));
  const data = [];
  if (kind < OTHER) {
    for (const item of items) data.push(stored(item, kind));
    return new NdArray(data, [items.length], kind);
  }
  const rows = items.map((item) => asArray(item));
  kind = rows.reduce((most, row) => Math.max(most, row.kind), BOOL);
  for (const row of rows) {
    if (!sameShape(row.shape, rows[0].shape)) fail("ValueError");
    for (const value of valuesAs(row, kind)) data.push(value);
  }
  return new NdArray(data, [rows.length, ...rows[0].shape], kind);
};

export const valuesAs = (a, kind) => {
  const same = a.kind === kind || (a.kind < kind && kind < COMPLEX);
  return same ? valuesOf(a) : valuesOf(a).map((value) => stored(value, kind));
};

export const asType = (x, dtype) => {
  const [a, kind] = [asArray(x), kindOf(dtype)];
  spend(a.size);
  return new NdArray(valuesAs(a, kind).slice(), a.shape, kind);
};

export const newArray = (x, dtype = null) =>
  x instanceof NdArray ? asType(x, dtype ?? x) : asArray(x, dtype);

export const shapeFrom = (shape) => (Array.isArray(shape) ? shape : [shape]).map(indexOf);

export const filled = (lengths, value, dtype = null) => {
  const [shape, fill] = [shapeFrom(lengths), asArray(value, dtype)];
  if (shape.some((n) => n < 0)) fail("ValueError");
  spend(sizeOf(shape));
  return new NdArray(spread(fill, shape, fill.kind).slice(), shape, fill.kind);
};

export const counting = (count) => {
  spend(count);
  return new NdArray(placesOf([count], [1], 0), [count], INT);
};

export const sameShape = (a, b) =>
  a === b || (a.length === b.length && a.every((n, k) => n === b[k]));

export const jointShape = (a, b) => {
  if (!b.length || sameShape(a, b)) return a;
  if (a.length < b.length) return jointShape(b, a);
  return a.map((n, axis) => {
    const other = b[axis - a.length + b.length] ?? 1;
    return n === 1 || n === other ? other : other === 1 ? n : fail("ValueError");
  });
};

/** The entries of an array that is stretched to a shape. */
export const spread = (a, shape, kind) => {
  if (sameShape(a.shape, shape)) return valuesAs(a, kind);
  if (a.size === 1) return new Array(sizeOf(shape)).fill(valuesAs(a, kind)[0]);
  const [own, added] = [stridesOf({ shape: a.shape }), shape.length - a.shape.length];
  if (sizeOf(jointShape(shape, a.shape)) !== sizeOf(shape)) fail("ValueError");
  const strides = shape.map((_, axis) => (a.shape[axis - added] > 1 ? own[axis - added] : 0));
  return gathered(valuesAs(a, kind), placesOf(shape, strides, 0));
};

/** A result with no axes is a scalar. */
export const result = (data, shape, kind) =>
  shape.length ? new NdArray(data, shape, kind) : entryOf(data[0], kind);

export const mapped = (x, rule, kind) => {
  const a = asArray(x);
  const [values, data] = [valuesOf(a), []];
  spend(a.size);
  for (let k = 0; k < values.length; k++) data.push(rule(values[k]));
  return result(data, a.shape, kind);
};

export const combined = (a, b, rule, operands, kind, inBulk) => {
  const shape = jointShape(a.shape, b.shape);
  const size = shape === a.shape ? a.size : sizeOf(shape);
  const i = a.size === 1 ? 0 : 1;
  const j = b.size === 1 ? 0 : 1;
  spend(size + 8);
  const left = i ? spread(a, shape, operands) : valuesAs(a, operands);
  const right = j ? spread(b, shape, operands) : valuesAs(b, operands);
  if (inBulk) {
    const made = new Array(size);
    inBulk(made, left, i, right, j);
    return result(made, shape, kind);
  }
  const data = [];
  for (let k = 0; k < size; k++) data.push(rule(left[k * i], right[k * j]));
  return result(kind === INT ? data.map(safe) : data, shape, kind);
};

/** A function of floats, and perhaps of complex numbers, entry by entry. */
export const ufunc =
  (onReals, onComplex = halt, kind = FLOAT, complexKind = COMPLEX) =>
  (x) => {
    if (typeof x === "number" && kind === FLOAT) return asFloat(onReals(x));
    const a = asArray(x);
    return a.kind === COMPLEX
      ? mapped(a, onComplex, complexKind)
      : mapped(a, onReals, kind ?? a.kind);
  };

export const ufuncOfTwo = (rule, kind) => (x, y) => {
  const [a, b] = [asArray(x), asArray(y)];
  const operands = Math.max(a.kind, b.kind);
  return combined(a, b, operands === COMPLEX ? halt : rule, operands, kind ?? operands);
};

export const vectorized =
  (rule, otypes = null) =>
  (...given) => {
    const arrays = given.map((x) => asArray(x));
    const shape = arrays.map((a) => a.shape).reduce(jointShape);
    const columns = arrays.map((a) => spread(a, shape, a.kind));
    const entries = columns[0].map((_, k) =>
      rule(...columns.map((c, j) => entryOf(c[k], arrays[j].kind))),
    );
    const kind = otypes ? kindOf(otypes[0]) : rankOf(entries[0]);
    return new NdArray(
      entries.map((x) => stored(x, kind)),
      shape,
      kind,
    );
  };

export const chosen = (condition, x, y) => {
  const arrays = [condition, x, y].map((each) => asArray(each));
  const shape = arrays.map((a) => a.shape).reduce(jointShape);
  const kind = Math.max(arrays[1].kind, arrays[2].kind);
  spend(sizeOf(shape));
  const [tests, yes, no] = arrays.map((a, k) => spread(a, shape, k ? kind : BOOL));
  return new NdArray(
    tests.map((test, k) => (test ? yes[k] : no[k])),
    shape,
    kind,
  );
};

export const reshaped = (x, lengths) => {
  const [a, wanted] = [asArray(x), shapeFrom(lengths)];
  const shape = wanted.map((n) => (n < 0 ? a.size / -sizeOf(wanted) : n));
  if (sizeOf(shape) !== a.size || !shape.every(Number.isInteger)) fail("ValueError");
  if (!a.strides || !isInOrder(a)) return new NdArray(valuesOf(a), shape, a.kind);
  return new NdArray(a.data, shape, a.kind, stridesOf({ shape }), a.offset);
};

export const transposed = (x, axes = null) => {
  const a = asArray(x);
  const order = axes ?? a.shape.map((_, axis) => axis).reverse();
  const [shape, strides] = [a.shape, stridesOf(a)].map((of) => order.map((axis) => of.at(axis)));
  return new NdArray(a.data, shape, a.kind, strides, a.offset);
};

export const shapeOf = (x) => tuple([...asArray(x).shape]);

/** Calls `change` with each run of entries along an axis, and lays the new runs along it. */
export const alongAxis = (a, axis, kind, change, keep = true) => {
  const at = axis < 0 ? axis + a.shape.length : axis;
  const count = a.shape[at] ?? fail("IndexError");
  const [outer, inner] = [sizeOf(a.shape.slice(0, at)), sizeOf(a.shape.slice(at + 1))];
  const [values, length] = [valuesOf(a), keep ? count : 1];
  const data = new Array(outer * length * inner);
  spend(a.size);
  for (let o = 0; o < outer; o++) {
    for (let i = 0; i < inner; i++) {
      const run = [];
      for (let k = 0; k < count; k++) run.push(values[(o * count + k) * inner + i]);
      const made = change(run);
      for (let k = 0; k < length; k++) data[(o * length + k) * inner + i] = keep ? made[k] : made;
    }
  }
  return result(
    kind === INT ? data.map(safe) : data,
    keep ? a.shape : a.shape.toSpliced(at, 1),
    kind,
  );
};

export const ruleFor = (op, a) => [
  a.kind === COMPLEX ? (op.complex ?? halt) : op.real,
  op.identity === undefined ? a.kind : Math.max(a.kind, INT),
];

export const reducer =
  (op) =>
  (x, axis = 0) => {
    const a = asArray(x);
    const [rule, kind] = ruleFor(op, a);
    const fold = (run) =>
      run.length
        ? run.reduce((p, q) => rule(p, q))
        : stored(op.identity ?? fail("ValueError"), kind);
    return alongAxis(a, axis, kind, fold, false);
  };

export const accumulator =
  (op) =>
  (x, axis = 0) => {
    const a = asArray(x);
    const [rule, kind] = ruleFor(op, a);
    return alongAxis(a, axis, kind, (run) => {
      for (let k = 1; k < run.length; k++) run[k] = rule(run[k - 1], run[k]);
      return run;
    });
  };

/** The order that sorts each run, with NaN last. */
export const sortingOrder = (x, axis = -1) => {
  const a = asArray(x);
  const order = (run) => {
    const keys = a.kind === COMPLEX ? run.map((z) => z.re) : run;
    const last = (k) => +Number.isNaN(keys[k]);
    return run
      .map((_, k) => k)
      .sort((p, q) => last(p) - last(q) || keys[p] - keys[q] || run[p].im - run[q].im || 0);
  };
  return alongAxis(a, axis, INT, order);
};
