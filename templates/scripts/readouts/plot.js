// One pair of axes as it now stands: between data and the SVG, and from a place to its words.
import { inLanguage } from "../page/language.js";

/** @typedef {(string | number)[]} Name Words, and the slots of live ones. */
/**
 * @typedef {object} Axis
 * @property {Name} [name] It has none if its values are not for the reader.
 * @property {number[]} limits As built.
 * @property {number[]} ends Where those lie in the SVG.
 * @property {number} [log]
 * @property {number} [view]
 * @property {number[]} [days] Since 1970: at 0, and in each unit.
 * @property {number[]} [months] Likewise.
 * @property {number} [weekdays] Whether it leaves out weekends.
 * @property {number} [categories] Whether it has nothing between its ticks.
 * @property {number} [zoned] Whether its ticks are in a time zone of their own.
 * @property {[number, Name][]} [ticks]
 */
/**
 * What live.js leaves on a panel that it has drawn.
 * @typedef {{outputs: any[], stretches: number[][]}} Now
 */

const DAY_MS = 864e5;

/**
 * A number with the digits that are sure, given how far it may be out.
 * @type {(value: number, error: number) => string}
 */
export const numeral = (value, error) => {
  const place = Math.ceil(Math.log10(Math.max(2 * error, Math.abs(value) * 1e-12) || 1));
  const rounded = Number((Math.round(value / 10 ** place) * 10 ** place).toPrecision(13));
  const plain = !rounded || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e12);
  return inLanguage(`${plain ? rounded : rounded.toExponential()}`.replaceAll("-", "−"));
};

/** How far out a value may be that is shown to five digits, and at least to its units. */
export const ownError = (/** @type {number} */ value) =>
  Math.min(Math.abs(value) / 2.001e5, Math.abs(value) < 1e9 ? 0.5 : Infinity);

/** @type {(value: number | null | undefined) => string} Nothing, for a value that is missing. */
export const exactly = (value) => {
  const number = Number(value ?? NaN);
  return Number.isFinite(number) ? numeral(number, ownError(number)) : "";
};

/** @type {(axis: Axis, value: number, error: number) => string} */
const dateOf = ({ days, months, weekdays, zoned }, value, error) => {
  if (months)
    return new Date(Date.UTC(1970, months[0] + months[1] * Math.round(value)))
      .toJSON()
      .slice(0, months[1] % 12 ? 7 : 4);
  const [origin, unit] = days ?? [];
  const weekends = weekdays ? 2 * Math.floor((value + 3.5) / 5) : 0; // since Thursday, 1 January
  const [day, blur] = [origin + unit * value + weekends, unit * error];
  const timed = blur < 0.01 && Math.abs(day - Math.round(day)) > 2 * blur;
  const [step, length] = !timed ? [DAY_MS, 10] : blur * DAY_MS < 500 ? [1e3, 19] : [6e4, 16];
  const date = new Date(Math.round((day * DAY_MS) / step) * step).toJSON() ?? "";
  const text = date
    .slice(0, length)
    .replace("T", " ")
    .replace(/(:\d\d):00$/, "$1");
  return timed && zoned ? `${text} UTC` : text;
};

export class Plot {
  /**
   * @param {{axes: Axis[], polar?: number[]}} spec
   * @param {Now | undefined} now
   */
  constructor({ axes, polar }, now) {
    this.axes = axes;
    this.polar = polar;
    this.outputs = now?.outputs ?? [];
    this.stretches = axes.map(({ view }) => now?.stretches[view ?? -1] ?? [1, 0]);
  }

  /** @type {(k: number) => [slope: number, offset: number]} From a value, or its logarithm. */
  scale(k) {
    const { limits, ends, log } = this.axes[k];
    const [low, high] = log ? limits.map(Math.log10) : limits;
    const [slope, [a, b]] = [(ends[1] - ends[0]) / (high - low), this.stretches[k]];
    return [a * slope, a * (ends[0] - slope * low) + b];
  }

