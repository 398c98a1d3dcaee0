// Python's comparisons.

import { asArray, converted, NdArray, valuesOf } from "./arrays.js";
import { briefly, combined, loopOf } from "./broadcasting.js";
import { Dict, iterate, PySet, pairsOf, truth } from "./containers.js";
import { fail, spend } from "./errors.js";
import { invert } from "./operators.js";
import { BOOL, bare, COMPLEX, complexOf, FLOAT, rankOf, real } from "./scalars.js";

export const plainly = (x) => (typeof bare(x) === "bigint" ? bare(x) : real(x));

export const compared = (x, y, loop, rule) => {
  const a = x instanceof NdArray ? x : briefly(x);
  const b = y instanceof NdArray ? y : briefly(y);
  const kind = Math.max(a.kind, b.kind);
  if (kind < COMPLEX) return combined(a, b, loop, BOOL);
  const ofObjects = loopOf((p, q) => +rule(p, q));
  return combined(converted(a, kind), converted(b, kind), ofObjects, BOOL);
};

export const compare = (order, a, b) => {
  const { test, name, loop } = order;
  if (Math.max(rankOf(a), rankOf(b)) <= FLOAT) return test(plainly(a), plainly(b));
  if (a instanceof NdArray || b instanceof NdArray) return compared(a, b, loop, test);
  if (typeof a === "string" && typeof b === "string") return test(a, b);
  if (Array.isArray(a) && Array.isArray(b)) {
    const k = a.findIndex((entry, at) => at < b.length && !truth(equal(entry, b[at])));
    return k < 0 ? test(a.length, b.length) : compare(order, a[k], b[k]);
  }
  if (a instanceof PySet)
    return test(a.entries.size, b.entries.size) && pairsOf(a).every(([key]) => b.has(key));
  return a?.[`$__l${name}__`]?.(b) ?? b?.[`$__g${name}__`]?.(a) ?? fail("TypeError");
};

export const LESS = {
  name: "t",
  test: (a, b) => a < b,
  loop: (made, k, end, a, p, i, b, q, j) => {
    for (; k < end; k++, p += i, q += j) made[k] = a[p] < b[q] ? 1 : 0;
  },
};

export const AT_MOST = {
  name: "e",
  test: (a, b) => a <= b,
  loop: (made, k, end, a, p, i, b, q, j) => {
    for (; k < end; k++, p += i, q += j) made[k] = a[p] <= b[q] ? 1 : 0;
  },
};

export const markEqual = (made, k, end, a, p, i, b, q, j) => {
  for (; k < end; k++, p += i, q += j) made[k] = a[p] === b[q] ? 1 : 0;
};

export const less = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a < b : compare(LESS, a, b);

export const atMost = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a <= b : compare(AT_MOST, a, b);

export const greater = (a, b) => less(b, a);

export const atLeast = (a, b) => atMost(b, a);

export const larger = (a, b) => (truth(less(a, b)) ? b : a);

export const smaller = (a, b) => (truth(less(b, a)) ? b : a);

export const equalComplex = (a, b) => a.re === b.re && a.im === b.im;

export const equal = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a === b : alike(a, b);

export const alike = (a, b) => {
  if (typeof a === "string" && typeof b === "string") return a === b;
  const rank = Math.max(rankOf(a), rankOf(b));
  if (rank <= FLOAT) return plainly(a) <= plainly(b) && plainly(a) >= plainly(b);
  if (rank === COMPLEX) return equalComplex(complexOf(a), complexOf(b));
  if (a instanceof NdArray || b instanceof NdArray) return compared(a, b, markEqual, alike);
  if (Array.isArray(a) && Array.isArray(b)) {
    return (
      a.isTuple === b.isTuple &&
      a.length === b.length &&
      a.every((x, k) => x === b[k] || truth(equal(x, b[k])))
    );
  }
  if (a instanceof Dict && b instanceof Dict) {
    const shared = pairsOf(a).every(
      ([key, value]) => b.has(key) && truth(equal(value, b.get(key))),
    );
    return shared && a.entries.size === b.entries.size;
  }
  return a?.$__eq__?.(b) ?? b?.$__eq__?.(a) ?? a === b;
};

export const unequal = (a, b) => {
  const same = equal(a, b);
  return typeof same === "boolean" ? !same : invert(same);
};

export const contains = (entry, whole) => {
  if (whole instanceof Dict) return whole.has(entry);
  if (typeof whole === "string") return whole.includes(entry);
  if (whole instanceof NdArray) return valuesOf(asArray(equal(whole, entry))).includes(1);
  if (whole.$__contains__) return truth(whole.$__contains__(entry));
  for (const other of iterate(whole)) {
    spend(1);
    if (other === entry || truth(equal(other, entry))) return true;
  }
  return false;
};

export const sortedBy = (items, keys, reverse) => {
  spend(10 * items.length);
  const before = (p, q) => truth(reverse ? less(keys[q], keys[p]) : less(keys[p], keys[q]));
  const order = items.map((_, k) => k).sort((p, q) => (before(p, q) ? -1 : +before(q, p)));
  return order.map((k) => items[k]);
};
