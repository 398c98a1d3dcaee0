// Reading and writing items, of arrays and of Python's own containers.

import {
  asArray,
  converted,
  copied,
  copyInto,
  entryOf,
  fitting,
  gathered,
  jointShape,
  NdArray,
  placesOf,
  result,
  sameShape,
  sizeOf,
  spread,
  stacked,
  stored,
  stridesOf,
  valuesAs,
  valuesOf,
  WORDS,
} from "./arrays.js";
import { mapped } from "./broadcasting.js";
import { Dict, iterate, Range, tuple } from "./containers.js";
import { fail, halt, spend } from "./errors.js";
import { BOOL, bare, COMPLEX, complexOf, INT, indexOf, isSmall } from "./scalars.js";

export class Slice {
  constructor(start, stop, step) {
    this.start = start;
    this.stop = stop;
    this.step = step;
  }

  /** The first index, the step and the count, along something of a given length. */
  within(length) {
    const step = indexOf(this.step ?? 1) || fail("ValueError");
    const lowest = step < 0 ? -1 : 0;
    const first = clamped(this.start, step < 0 ? length - 1 : 0, lowest, length);
    const end = clamped(this.stop, step < 0 ? -1 : length, lowest, length);
    return { first, step, count: Math.max(Math.ceil((end - first) / step), 0) };
  }
}

export const clamped = (bound, otherwise, lowest, length) =>
  bound === null
    ? otherwise
    : Math.min(Math.max(indexOf(bound) + (bound < 0 ? length : 0), lowest), length + lowest);

export const ELLIPSIS = {};

export const inside = (index, length) => {
  const at = index < 0 ? index + length : +index;
  return at >= 0 && at < length ? at : fail("IndexError");
};

export const placesOfTruths = (a) => {
  const values = valuesAs(a, BOOL);
  const found = [];
  spend(a.size);
  for (let k = 0; k < values.length; k++) if (values[k] !== 0) found.push(k);
  return found;
};

export const nonzero = (x) => {
  const a = asArray(x);
  const found = stacked(placesOfTruths(a));
  const along = (stride, axis) => mapped(found, (k) => Math.floor(k / stride) % a.shape[axis], INT);
  return tuple(stridesOf({ shape: a.shape }).map(along));
};

/** Makes each part of a key stand for one axis: masks become indices, and an ellipsis slices. */
export const spelledOut = (a, key) => {
  const given = (key?.isTuple ? key : [key]).map((part) =>
    Array.isArray(part) || part instanceof Range ? asArray(part) : part,
  );
  const width = (part) =>
    part?.kind === BOOL ? part.shape.length : +(part !== null && part !== ELLIPSIS);
  const spare = given.reduce((left, part) => left - width(part), a.shape.length);
  if (spare < 0) fail("IndexError");
  let axis = 0;
  return (given.includes(ELLIPSIS) ? given : [...given, ELLIPSIS]).flatMap((part) => {
    axis += part === ELLIPSIS ? spare : width(part);
    if (part === ELLIPSIS) return Array(spare).fill(new Slice(null, null, null));
    if (typeof part === "boolean") halt();
    if (part?.kind !== BOOL) return [part];
    const fits = part.shape.every((n, k) => n === a.shape[axis - part.shape.length + k]);
    return fits ? nonzero(part) : fail("IndexError");
  });
};

export const isPlainPart = (part) => typeof part === "number" || part instanceof Slice;

/** A view where the key is of numbers and slices; otherwise the places that it picks. */
export const located = (a, key) => {
  if (key === ELLIPSIS) return new NdArray(a.data, a.shape, a.kind, stridesOf(a), a.offset);
  if (Number.isInteger(key) && a.shape.length) return rowOf(a, key);
  if (key instanceof Slice && a.shape.length === 1) {
    const { first, step, count } = key.within(a.size);
    const stride = a.strides ? a.strides[0] : 1;
    return new NdArray(a.data, [count], a.kind, [step * stride], a.offset + first * stride);
  }
  if (key?.kind === BOOL && !a.strides && a.shape.length && sameShape(key.shape, a.shape)) {
    const places = placesOfTruths(key);
    return { shape: [places.length], places };
  }
  if (key?.kind === INT && a.shape.length === 1) {
    const [indices, stride, places] = [valuesOf(key), stridesOf(a)[0], []];
    spend(key.size);
    for (let k = 0; k < key.size; k++) places.push(a.offset + inside(indices[k], a.size) * stride);
    return { shape: key.shape, places };
  }
  const isPlain = key?.isTuple && key.length === a.shape.length && key.every(isPlainPart);
  return locatedBy(a, isPlain ? key : spelledOut(a, key));
};

