// Python's operators. Each tries plain numbers first, since that is where loops spend their time.

import {
  asArray,
  combined,
  mapped,
  NdArray,
  result,
  safe,
  ufunc,
  valuesAs,
  valuesOf,
} from "./arrays.js";
import { Dict, iterate, PySet, pairsOf, truth, tuple } from "./containers.js";
import { fail, halt, machine, spend } from "./errors.js";
import { ELLIPSIS, setArrayItem } from "./indexing.js";
import {
  asFloat,
  asInt,
  BOOL,
  COMPLEX,
  Complex,
  complexOf,
  complexPower,
  complexProduct,
  complexQuotient,
  FLOAT,
  floorQuotient,
  INT,
  indexOf,
  OTHER,
  rankOf,
  real,
  remainder,
} from "./scalars.js";
import { percent } from "./text.js";

export const sameKind = (items, like) => (like.isTuple ? tuple(items) : items);

export const repeated = (items, times) => {
  const count = Math.max(indexOf(times), 0);
  spend(count * items.length);
  if (typeof items === "string") return items.repeat(count);
  return sameKind(
    Array.from({ length: count * items.length }, (_, k) => items[k % items.length]),
    items,
  );
};

export const setRule = (keep) => (a, b) =>
  a instanceof PySet && b instanceof PySet
    ? new PySet([...pairsOf(a), ...pairsOf(b)].filter(([key]) => keep(a.has(key), b.has(key))))
    : undefined;

export const bigFloor = (a, b) => a / b - BigInt(a % b !== 0n && a < 0n !== b < 0n);

// `least` is the lowest kind of a result, and `other` the rule for what is no number. `inBulk` is a
// loop of the operator's own, which is several times as quick as a call for each entry.
export const ADD = {
  name: "add",
  inBulk: (made, a, i, b, j) => {
    for (let k = 0; k < made.length; k++) made[k] = a[k * i] + b[k * j];
  },
  identity: 0,
  real: (a, b) => a + b,
  big: (a, b) => a + b,
  complex: (a, b) => new Complex(a.re + b.re, a.im + b.im),
  truths: (a, b) => a | b,
  other: (a, b) => {
    if (
      typeof a !== typeof b ||
      !(typeof a === "string" || (Array.isArray(a) && a.isTuple === b.isTuple))
    )
      return;
    spend(a.length + b.length);
    return typeof a === "string" ? a + b : sameKind([...a, ...b], a);
  },
};

export const SUBTRACT = {
  name: "sub",
  inBulk: (made, a, i, b, j) => {
    for (let k = 0; k < made.length; k++) made[k] = a[k * i] - b[k * j];
  },
  real: (a, b) => a - b,
  big: (a, b) => a - b,
  complex: (a, b) => new Complex(a.re - b.re, a.im - b.im),
  other: setRule((_, second) => !second),
};

export const MULTIPLY = {
  name: "mul",
  inBulk: (made, a, i, b, j) => {
    for (let k = 0; k < made.length; k++) made[k] = a[k * i] * b[k * j];
  },
  identity: 1,
  real: (a, b) => a * b,
  big: (a, b) => a * b,
  complex: complexProduct,
  truths: (a, b) => a & b,
  other: (a, b) => {
    const [items, times] = rankOf(a) <= INT ? [b, a] : [a, b];
    return Array.isArray(items) || typeof items === "string" ? repeated(items, times) : undefined;
  },
};

export const DIVIDE = {
  name: "truediv",
  inBulk: (made, a, i, b, j) => {
    for (let k = 0; k < made.length; k++) made[k] = a[k * i] / b[k * j];
  },
  least: FLOAT,
  real: (a, b) => a / b,
  big: (a, b) => {
    const excess = (x) => Math.max(x.toString(2).length - 900, 0);
    const [up, down] = [excess(a), excess(b)];
    return (Number(a >> BigInt(up)) / Number(b >> BigInt(down))) * 2 ** (up - down);
  },
  complex: complexQuotient,
};

export const FLOOR_DIVIDE = { name: "floordiv", real: floorQuotient, big: bigFloor };

