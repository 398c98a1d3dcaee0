// Inner loops that need machine words or flat memory. explorable/library/kernels.py describes each.

import { NdArray, valuesOf } from "./arrays.js";
import { spend } from "./errors.js";
import { asFloat, COMPLEX, Complex } from "./scalars.js";

export const wordProduct = (a, b) => Math.imul(a, b) >>> 0;

/** PCG's multiplier, its state and its increment are each kept as eight digits of 16 bits. */
export const digitsOf = (x) =>
  Int32Array.from({ length: 8 }, (_, k) => Number((BigInt(x) >> BigInt(16 * k)) & 0xffffn));

export const pcgStream = (state, increment, multiplier) => ({
  state: digitsOf(state),
  increment: digitsOf(increment),
  multiplier: digitsOf(multiplier),
  next: new Int32Array(8),
  drawn: new Uint32Array(2),
});

export const pcgDraw = (stream) => {
  const { state, increment, multiplier, next, drawn } = stream;
  for (let k = 0, carry = 0; k < 8; k++) {
    let sum = carry + increment[k];
    for (let j = 0; j <= k; j++) sum += state[j] * multiplier[k - j];
    next[k] = sum & 0xffff;
    carry = Math.floor(sum / 65536);
  }
  stream.state = next;
  stream.next = state;
  const lower = (next[0] ^ next[4]) | ((next[1] ^ next[5]) << 16);
  const upper = (next[2] ^ next[6]) | ((next[3] ^ next[7]) << 16);
  const turn = next[7] >> 10;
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
