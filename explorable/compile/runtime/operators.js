// Python's operators. Each tries plain numbers first, since that is where loops spend their time.

import { asArray, converted, NdArray, result, roomFor, transposed, valuesAs } from "./arrays.js";
import { allSafe, briefly, combined, loopOf, mapped, ufunc } from "./broadcasting.js";
import { equal } from "./comparing.js";
import { Dict, iterate, PySet, pairsOf, truth, tuple } from "./containers.js";
import { fail, halt, machine, spend } from "./errors.js";
import { ELLIPSIS, located, setArrayItem } from "./indexing.js";
import {
  asFloat,
  asInt,
  BOOL,
  bare,
  COMPLEX,
  Complex,
  complexOf,
  complexPower,
  complexProduct,
  complexQuotient,
  FLOAT,
  floorQuotient,
  INT,
  Int64,
  indexOf,
  isExact,
  isSmall,
  modulus,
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
  let made = items;
  while (made.length < count * items.length) made = made.concat(made);
  return sameKind(made.slice(0, count * items.length), items);
};

export const setRule = (keep) => (a, b) =>
  a instanceof PySet && b instanceof PySet
    ? new PySet([...pairsOf(a), ...pairsOf(b)].filter(([key]) => keep(a.has(key), b.has(key))))
    : undefined;

export const bigFloor = (a, b) => a / b - BigInt(a % b !== 0n && a < 0n !== b < 0n);

