// NumPy's arrays. Their entries are JavaScript numbers, Complex or strings.

import { iterate, tuple } from "./containers.js";
import { fail, halt, machine, spend } from "./errors.js";
import {
  asFloat,
  BOOL,
  COMPLEX,
  complexOf,
  FLOAT,
  INT,
  Int64,
  indexOf,
  isExact,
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

export const WORDS = OTHER; // the kind of an array of strings

export const stock = { doubles: [0.5] };

/** Engines lay an array out by what it has held, and loops are quick if all are laid out alike. */
export const doubles = (count) => {
  if (count === 2) return [0.5, 0.5];
  while (stock.doubles.length < count) stock.doubles = stock.doubles.concat(stock.doubles);
  return stock.doubles.slice(0, count);
};

export const roomFor = (count, kind) =>
  kind < COMPLEX ? doubles(count) : new Array(count).fill(null);

export const sizeOf = (shape) => {
  let size = 1;
  for (let axis = 0; axis < shape.length; axis++) size *= shape[axis];
  return size;
};

export const stridesOf = ({ strides, shape }) => {
  if (strides) return strides;
  const found = shape.slice();
  for (let axis = shape.length - 1, stride = 1; axis >= 0; stride *= shape[axis--])
    found[axis] = stride;
  return found;
};

/** The places in its data of the entries that some strides reach. */
export const placesOf = (shape, strides, offset) => {
  spend(sizeOf(shape));
  let places = [offset];
  for (let axis = 0; axis < shape.length; axis++) {
    const outer = places;
    places = new Array(outer.length * shape[axis]);
    for (let o = 0, at = 0; o < outer.length; o++) {
      for (let k = 0; k < shape[axis]; k++) places[at++] = outer[o] + k * strides[axis];
    }
  }
  return places;
};

export const gathered = (data, places, kind) => {
  if (kind >= COMPLEX) return places.map((place) => data[place]);
  const values = doubles(places.length);
  for (let k = 0; k < places.length; k++) values[k] = data[places[k]];
  return values;
};

export const copyRun = (count, target, p, i, source, q, j) => {
  for (; count > 0; count--, p += i, q += j) target[p] = source[q];
};

/** The same loop again, so that an engine that has seen objects in one does not slow the other. */
export const copyObjects = (count, target, p, i, source, q, j) => {
  for (; count > 0; count--, p += i, q += j) target[p] = source[q];
};

/** The one stride with which an array gives so many entries in order, or null. */
export const stepOf = (a, size) => {
  if (a.size !== size) return a.size === 1 ? 0 : null;
  return a.strides ? (a.shape.length === 1 ? a.strides[0] : null) : 1;
};

/** Where each row starts in an array that is stretched to a shape, and the stride along it. */
export const rowsOf = (a, shape) => {
  const own = stridesOf(a);
  const added = shape.length - a.shape.length;
  const strides = shape.map((_, k) => (k >= added && a.shape[k - added] > 1 ? own[k - added] : 0));
  return { starts: placesOf(shape.slice(0, -1), strides, a.offset), step: strides.at(-1) ?? 0 };
};

export const copyInto = (target, source) => {
  const { shape, size } = target;
  const copy = target.kind < COMPLEX ? copyRun : copyObjects;
  const i = stepOf(target, size);
  const j = stepOf(source, size);
  spend(size);
  if (i !== null && j !== null) {
    copy(size, target.data, target.offset, i, source.data, source.offset, j);
    return target;
  }
  const to = rowsOf(target, shape);
  const from = rowsOf(source, shape);
  const count = shape.at(-1) ?? 1;
  for (let k = 0; k < to.starts.length; k++)
    copy(count, target.data, to.starts[k], to.step, source.data, from.starts[k], from.step);
  return target;
};

/** A new array, with the entries of one that is stretched to a shape. */
export const copied = (a, shape = a.shape) => {
  const size = sizeOf(shape);
  spend(size >> 2);
  if (!a.strides && a.size === size) return new NdArray(a.data.slice(), shape, a.kind);
  return copyInto(
    new NdArray(size > machine.fuel ? halt() : roomFor(size, a.kind), shape, a.kind),
    a,
  );
};

/** The entries row by row, which the caller must not change. */
export const valuesOf = (a) => (a.strides ? copied(a) : a).data;

export const isInOrder = ({ shape, strides }) => sameShape(strides, stridesOf({ shape }));

export const entryOf = (value, kind) => {
  if (kind === FLOAT) return asFloat(value);
  if (kind === INT && machine.wary) return new Int64(value);
  return kind === BOOL ? value !== 0 : value;
};

/** An int array holds only what a double holds exactly. */
export const safe = (x) => (isExact(x) ? x + 0 : halt());

export const stored = (x, kind) => {
  if (typeof x === "number" && kind === FLOAT) return x;
  if (kind === WORDS) return typeof x === "string" ? x : halt();
  if (kind === COMPLEX) return complexOf(x);
  const value = rankOf(x) === COMPLEX ? x.re : real(x);
  if (kind === BOOL) return +(value !== 0);
  return kind === FLOAT ? value : safe(Math.trunc(value));
};

export const kindOf = (dtype) =>
  typeof dtype === "string" ? "bifc".indexOf(dtype[0]) : (dtype.kind ?? halt());

export const asArray = (x, dtype = null) => {
  const array = x instanceof NdArray ? x : arrayOf(x);
  return dtype === null ? array : ofKind(array, kindOf(dtype));
};

export const arrayOf = (x) => {
  if (Array.isArray(x)) return stacked(x);
  const kind = rankOf(x);
  if (kind === OTHER && typeof x !== "string") return stacked([...iterate(x)]);
  if (kind >= COMPLEX) return new NdArray([x], [], kind);
  const data = doubles(1);
  data[0] = stored(x, kind);
  return new NdArray(data, [], kind);
};

export const stacked = (items) => {
  const count = items.length;
  spend(count);
  const data = doubles(count);
  let kind = count ? BOOL : FLOAT;
  for (let k = 0; k < count; k++) {
    const rank = rankOf(items[k]);
    if (rank > FLOAT) return stackedRows(items.map((entry) => asArray(entry)));
    if (rank > kind) kind = rank;
    data[k] = rank === INT ? safe(real(items[k])) : real(items[k]);
  }
  return new NdArray(data, [count], kind);
};

export const stackedRows = (rows) => {
  const { shape, size } = rows[0];
  const kind = rows.reduce((most, row) => Math.max(most, row.kind), BOOL);
  spend(rows.length * size);
  const data = roomFor(rows.length * size, kind);
  const copy = kind < COMPLEX ? copyRun : copyObjects;
  for (let k = 0; k < rows.length; k++) {
    if (!sameShape(rows[k].shape, shape)) fail("ValueError");
    copy(size, data, k * size, 1, valuesAs(rows[k], kind), 0, 1);
  }
  return new NdArray(data, [rows.length, ...shape], kind);
};

/** Whether an array's entries can stand as they are for those of a kind. */
export const servesAs = (a, kind) => a.kind === kind || (a.kind < kind && kind < COMPLEX);

export const valuesAs = (a, kind) => {
  const values = valuesOf(a);
  if (servesAs(a, kind)) return values;
  if (kind >= COMPLEX) return Array.from(values, (value) => stored(value, kind));
  const data = doubles(a.size);
  for (let k = 0; k < a.size; k++) data[k] = stored(values[k], kind);
  return data;
};

export const converted = (a, kind) =>
  servesAs(a, kind) ? a : new NdArray(valuesAs(a, kind), a.shape, kind);

export const ofKind = (a, kind) => (a.kind === kind ? a : asType(a, { kind }));

export const asType = (x, dtype) => {
  const kind = kindOf(dtype);
  const made = copied(converted(asArray(x), kind));
  made.kind = kind;
  return made;
};

/** A call of np.int64 or np.float64. */
export const cast = (dtype, x = 0) => {
  if (rankOf(x) === OTHER && typeof x !== "string") return asType(x, dtype);
  return dtype.kind === INT ? entryOf(dtype(x), INT) : dtype(x);
};

export const newArray = (x, dtype = null) =>
  x instanceof NdArray ? asType(x, dtype ?? x) : asArray(x, dtype);

export const shapeFrom = (shape) =>
  (rankOf(shape) < OTHER || shape.shape?.length === 0 ? [shape] : [...iterate(shape)]).map(indexOf);

export const filled = (lengths, value, dtype = null) => {
  const shape = shapeFrom(lengths);
  if (shape.some((n) => n < 0)) fail("ValueError");
  return copied(fitting(asArray(value, dtype), shape), shape);
};

export const counting = (count) => {
  spend(count < 0 ? fail("ValueError") : count);
  const data = doubles(indexOf(count));
  for (let k = 0; k < count; k++) data[k] = k;
  return new NdArray(data, [data.length], INT);
};

export const sameShape = (a, b) => {
  if (a === b) return true;
  for (let axis = 0; axis < a.length; axis++) if (a[axis] !== b[axis]) return false;
  return a.length === b.length;
};

export const jointShape = (a, b) => {
  if (!b.length || sameShape(a, b)) return a;
  if (a.length < b.length) return jointShape(b, a);
  const added = a.length - b.length;
  return a.map((n, axis) => {
    const other = axis < added ? 1 : b[axis - added];
    return n === 1 || n === other ? other : other === 1 ? n : fail("ValueError");
  });
};

/** An array, if it can be stretched to a shape. */
export const fitting = (a, shape) => {
  const joint = jointShape(shape, a.shape);
  return joint === shape || sizeOf(joint) === sizeOf(shape) ? a : fail("ValueError");
};

/** The entries of an array that is stretched to a shape. */
export const spread = (a, shape, kind) =>
  sameShape(a.shape, shape) ? valuesAs(a, kind) : copied(converted(a, kind), shape).data;

/** A result with no axes is a scalar. */
export const result = (data, shape, kind) =>
  shape.length ? new NdArray(data, shape, kind) : entryOf(data[0], kind);

export const reshaped = (x, lengths) => {
  const a = asArray(x);
  if (lengths === -1 && !a.strides) return new NdArray(a.data, [a.size], a.kind);
  const wanted = shapeFrom(lengths);
  const shape = wanted.map((n) => (n < 0 ? a.size / -sizeOf(wanted) : n));
  if (sizeOf(shape) !== a.size || !shape.every(Number.isInteger)) fail("ValueError");
  if (!a.strides || !isInOrder(a)) return new NdArray(valuesOf(a), shape, a.kind);
  return new NdArray(a.data, shape, a.kind, stridesOf({ shape }), a.offset);
};

export const transposed = (x, axes = null) => {
  const a = asArray(x);
  const order = axes === null ? a.shape.map((_, axis) => axis).reverse() : shapeFrom(axes);
  const [shape, strides] = [a.shape, stridesOf(a)].map((of) => order.map((axis) => of.at(axis)));
  return new NdArray(a.data, shape, a.kind, strides, a.offset);
};

export const shapeOf = (x) => tuple(asArray(x).shape.slice());

export const axesOf = (x) => (typeof x === "number" || x === null ? 0 : asArray(x).shape.length);
