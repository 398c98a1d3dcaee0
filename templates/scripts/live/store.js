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
    return (value - this.valueAt(0)) / (this.valueAt(1) - this.valueAt(0));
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
