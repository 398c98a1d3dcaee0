// Working on arrays entry by entry.
// A loop of an operation's own is several times as quick as a call for each entry. It fills `made`
// from k to `end`, with the entries of `a` from p in steps of i, and of `b` from q in steps of j.

import {
  asArray,
  converted,
  copied,
  doubles,
  entryOf,
  jointShape,
  kindOf,
  NdArray,
  result,
  roomFor,
  rowsOf,
  safe,
  sizeOf,
  spread,
  stepOf,
  stored,
  valuesAs,
  valuesOf,
} from "./arrays.js";
import { halt, spend } from "./errors.js";
import { BOOL, bare, COMPLEX, FLOAT, INT, rankOf, raw, Whole } from "./scalars.js";

export const loopOf = (rule) => (made, k, end, a, p, i, b, q, j) => {
  for (; k < end; k++, p += i, q += j) made[k] = rule(a[p], b[q]);
};

export const allSafe = (data) => {
  for (let k = 0; k < data.length; k++) data[k] = safe(data[k]);
};

export const LONE = new NdArray([0.5], [], FLOAT);

/** An operand as an array. That of a plain number lasts only until the next call. */
export const briefly = (x) => {
  if (typeof x !== "number" && !(x instanceof Whole)) return asArray(x);
  LONE.data[0] = raw(x);
  LONE.kind = Number.isInteger(x) ? INT : FLOAT;
  return LONE;
};

export const canHold = (a, shape, size) =>
  a.size === size && a.shape.length === shape.length && !a.strides && a.kind < COMPLEX;

/** `spare` has a bit for each operand that nothing else can see, and so may take the result. */
export const combined = (a, b, loop, kind, spare = 0) => {
  const shape = a.shape.length ? jointShape(a.shape, b.shape) : b.shape;
  const size = shape === a.shape ? a.size : sizeOf(shape);
  const reuses = shape.length && kind < COMPLEX ? spare : 0;
  spend(size + 8);
  let made = a;
  if (!(reuses & 1 && canHold(a, shape, size)))
    made =
      reuses & 2 && canHold(b, shape, size) ? b : new NdArray(roomFor(size, kind), shape, kind);
  const i = stepOf(a, size);
  const j = stepOf(b, size);
  if (i === null || j === null) byRows(loop, made, a, b);
  else loop(made.data, 0, size, a.data, a.offset, i, b.data, b.offset, j);
  if (kind === INT) allSafe(made.data);
  made.kind = kind;
  return shape.length ? made : entryOf(made.data[0], kind);
};

export const byRows = (loop, { data, shape }, a, b) => {
  const left = rowsOf(a, shape);
  const right = rowsOf(b, shape);
  const count = shape.at(-1) ?? 1;
  for (let row = 0, k = 0; row < left.starts.length; row++, k += count) {
    const p = left.starts[row];
    loop(data, k, k + count, a.data, p, left.step, b.data, right.starts[row], right.step);
  }
};

export const mapped = (a, rule, kind) => {
  spend(a.size);
  const values = valuesOf(a);
  if (kind === COMPLEX) return result(values.map(rule), a.shape, kind);
  const data = doubles(a.size);
  for (let k = 0; k < values.length; k++) data[k] = rule(values[k]);
  return result(data, a.shape, kind);
};

/** A function of floats, whose loop changes some in place, and perhaps of complex numbers. */
export const ufunc = (x, loop, onComplex = halt, kind = FLOAT, complexKind = COMPLEX) => {
  const a = briefly(x);
  if (a.kind >= COMPLEX) return mapped(a, a.kind === COMPLEX ? onComplex : halt, complexKind);
  spend(a.size);
  const { data } = copied(a);
  loop(data);
  return result(data, a.shape, kind ?? a.kind);
};

export const ufuncOfTwo = (loop, kind) => (x, y) => {
  const a = asArray(x);
  const b = briefly(y);
  const operands = Math.max(a.kind, b.kind);
  return operands < COMPLEX ? combined(a, b, loop, kind ?? operands) : halt();
};

export const vectorized =
  (rule, otypes = null) =>
  (...given) => {
    const arrays = given.map((x) => asArray(x));
    const shape = arrays.map((a) => a.shape).reduce(jointShape);
    const columns = arrays.map((a) => spread(a, shape, a.kind));
    const entries = [];
    for (let k = 0; k < columns[0].length; k++) {
      for (let j = 0; j < given.length; j++)
        given[j] = bare(entryOf(columns[j][k], arrays[j].kind));
      entries.push(given.length === 1 ? rule(given[0]) : rule(...given));
    }
    const kind = otypes ? kindOf(otypes[0]) : rankOf(entries[0]);
    const data = roomFor(entries.length, kind);
    for (let k = 0; k < data.length; k++) data[k] = stored(entries[k], kind);
    return new NdArray(data, shape, kind);
  };

export const chosen = (condition, x, y) => {
  const c = asArray(condition);
  const a = asArray(x);
  const b = asArray(y);
  const shape = jointShape(jointShape(c.shape, a.shape), b.shape);
  const kind = Math.max(a.kind, b.kind);
  const tests = spread(c, shape, BOOL);
  const yes = a.size === 1 ? valuesAs(a, kind) : spread(a, shape, kind);
  const step = a.size === 1 ? 0 : 1;
  const { data } = copied(converted(b, kind), shape);
  for (let k = 0; k < data.length; k++) if (tests[k] !== 0) data[k] = yes[k * step];
  return new NdArray(data, shape, kind);
};