  /** @type {(k: number, value: number) => number} */
  along(k, value) {
    const [slope, offset] = this.scale(k);
    // As in matplotlib, what a log axis cannot show lies far below it.
    return slope * (this.axes[k].log ? Math.log10(Math.max(value, 1e-300)) : value) + offset;
  }

  /** @type {(k: number, at: number) => number} */
  valueAt(k, at) {
    const [slope, offset] = this.scale(k);
    return this.axes[k].log ? 10 ** ((at - offset) / slope) : (at - offset) / slope;
  }

  /** @param {number[]} values */
  place([x, y]) {
    if (!this.polar) return [this.along(0, x), this.along(1, y)];
    const [across, down, offset, direction] = this.polar;
    const [angle, length] = [offset + direction * x, this.along(1, y)];
    return [across + length * Math.cos(angle), down - length * Math.sin(angle)];
  }

  /** @param {number[]} place as it was built, for a mark that follows this plot's views */
  moved(place) {
    const [[a], centre] = [this.stretches[1], this.polar];
    if (centre) return place.map((at, k) => centre[k] + a * (at - centre[k]));
    return place.map((at, k) => this.stretches[k][0] * at + this.stretches[k][1]);
  }

  /** @param {number[]} place */
  values([x, y]) {
    if (!this.polar) return [this.valueAt(0, x), this.valueAt(1, y)];
    const [across, down, offset, direction] = this.polar;
    const angle = direction * (Math.atan2(down - y, x - across) - offset);
    const turn = 2 * Math.PI;
    return [((angle % turn) + turn) % turn, this.valueAt(1, Math.hypot(x - across, y - down))];
  }

  /** @type {(place: number[], units: number) => number[]} How much so many units are worth there. */
  errors(place, units) {
    const [x, y] = place;
    if (!this.polar)
      return place.map((at, k) => Math.abs(this.valueAt(k, at + units) - this.valueAt(k, at)));
    const length = Math.max(Math.hypot(x - this.polar[0], y - this.polar[1]), 1);
    return [units / length, Math.abs(units / this.scale(1)[0])];
  }

  /** @param {number[]} place */
  holds(place, slack = 1) {
    const [x, y] = place;
    if (this.polar)
      return Math.hypot(x - this.polar[0], y - this.polar[1]) <= this.axes[1].ends[1] + slack;
    return this.axes.every(
      ({ ends }, k) =>
        place[k] >= Math.min(...ends) - slack && place[k] <= Math.max(...ends) + slack,
    );
  }

  /** @param {Name} [name] */
  words(name = []) {
    return name
      .map((part) => (typeof part === "string" ? part : this.outputs[part]?.data[0]))
      .join("");
  }

  /** @type {(k: number, value: number, slack?: number) => string} The words of a tick so near. */
  category(k, value, slack = 0.5) {
    return this.words(this.axes[k].ticks?.find(([at]) => Math.abs(at - value) < slack)?.[1]);
  }

  /** @type {(k: number, value: number, error: number) => string} */
  text(k, value, error) {
    const [axis, degrees] = [this.axes[k], 180 / Math.PI];
    if (axis.days || axis.months) return dateOf(axis, value, error);
    if (this.polar && !k) return `${numeral(value * degrees, error * degrees)}°`;
    return (
      this.category(k, value, axis.categories ? 0.5 : 2 * error + 1e-9) || numeral(value, error)
    );
  }

  /** @type {(k: number, text: string) => string[][]} A row of the card, if the axis has a name. */
  named(k, text) {
    return this.axes[k].name ? [[this.words(this.axes[k].name), text]] : [];
  }

  /** @type {(values: number[], errors: number[]) => string[][]} */
  rows(values, errors) {
    return values.flatMap((value, k) => this.named(k, this.text(k, value, errors[k])));
  }
}
