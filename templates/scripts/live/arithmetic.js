// The primitives that work number by number, as in explorable/live/arithmetic.py.

import {
  bits,
  floor,
  fraction,
  gcd,
  lowestTerms,
  MAX_BITS,
  magnitude,
  toFloat,
  whole,
} from "./numbers.js";

/** @import { Loop } from "./arrays.js" */
/** @import { Fraction, Num } from "./numbers.js" */

/** @type {(a: number, b: number) => number} */
const modulo = (a, b) => {
  const rest = a % b;
  return rest && rest < 0 !== b < 0 ? rest + b : rest;
};

/** @type {Record<string, (a: number, b: number) => number>} */
const IN_FLOATS = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  floor_divide: (a, b) =>
    b ? Math.round((a - (a % b)) / b) - Number(a % b !== 0 && a % b < 0 !== b < 0) : a / b,
  remainder: modulo,
  power: (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b),
  absolute: Math.abs,
  rint: (a) => (Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a)),
  minimum: Math.min,
  maximum: Math.max,
  less: (a, b) => Number(a < b),
  less_equal: (a, b) => Number(a <= b),
  equal: (a, b) => Number(a === b),
  isnan: (a) => Number(Number.isNaN(a)),
  bitwise_and: (a, b) => (Number.isFinite(a + b) ? Number(BigInt(a) & BigInt(b)) : NaN),
};

/** @type {Record<string, Loop>} */
export const LOOPS = {
  add: (made, a, i, b, j) => {
    for (let k = 0; k < made.length; k++) made[k] = a[k * i] + b[k * j];
  },
  subtract: (made, a, i, b, j) => {
    for (let k = 0; k < made.length; k++) made[k] = a[k * i] - b[k * j];
  },
  multiply: (made, a, i, b, j) => {
    for (let k = 0; k < made.length; k++) made[k] = a[k * i] * b[k * j];
  },
  divide: (made, a, i, b, j) => {
    for (let k = 0; k < made.length; k++) made[k] = a[k * i] / b[k * j];
  },
  power: (made, a, i, b, j) => {
    for (let k = 0; k < made.length; k++)
      made[k] = b[k * j] === 2 ? a[k * i] * a[k * i] : IN_FLOATS.power(a[k * i], b[k * j]);
  },
};

/** @type {(a: Fraction, b: Fraction, sign: bigint) => Num} */
const sum = (a, b, sign) => {
  if (a.d === b.d) return fraction(a.n + sign * b.n, a.d);
  const common = gcd(a.d, b.d);
  return fraction(a.n * (b.d / common) + sign * b.n * (a.d / common), a.d * (b.d / common));
};

/** @type {(a: Fraction, b: Fraction) => bigint} */
const excess = (a, b) => a.n * b.d - b.n * a.d;

/** @type {(a: Fraction, b: Fraction) => bigint} */
const quotient = (a, b) => floor({ n: a.n * b.d * (b.n < 0n ? -1n : 1n), d: a.d * magnitude(b.n) });

/**
 * Each rule gives nothing where the answer is not a fraction.
 * @type {Record<string, (a: Fraction, b: Fraction) => Num | undefined>}
 */
const IN_FRACTIONS = {
  add: (a, b) => sum(a, b, 1n),
  subtract: (a, b) => sum(a, b, -1n),
  multiply: (a, b) => fraction(a.n * b.n, a.d * b.d),
  divide: (a, b) => (b.n ? fraction(a.n * b.d, a.d * b.n) : undefined),
  floor_divide: (a, b) => (b.n ? fraction(quotient(a, b), 1n) : undefined),
  remainder: (a, b) =>
    b.n ? fraction(a.n * b.d - quotient(a, b) * b.n * a.d, a.d * b.d) : undefined,
  power: (a, b) => {
    if (b.n % b.d || (!a.n && b.n < 0n)) return undefined;
    const { n, d } = lowestTerms(a);
    const times = magnitude(b.n / b.d);
    if (BigInt(Math.max(bits(n), bits(d)) - 1) * times > MAX_BITS) return undefined;
    return b.n < 0n ? fraction(d ** times, n ** times) : fraction(n ** times, d ** times);
  },
  absolute: ({ n, d }) => ({ n: magnitude(n), d }),
  floor: (a) => whole(floor(a)),
  rint: ({ n, d }) => {
    const nearest = floor({ n: 2n * n + d, d: 2n * d });
    return whole((2n * n + d) % (2n * d) ? nearest : nearest & ~1n);
  },
  minimum: (a, b) => (excess(a, b) > 0n ? b : a),
  maximum: (a, b) => (excess(a, b) < 0n ? b : a),
  less: (a, b) => whole(excess(a, b) < 0n),
  less_equal: (a, b) => whole(excess(a, b) <= 0n),
  equal: (a, b) => whole(!excess(a, b)),
  bitwise_and: (a, b) => whole(floor(a) & floor(b)),
};

const TESTS = ["less", "less_equal", "equal", "isnan"];

/**
 * A primitive of one or two numbers. Those in neither table are Math's: arcsin is its asin.
 * @type {(name: string, exact: boolean) => (a: any, b?: any) => Num}
 */
export const arithmetic = (name, exact) => {
  const inFloats = IN_FLOATS[name] ?? /** @type {any} */ (Math)[name.replace("arc", "a")];
  if (!exact) return inFloats;
  const rule = IN_FRACTIONS[name];
  const convert = TESTS.includes(name) ? whole : Number;
  return (a, b = a) =>
    (typeof a === "object" && typeof b === "object" ? rule?.(a, b) : undefined) ??
    convert(inFloats(toFloat(a), toFloat(b)));
};
