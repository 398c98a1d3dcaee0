// Works out a value from its colour, where the page does not hold the value itself.
import { make } from "../page/dom.js";
import { numeral } from "./plot.js";
import { through, toWindow } from "./traces.js";

/** @import { Plot } from "./plot.js" */
/**
 * @typedef {object} ColourScale
 * @property {string} palette The red, green and blue of each colour, in base 64.
 * @property {(number | number[])[]} stops The values at even steps along that, or their slots.
 * @property {number[]} passed Whether values may lie beyond each end.
 * @property {number} log
 * @property {number} whole Whether the values are integers.
 */

const ALIKE = 12; // the distance between two colours, in steps of a byte
const FINE = 64; // colours, from which one's middle value stands for its range

/** @type {(image: any) => Promise<(place: number[]) => ArrayLike<number>>} */
export const pixelsOf = async (image) => {
  const box = image.getBBox();
  const frame = toWindow(image).translate(box.x, box.y).scale(box.width, box.height);
  const toShares = frame.inverse().multiply(toWindow(image.ownerSVGElement));
  const picture = make("img", { src: image.getAttribute("href") });
  await picture.decode();
  const { naturalWidth: width, naturalHeight: height } = picture;
  const canvas = make("canvas", { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.drawImage(picture, 0, 0);
  const { data } = pen.getImageData(0, 0, width, height);
  return (place) => {
    const [x, y] = through(toShares, place);
    const at = 4 * (Math.floor(y * height) * width + Math.floor(x * width));
    return x >= 0 && x < 1 && y >= 0 && y < 1 ? data.subarray(at, at + 4) : [0, 0, 0, 0];
  };
};

/** @type {(plot: Plot, scale: ColourScale, colour: ArrayLike<number>) => string} */
export const textOfColour = (plot, { palette, stops, passed, log, whole }, colour) => {
  const bytes = atob(palette);
  const gaps = Array.from({ length: bytes.length / 3 }, (_, k) =>
    Math.hypot(...[0, 1, 2].map((part) => bytes.charCodeAt(3 * k + part) - colour[part])),
  );
  const least = Math.min(...gaps);
  const [first, last] = [gaps.indexOf(least), gaps.lastIndexOf(least)];
  // A colour that the map lacks, or has in two places, tells nothing.
  if (!colour[3] || least > ALIKE || last - first > gaps.length / 16) return "";
  const values = stops.map((stop) => (Array.isArray(stop) ? plot.outputs[stop[0]]?.data[0] : stop));
  const [low, high] = [first, last + 1].map((edge) => {
    const position = (edge / gaps.length) * (values.length - 1);
    const k = Math.min(Math.floor(position), values.length - 2);
    const [a, b] = [values[k], values[k + 1]];
    return log ? a * (b / a) ** (position - k) : a + (b - a) * (position - k);
  });
  if (Number.isNaN(low + high)) return "";
  const error = (high - low) / 4;
  const [below, above] = whole ? [Math.ceil(low - 1e-9), Math.floor(high + 1e-9)] : [low, high];
  const short = (/** @type {number} */ value) => numeral(value, whole ? 0.5 : error / 50);
  if (passed[0] && !first) return `≤ ${short(above)}`;
  if (passed[1] && last === gaps.length - 1) return `≥ ${short(below)}`;
  if (below === above && !least) return short(below);
  if (gaps.length < FINE) return `${short(below)} – ${short(above)}`;
  return `≈ ${numeral((low + high) / 2, whole ? Math.max(error, 0.5) : error)}`;
};
