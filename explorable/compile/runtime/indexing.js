// Reading and writing items, of arrays and of Python's own containers.

import {
  asArray,
  entryOf,
  gathered,
  jointShape,
  NdArray,
  placesOf,
  result,
  sizeOf,
  spread,
  stored,
  stridesOf,
  valuesOf,
} from "./arrays.js";
import { Dict, iterate, Range, tuple } from "./containers.js";
import { fail, halt, spend } from "./errors.js";
import { BOOL, INT, indexOf, isSmall } from "./scalars.js";

export class Slice {
  constructor(start, stop, step) {
    this.bounds = [start, stop, step];
  }

  /** The first index, the step and the count, along something of a given length. */
  within(length) {
    const [start, stop, by] = this.bounds;
    const step = indexOf(by ?? 1) || fail("ValueError");
    const [lowest, highest] = step < 0 ? [-1, length - 1] : [0, length];
    const clamped = (bound, otherwise) =>
      bound === null
        ? otherwise
        : Math.min(Math.max(indexOf(bound) + (bound < 0 ? length : 0), lowest), highest);
    const first = clamped(start, step < 0 ? highest : lowest);
    const end = clamped(stop, step < 0 ? lowest : highest);
    return [first, step, Math.max(Math.ceil((end - first) / step), 0)];
  }
}

export const ELLIPSIS = {};

export const inside = (index, length) => {
  const at = index < 0 ? index + length : index;
  return at >= 0 && at < length ? at : fail("IndexError");
};

export const nonzero = (x) => {
  const a = asArray(x);
  const found = [];
  valuesOf(a).forEach((value, k) => {
    if (value !== 0) found.push(k);
  });
  const columns = stridesOf({ shape: a.shape }).map((stride, axis) =>
    found.map((k) => Math.floor(k / stride) % a.shape[axis]),
  );
  return tuple(columns.map((data) => new NdArray(data, [found.length], INT)));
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

/** A view where the key is of numbers and slices; otherwise the places that it picks. */
export const located = (a, key) => {
  if (key === ELLIPSIS) return { shape: a.shape, strides: stridesOf(a), offset: a.offset };
  if (key instanceof Slice && a.shape.length === 1) {
    const [[first, step, count], [stride]] = [key.within(a.size), a.strides ?? [1]];
    return { shape: [count], strides: [step * stride], offset: a.offset + first * stride };
  }
  const [parts, own] = [spelledOut(a, key), stridesOf(a)];
  const fancy = parts.some((part) => part instanceof NdArray);
  const [shape, strides, picks] = [[], [], []];
  let [offset, axis] = [a.offset, 0];
  parts.forEach((part, position) => {
    const [length, stride] = part === null ? [1, 0] : [a.shape[axis], own[axis++]];
    if (part === null || part instanceof Slice) {
      const [first, step, count] = part?.within(length) ?? [0, 0, 1];
      offset += first * stride;
      shape.push(count);
      strides.push(step * stride);
    } else if (fancy) picks.push({ indices: asArray(part), length, stride, position });
    else offset += inside(indexOf(part), length) * stride;
  });
  if (!fancy) return { shape, strides, offset };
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
  if (Number.isInteger(key)) {
    return shape.length === 1 ? offset + inside(key, shape[0]) * (strides ? strides[0] : 1) : -1;
  }
  if (!key?.isTuple || key.length !== shape.length) return -1;
  let place = 0;
  for (let axis = 0; axis < key.length; axis++) {
    if (!Number.isInteger(key[axis])) return -1;
    const index = inside(key[axis], shape[axis]);
    place = strides ? place + index * strides[axis] : place * shape[axis] + index;
  }
  return offset + place;
};

export const rowOf = (a, index) => {
  const own = stridesOf(a);
  const offset = a.offset + inside(index, a.shape[0]) * own[0];
  return new NdArray(a.data, a.shape.slice(1), a.kind, own.slice(1), offset);
};

export const arrayItem = (a, key) => {
  const place = placeOf(a, key);
  if (place >= 0) return entryOf(a.data[place], a.kind);
  if (Number.isInteger(key) && a.shape.length) return rowOf(a, key);
  const { shape, strides, offset, places } = located(a, key);
  if (places) return result(gathered(a.data, places), shape, a.kind);
  return new NdArray(a.data, shape, a.kind, strides, offset);
};

export const setArrayItem = (a, key, value) => {
  const place = placeOf(a, key);
  if (place >= 0) {
    a.data[place] = stored(value, a.kind);
    return;
  }
  const row = Number.isInteger(key) && a.shape.length;
  const { shape, strides, offset, places } = row ? rowOf(a, key) : located(a, key);
  let values = spread(asArray(value), shape, a.kind);
  if (values === a.data) values = values.slice();
  if (!places && shape.length === 1) {
    spend(values.length);
    for (let k = 0; k < values.length; k++) a.data[offset + k * strides[0]] = values[k];
    return;
  }
  const targets = places ?? placesOf(shape, strides, offset);
  for (let k = 0; k < targets.length; k++) a.data[targets[k]] = values[k];
};

export const sliceOf = (items, key) => {
  const [first, step, count] = key.within(items.length);
  return gathered(items, placesOf([count], [step], first));
};

export const item = (whole, key) =>
  Array.isArray(whole) && isSmall(key) && key >= 0 && key < whole.length
    ? whole[key]
    : anyItem(whole, key);

export const anyItem = (whole, key) => {
  if (whole instanceof NdArray) return arrayItem(whole, key);
  if (Array.isArray(whole)) {
    if (!(key instanceof Slice)) return whole[inside(indexOf(key), whole.length)];
    return whole.isTuple ? tuple(sliceOf(whole, key)) : sliceOf(whole, key);
  }
  if (typeof whole === "string") return [item([...whole], key)].flat().join("");
  if (whole instanceof Dict) return whole.get(key) ?? (whole.has(key) ? null : fail("KeyError"));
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
    const [[first, step, count], items] = [key.within(whole.length), [...iterate(value)]];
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
