// Steps that the build compiled from Python. They come in a file of the page's own.

import { asPython } from "./format.js";
import { toFloat, whole } from "./numbers.js";
import { primitive } from "./primitives.js";
import { loadPacked } from "./tables.js";

/** @import { Arr } from "./arrays.js" */

/** What compiled code borrows from this script. */
const lent = {
  asPython,
  format: (/** @type {Arr} */ array, /** @type {any[]} */ ...look) =>
    primitive("format", false, look)([array]).data[0],
  withTrueMinus: (/** @type {string} */ text) =>
    primitive("true_minus", false, [])([{ shape: [], data: [text] }]).data[0],
};

/** @type {Map<string, Promise<any>>} */
const scripts = new Map();

/**
 * Returns a function from controls to results, which gives undefined until its file is there.
 * @type {(name: string, index: number, arrived: () => void) => (controls: Arr[]) => any}
 */
export const compiled = (name, index, arrived) => {
  /** @type {((controls: Arr[]) => Arr[][]) | undefined} */
  let run;
  const script = scripts.get(name) ?? loadPacked(name).then((link) => link(lent));
  scripts.set(name, script);
  script
    .then(
      (functions) => functions[index],
      () => () => [],
    )
    .then((found) => {
      run = found;
      arrived();
    });
  return (controls) => run && { shape: [], data: run(controls) };
};

/** @type {(exact: boolean, array: Arr | undefined) => Arr | null} */
export const compiledResult = (exact, array) => {
  if (!array) return null;
  /** @param {any} x */
  const entry = (x) => (typeof x === "object" ? (exact ? x : toFloat(x)) : exact ? whole(x) : x);
  return { shape: array.shape, data: array.data.map(entry) };
};
