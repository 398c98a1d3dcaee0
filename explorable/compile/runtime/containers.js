// Lists and tuples are JavaScript's arrays; the rest of Python's containers are here.

import { NdArray, valuesOf } from "./arrays.js";
import { fail, halt, spend } from "./errors.js";
import { entryAt, rowOf } from "./indexing.js";
import { asInt, bare, COMPLEX, FLOAT, indexOf, rankOf, real } from "./scalars.js";

export const tuple = (items) => {
  items.isTuple = true;
  return items;
};

/** Equal keys give the same value here, as 1, 1.0 and True do. */
export const hashed = (key) => {
  if (typeof key === "string") return `"${key}`;
  if (typeof bare(key) === "bigint") return asInt(bare(key));
  if (rankOf(key) <= FLOAT) return real(key);
  if (key?.isTuple)
    return JSON.stringify(key.map(hashed), (_, x) => (x?.constructor === Object ? halt() : x));
  if (rankOf(key) === COMPLEX || key?.$__eq__) halt();
  return Array.isArray(key) || key instanceof NdArray || key instanceof Dict
    ? fail("TypeError")
    : key;
};

export class Dict {
  constructor(pairs = []) {
    this.entries = new Map();
    for (const [key, value] of pairs) this.set(key, value);
  }

  has(key) {
    return this.entries.has(hashed(key));
  }

  get(key) {
    return this.entries.get(hashed(key))?.[1];
  }

  missing() {
    return fail("KeyError");
  }

  set(key, value) {
    const hash = hashed(key);
    this.entries.set(hash, [this.entries.get(hash)?.[0] ?? key, value]);
  }

  delete(key) {
    return this.entries.delete(hashed(key));
  }
}

/** The build lets a set be gone through only where the order is of no account. */
export class PySet extends Dict {}

export const setOf = (items = []) => new PySet([...iterate(items)].map((key) => [key, null]));

export const pairsOf = (dict) => [...dict.entries.values()].map((pair) => tuple([...pair]));

export class Range {
  constructor(first, second, step = 1) {
    this.start = second === undefined ? 0 : indexOf(first);
    this.step = indexOf(step) || fail("ValueError");
    this.length = Math.max(Math.ceil((indexOf(second ?? first) - this.start) / this.step), 0);
  }

  *[Symbol.iterator]() {
    for (let k = 0; k < this.length; k++) {
      spend(1);
      yield this.start + k * this.step;
    }
  }
}

/** Unlike a bare generator, it can go on after a loop has broken out of it. */
export class Cursor {
  constructor(source) {
    this.next = () => source.next();
  }

  [Symbol.iterator]() {
    return this;
  }
}

export const iterate = (x) => {
  if (Array.isArray(x) || x instanceof Cursor || x instanceof Range || typeof x === "string")
    return x;
  if (x instanceof Dict) return [...x.entries.values()].map(([key]) => key);
  if (!(x instanceof NdArray)) return x?.$__iter__ ? iterate(x.$__iter__()) : fail("TypeError");
  if (x.shape.length === 1) return entriesOf(x);
  return Array.from({ length: x.shape[0] ?? fail("TypeError") }, (_, k) => rowOf(x, k));
};

export const entriesOf = (a) => {
  const step = a.strides ? a.strides[0] : 1;
  const items = new Array(a.size);
  for (let k = 0; k < a.size; k++) items[k] = entryAt(a, a.offset + k * step);
  return items;
};

export const cursorOver = (x) =>
  x instanceof Cursor ? x : new Cursor(iterate(x)[Symbol.iterator]());

export const nextOf = (cursor, otherwise) => {
  const { done, value } = cursor.next();
  if (!done) return value;
  return otherwise === undefined ? fail("StopIteration") : otherwise;
};

export const listOf = (x = []) => {
  const items = [...iterate(x)];
  spend(items.length);
  return items;
};

/** The items for so many targets, of which one may be starred. */
export const unpack = (x, count, star = -1) => {
  const isListed = Array.isArray(x) || x instanceof NdArray;
  const items = isListed ? iterate(x) : (x?.unpacked?.(count) ?? listOf(x));
  if (star < 0) return items.length === count ? items : fail("ValueError");
  const rest = items.length - count + 1;
  return rest < 0
    ? fail("ValueError")
    : items.toSpliced(star, rest, items.slice(star, star + rest));
};

export const lengthOf = (x) => {
  if (Array.isArray(x) || x instanceof Range) return x.length;
  if (x instanceof NdArray) return x.shape[0] ?? fail("TypeError");
  if (typeof x === "string") return [...x].length;
  return x instanceof Dict ? x.entries.size : (x?.$__len__?.() ?? fail("TypeError"));
};

export const isTrue = (x) => {
  if (typeof x === "number") return x !== 0;
  if (x === undefined) halt();
  if (rankOf(x) === COMPLEX) return x.re !== 0 || x.im !== 0;
  if (x instanceof NdArray) return x.size === 1 ? isTrue(valuesOf(x)[0]) : fail("ValueError");
  if (rankOf(x) <= FLOAT) return real(x) !== 0;
  if (x === null || x.$__bool__) return x?.$__bool__() ?? false;
  const sized =
    typeof x === "string" || Array.isArray(x) || x instanceof Dict || x instanceof Range;
  return sized || x.$__len__ ? lengthOf(x) > 0 : true;
};

export const truth = (x) =>
  x === true || (x !== false && (typeof x === "number" ? x !== 0 : isTrue(x)));
