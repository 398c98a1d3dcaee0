// Running a page's compiled steps, and handing their results to its script.

import { asArray, valuesOf } from "./arrays.js";
import { iterate, pairsOf } from "./containers.js";
import { BUDGET, halt, machine } from "./errors.js";
import { asFloat, bare, FLOAT, INT, rankOf } from "./scalars.js";
import { forHost, formatted, host, KINDS, text } from "./text.js";

export const visit = { controls: [], printed: "", strokes: [], variant: null };

export const begin = (...controls) => {
  Object.assign(machine, { fuel: BUDGET, trying: 0 });
  Object.assign(visit, { controls, printed: "" });
};

/** Gives way to a wary copy of the script, once a run has had to know whose integers it had. */
export const untilDoubted = (functions, makeWary) => {
  let wary;
  return functions.map((run, k) => (controls) => {
    if (!wary) {
      const found = run(controls);
      if (!machine.doubted) return found;
      wary = makeWary();
    }
    return wary[k](controls);
  });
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

/** Lists all that a value holds, however deep, so that a change in place shows. */
export const contentsOf = (value) => {
  const [found, met] = [[], new Set([value])];
  for (const holder of met) {
    const parts = Array.isArray(holder)
      ? holder
      : holder instanceof Map
        ? [...holder.values()]
        : Object.values(holder);
    found.push(parts.slice());
    for (const part of parts) if (part && typeof part === "object") met.add(part);
  }
  return { found, met };
};

/** The variables that some steps left, which serve again until a control of theirs moves. */
export class Memory {
  constructor() {
    this.functions = new WeakSet();
  }

  holds(controls) {
    const [before, now] = [this.controls, controls.map(({ data }) => data).join()];
    this.controls = now;
    if (before !== now || !this.contents) return false;
    return contentsOf(this.values).found.every((parts, k) => {
      const old = this.contents[k];
      return parts.length === old?.length && parts.every((part, j) => Object.is(part, old[j]));
    });
  }

  keep(values) {
    const { found, met } = contentsOf(values);
    // A closure or a generator can change unseen. A function that an earlier run met is neither.
    const functions = found.flatMap((parts) => parts.filter((x) => typeof x === "function"));
    const sealed = [...met].some((x) => x.next) || functions.some((x) => !this.functions.has(x));
    for (const each of functions) this.functions.add(each);
    this.values = values;
    this.contents = sealed ? null : found;
  }
}

export const words = (x) => ({ shape: [], data: [x] });

/** A value for the graph, which was traced on arrays of some shape. Null is any length. */
export const handed = (x, lengths, kind = FLOAT) => {
  if (typeof x === "string" || typeof bare(x) === "bigint")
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