export const MODULO = {
  name: "mod",
  real: remainder,
  big: (a, b) => a - b * bigFloor(a, b),
  other: (a, b) => (typeof a === "string" ? percent(a, b) : undefined),
};

export const POWER = {
  name: "pow",
  real: (a, b) => (b === 2 ? a * a : a === 1 ? 1 : a ** b),
  big: (a, b) => {
    spend(Number(b) * a.toString(16).length);
    return a ** b;
  },
  complex: complexPower,
};

export const bitwise = (name, rule, other) => ({
  name,
  real: (a, b) =>
    (a | 0) === a && (b | 0) === b ? rule(a, b) : Number(rule(BigInt(a), BigInt(b))),
  big: rule,
  truths: rule,
  other,
});

export const AND = bitwise(
  "and",
  (a, b) => a & b,
  setRule((a, b) => a && b),
);

export const XOR = bitwise(
  "xor",
  (a, b) => a ^ b,
  setRule((a, b) => a !== b),
);

export const OR = bitwise(
  "or",
  (a, b) => a | b,
  (a, b) => (a instanceof Dict ? new a.constructor([...pairsOf(a), ...pairsOf(b)]) : undefined),
);

export const LEFT = {
  name: "lshift",
  real: (a, b) => (b < 0 ? fail("ValueError") : a * 2 ** b),
  big: (a, b) => a << b,
};

export const RIGHT = {
  name: "rshift",
  real: (a, b) => Math.floor(a / 2 ** b),
  big: (a, b) => a >> b,
};

export const LEAST = { real: (a, b) => Math.min(a, b) };

export const MOST = { real: (a, b) => Math.max(a, b) };

export const onIntegers = (op, a, b) => {
  if (typeof a !== "bigint" && typeof b !== "bigint") {
    const found = op.real(+a, +b);
    if (op.least || Number.isNaN(found) || (!+b && !Number.isFinite(found))) return asFloat(found);
    // JavaScript's own powers may be off in the last bit.
    if (Math.abs(found) < (op === POWER ? 2 ** 40 : 2 ** 53))
      return (op === POWER ? Math.round(found) : found) + 0;
  }
  spend(20);
  const found = op.big(BigInt(a), BigInt(b));
  return op.least ? asFloat(found) : asInt(found);
};

export const overloaded = (name, a, b) =>
  a?.[`$__${name}__`]?.(b) ?? b?.[`$__r${name}__`]?.(a) ?? fail("TypeError");

export const operate = (op, a, b) => {
  if (typeof a === "bigint" && typeof b === "bigint" && !op.least && op !== POWER)
    return asInt(op.big(a, b));
  const rank = Math.max(rankOf(a), rankOf(b));
  if (rank === FLOAT || (rank < FLOAT && op === POWER && b < 0))
    return asFloat(op.real(real(a), real(b)));
  if (rank === BOOL && op.truths === op.big) return op.big(a, b) !== 0;
  if (rank <= INT) return onIntegers(op, a, b);
  if (rank === COMPLEX) return (op.complex ?? halt)(complexOf(a), complexOf(b));
  if (!(a instanceof NdArray || b instanceof NdArray) || a?.[`$__${op.name}__`]) {
    return op.other?.(a, b) ?? overloaded(op.name, a, b);
  }
  return onArrays(op, a, b);
};

export const onArrays = (op, x, y) => {
  const [a, b] = [asArray(x), asArray(y)];
  const kind = Math.max(a.kind, b.kind, op.least ?? (op.truths ? BOOL : INT));
  if (kind === FLOAT && op.inBulk) return combined(a, b, null, kind, kind, op.inBulk);
  let rule = kind === COMPLEX ? (op.complex ?? halt) : kind === BOOL ? op.truths : op.real;
  if (kind === INT && op === POWER)
    rule = (p, q) => (q < 0 ? fail("ValueError") : Math.round(p ** q));
  if (kind === INT && (op === MODULO || op === FLOOR_DIVIDE)) rule = (p, q) => q && op.real(p, q);
  return combined(a, b, rule, kind, kind);
};

