// Replays the operations that the build traced, redoing only those that a change reaches.

import { arithmetic } from "./arithmetic.js";
import { compiled, compiledResult } from "./compiled.js";
import { decode, toFloat, whole } from "./numbers.js";
import { primitive } from "./primitives.js";
import { constant, lookup } from "./tables.js";

/** @import { Arr } from "./arrays.js" */
/** @import { Num } from "./numbers.js" */
/**
 * @typedef {object} Control
 * @property {string} name
 * @property {number | string} low
 * @property {number | string} step
 * @property {number} count How many steps each entry can stand on.
 * @property {number[]} start
 * @property {number[]} shape
 * @property {string[]} options A choice's names.
 * @property {(number | string)[]} [values] Of a logarithmic slider, whose low and step are decades.
 * @property {1} [truth] Marks a toggle.
 */
/** @typedef {[op: string, exact: number, args: number[], ...parameters: any[]]} Row */
/** @typedef {{controls: Control[], nodes: Row[], outputs: number[]}} Graph */
/** @typedef {Arr | null | undefined} Value Null where Python raises; undefined until it is fetched. */
/** @typedef {number[][]} State For each control, the step that each of its entries stands on. */

/** @type {(control: Control, step: number) => Num} */
export const valueAt = (control, step) =>
  control.values
    ? decode(control.values[step])
    : arithmetic("add", true)(
        decode(control.low),
        arithmetic("multiply", true)(whole(step), decode(control.step)),
      );

/** @type {(array: Arr) => Arr} */
const inFloats = ({ shape, data }) => ({
  shape,
  data: Array.isArray(data) ? data.map((x) => (typeof x === "object" ? toFloat(x) : x)) : data,
});

/**
 * Returns a function from a state to the outputs. One that did not change is the same object.
 * @param {Graph} graph
 * @param {() => void} arrived Called when a part of a table has been fetched.
 */
export function replayer({ controls, nodes, outputs }, arrived) {
  /** @type {Value[]} */
  const values = [];
  /** @type {Value[]} */
  const floats = [];
  /** @type {State} */
  let previous = [];
  /** @type {State} */
  let current = [];

  /** @param {number} row */
  const floatsOf = (row) => {
    const value = values[row];
    floats[row] ??= value && nodes[row][1] ? inFloats(value) : value;
    return floats[row];
  };

  /** @type {(which: number | Control, exact?: boolean) => Arr} A control itself is at its start. */
  const positioned = (which, exact) => {
    const [control, at] =
      typeof which === "number" ? [controls[which], current[which]] : [which, which.start];
    const data = at.map((step) => valueAt(control, step));
    return { shape: control.shape, data: exact ? data : data.map(toFloat) };
  };

  /** @type {{args: number[], run: () => Value, follows?: number[]}[]} */
  const steps = nodes.map(([op, flag, near, ...parameters], row) => {
    const [exact, args] = [Boolean(flag), near.map((arg) => (arg < 0 ? row + arg : arg))];
    const [first, second, third] = parameters;
    if (op === "words") return { args, run: () => ({ shape: first, data: second }) };
    if (op === "constant") return { args, run: () => constant(exact, first, second) };
    if (op === "control") return { args, run: () => positioned(first, exact), follows: [first] };
    if (op === "compiled") {
      const run = compiled(second, third, arrived);
      const follows = first.filter(Number.isInteger);
      return { args, run: () => run(first.map((/** @type {any} */ k) => positioned(k))), follows };
    }
    if (op === "result") {
      const run = () =>
        values[args[0]] && compiledResult(exact, values[args[0]]?.data[first]?.[second]);
      return { args, run };
    }
    if (op === "table") {
      const rowAt = lookup(exact, second, third, arrived);
      const run = () => {
        let number = 0;
        for (const k of first)
          for (const step of current[k]) number = number * controls[k].count + step;
        return rowAt(number);
      };
      return { args, run, follows: first };
    }
    const apply = primitive(op, exact, parameters);
    const run = () => {
      const given = args.map((arg) => (exact ? values[arg] : floatsOf(arg)));
      const lacking = (op === "select" ? given.slice(0, 1) : given).findIndex((arg) => !arg);
      if (lacking >= 0) return given[lacking];
      try {
        return apply(/** @type {Arr[]} */ (given));
      } catch (error) {
        if (error instanceof RangeError) return null;
        throw error;
      }
    };
    return { args, run };
  });

  return (/** @type {State} */ state) => {
    current = state;
    const changed = new Uint8Array(steps.length);
    steps.forEach(({ args, run, follows }, row) => {
      const moved = follows?.some((control) => state[control] !== previous[control]);
      if (moved || values[row] === undefined || args.some((arg) => changed[arg])) {
        values[row] = run();
        floats[row] = undefined;
        changed[row] = 1;
      }
    });
    previous = [...state];
    return outputs.map(floatsOf);
  };
}