export const locatedBy = (a, parts) => {
  const own = stridesOf(a);
  const fancy = parts.some((part) => part instanceof NdArray);
  const shape = [];
  const strides = [];
  const picks = [];
  let { offset } = a;
  for (let position = 0, axis = 0; position < parts.length; position++) {
    const part = parts[position];
    const length = part === null ? 1 : a.shape[axis];
    const stride = part === null ? 0 : own[axis++];
    if (part === null || part instanceof Slice) {
      const { first, step, count } = part?.within(length) ?? { first: 0, step: 0, count: 1 };
      offset += first * stride;
      shape.push(count);
      strides.push(step * stride);
    } else if (fancy) picks.push({ indices: asArray(part), length, stride, position });
    else offset += inside(indexOf(part), length) * stride;
  }
  if (!fancy) return new NdArray(a.data, shape, a.kind, strides, offset);
  return pickedFrom(shape, strides, offset, picks);
};

export const pickedFrom = (shape, strides, offset, picks) => {
  const picked = picks.map(({ indices }) => indices.shape).reduce(jointShape);
  const steps = new Array(sizeOf(picked)).fill(0);
  for (const { indices, length, stride } of picks) {
    if (indices.kind !== INT && indices.size) fail("IndexError");
    spread(indices, picked, INT).forEach((index, k) => {
      steps[k] += inside(index, length) * stride;
    });
  }
  // NumPy leaves the picked axes in place if they were neighbours, and puts them first if not.
  const at = picks.at(-1).position - picks[0].position < picks.length ? picks[0].position : 0;
  const inner = placesOf(shape.slice(at), strides.slice(at), 0);
  const places = [];
  spend(sizeOf(shape) * steps.length);
  for (const outer of placesOf(shape.slice(0, at), strides.slice(0, at), offset)) {
    for (const step of steps) for (const rest of inner) places.push(outer + step + rest);
  }
  return { shape: shape.toSpliced(at, 0, ...picked), places };
};

/** The place of one entry, or -1 if the key is anything but an int for each axis. */
export const placeOf = ({ shape, strides, offset }, key) => {
  if (Number.isInteger(bare(key))) {
    return shape.length === 1 ? offset + inside(key, shape[0]) * (strides ? strides[0] : 1) : -1;
  }
  if (!key?.isTuple || key.length !== shape.length) return -1;
  let place = 0;
  for (let axis = 0; axis < key.length; axis++) {
    if (!Number.isInteger(bare(key[axis]))) return -1;
    const index = inside(key[axis], shape[axis]);
    place = strides ? place + index * strides[axis] : place * shape[axis] + index;
  }
  return offset + place;
};

export const rowOf = (a, index) => {
  const { shape, strides } = a;
  const at = inside(index, shape[0]);
  if (shape.length === 2 && !strides)
    return new NdArray(a.data, [shape[1]], a.kind, [1], at * shape[1]);
  const own = stridesOf(a);
  return new NdArray(a.data, shape.slice(1), a.kind, own.slice(1), a.offset + at * own[0]);
};

export const entryAt = ({ data, kind }, place) =>
  kind < COMPLEX ? entryOf(data[place], kind) : data[place];

/** NumPy would cut a string that is longer than those that an array was made of. */
export const fitsAmong = (data, word) => {
  data.width ??= data.reduce((most, other) => Math.max(most, other.length), 0);
  return stored(word, WORDS).length <= data.width ? word : halt();
};

export const setEntry = ({ data, kind }, place, value) => {
  if (kind < COMPLEX) data[place] = stored(value, kind);
  else data[place] = kind === COMPLEX ? complexOf(value) : fitsAmong(data, value);
};