export const add = (a, b) => {
  if (typeof a !== "number" || typeof b !== "number") return operate(ADD, a, b);
  const sum = a + b;
  return Math.floor(sum) !== sum || ((a | 0) === a && (b | 0) === b) ? sum : operate(ADD, a, b);
};

export const subtract = (a, b) => {
  if (typeof a !== "number" || typeof b !== "number") return operate(SUBTRACT, a, b);
  const rest = a - b;
  return Math.floor(rest) !== rest || ((a | 0) === a && (b | 0) === b)
    ? rest
    : operate(SUBTRACT, a, b);
};

export const multiply = (a, b) => {
  if (typeof a !== "number" || typeof b !== "number") return operate(MULTIPLY, a, b);
  const product = a * b;
  if (Math.floor(product) !== product) return product;
  return (a | 0) === a && (b | 0) === b && Math.abs(product) < 2 ** 53
    ? product + 0
    : operate(MULTIPLY, a, b);
};

export const divide = (a, b) =>
  typeof a === "number" && typeof b === "number" ? asFloat(a / b) : operate(DIVIDE, a, b);

export const floorDivide = (a, b) =>
  typeof a === "number" && (a | 0) === a && typeof b === "number" && (b | 0) === b && b > 0
    ? Math.floor(a / b)
    : operate(FLOOR_DIVIDE, a, b);

export const modulo = (a, b) =>
  Number.isInteger(a) && Number.isInteger(b) && a >= 0 && b > 0 ? a % b : operate(MODULO, a, b);

/** In the author's code, a divisor of zero raises only where a `try` may catch it. */
export const divisor = (b) =>
  machine.trying && rankOf(b) < OTHER && !truth(b) ? fail("ZeroDivisionError") : b;

/** `a += b`, given `a + b`. */
export const updated = (a, made) => {
  if (typeof a !== "object" || a === null) return made;
  if (a instanceof NdArray) {
    if (asArray(made).kind > a.kind) fail("TypeError");
    setArrayItem(a, ELLIPSIS, made);
  } else if (a instanceof Dict) a.entries = made.entries;
  else if (Array.isArray(a) && !a.isTuple) a.splice(0, a.length, ...made);
  else return made;
  return a;
};

export const addInPlace = (a, b) => {
  if (!Array.isArray(a) || a.isTuple) return updated(a, add(a, b));
  for (const entry of [...iterate(b)]) a.push(entry);
  return a;
};

export const negative = (a) =>
  typeof a === "number"
    ? 0 - a
    : (a.$__neg__?.() ?? (a.kind === BOOL ? fail("TypeError") : multiply(a, -1)));

export const invert = (a) =>
  rankOf(a) === BOOL || a.kind === BOOL ? operate(XOR, a, true) : subtract(-1, a);

export const absoluteEntries = ufunc(Math.abs, (z) => Math.hypot(z.re, z.im), null, FLOAT);

export const absolute = (a) => {
  if (typeof a === "number") return Math.abs(a);
  return rankOf(a) <= INT ? multiply(a, a < 0 ? -1 : 1) : (a.$__abs__?.() ?? absoluteEntries(a));
};

export const matrixProduct = (x, y) => {
  if (x.$__matmul__) return x.$__matmul__(y);
  const [a, b] = [asArray(x), asArray(y)];
  const [count, kind] = [a.shape.at(-1), Math.max(a.kind, b.kind, INT)];
  if (b.shape.length > 2) halt();
  if (!count || count !== b.shape[0]) fail("ValueError");
  const [left, right, data] = [valuesAs(a, kind), valuesAs(b, kind), []];
  const [rows, columns] = [a.size / count, b.size / count];
  spend(rows * columns * count);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) {
      let sum = kind === COMPLEX ? new Complex(0, 0) : 0;
      for (let k = 0; k < count; k++) {
        const [p, q] = [left[i * count + k], right[k * columns + j]];
        sum = kind === COMPLEX ? ADD.complex(sum, complexProduct(p, q)) : sum + p * q;
      }
      data.push(kind === INT ? safe(sum) : sum);
    }
  }
  return result(data, [...a.shape.slice(0, -1), ...b.shape.slice(1)], kind);
};

