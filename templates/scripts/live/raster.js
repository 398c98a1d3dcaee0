// Images, and marks with too many shapes for SVG to move in time, by way of a canvas.

import { cssOf } from "./outlines.js";

/** @import { Arr } from "./arrays.js" */
/** @import { Run } from "./outlines.js" */
/** @typedef {Record<string, any[]>} Channels */

const SIZES = 24; // steps of a marker's scale, per doubling, that each get a stamp

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
const canvasOf = (width, height) =>
  /** @type {any} */ (
    Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", {
      willReadFrequently: true,
    })
  );

/**
 * A bitmap's address. BMP needs no packing, which would take most of a move's time.
 * @type {(width: number, height: number, fill: (pixels: Uint32Array) => void) => string}
 */
const bitmap = (width, height, fill) => {
  // The file starts at byte 2, so that its words, which follow two letters, are aligned.
  const file = new Uint8Array(new ArrayBuffer(128 + 4 * width * height), 2);
  const header = new Uint32Array(file.buffer, 4, 31);
  file.set([66, 77]);
  header.set([file.length, 0, 126, 108, width, -height, 0x200001, 3, 0, 0, 0, 0, 0]);
  header.set([0xff000000, 0xff0000, 0xff00, 0xff, 0x73524742], 13);
  fill(new Uint32Array(file.buffer, 128));
  return `data:image/bmp;base64,${/** @type {any} */ (file).toBase64()}`;
};

/** @param {Arr} colours */
export const imageOf = ({ shape: [height, width], data }) =>
  bitmap(width, height, (pixels) => pixels.set(data));

/** Gives the paint of each shape of a mark, as four bytes. */
class Paints {
  /**
   * @param {SVGElement} look
   * @param {Channels} channels
   */
  constructor(look, channels) {
    this.look = look;
    this.channels = channels;
    this.style = getComputedStyle(look);
    /** @type {Map<string, number>} */
    this.known = new Map();
  }

  /** @type {(name: string) => any[]} */
  values(name) {
    return this.channels[name] ?? [Number.parseFloat(this.style.getPropertyValue(name))];
  }

  /** @type {(name: string) => (k: number) => number} */
  of(name) {
    const own = this.style.getPropertyValue(name);
    const colours = (this.channels[name] ?? [own]).map((c) => (c === +c ? c : this.bytes(c)));
    const alphas = this.values(`${name}-opacity`);
    return (k) => {
      const colour = colours[k % colours.length];
      return (colour & ~255) | ((colour & 255) * alphas[k % alphas.length]);
    };
  }

  /** @param {string} css */
  bytes(css) {
    if (!this.known.has(css) && css !== "none") {
      const pixel = canvasOf(1, 1);
      this.look.style.color = css;
      pixel.fillStyle = this.style.color;
      pixel.fillRect(0, 0, 1, 1);
      this.known.set(css, new DataView(pixel.getImageData(0, 0, 1, 1).data.buffer).getUint32(0));
    }
    return this.known.get(css) ?? 0;
  }
}

/**
 * Covers a mark's panel, or a part of it, with an image that `draw` gives from its size and scale.
 * @type {(image: Element, part: number[] | null, draw: (width: number, height: number, zoom: number, box: DOMRect) => string) => void}
 */
const cover = (image, part, draw) => {
  const svg = /** @type {SVGSVGElement} */ (image.closest("svg"));
  const all = svg.viewBox.baseVal;
  const zoom = Math.min(Math.max((svg.clientWidth / all.width) * devicePixelRatio, 1), 2.5);
  const [left, top, right, bottom] = (part ?? [-1e9, -1e9, 1e9, 1e9]).map((at, k) => {
    const [from, length] = k % 2 ? [all.y, all.height] : [all.x, all.width];
    return from + Math.round(Math.min(Math.max(at - from, 0), length) * zoom) / zoom;
  });
  const box = new DOMRect(left, top, Math.max(right - left, 1), Math.max(bottom - top, 1));
  const [width, height] = [box.width, box.height].map((length) => Math.ceil(length * zoom));
  const place = { x: box.x, y: box.y, width: width / zoom, height: height / zoom };
  for (const [name, value] of Object.entries(place)) image.setAttribute(name, `${value}`);
  image.setAttribute("href", draw(width, height, zoom, box));
};

/** @type {(rows: Run[][], spare: number) => number[]} Left, top, right and bottom. */
const boundsOf = (rows, spare) => {
  const bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (const runs of rows)
    for (const run of runs)
      for (let k = 0; k < run.length; k++) {
        bounds[k % 2] = Math.min(bounds[k % 2], run[k] - spare);
        bounds[2 + (k % 2)] = Math.max(bounds[2 + (k % 2)], run[k] + spare);
      }
  return bounds;
};

