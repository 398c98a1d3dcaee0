// The reader's state, and everything that follows it.

import { replayer, valueAt } from "./graph.js";
import { toFloat } from "./numbers.js";

/** @import { Arr } from "./arrays.js" */
/** @import { Control, Graph, Value } from "./graph.js" */

/** One control: where its entries stand, and the means to move them. */
export class Dial {
  /**
   * @param {Control} control
   * @param {() => void} moved
   */
  constructor(control, moved) {
    this.control = control;
    this.steps = control.start;
    this.moved = moved;
  }

  /** @param {number} step */
  valueAt(step) {
    return toFloat(valueAt(this.control, step));
  }

  /**
   * The step of a value, with a fractional part if it lies between two.
   * @param {number} value
   */
  position(value) {
    const along = this.control.values ? Math.log : Number;
    const [first, second] = [0, 1].map((step) => along(this.valueAt(step)));
    return (along(value) - first) / (second - first);
  }

  /** Where it stands, as an address has it. */
  get text() {
    const { options, truth, values } = this.control;
    if (truth) return `${this.steps[0] > 0}`;
    const numbers = this.steps.map((step) => this.valueAt(step));
    return options[this.steps[0]] ?? numbers.map((x) => (values ? +x.toPrecision(9) : x)).join();
  }

  /**
   * The steps that such a text names, or null if it does not fit.
   * @param {string} text
   */
  parse(text) {
    const { options, truth, values, start, count } = this.control;
    const numbers = truth ? text.replace(/true/i, "1").replace(/false/i, "0") : text;
    const positions = options.length
      ? [options.indexOf(text)]
      : numbers.split(",").map((part) => this.position(part.trim() ? Number(part) : NaN));
    const steps = positions.map((position) => Math.round(position) + 0);
    // Three digits name a logarithmic step.
    const slack = values ? this.position(this.valueAt(0) * 1.005) : 1e-4;
    const fit = steps.every((k, i) => k >= 0 && k < count && Math.abs(k - positions[i]) < slack);
    return fit && steps.length === start.length ? steps : null;
  }

  /** @param {number[]} steps */
  setAll(steps) {
    if (steps.some((step, entry) => step !== this.steps[entry])) {
      this.steps = steps;
      this.moved();
    }
  }

  /**
   * Moves one entry to the nearest step that exists.
   * @param {number} entry
   * @param {number} position
   */
  set(entry, position) {
    const step = Math.min(Math.max(Math.round(position), 0), this.control.count - 1);
    if (step >= 0) this.setAll(this.steps.with(entry, step));
  }
}

export class Store {
  /** @param {Graph} graph */
  constructor(graph) {
    this.dials = new Map(graph.controls.map((c) => [c.name, new Dial(c, () => this.schedule())]));
    this.replay = replayer(graph, () => this.schedule());
    /** @type {((outputs: Value[]) => void)[]} */
    this.followers = [];
    this.due = false;
  }

  /** @param {string} name */
  dial(name) {
    return /** @type {Dial} */ (this.dials.get(name));
  }

  /**
   * Calls `paint` with the outputs in some slots whenever one of them changes, or else `fail` if
   * one has no value. While one is being fetched, the page stays as it is.
   * @param {number[]} slots
   * @param {(...outputs: Arr[]) => void} paint
   * @param {() => void} [fail]
   */
  watch(slots, paint, fail) {
    /** @type {Value[]} */
    let seen = [];
    this.followers.push((outputs) => {
      const now = slots.map((slot) => outputs[slot]);
      if (now.includes(undefined) || now.every((output, k) => output === seen[k])) return;
      if (now.includes(null)) fail?.();
      else paint(.../** @type {Arr[]} */ (now));
      seen = now;
    });
  }

  /** Paints once for all that an event moves, before the browser draws the next frame. */
  schedule() {
    if (!this.due) queueMicrotask(() => this.flush());
    this.due = true;
  }

  flush() {
    if (!this.due) return;
    this.due = false;
    const outputs = this.replay([...this.dials.values()].map((dial) => dial.steps));
    for (const follower of this.followers) follower(outputs);
  }
}
