// Functions with keywords, classes, and the types that `isinstance` knows.
// A Python attribute is a property whose name starts with $, so it can never be JavaScript's own.

import { NdArray, WORDS } from "./arrays.js";
import { equal } from "./comparing.js";
import { Dict, iterate, listOf, PySet, pairsOf, Range, setOf, truth, tuple } from "./containers.js";
import { fail, halt } from "./errors.js";
import { Slice } from "./indexing.js";
import { toWhole } from "./operators.js";
import { asFloat, BOOL, COMPLEX, Complex, complexOf, FLOAT, INT, rankOf, real } from "./scalars.js";
import { text } from "./text.js";

/**
 * Lets a function take keywords. If it has *args or **kwargs, `positional` counts the parameters
 * before them, and its body takes both after all the named ones.
 */
export const define = (body, names, positional, takesMore) => {
  const withKeywords = (args, keywords) => {
    const given = args.slice(0, positional);
    const extra = takesMore && new Dict();
    for (let k = 0; k < keywords.length; k++) {
      const at = names.indexOf(keywords[k][0]);
      if (at >= 0) given[at] = keywords[k][1];
      else (extra || halt()).set(...keywords[k]);
    }
    if (positional === undefined) return body(...given);
    given[names.length] = tuple(args.slice(positional));
    given[names.length + 1] = extra;
    return body(...given);
  };
  const plain = positional === undefined ? body : (...args) => withKeywords(args, []);
  plain.withKeywords = withKeywords;
  plain.names = names;
  return plain;
};

export const callable = (f) => (typeof f === "function" ? f : bound(f, f.$__call__));

export const callWith = (f, args, keywords) =>
  keywords.length ? callable(f).withKeywords(args, keywords) : callable(f)(...args);

/** Calls what an attribute holds, and makes no bound method on the way. */
export const invoke = (owner, found, args, keywords) =>
  found?.unbound
    ? callWith(found.unbound, [owner, ...args], keywords)
    : callWith(found ?? halt(), args, keywords);

export const bound = (owner, { unbound }) =>
  Object.assign((...args) => unbound(owner, ...args), {
    withKeywords: (args, keywords) => callWith(unbound, [owner, ...args], keywords),
  });

/** The value of an attribute, given what the property holds. */
export const attribute = (owner, found) => {
  if (typeof found === "function" && found.unbound) return bound(owner, found);
  return found === undefined ? halt() : found;
};

export const addMethod = (kind, name, unbound) => {
  function method(...args) {
    return unbound(this, ...args);
  }
  Object.defineProperty(kind.prototype, name, {
    value: Object.assign(method, { unbound }),
    writable: true,
    configurable: true,
  });
};

export const addProperty = (kind, name, get, set) =>
  Object.defineProperty(kind.prototype, name, {
    get() {
      return get(this);
    },
    set(value) {
      set(this, value);
    },
    configurable: true,
  });

export const newClass = (...bases) => {
  function Instance() {}
  const make = (args, keywords) => {
    const self = new Instance();
    if (self.$__init__) callWith(self.$__init__.unbound, [self, ...args], keywords);
    return self;
  };
  const kind = Object.assign((...args) => make(args, []), {
    withKeywords: make,
    prototype: Instance.prototype,
  });
  kind.prototype.classes = [kind, ...bases];
  kind.holds = (x) => x?.classes?.includes(kind) ?? false;
  return kind;
};

/** The __init__ of a dataclass. Each default is a function that gives the value. */
export const fieldSetter = (names, defaults) =>
  define(
    (self, ...values) => {
      names.forEach((name, k) => {
        self[`$${name}`] = values[k] === undefined ? defaults[k]() : values[k];
      });
      self.$__post_init__?.();
    },
    ["self", ...names],
  );

export const fieldComparer = (names) => (a, b) =>
  a.classes[0] === b?.classes?.[0] &&
  names.every((name) => truth(equal(a[`$${name}`], b[`$${name}`])));

export const type = (make, holds, kind) => Object.assign(make, { holds, kind });

export const boolType = type(
  (x = false) => truth(x),
  (x) => rankOf(x) === BOOL,
  BOOL,
);

export const intType = type(toWhole(Math.trunc), (x) => rankOf(x) <= INT, INT);

export const parsedFloat = (words) => {
  const special = { inf: Infinity, "-inf": -Infinity, nan: NaN }[words.trim().toLowerCase()];
  if (typeof special === "number") return special;
  return /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(words)
    ? Number(words)
    : fail("ValueError");
};

export const floatType = type(
  (x = 0) => asFloat(typeof x === "string" ? parsedFloat(x) : real(x)),
  (x) => rankOf(x) === FLOAT,
  FLOAT,
);

export const complexType = type(
  (re = 0, im) => (im === undefined ? complexOf(re) : new Complex(real(re), real(im))),
  (x) => rankOf(x) === COMPLEX,
  COMPLEX,
);

export const strType = type(
  (x = "") => text(x),
  (x) => typeof x === "string",
  WORDS,
);

export const listType = type(
  (x) => listOf(x),
  (x) => Array.isArray(x) && !x.isTuple,
);

export const tupleType = type(
  (x) => tuple(listOf(x)),
  (x) => x?.isTuple === true,
);

export const setType = type(
  (x) => setOf(x),
  (x) => x instanceof PySet,
);

export const rangeType = type(
  (...bounds) => new Range(...bounds),
  (x) => x instanceof Range,
);

export const sliceType = type(
  (a, b, c = null) => (b === undefined ? new Slice(null, a, c) : new Slice(a, b, c)),
  (x) => x instanceof Slice,
);

export const arrayType = type(
  () => halt(),
  (x) => x instanceof NdArray,
);

export const dictType = type(
  define(
    ([x = []], keywords) => {
      const pairs = x instanceof Dict ? pairsOf(x) : listOf(x).map((pair) => [...iterate(pair)]);
      return new Dict([...pairs, ...pairsOf(keywords)]);
    },
    [],
    0,
    true,
  ),
  (x) => x instanceof Dict && !(x instanceof PySet),
);

export const isInstance = (x, kinds) =>
  Array.isArray(kinds) ? kinds.some((kind) => isInstance(x, kind)) : kinds.holds(x);

export const dtypeOf = (a) => [boolType, intType, floatType, complexType, strType][a.kind];

export const withDefault = (dict, make) => {
  dict.missing = (key) => {
    dict.set(key, callable(make)());
    return dict.get(key);
  };
  return dict;
};

export const counterOf = (items = []) => {
  const isTally = dictType.holds(items);
  const counts = new Dict(isTally ? pairsOf(items) : []);
  for (const key of isTally ? [] : listOf(items)) counts.set(key, (counts.get(key) ?? 0) + 1);
  counts.missing = () => 0;
  return counts;
};

export const namedTuple = (names, defaults) => {
  const keys = names.map((name) => `$${name}`);
  const make = (...values) => {
    const made = tuple(
      defaults.map((otherwise, k) => (values[k] === undefined ? otherwise : values[k])),
    );
    for (let k = 0; k < keys.length; k++) made[keys[k]] = attribute(null, made[k]);
    made.maker = make;
    return made;
  };
  return type(define(make, names), (x) => x?.maker === make);
};