/** @type {(image: Element, look: SVGElement, rows: Run[][], closed: boolean, channels: Channels) => void} */
export const rasterPaths = (image, look, rows, closed, channels) => {
  const paints = new Paints(look, channels);
  const widths = paints.values("stroke-width");
  const widest = widths.reduce((most, width) => Math.max(most, width || 0), 0);
  cover(image, boundsOf(rows, widest + 2), (width, height, zoom, box) => {
    const [pen, fill, stroke] = [canvasOf(width, height), paints.of("fill"), paints.of("stroke")];
    pen.setTransform(zoom, 0, 0, zoom, -zoom * box.x, -zoom * box.y);
    pen.lineJoin = "round";
    rows.forEach((runs, row) => {
      pen.beginPath();
      for (const run of runs) {
        pen.moveTo(run[0], run[1]);
        for (let k = 2; k < run.length; k += 2) pen.lineTo(run[k], run[k + 1]);
        if (closed) pen.closePath();
      }
      if (fill(row) & 255) {
        pen.fillStyle = cssOf(fill(row));
        pen.fill();
        // A canvas always smooths its edges, and a second coat hides the seams that this leaves.
        if (paints.style.shapeRendering === "crispedges") pen.fill();
      }
      if (stroke(row) & 255) {
        pen.strokeStyle = cssOf(stroke(row));
        pen.lineWidth = widths[row % widths.length];
        pen.stroke();
      }
    });
    const { data } = pen.getImageData(0, 0, width, height);
    return bitmap(width, height, (pixels) => {
      const view = new DataView(data.buffer);
      for (let k = 0; k < pixels.length; k++) pixels[k] = view.getUint32(4 * k);
    });
  });
};

/**
 * The pixels that a marker's fill or edge covers: for each, a step in the image and its share.
 * @type {(path: Path2D, scale: number, edge: number, reach: number, width: number) => number[]}
 */
const stampOf = (path, scale, edge, reach, width) => {
  const side = 2 * reach + 1;
  const pen = canvasOf(side, side);
  pen.setTransform(scale, 0, 0, scale, reach + 0.5, reach + 0.5);
  pen.lineWidth = edge;
  pen.lineJoin = "round";
  if (edge) pen.stroke(path);
  else pen.fill(path);
  const [{ data }, stamp] = [pen.getImageData(0, 0, side, side), []];
  for (let k = 0; k < side * side; k++) {
    const step = (Math.floor(k / side) - reach) * width + (k % side) - reach;
    if (data[4 * k + 3] > 3) /** @type {number[]} */ (stamp).push(step, data[4 * k + 3] / 255 ** 2);
  }
  return stamp;
};

/** @type {(sums: Float32Array, centre: number, stamp: number[], paint: number) => void} */
const press = (sums, centre, stamp, paint) => {
  for (let j = 0; paint & 255 && j < stamp.length; j += 2) {
    const at = centre + 4 * (stamp[j] | 0);
    const share = stamp[j + 1] * (paint & 255) * (1 - sums[at + 3]);
    sums[at] += share * (paint >>> 24);
    sums[at + 1] += share * ((paint >> 16) & 255);
    sums[at + 2] += share * ((paint >> 8) & 255);
    sums[at + 3] += share;
  }
};

/**
 * Stamps the markers from the top one down, so that those which are covered cost next to nothing.
 * @type {(image: Element, look: SVGElement, x: number[], y: number[], channels: Channels) => void}
 */
export const rasterPoints = (image, look, x, y, channels) =>
  cover(image, null, (width, height, zoom, box) => {
    const [paints, data] = [new Paints(look, channels), `${look.getAttribute("d")}`];
    const [path, scales, edges] = [
      new Path2D(data),
      channels.scale ?? [1],
      paints.values("stroke-width"),
    ];
    const radius = Math.max(...(data.match(/[\d.]+/g) ?? []).map(Number));
    const layers = [paints.of("stroke"), paints.of("fill")];
    const sums = new Float32Array(4 * width * height); // of red, green, blue and alpha
    /** @type {Map<number, {reach: number, stamps: number[][]}>} */
    const known = new Map();
    /** @param {number} k */
    const markerOf = (k) => {
      const size = Math.round(SIZES * Math.log2(scales[k]));
      const [scale, edge] = [zoom * scales[k] || 0, edges[k % edges.length] || 0];
      const reach = Math.min(Math.ceil(scale * (radius + edge / 2)) + 1, 200);
      const stamp = (/** @type {number} */ edge) => stampOf(path, scale, edge, reach, width);
      if (!known.has(size)) known.set(size, { reach, stamps: [edge ? stamp(edge) : [], stamp(0)] });
      return /** @type {{reach: number, stamps: number[][]}} */ (known.get(size));
    };
    const [only, left, top] = [scales.length === 1 && markerOf(0), box.x, box.y];
    for (let k = x.length - 1; k >= 0; k--) {
      const { reach, stamps } = only || markerOf(k);
      const column = Math.floor((x[k] - left) * zoom);
      const row = Math.floor((y[k] - top) * zoom);
      if (!(column >= reach && column < width - reach && row >= reach && row < height - reach))
        continue;
      const centre = 4 * (row * width + column);
      const near = 4 * Math.max(reach - 2, 1);
      const isOpaque =
        sums[centre + 3] > 0.995 &&
        sums[centre + 3 - near] +
          sums[centre + 3 + near] +
          sums[centre + 3 - near * width] +
          sums[centre + 3 + near * width] >
          3.98;
      for (let layer = 0; !isOpaque && layer < 2; layer++) {
        const stamp = stamps[layer];
        if (stamp.length) press(sums, centre, stamp, layers[layer](k));
      }
    }
    return bitmap(width, height, (pixels) => {
      for (let k = 0, at = 0; k < pixels.length; k++, at += 4) {
        const alpha = sums[at + 3];
        if (alpha)
          pixels[k] =
            ((sums[at] / alpha) << 24) |
            ((sums[at + 1] / alpha) << 16) |
            ((sums[at + 2] / alpha) << 8) |
            (255 * alpha + 0.4);
      }
    });
  });
