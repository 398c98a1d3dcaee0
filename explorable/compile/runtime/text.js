// Values as text. The formats of numbers are those of the page's own script.

import { entryOf, NdArray, valuesOf } from "./arrays.js";
import { Dict, PySet, pairsOf } from "./containers.js";
import { halt } from "./errors.js";
import { toWhole } from "./operators.js";
import { asFloat, bare, COMPLEX, FLOAT, rankOf, real } from "./scalars.js";

export const host = {};

export const KINDS = ["bool", "int", "float"];

/** A number as the page's script has it. */
export const forHost = (x) => (typeof bare(x) === "bigint" ? { n: bare(x), d: 1n } : real(x));

export const formatted = (x, spec = "") => {
  const rank = rankOf(x);
  if (rank <= FLOAT) return host.asPython(forHost(x), spec, KINDS[rank]);
  if (x instanceof NdArray && !x.shape.length)
    return formatted(entryOf(valuesOf(x)[0], x.kind), spec);
  if (rank === COMPLEX) {
    const part = (value, sign) =>
      formatted(asFloat(value), sign + spec).replace(spec ? /$^/ : /\.0$/, "");
    if (!spec && Object.is(x.re, 0)) return `${part(x.im, "")}j`;
    const both = `${part(x.re, "")}${part(x.im, "+")}j`;
    return spec ? both : `(${both})`;
  }
  const [, fill = " ", side, width, most] =
    /^(?:(.)?([<>^]))?(\d*)(?:\.(\d+))?s?$/su.exec(spec) ?? halt();
  const letters = [...(typeof x === "string" ? x : (x?.$__str__?.() ?? repr(x)))].slice(0, most);
  const room = Math.max(Number(width) - letters.length, 0);
  const before = { ">": room, "^": room >> 1 }[side] ?? 0;
  return fill.repeat(before) + letters.join("") + fill.repeat(room - before);
};

export const text = (x) => (typeof x === "string" ? x : formatted(x));

export const repr = (x) => {
  if (x === null) return "None";
  if (rankOf(x) <= COMPLEX) return formatted(x);
  if (typeof x === "string") {
    const quote = x.includes("'") && !x.includes('"') ? '"' : "'";
    const escaped = JSON.stringify(x).slice(1, -1).replaceAll('\\"', '"');
    return quote + escaped.replaceAll(quote, `\\${quote}`) + quote;
  }
  if (Array.isArray(x)) {
    const inner = x.map(repr).join(", ");
    return x.isTuple ? `(${inner}${x.length === 1 ? "," : ""})` : `[${inner}]`;
  }
  if (!(x instanceof Dict) || x instanceof PySet) return x.$__repr__?.() ?? halt();
  return `{${pairsOf(x)
    .map((pair) => pair.map(repr).join(": "))
    .join(", ")}}`;
};

export const percent = (template, values) => {
  const rest = values?.isTuple ? [...values] : [values];
  return template.replace(/%(-?)([+ ]?0?\d*(?:\.\d+)?)(.)/g, (_, left, spec, letter) => {
    if (letter === "%") return "%";
    const [value, side] = [rest.shift(), left ? "<" : ""];
    if ("sr".includes(letter))
      return formatted(letter === "s" ? text(value) : repr(value), (side || ">") + spec);
    if ("di".includes(letter)) return formatted(toWhole(Math.trunc)(value), `${side}${spec}d`);
    return "efgEG".includes(letter) ? formatted(value, side + spec + letter) : halt();
  });
};

export const filledIn = (template, args, keywords) => {
  let next = 0;
  return template.replace(/\{\{|\}\}|\{(\w*)(?::([^{}]*))?\}|\{/g, (whole, name, spec) => {
    if (name === undefined) return whole[1] ?? halt();
    const value = /^\d*$/.test(name) ? args[name || next++] : keywords.get(name);
    return value === undefined ? halt() : formatted(value, spec);
  });
};

/** Python's round(x, places), which goes by the decimals that a float really has. */
export const roundedTo = (x, places) =>
  asFloat(Number(formatted(x, `.${+places}f`).replace("inf", "Infinity")));
