// Round numbers within a range, the same ones that matplotlib's locators give.

import { times } from "./arrays.js";

/** @typedef {{bins: number, steps?: number[], whole?: boolean, fewest?: number}} Rule */

const FINE_STEPS = [
  0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 15,
];

/** @param {number} x */
export const decadeOf = (x) => Math.floor(Math.log10(x));

/** @type {(low: number, high: number, step: number) => number[]} The first and last lie outside. */
export const multiples = (low, high, step) => {
  const first = Math.floor(low / step + 1e-10);
  const count = Math.ceil(high / step - 1e-10) - first + 1;
  return times(Math.min(count, 1000), (k) => (first + k) * step);
};

/** @type {(low: number, high: number, rule: Rule) => number[]} */
export const roundNumbers = (low, high, { bins, steps = FINE_STEPS, whole, fewest = 2 }) => {
  const scale = 10 ** decadeOf((high - low) / bins);
  const sizes = steps
    .map((step) => step * scale)
    .filter((step) => !whole || step < 1 || Math.abs(step - Math.round(step)) < 1e-3);
  const least = whole && Math.floor(high) - Math.ceil(low) >= 1 ? 1 : 0;
  /** @type {number[]} */
  let found = [];
  for (let k = sizes.findIndex((step) => step >= (high - low) / bins); k >= 0; k--) {
    found = multiples(low, high, Math.max(sizes[k], least));
    if (found.filter((x) => x >= low && x <= high).length >= fewest) break;
  }
  return found;
};

/**
 * The powers of ten to mark between two exponents.
 * @type {(low: number, high: number, most: number) => {decades: number[], stride: number}}
 */
export const decadesIn = (low, high, most) => {
  const first = Math.ceil(low);
  const count = Math.floor(high) - first + 1;
  const wanted = Math.min(most, Math.ceil(count / (Math.floor(count / (most + 1)) + 1)));
  if (wanted < 2) return { decades: times(count, (k) => first + k), stride: 1 };
  let stride = Math.floor((count - 1) / (wanted - 1));
  if (stride < count / wanted) stride = Math.floor(count / wanted);
  const least = Math.max(count - stride * wanted, 0);
  const aligned = ((-first % stride) + stride) % stride;
  const fits = aligned >= least && aligned < Math.min(count - stride * (wanted - 1), stride);
  return { decades: times(count, (k) => first + (fits ? aligned : least) + k * stride), stride };
};

/** @type {(places: number[]) => number[]} At most ten of some places, with the one nearest zero. */
export const thinnedPlaces = (places) => {
  const stride = Math.ceil(places.length / 10);
  const sizes = places.map(Math.abs);
  const phase = sizes.indexOf(Math.min(...sizes)) % stride;
  return places.filter((_, k) => k % stride === phase);
};
