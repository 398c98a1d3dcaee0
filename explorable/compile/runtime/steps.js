// Running a page's compiled steps, and handing their results to its script.

import { asArray, NdArray, newArray, valuesOf } from "./arrays.js";
import { Dict, iterate, pairsOf } from "./containers.js";
import { halt, machine } from "./errors.js";
import { asFloat, FLOAT, INT, rankOf } from "./scalars.js";
import { forHost, formatted, host, KINDS, text } from "./text.js";

export const BUDGET = 6e7;

export const visit = { controls: [], printed: "", strokes: [], names: "" };

export const begin = (...controls) => {
  Object.assign(machine, { fuel: BUDGET, trying: 0 });
  Object.assign(visit, { controls, printed: "", strokes: [], names: "" });
};

export const sliderValue = () => {
  const [{ shape, data }, kind] = visit.controls.shift();
  if (shape.length) return Object.assign(asArray(data), { shape, kind });
  if (kind < INT) return Boolean(data[0]);
  return kind === INT ? data[0] : asFloat(data[0]);
};

export const choiceValue = (options) => pairsOf(options)[visit.controls.shift()[0].data[0]][1];

export const print = (sep = " ", end = "\n", _flush = false, values = []) => {
  visit.printed += values.map(text).join(sep ?? " ") + (end ?? "\n");
  return null;
};

export const words = (x) => ({ shape: [], data: [x] });

/** A value for the graph, which was traced on arrays of some shape. Null is any length. */
export const handed = (x, lengths, kind = FLOAT) => {
  if (typeof x === "string" || typeof x === "bigint")
    return words(typeof x === "string" ? x : forHost(x));
  const a = asArray(x);
  const fits =
    a.shape.length === lengths.length && lengths.every((n, k) => (n ?? a.shape[k]) === a.shape[k]);
  return fits && (a.kind <= kind || !a.size)
    ? { shape: a.shape, data: valuesOf(a).slice() }
    : halt();
};

export const isWord = (x) => typeof x === "string";

/** The text of {{ x:spec }}. */
export const wording = (x, spec, bracket) => {
  const items = x?.[Symbol.iterator] && !isWord(x) ? [...iterate(x)] : null;
  if (items?.some(isWord))
    return items.map((entry) => wording(entry, isWord(entry) ? "" : spec)).join(", ");
  if (rankOf(x) <= FLOAT) return host.format(words(forHost(x)), spec, KINDS[rankOf(x)], bracket);
  if (!items && x?.kind === undefined) return host.withTrueMinus(formatted(x, spec));
  const a = asArray(items ?? x);
  return host.format(handed(a, a.shape), spec, KINDS[a.kind], bracket);
};

/** Stands for an Axes, and for all that its methods give: it notes their arguments. */
export const sketch = new Proxy(() => {}, {
  get: (_, name) => {
    if (name === "withKeywords")
      return (args, keywords) => sketch(...args, ...keywords.map(([, value]) => value));
    if (name[0] !== "$" || (name[1] === "_" && name !== "$__getitem__")) return undefined;
    visit.names += name;
    return sketch;
  },
  apply: (_target, _this, args) => {
    const leaves = (x) => {
      if (x === sketch) return;
      if (x?.isTuple) x.forEach(leaves);
      else if (x instanceof Dict) for (const [, value] of pairsOf(x)) leaves(value);
      else visit.strokes.push(x instanceof NdArray ? newArray(x) : Array.isArray(x) ? [...x] : x);
    };
    args.forEach(leaves);
    return sketch;
  },
});

/**
 * The arguments of a sketch that vary. For each, `plan` has the lengths of an array, the pattern of
 * a label, or what a fixed one must still be: its text, or the sum of its sizes.
 */
export const geometry = (names, plan) => {
  if (names !== visit.names || plan.length !== visit.strokes.length) halt();
  return plan.flatMap(({ lengths, pattern, is, total }, k) => {
    const value = visit.strokes[k];
    if (lengths) return [handed(value, lengths)];
    if (pattern) return (new RegExp(pattern).exec(value) ?? halt()).slice(1).map(words);
    if (is !== undefined && value !== is) halt();
    const size = (sum, x) => sum + (Number.isFinite(x) ? Math.abs(x) : 0);
    if (
      total !== undefined &&
      !(Math.abs(valuesOf(asArray(value)).reduce(size, 0) - total) <= 1e-6 * total)
    )
      halt();
    return [];
  });
};