export const plainly = (x) => (typeof x === "bigint" ? x : real(x));

export const compare = (test, name, a, b) => {
  if (Math.max(rankOf(a), rankOf(b)) <= FLOAT) return test(plainly(a), plainly(b));
  if (a instanceof NdArray || b instanceof NdArray) {
    return combined(asArray(a), asArray(b), (p, q) => +test(p, q), FLOAT, BOOL);
  }
  if (typeof a === "string" && typeof b === "string") return test(a, b);
  if (Array.isArray(a) && Array.isArray(b)) {
    const k = a.findIndex((entry, at) => at < b.length && !truth(equal(entry, b[at])));
    return k < 0 ? test(a.length, b.length) : compare(test, name, a[k], b[k]);
  }
  if (a instanceof PySet)
    return test(a.entries.size, b.entries.size) && pairsOf(a).every(([key]) => b.has(key));
  return a?.[`$__l${name}__`]?.(b) ?? b?.[`$__g${name}__`]?.(a) ?? fail("TypeError");
};

export const isLess = (a, b) => a < b;

export const isAtMost = (a, b) => a <= b;

export const less = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a < b : compare(isLess, "t", a, b);

export const atMost = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a <= b : compare(isAtMost, "e", a, b);

export const greater = (a, b) => less(b, a);

export const atLeast = (a, b) => atMost(b, a);

export const equalComplex = (a, b) => a.re === b.re && a.im === b.im;

export const equal = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a === b : alike(a, b);

export const alike = (a, b) => {
  const rank = Math.max(rankOf(a), rankOf(b));
  if (rank <= FLOAT) return plainly(a) <= plainly(b) && plainly(a) >= plainly(b);
  if (rank === COMPLEX) return equalComplex(complexOf(a), complexOf(b));
  if (a instanceof NdArray || b instanceof NdArray) {
    const [p, q] = [asArray(a), asArray(b)];
    if (Math.max(p.kind, q.kind) < COMPLEX)
      return combined(p, q, (u, v) => +(u === v), FLOAT, BOOL);
    return combined(p, q, (u, v) => +equalComplex(u, v), COMPLEX, BOOL);
  }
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

export const unequal = (a, b) => invert(equal(a, b));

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

export const imaginaryPart = (x) => {
  const a = asArray(x);
  return a.kind === COMPLEX ? mapped(a, (z) => z.im, FLOAT) : mapped(a, () => 0, a.kind);
};

/** A function of the math module, which raises where NumPy would give NaN or infinity. */
export const strict = (rule) => (x, y) => {
  const found = y === undefined ? rule(real(x)) : rule(real(x), real(y));
  if (Number.isFinite(found) || !Number.isFinite(real(x))) return asFloat(found);
  return fail(
    found === Infinity || real(x) < -1
      ? Number.isNaN(found)
        ? "ValueError"
        : "OverflowError"
      : "ValueError",
  );
};

export const toWhole =
  (rounding) =>
  (x = 0) => {
    if (rankOf(x) <= INT) return add(x, 0);
    if (typeof x === "string")
      return /^\s*[-+]?\d+\s*$/.test(x) ? asInt(BigInt(x.replace("+", ""))) : fail("ValueError");
    const found = rounding(real(x));
    if (Math.abs(found) < 2 ** 53) return found + 0;
    return Number.isFinite(found)
      ? BigInt(found)
      : fail(Number.isNaN(found) ? "ValueError" : "OverflowError");
  };

export const sortedBy = (items, keys, reverse) => {
  spend(10 * items.length);
  const before = (p, q) => truth(reverse ? less(keys[q], keys[p]) : less(keys[p], keys[q]));
  const order = items.map((_, k) => k).sort((p, q) => (before(p, q) ? -1 : +before(q, p)));
  return order.map((k) => items[k]);
};
