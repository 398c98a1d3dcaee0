// Noting the calls that compiled code makes to matplotlib, as explorable/figures/sketch.py does.

import { asArray, NdArray, newArray, valuesOf } from "./arrays.js";
import { Dict, iterate, pairsOf, tuple } from "./containers.js";
import { halt } from "./errors.js";
import { handed, visit, words } from "./steps.js";
import { text } from "./text.js";

/** Its methods give what the code needs from some calls, such as the axes of subplots. */
export class Answers {}

export const asGiven = (x) => {
  if (x instanceof NdArray) return newArray(x);
  if (x instanceof Dict) return new Dict(pairsOf(x).map(([key, part]) => [key, asGiven(part)]));
  if (!Array.isArray(x)) return x;
  return x.isTuple ? tuple(x.map(asGiven)) : x.map(asGiven);
};

/** Stands for what a stroke gave, or for something that can be reached from there. */
export const sketchOf = (base, route) => {
  const at = (key) => sketchOf(base, `${route}[${text(key)}]`);
  const withKeywords = (args, keywords) => {
    const given = [tuple(args.map(asGiven)), asGiven(new Dict(keywords))];
    const made = sketchOf(visit.strokes.push(tuple([self, ...given])) - 1, "");
    const answer = Answers.prototype[`$${route.split(".").at(-1)}`];
    return answer ? answer.unbound(made, route, ...given) : made;
  };
  const own = { $base_: base, $route_: route, $__getitem__: at, withKeywords };
  own.unpacked = (count) => Array.from({ length: count }, (_, k) => at(k));
  const self = new Proxy((...args) => withKeywords(args, []), {
    get: (_, name) => {
      if (Object.hasOwn(own, name)) return own[name];
      const isPublic = name[0] === "$" && name[1] !== "_";
      return isPublic ? sketchOf(base, `${route}.${name.slice(1)}`) : undefined;
    },
  });
  return self;
};

export const finishSheet = (variantOf) => {
  const { strokes } = visit;
  Object.assign(visit, { strokes: [], variant: (...known) => variantOf(strokes, ...known) });
};

export const sketchFigure = (draw, count, variantOf) => {
  const { strokes } = visit;
  visit.strokes = [];
  try {
    draw(...Array.from({ length: count }, (_, k) => sketchOf(-2 - k, "")));
    finishSheet(variantOf);
  } finally {
    visit.strokes = strokes;
  }
};

/**
 * The results for one argument. Its plan has the lengths of an array, the pattern of a label, the
 * words of a list, or what a fixed one must still be: its text, or the sum of its sizes.
 */
export const leafResults = (value, { lengths, pattern, words: known, is, total }) => {
  if (lengths) return [handed(value, lengths)];
  if (pattern) return (new RegExp(pattern).exec(value) ?? halt()).slice(1).map(words);
  if (known) {
    const picks = [...iterate(value)].map((word) => known.indexOf(word));
    return picks.includes(-1) ? halt() : [handed(picks, [null])];
  }
  if (is !== undefined && `${value}` !== is) halt();
  const size = (sum, x) => sum + (Number.isFinite(x) ? Math.abs(x) : 0);
  const found = total === undefined ? 0 : valuesOf(asArray(value)).reduce(size, 0);
  return Math.abs(found - total) > 1e-5 * total + 1e-7 ? halt() : [];
};

/** The variant that was drawn, and then the live arguments of every variant; null if absent. */
export const geometry = (found, plans) => {
  const [met, row] = found ?? halt();
  const results = [words(met)];
  plans.forEach((strokes, number) => {
    strokes.forEach(([optional, leaves], k) => {
      const values = number === met ? row[k] : null;
      if (optional) results.push(words(values ? 1 : 0));
      leaves.forEach((plan, position) => {
        results.push(
          ...(values ? leafResults(values[position], plan) : Array(plan.count).fill(null)),
        );
      });
    });
  });
  return results;
};
