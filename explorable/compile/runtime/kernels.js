// Inner loops that need machine words or flat memory. explorable/library/kernels.py describes each.

import { NdArray, valuesOf } from "./arrays.js";
import { spend } from "./errors.js";
import { asFloat, COMPLEX, Complex } from "./scalars.js";

export const wordProduct = (a, b) => Math.imul(a, b) >>> 0;

/** PCG's multiplier, its state and its increment are each kept as four words. */
export const wordsOf = (x) =>
  Uint32Array.from({ length: 4 }, (_, k) => Number(BigInt.asUintN(32, x >> BigInt(32 * k))));

export const pcgStream = (seed) => {
  const multiplier = 0x2360ed051fc65da44385df649fccf645n;
  const [start, step] = [0, 4].map((at) =>
    [1, 0, 3, 2].reduce((upper, k) => (upper << 32n) + BigInt(seed[at + k]), 0n),
  );
  const increment = 2n * step + 1n;
  return {
    state: wordsOf((increment + start) * multiplier + increment),
    increment: wordsOf(increment),
    multiplier: wordsOf(multiplier),
    drawn: new Uint32Array(2),
  };
};

/** The upper word of a product. The double's error is far too small to change it. */
export const carried = (a, b) => ((a * b - wordProduct(a, b)) / 4294967296 + 0.5) >>> 0;

export const pcgDraw = ({ state: s, increment, multiplier: m, drawn }) => {
  const first = increment[0] + wordProduct(s[0], m[0]);
  let second = increment[1] + ((first / 4294967296) | 0) + carried(s[0], m[0]);
  second += wordProduct(s[0], m[1]) + wordProduct(s[1], m[0]);
  let third =
    increment[2] + ((second / 4294967296) | 0) + carried(s[0], m[1]) + carried(s[1], m[0]);
  let fourth = increment[3] + Math.imul(s[3], m[0]);
  for (let k = 0; k < 3; k++) {
    third += wordProduct(s[k], m[2 - k]);
    fourth += carried(s[k], m[2 - k]) + Math.imul(s[k], m[3 - k]);
  }
  s[0] = first;
  s[1] = second;
  s[2] = third;
  s[3] = fourth + ((third / 4294967296) | 0);
  const lower = s[0] ^ s[2];
  const upper = s[1] ^ s[3];
  const turn = s[3] >>> 26;
  const low = turn & 32 ? upper : lower;
  const high = turn & 32 ? lower : upper;
  drawn[0] = (low >>> turn) | ((high << 1) << ~turn);
  drawn[1] = (high >>> turn) | ((low << 1) << ~turn);
  return asFloat((drawn[1] * 2097152 + (drawn[0] >>> 11)) / 9007199254740992);
};

export const pcgBits = ({ drawn }, start, count) => {
  if (start === 32) return drawn[1];
  const low = drawn[0] >>> start;
  const spill = start + count - 32;
  if (spill < 0) return low & ((1 << count) - 1);
  return spill ? low + ((drawn[1] << -spill) >>> -spill) * (1 << (32 - start)) : low;
};

export const twisterStream = (key) => ({ key: Int32Array.from(key), position: 624 });

export const twisterWord = (stream) => {
  const { key } = stream;
  if (stream.position === 624) {
    for (let k = 0; k < 624; k++) {
      const joined = (key[k] & (1 << 31)) | (key[(k + 1) % 624] & 0x7fffffff);
      key[k] = key[(k + 397) % 624] ^ (joined >>> 1) ^ (-(joined & 1) & 0x9908b0df);
    }
    stream.position = 0;
  }
  let word = key[stream.position++];
  word ^= word >>> 11;
  word ^= (word << 7) & 0x9d2c5680;
  word ^= (word << 15) & 0xefc60000;
  return (word ^ (word >>> 18)) >>> 0;
};

export const twisterDouble = (stream) =>
  asFloat(((twisterWord(stream) >>> 5) * 67108864 + (twisterWord(stream) >>> 6)) / 2 ** 53);

export const turnTables = new Map();

/** The cosine and the sine of each step over half a turn, side by side. */
export const turnsOf = (count) => {
  if (!turnTables.has(count)) {
    const part = (_, k) => (k & 1 ? Math.sin : Math.cos)((2 * Math.PI * (k >> 1)) / count);
    turnTables.set(count, Float64Array.from({ length: count }, part));
  }
  return turnTables.get(count);
};

/** One round of Cooley and Tukey's method, which joins transforms of length `half`. */
export const butterflies = (re, im, turns, half, sign) => {
  const count = re.length;
  for (let k = 0, at = 0; k < half; k++, at += count / half) {
    const cos = turns[at];
    const sin = sign * turns[at + 1];
    for (let low = k; low < count; low += 2 * half) {
      const high = low + half;
      const a = re[high] * cos - im[high] * sin;
      const b = re[high] * sin + im[high] * cos;
      re[high] = re[low] - a;
      im[high] = im[low] - b;
      re[low] += a;
      im[low] += b;
    }
  }
};

export const byHalves = (a, sign) => {
  const count = a.shape.at(-1);
  spend(a.size * Math.log2(2 * count));
  const values = valuesOf(a);
  const re = new Float64Array(count);
  const im = new Float64Array(count);
  const data = [];
  for (let start = 0; start < a.size; start += count) {
    for (let k = 0, mirrored = 0; k < count; k++) {
      const value = values[start + k];
      re[mirrored] = a.kind === COMPLEX ? value.re : value;
      im[mirrored] = a.kind === COMPLEX ? value.im : 0;
      let bit = count >> 1;
      for (; mirrored & bit; bit >>= 1) mirrored ^= bit;
      mirrored |= bit;
    }
    for (let half = 1; half < count; half *= 2) butterflies(re, im, turnsOf(count), half, sign);
    for (let k = 0; k < count; k++) data.push(new Complex(re[k], im[k]));
  }
  return new NdArray(data, a.shape, COMPLEX);
};
