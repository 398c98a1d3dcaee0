// Redraws a live mark from its coordinates and its style, as explorable/figures/marks/ first drew it.

import { all } from "../page/dom.js";
import { later } from "./later.js";
import { coordinate, cssOf, pathData, runsOf } from "./outlines.js";

/** @import { Arr } from "./arrays.js" */
/** @import { Channels } from "./raster.js" */
/** @import { Stretch } from "./views.js" */

// Past so many shapes a canvas is quicker, if they differ only in their channels.
const MOST_MARKERS = 3000;
const MOST_OUTLINES = 700;
const TRANSFORMS = ["scale", "rotate"];
const IMAGE_SIDE = 100;

const raster = later(() => import("./raster.js"));

/** @type {(element: HTMLElement, hook: string) => string[]} */
export const wordsOf = (element, hook) => element.dataset[hook]?.split(" ") ?? [];

/** @type {(name: string, value: any) => string} */
const valueText = (name, value) => {
  if (typeof value !== "number") return value ?? "none";
  return name === "fill" || name === "stroke" ? cssOf(value) : `${coordinate(value || 0, 1000)}`;
};

export class Mark {
  /** @param {HTMLElement} group */
  constructor(group) {
    const [shape, ...slots] = wordsOf(group, "mark");
    const style = wordsOf(group, "style");
    this.group = group;
    this.shape = shape;
    this.names = style.filter((_, k) => k % 2 === 0);
    this.within = wordsOf(group, "within").map(Number);
    this.count = slots.length;
    this.slots = [
      ...slots,
      ...style.filter((_, k) => k % 2),
      ...this.within.filter((_, k) => k % 3 === 0),
    ].map(Number);
    this.children = all(":scope > :not(image)", group);
    this.looks = this.children.map((child) => child.getAttribute("style")?.split(";;")[0]);
    /** @type {Element | null} */
    this.image = group.querySelector(":scope > image");
  }

  /** @param {Arr[]} arrays Returns whether all is at hand to draw it from these. */
  isReady([x]) {
    const most = this.shape === "points" ? MOST_MARKERS : MOST_OUTLINES;
    const pictured = this.shape === "image" ? this.names.length : x?.shape[0] > most;
    return !pictured || Boolean(raster());
  }

  /**
   * @param {Arr[]} arrays The values in its slots.
   * @param {Stretch[]} stretches Across and down.
   */
  draw(arrays, stretches) {
    const [x, y] = stretches.map(([a, b], axis) => {
      const data = arrays[axis]?.data ?? [];
      const offsets = this.count > 2 ? arrays[axis + 2].data : [0];
      const still = a === 1 && !b && this.count < 3;
      return still ? data : data.map((at, k) => a * at + b + offsets[k % offsets.length]);
    });
    const styles = arrays.slice(this.count);
    const channels = Object.fromEntries(this.names.map((name, k) => [name, styles[k].data]));
    if (this.within.length) {
      const inside = stretches.every(([a, b], axis) => {
        const at = a * styles[this.names.length + axis].data[0] + b;
        return at >= this.within[3 * axis + 1] && at <= this.within[3 * axis + 2];
      });
      if (inside) this.group.removeAttribute("visibility");
      else this.group.setAttribute("visibility", "hidden");
    }
    if (this.shape === "key") this.restyle(channels, 1);
    else if (this.shape === "image") this.drawImage(x, y, styles);
    else if (this.shape === "points") this.drawPoints(x, y, channels);
    else this.drawPaths(runsOf(this.shape, x, y, arrays[0].shape), channels);
  }

  /** @type {(x: number[], y: number[], styles: Arr[]) => void} */
  drawImage([left, right], [top, bottom], [colours, opacity]) {
    const image = /** @type {Element} */ (this.image);
    const size = [right - left, 0, 0, bottom - top].map((length) => length / IMAGE_SIDE);
    image.setAttribute("transform", `matrix(${[...size, left, top].map((entry) => entry || 0)})`);
    if (colours) image.setAttribute("href", `${raster()?.imageOf(colours)}`);
    if (colours) image.setAttribute("opacity", opacity.data[0]);
  }

  /** @type {(x: number[], y: number[], channels: Channels) => void} */
  drawPoints(x, y, channels) {
    const image = this.canvasIf(x.length > MOST_MARKERS);
    if (image) raster()?.rasterPoints(image, /** @type {any} */ (this.children[0]), x, y, channels);
    const turns = TRANSFORMS.filter((name) => name in channels);
    for (const [k, child] of this.restyle(channels, image ? 0 : x.length).entries()) {
      if (image || !Number.isFinite(x[k] + y[k])) {
        child.setAttribute("display", "none");
        continue;
      }
      let transform = `translate(${coordinate(x[k])} ${coordinate(y[k])})`;
      for (const name of turns)
        transform += `${name}(${valueText(name, channels[name][k % channels[name].length])})`;
      child.setAttribute("transform", transform);
      child.removeAttribute("display");
    }
  }

  /** @type {(rows: number[][][], channels: Channels) => void} */
  drawPaths(rows, channels) {
    const closed = this.shape !== "line";
    const image = this.canvasIf(
      rows.length > MOST_OUTLINES && !/dash|url/.test(`${this.looks[0]}`),
    );
    if (image)
      raster()?.rasterPaths(image, /** @type {any} */ (this.children[0]), rows, closed, channels);
    this.restyle(channels, image ? 0 : rows.length).forEach((child, k) => {
      child.setAttribute("d", image ? "" : pathData(rows[k] ?? [], closed));
    });
  }

  /** @param {boolean} dense Returns the image to draw on, if a canvas is to be used. */
  canvasIf(dense) {
    const [first] = this.children;
    if (dense && first.matches("path") && this.looks.every((look) => look === this.looks[0])) {
      for (const child of this.children.splice(1)) child.remove();
      this.looks.length = 1;
      this.image ??= this.group.appendChild(document.createElementNS(first.namespaceURI, "image"));
    } else {
      this.image?.remove();
      this.image = null;
    }
    return this.image;
  }

  /** @type {(channels: Channels, count: number) => Element[]} Gives so many shapes their style. */
  restyle(channels, count) {
    const { children, looks } = this;
    while (children.length < count) {
      const copy = /** @type {HTMLElement} */ (children[children.length - 1].cloneNode(true));
      children.push(this.group.appendChild(copy));
    }
    const names = this.names.filter((name) => !TRANSFORMS.includes(name));
    for (let k = 0; names.length && k < count; k++) {
      let style = `${looks[k] ?? looks.at(-1)};`;
      for (const name of names)
        style += `;${name}:${valueText(name, channels[name][k % channels[name].length])}`;
      children[k].setAttribute("style", style);
    }
    return children;
  }
}