// `least` is the lowest kind of a result, and `other` the rule for what is no number.
export const ADD = {
  name: "add",
  loop: (made, k, end, a, p, i, b, q, j) => {
    for (; k < end; k++, p += i, q += j) made[k] = a[p] + b[q];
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
  loop: (made, k, end, a, p, i, b, q, j) => {
    for (; k < end; k++, p += i, q += j) made[k] = a[p] - b[q];
  },
  real: (a, b) => a - b,
  big: (a, b) => a - b,
  complex: (a, b) => new Complex(a.re - b.re, a.im - b.im),
  other: setRule((_, second) => !second),
};

export const MULTIPLY = {
  name: "mul",
  loop: (made, k, end, a, p, i, b, q, j) => {
    for (; k < end; k++, p += i, q += j) made[k] = a[p] * b[q];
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
  loop: (made, k, end, a, p, i, b, q, j) => {
    for (; k < end; k++, p += i, q += j) made[k] = a[p] / b[q];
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
  loop: (made, k, end, a, p, i, b, q, j) => {
    for (; k < end; k++, p += i, q += j) made[k] = POWER.real(a[p], b[q]);
  },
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
  real: (a, b) => (b < 0 ? fail("ValueError") : Math.floor(a / 2 ** b)),
  big: (a, b) => a >> b,
};

export const LEAST = {
  loop: (made, k, end, a, p, i, b, q, j) => {
    for (; k < end; k++, p += i, q += j) made[k] = Math.min(a[p], b[q]);
  },
};

export const MOST = {
  loop: (made, k, end, a, p, i, b, q, j) => {
    for (; k < end; k++, p += i, q += j) made[k] = Math.max(a[p], b[q]);
  },
};

/** NumPy's integers and Python's part ways here, so only a wary run can go on. */
export const needWary = () => {
  machine.doubted = !machine.wary;
  if (machine.doubted) halt();
};

export const isInt64 = (x) => typeof x !== "bigint" || BigInt.asIntN(64, x) === x;

export const onBig = (op, a, b) => {
  const found = op.big(a, b);
  if (!machine.wary && ![a, b, found].every(isInt64)) needWary();
  return op.least ? asFloat(found) : asInt(found);
};

export const onIntegers = (op, a, b) => {
  if (op === POWER ? b < 0 : !b && (op === MODULO || op === FLOOR_DIVIDE)) {
    needWary();
    return asFloat(op.real(real(a), real(b)));
  }
  if (typeof a !== "bigint" && typeof b !== "bigint") {
    const found = op.real(+a, +b);
    if (op.least) return asFloat(found);
    // JavaScript's own powers may be off in the last bit.
    if (Math.abs(found) < (op === POWER ? 2 ** 40 : 2 ** 53))
      return (op === POWER ? Math.round(found) : found) + 0;
  }
  spend(20);
  return onBig(op, BigInt(a), BigInt(b));
};

export const isNumpys = (x) =>
  x instanceof Int64 || (machine.numpysTruths && typeof x === "boolean");

export const onInt64 = (op, a, b) => {
  spend(10);
  if (op.least) return onIntegers(op, a, b);
  if (!isInt64(a) || !isInt64(b)) fail("OverflowError");
  if (op === POWER && b < 0) fail("ValueError");
  const found = !b && (op === MODULO || op === FLOOR_DIVIDE) ? 0 : onIntegers(op, a, b);
  return new Int64(typeof found === "bigint" ? asInt(BigInt.asIntN(64, found)) : found);
};

/** An object may have kept an array that its operator gave, and a view is never taken as spare. */
export const guarded = (x) => (x instanceof NdArray ? located(x, ELLIPSIS) : x);

export const overloaded = (name, a, b) =>
  guarded(a?.[`$__${name}__`]?.(b) ?? b?.[`$__r${name}__`]?.(a) ?? fail("TypeError"));

export const operate = (op, a, b, spare) =>
  a instanceof NdArray || (b instanceof NdArray && (typeof a === "number" || !a?.classes))
    ? onArrays(op, a, b, spare)
    : onOthers(op, a, b);

export const onOthers = (op, a, b) => {
  if (typeof a === "bigint" && typeof b === "bigint" && op !== POWER) return onBig(op, a, b);
  const rank = Math.max(rankOf(a), rankOf(b));
  if (rank === FLOAT) return asFloat(op.real(real(a), real(b)));
  if (rank === BOOL && op.truths === op.big) return op.big(a, b) !== 0;
  if (rank <= INT && machine.wary && (isNumpys(a) || isNumpys(b)))
    return onInt64(op, bare(a), bare(b));
  if (rank <= INT) return onIntegers(op, a, b);
  if (rank === COMPLEX) return (op.complex ?? halt)(complexOf(a), complexOf(b));
  return op.other?.(a, b) ?? overloaded(op.name, a, b);
};

export const onArrays = (op, x, y, spare) => {
  const a = x instanceof NdArray ? x : y instanceof NdArray ? briefly(x) : asArray(x);
  const b = y instanceof NdArray ? y : briefly(y);
  const kind = Math.max(a.kind, b.kind);
  if (kind === FLOAT && op.loop) return combined(a, b, op.loop, FLOAT, spare);
  return onKind(op, a, b, Math.max(kind, op.least ?? (op.truths ? BOOL : INT)), spare);
};

export const onKind = (op, a, b, kind, spare) => {
  if (kind >= COMPLEX) {
    const loop = loopOf((kind === COMPLEX && op.complex) || halt);
    return combined(converted(a, kind), converted(b, kind), loop, kind);
  }
  let rule = kind === BOOL ? op.truths : op.loop ? null : op.real;
  if (kind === INT && op === POWER)
    rule = (p, q) => (q < 0 ? fail("ValueError") : Math.round(p ** q));
  if (kind === INT && (op === MODULO || op === FLOOR_DIVIDE)) rule = (p, q) => q && op.real(p, q);
  return combined(a, b, rule ? loopOf(rule) : op.loop, kind, spare);
};

export const add = (a, b, spare) => {
  if (typeof a !== "number" || typeof b !== "number") return operate(ADD, a, b, spare);
  const sum = a + b;
  return Math.floor(sum) !== sum || ((a | 0) === a && (b | 0) === b) ? sum : operate(ADD, a, b);
};

export const subtract = (a, b, spare) => {
  if (typeof a !== "number" || typeof b !== "number") return operate(SUBTRACT, a, b, spare);
  const rest = a - b;
  return Math.floor(rest) !== rest || ((a | 0) === a && (b | 0) === b)
    ? rest
    : operate(SUBTRACT, a, b);
};

export const multiply = (a, b, spare) => {
  if (typeof a !== "number" || typeof b !== "number") return operate(MULTIPLY, a, b, spare);
  const product = a * b;
  if (Math.floor(product) !== product) return product;
  return (a | 0) === a && (b | 0) === b && Math.abs(product) < 2 ** 53
    ? product + 0
    : operate(MULTIPLY, a, b);
};

export const divide = (a, b, spare) =>
  typeof a === "number" && typeof b === "number" ? asFloat(a / b) : operate(DIVIDE, a, b, spare);

/** Whether the floor of a quotient in doubles is exact. */
export const dividesPlainly = (a, b) =>
  Number.isInteger(a) && Number.isInteger(b) && b > 0 && Math.abs(a) + b < 2 ** 53;

export const floorDivide = (a, b) =>
  isSmall(a) && isSmall(b) && a >= 0 && b > 0 ? (a / b) | 0 : wideQuotient(a, b);

export const wideQuotient = (a, b) =>
  dividesPlainly(a, b) ? Math.floor(a / b) : operate(FLOOR_DIVIDE, a, b);

export const modulo = (a, b) =>
  isSmall(a) && isSmall(b) && a >= 0 && b > 0 ? (a % b) | 0 : wideRemainder(a, b);

export const wideRemainder = (a, b) =>
  dividesPlainly(a, b) ? a - Math.floor(a / b) * b : operate(MODULO, a, b);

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

export const addInPlace = (a, b, spare) => {
  if (!Array.isArray(a) || a.isTuple) return updated(a, add(a, b, spare));
  for (const entry of [...iterate(b)]) a.push(entry);
  return a;
};

export const negative = (a) =>
  typeof a === "number"
    ? 0 - a
    : (guarded(a.$__neg__?.()) ?? (a.kind === BOOL ? fail("TypeError") : multiply(a, -1)));

export const invert = (a) =>
  rankOf(a) === BOOL || a.kind === BOOL ? equal(a, false) : subtract(-1, a);

export const absoluteEntries = (x) => ufunc(x, dropSigns, modulus, null, FLOAT);

export const dropSigns = (data) => {
  for (let k = 0; k < data.length; k++) data[k] = Math.abs(data[k]);
};

export const absolute = (a) => {
  if (typeof a === "number") return Math.abs(a);
  if (a instanceof Complex) return asFloat(modulus(a));
  return rankOf(a) <= INT ? multiply(a, a < 0 ? -1 : 1) : (a.$__abs__?.() ?? absoluteEntries(a));
};

export const realDot = (count, a, p, b, q) => {
  let sum = 0;
  for (let k = 0; k < count; k++) sum += a[p + k] * b[q + k];
  return sum;
};

export const complexDot = (count, a, p, b, q) => {
  let sum = new Complex(0, 0);
  for (let k = 0; k < count; k++) sum = ADD.complex(sum, complexProduct(a[p + k], b[q + k]));
  return sum;
};

export const matrixProduct = (x, y) => {
  if (x.$__matmul__) return x.$__matmul__(y);
  const a = asArray(x);
  const b = asArray(y);
  const count = a.shape.at(-1);
  const kind = Math.max(a.kind, b.kind, INT);
  if (b.shape.length > 2) halt();
  if (!count || count !== b.shape[0]) fail("ValueError");
  const left = valuesAs(a, kind);
  const right = valuesAs(b.shape.length > 1 ? transposed(b) : b, kind);
  const dot = kind === COMPLEX ? complexDot : realDot;
  spend((a.size * b.size) / count);
  const data = roomFor(((a.size / count) * b.size) / count, kind);
  for (let p = 0, k = 0; p < a.size; p += count) {
    for (let q = 0; q < b.size; q += count) data[k++] = dot(count, left, p, right, q);
  }
  if (kind === INT) allSafe(data);
  const shape = a.shape.slice(0, -1);
  if (b.shape.length > 1) shape.push(b.shape[1]);
  return result(data, shape, kind);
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
    if (rankOf(x) <= INT) return typeof x === "boolean" ? +x : bare(x);
    if (typeof x === "string")
      return /^\s*[-+]?\d+\s*$/.test(x) ? asInt(BigInt(x.replace("+", ""))) : fail("ValueError");
    const found = rounding(real(x));
    if (isExact(found)) return found + 0;
    return Number.isFinite(found)
      ? BigInt(found)
      : fail(Number.isNaN(found) ? "ValueError" : "OverflowError");
  };
