// Python's numbers. A JavaScript number is an int if it is whole, and else a float.

import { NdArray, valuesOf } from "./arrays.js";
import { fail } from "./errors.js";

/** A float that happens to be whole. */
export class Whole {
  constructor(value) {
    this.value = value;
  }
}

/** One of NumPy's integers, in a wary run. Any other run takes them for Python's. */
export class Int64 {
  constructor(value) {
    this.value = value;
  }

  valueOf() {
    return this.value;
  }
}

export const bare = (x) => (x instanceof Int64 ? x.value : x);

export class Complex {
  constructor(re, im) {
    this.re = re;
    this.im = im;
  }
}

export const BOOL = 0;
export const INT = 1;
export const FLOAT = 2;
export const COMPLEX = 3;
export const OTHER = 4;

export const rankOf = (x) => {
  if (typeof x === "number") return Number.isInteger(x) ? INT : FLOAT;
  if (x instanceof Whole) return FLOAT;
  if (typeof x === "boolean") return BOOL;
  if (typeof x === "bigint" || x instanceof Int64) return INT;
  return x instanceof Complex ? COMPLEX : OTHER;
};

export const asFloat = (x) => (Number.isInteger(x) ? new Whole(x) : x);

export const asInt = (big) =>
  big < 9007199254740992n && big > -9007199254740992n ? Number(big) : big;

/** Any real value as a JavaScript number. */
export const real = (x) => {
  if (typeof x === "number") return x;
  if (x instanceof Whole) return x.value;
  if (x instanceof NdArray && x.size === 1 && x.kind < COMPLEX) return valuesOf(x)[0];
  return rankOf(x) <= INT ? Number(x) : real(x?.$__float__?.() ?? fail("TypeError"));
};

export const indexOf = (x) => {
  if (Number.isInteger(x)) return x;
  return rankOf(x) <= INT || (x?.kind === INT && !x.shape.length) ? real(x) : fail("TypeError");
};

export const unboxed = (x) => (x instanceof Whole ? x.value : NaN);

/** For a run of arithmetic that is tried in doubles first. NaN sends it the slow way. */
export const raw = (x) => (typeof x === "number" ? x : unboxed(x));

export const isExact = (x) => Math.abs(x) < 9007199254740992;

/** What a variable holds in a loop while its value is in the double beside it. */
export const UNBOXED = {};

export const isSmall = (x) => typeof x === "number" && (x | 0) === x;

export const complexOf = (x) => (x instanceof Complex ? x : new Complex(real(x), 0));

export const hypotenuse = (a, b) => {
  const square = a * a + b * b;
  return square > 1e-290 && square < 1e290 ? Math.sqrt(square) : Math.hypot(a, b);
};

export const modulus = (z) => hypotenuse(z.re, z.im);

export const complexProduct = (a, b) =>
  new Complex(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);

export const complexQuotient = (a, { re, im }) => {
  const scale = Math.max(Math.abs(re), Math.abs(im));
  const c = re / scale;
  const d = im / scale;
  const size = re * c + im * d;
  return new Complex((a.re * c + a.im * d) / size, (a.im * c - a.re * d) / size);
};

export const complexExp = ({ re, im }) =>
  new Complex(Math.exp(re) * Math.cos(im), im && Math.exp(re) * Math.sin(im));

export const complexLog = ({ re, im }) =>
  new Complex(Math.log(Math.hypot(re, im)), Math.atan2(im, re));

export const complexSqrt = ({ re, im }) => {
  const large = Math.sqrt((Math.hypot(re, im) + Math.abs(re)) / 2);
  const small = large && Math.abs(im) / (2 * large);
  const sign = im < 0 || Object.is(im, -0) ? -1 : 1;
  return re < 0 ? new Complex(small, sign * large) : new Complex(large, sign * small);
};

export const complexSin = ({ re, im }) =>
  new Complex(Math.sin(re) * Math.cosh(im), Math.cos(re) * Math.sinh(im));

export const complexCos = ({ re, im }) =>
  new Complex(Math.cos(re) * Math.cosh(im), -Math.sin(re) * Math.sinh(im));

export const complexPower = (a, b) => {
  if (b.re === 2 && !b.im) return complexProduct(a, a);
  if (b.im || !Number.isInteger(b.re) || Math.abs(b.re) > 100) {
    return a.re || a.im ? complexExp(complexProduct(b, complexLog(a))) : a;
  }
  let result = new Complex(1, 0);
  for (let n = Math.abs(b.re), square = a; n; n >>= 1, square = complexProduct(square, square)) {
    if (n & 1) result = complexProduct(result, square);
  }
  return b.re < 0 ? complexQuotient(new Complex(1, 0), result) : result;
};

export const remainder = (a, b) => {
  const rest = a % b;
  return rest && rest < 0 !== b < 0 ? rest + b : rest || (b ? 0 * b : rest);
};

export const floorQuotient = (a, b) => (b ? Math.round((a - remainder(a, b)) / b) : a / b);

export const halfEven = (x) => {
  const up = Math.round(x);
  return up - x === 0.5 && up % 2 ? up - 1 : up;
};