export const arrayItem = (a, key) => {
  const place = placeOf(a, key);
  if (place >= 0) return entryAt(a, place);
  const found = located(a, key);
  if (found instanceof NdArray) return found;
  return result(gathered(a.data, found.places, a.kind), found.shape, a.kind);
};

export const setArrayItem = (a, key, value) => {
  const place = placeOf(a, key);
  if (place >= 0) setEntry(a, place, value);
  else setEntries(a, located(a, key), converted(asArray(value), a.kind));
};

export const setEntries = (a, target, given) => {
  const source = fitting(given.data === a.data ? copied(given) : given, target.shape);
  if (a.kind === WORDS) for (const word of valuesOf(source)) fitsAmong(a.data, word);
  if (target instanceof NdArray) copyInto(target, source);
  else {
    const values = spread(source, target.shape, a.kind);
    for (let k = 0; k < values.length; k++) a.data[target.places[k]] = values[k];
  }
};

/** The place of `whole[i, j]`, or -1 unless that is one entry of a matrix. */
export const cellOf = (whole, i, j) => {
  if (!(whole instanceof NdArray && isSmall(i) && isSmall(j) && whole.shape.length === 2))
    return -1;
  const { shape, strides, offset } = whole;
  const row = inside(i, shape[0]);
  const column = inside(j, shape[1]);
  return strides ? offset + row * strides[0] + column * strides[1] : row * shape[1] + column;
};

export const cell = (whole, i, j) => {
  const place = cellOf(whole, i, j);
  return place < 0 ? anyItem(whole, tuple([i, j])) : entryAt(whole, place);
};

export const setCell = (value, whole, i, j) => {
  const place = cellOf(whole, i, j);
  if (place < 0) setAnyItem(value, whole, tuple([i, j]));
  else setEntry(whole, place, value);
};

export const sliceOf = (items, key) => {
  const { first, step, count } = key.within(items.length);
  spend(count);
  if (step === 1) return items.slice(first, first + count);
  return placesOf([count], [step], first).map((place) => items[place]);
};

export const item = (whole, key) => {
  if (!isSmall(key) || key < 0) return anyItem(whole, key);
  if (Array.isArray(whole) && key < whole.length) return whole[key];
  const isLine = whole instanceof NdArray && !whole.strides && whole.shape.length === 1;
  return isLine && key < whole.size ? entryAt(whole, key) : anyItem(whole, key);
};

export const anyItem = (whole, key) => {
  if (whole instanceof NdArray) return arrayItem(whole, key);
  if (Array.isArray(whole)) {
    if (!(key instanceof Slice)) return whole[inside(indexOf(key), whole.length)];
    return whole.isTuple ? tuple(sliceOf(whole, key)) : sliceOf(whole, key);
  }
  if (typeof whole === "string") return [item([...whole], key)].flat().join("");
  if (whole instanceof Dict) return whole.get(key) ?? (whole.has(key) ? null : whole.missing(key));
  return whole instanceof Range ? item([...iterate(whole)], key) : whole.$__getitem__(key);
};

export const setItem = (value, whole, key) => {
  if (Array.isArray(whole) && isSmall(key) && !whole.isTuple)
    whole[inside(key, whole.length)] = value;
  else setAnyItem(value, whole, key);
};

export const setAnyItem = (value, whole, key) => {
  if (whole instanceof NdArray) setArrayItem(whole, key, value);
  else if (whole instanceof Dict) whole.set(key, value);
  else if (!Array.isArray(whole)) whole.$__setitem__(key, value);
  else if (whole.isTuple) fail("TypeError");
  else if (!(key instanceof Slice)) whole[inside(indexOf(key), whole.length)] = value;
  else {
    const [{ first, step, count }, items] = [key.within(whole.length), [...iterate(value)]];
    if (step === 1) whole.splice(first, count, ...items);
    else if (items.length !== count) fail("ValueError");
    else for (let k = 0; k < count; k++) whole[first + k * step] = items[k];
  }
};

export const deleteItem = (whole, key) => {
  if (whole instanceof Dict) whole.delete(key) || fail("KeyError");
  else if (key instanceof Slice) setItem([], whole, key);
  else whole.splice(inside(indexOf(key), whole.length), 1);
};
