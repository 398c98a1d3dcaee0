// Numbers as text, character for character as in explorable/live/formatting.py.

import { floor, magnitude, meant, timesTenTo, toFloat } from "./numbers.js";

/** @import { Fraction, Num } from "./numbers.js" */

export const MINUS = "−";
const SIGNIFICANT = 6;
const LOWEST_PLAIN_EXPONENT = -9;
const SPEC = /^(?:(.)?([<>=^]))?([-+ ])?(z)?(0)?(\d*)([,_])?(?:\.(\d+))?(.?)$/su;

/** @param {Num} x */
const isNegative = (x) => (typeof x === "number" ? x : x.n) < 0;

/** @param {Num} x */
const truthOf = (x) => (toFloat(x) ? "True" : "False");

/**
 * A number as the page shows it.
 * @type {(x: Num, spec: string, kind: string) => string}
 */
export const formatEntry = (x, spec, kind) => {
  if (kind === "bool" && !spec) return truthOf(x);
  if (Number.isNaN(x)) return "undefined";
  const sign = isNegative(x) ? MINUS : spec.includes("+") ? "+" : "";
  if (x === Infinity || x === -Infinity) return `${sign}∞`;
  if (!spec) return sign + short(absolute(typeof x === "number" ? meant(x) : x));
  return asPython(x, kind === "float" ? spec.replace(/d$/, ".0f") : spec, kind).replaceAll(
    "-",
    MINUS,
  );
};

/**
 * What Python's `format` gives.
 * @type {(x: Num, spec: string, kind: string) => string}
 */
export const asPython = (x, spec, kind) => {
  if (kind === "bool" && !spec) return truthOf(x);
  const [, fill, align, plus, z, zero, width, comma, places, style] = SPEC.exec(spec) ?? [];
  const near = toFloat(x) * (style === "%" ? 100 : 1);
  const whole = kind !== "float" && "d".includes(style);
  let digits = Number.isNaN(near) ? "nan" : "inf";
  if (whole && (typeof x === "object" || Number.isFinite(x))) digits = `${floor(absolute(x))}`;
  else if (Number.isFinite(near)) digits = floatDigits(Math.abs(near), places, style.toLowerCase());
  if (comma) digits = digits.replace(/^\d+/, (run) => run.replace(/\B(?=(\d{3})+$)/g, comma));
  if (style === "%") digits += "%";
  if (style === "E" || style === "G") digits = digits.toUpperCase();
  const below = near < 0 || (!whole && Object.is(near, -0));
  const sign = below && (!z || /^[^e]*[1-9i]/i.test(digits)) ? "-" : (plus ?? "").replace("-", "");
  const room = Math.max(Number(width) - sign.length - digits.length, 0);
  const pad = (/** @type {number} */ count) => (fill ?? zero ?? " ").repeat(count);
  const side = align ?? (zero ? "=" : ">");
  if (side === "=") return sign + pad(room) + digits;
  const before = { "<": 0, "^": room >> 1 }[side] ?? room;
  return pad(before) + sign + digits + pad(room - before);
};

/** @type {(size: number, places: string | undefined, style: string) => string} */
const floatDigits = (size, places, style) => {
  if (!style && !places) {
    const [mantissa, exponent] = size.toExponential().split("e");
    const plain = Number(exponent) >= -4 && Number(exponent) < 16;
    return plain ? pointed(`${size}`) : mantissa + power(Number(exponent));
  }
  const [x, precision] = [absolute(size), Number(places ?? 6)];
  if (style === "f" || style === "%") return fixed(x, precision, true);
  const significant = style === "e" ? precision + 1 : Math.max(precision, 1);
  const exponent = exponentOf(x, significant, true);
  if (style !== "e" && exponent >= -4 && exponent < significant - (style ? 0 : 1)) {
    const digits = trimmed(fixed(x, significant - 1 - exponent, true));
    return style ? digits : pointed(digits);
  }
  const mantissa = fixed(timesTenTo(x, -exponent), significant - 1, true);
  return (style === "e" ? mantissa : trimmed(mantissa)) + power(exponent);
};

/**
 * Six digits, or all those before the point, without trailing zeros.
 * @param {Fraction} x
 */
const short = (x) => {
  const exponent = exponentOf(x, SIGNIFICANT, false);
  if (exponent >= LOWEST_PLAIN_EXPONENT) {
    return trimmed(fixed(x, Math.max(SIGNIFICANT - 1 - exponent, 0), false));
  }
  return `${trimmed(fixed(timesTenTo(x, -exponent), SIGNIFICANT - 1, false))}e${MINUS}${-exponent}`;
};

/** @type {(x: Num) => Fraction} */
const absolute = (x) => {
  if (typeof x === "object") return { n: magnitude(x.n), d: x.d };
  let [n, d] = [Math.abs(x), 1n];
  while (n % 1) [n, d] = [n * 2, d * 2n];
  return { n: BigInt(n), d };
};

/**
 * A tie goes to the even digit, as in Python, or else up.
 * @type {(x: Fraction, places: number, even: boolean) => string}
 */
const rounded = (x, places, even) => {
  const { n, d } = timesTenTo(x, places);
  const up = (2n * n + d) / (2n * d);
  return `${even && !((2n * n + d) % (2n * d)) ? up & ~1n : up}`;
};

/** @type {(x: Fraction, places: number, even: boolean) => string} */
const fixed = (x, places, even) => {
  const digits = rounded(x, places, even).padStart(places + 1, "0");
  return places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
};

/**
 * The power of ten of a number's first digit, once it is rounded.
 * @type {(x: Fraction, significant: number, even: boolean) => number}
 */
const exponentOf = (x, significant, even) => {
  if (!x.n) return 0;
  let exponent = `${x.n}`.length - `${x.d}`.length - 1;
  while (rounded(x, significant - 1 - exponent, even).length > significant) exponent++;
  return exponent;
};

/** @param {number} exponent */
const power = (exponent) =>
  `e${exponent < 0 ? "-" : "+"}${`${Math.abs(exponent)}`.padStart(2, "0")}`;

/** @param {string} digits */
const pointed = (digits) => (digits.includes(".") ? digits : `${digits}.0`);

/** @param {string} digits */
const trimmed = (digits) => (digits.includes(".") ? digits.replace(/\.?0*$/, "") : digits);
