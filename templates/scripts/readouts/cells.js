// Reads the cell of a heat map, or the contour, that is under the pointer.
import { all, one } from "../page/dom.js";
import { pixelsOf, textOfColour } from "./colours.js";
import { exactly } from "./plot.js";
import { BEHIND, curveReader } from "./series.js";
import { liveRows, ROUNDED, verticesOf } from "./traces.js";

/** @import { ColourScale } from "./colours.js" */
/** @import { Plot } from "./plot.js" */
/** @import { Reader } from "./series.js" */
/**
 * @typedef {object} Cells
 * @property {number[]} cells Its rows and columns, as built.
 * @property {number[]} [x] The edges of its columns, or only the outer two.
 * @property {number[]} [y]
 * @property {(number | null)[]} [values]
 * @property {number} [slot] Of its values.
 */
/**
 * @typedef {object} Contours
 * @property {number[]} levels
 * @property {number} [slot] Of those.
 * @property {number[]} [drawn] The number of each path, where some are left out.
 * @property {number} first The level at which the first band starts.
 * @property {number} [filled]
 */
/** @typedef {(pointer: number[]) => {index: number, at: number[]} | undefined} Finder */

/** @type {(edges: number[], count: number, at: number) => number[]} Its number, and its middle. */
const slice = (edges, count, at) => {
  const edge = (/** @type {number} */ k) =>
    edges.length > 2 ? edges[k] : edges[0] + (k * (edges[1] - edges[0])) / count;
  for (let k = 0; k < count; k++)
    if ((at - edge(k)) * (at - edge(k + 1)) <= 0) return [k, (edge(k) + edge(k + 1)) / 2];
  return [NaN, NaN];
};

/** @type {(plot: Plot, x: number[], y: number[], shape: number[]) => Finder} */
const inGrid =
  (plot, x, y, [rows, columns]) =>
  (pointer) => {
    const [across, up] = plot.values(pointer);
    const [[column, a], [row, b]] = [slice(x, columns, across), slice(y, rows, up)];
    return row + column >= 0
      ? { index: row * columns + column, at: plot.place([a, b]) }
      : undefined;
  };

/** @type {(outlines: number[][][]) => Finder} */
const inOutlines =
  (outlines) =>
  ([x, y]) => {
    const index = outlines.findLastIndex((corners) => {
      const crossed = corners.filter(([a, b], k) => {
        const [c, d] = corners[(k + 1) % corners.length];
        return b > y !== d > y && x < a + ((y - b) * (c - a)) / (d - b);
      });
      return crossed.length % 2;
    });
    const mean = (/** @type {number} */ axis) =>
      outlines[index].reduce((sum, corner) => sum + corner[axis], 0) / outlines[index].length;
    return index < 0 ? undefined : { index, at: [mean(0), mean(1)] };
  };

/** @type {(plot: Plot, spec: Cells & ColourScale, group: Element) => Promise<Reader[]>} */
export const cellReaders = async (plot, spec, group) => {
  const mark = one("[data-mark]", group);
  const colours = plot.outputs[Number(mark?.dataset.style?.match(/\bfill (\d+)/)?.[1])];
  const live = plot.outputs[spec.slot ?? -1];
  const values = spec.slot === undefined ? spec.values : live?.data;
  const shape = (live ?? colours)?.shape ?? spec.cells;
  const { rows, error } = mark ? liveRows(plot, mark) : { rows: [], error: 0.01 };
  /** @type {Finder} A fixed mesh that is bent is only a picture. */
  let find = (at) => ({ index: NaN, at });
  if (mark?.matches("[data-mark^=area]")) find = inOutlines(rows);
  else if (rows.length) {
    const [[left, top], [right, bottom]] = rows[0].map((corner) => plot.values(corner));
    find = inGrid(plot, [left, right], [top, bottom], shape);
  } else if (spec.x && spec.y) find = inGrid(plot, spec.x, spec.y, shape);
  const image = spec.palette && !colours && one("image", group);
  const pixelAt = image ? await pixelsOf(image) : undefined;

  /** @type {(cell: {index: number, at: number[]}) => string} */
  const textAt = ({ index, at }) => {
    if (!spec.palette) return exactly(values?.[index]);
    const packed = [24, 16, 8, 0].map((bits) => (colours?.data[index] >>> bits) & 255);
    return textOfColour(plot, spec, pixelAt?.(at) ?? packed);
  };
  /** @type {Reader} */
  const read = (pointer) => {
    const cell = plot.holds(pointer, 0) && find(pointer);
    if (!cell) return;
    const at = plot.holds(cell.at, 0) ? cell.at : pointer;
    const text = textAt({ ...cell, at });
    const place = plot.rows(
      plot.values(cell.at),
      plot.errors(cell.at, cell.index >= 0 ? error : 0.5),
    );
    return text ? { distance: BEHIND, at, rows: [["", text], ...place] } : undefined;
  };
  return [read];
};

/** @type {(plot: Plot, spec: Contours, group: Element) => Reader[]} */
export const contourReaders = (plot, { slot, drawn, first, filled, ...spec }, group) => {
  const levels = plot.outputs[slot ?? -1]?.data ?? spec.levels;
  const paths = /** @type {SVGPathElement[]} */ (/** @type {unknown} */ (all("path", group)));
  // A line that lies far outside the panel is not drawn, and the rest could not be told apart.
  if (!levels.length || (drawn && drawn.length !== paths.length)) return [];
  return paths.map((path, k) => {
    const [low, high] = [0, 1].map((next) => exactly(levels[(drawn?.[k] ?? k) + first + next]));
    const band = low && high ? `${low} – ${high}` : low ? `≥ ${low}` : `≤ ${high}`;
    const onLine = curveReader(plot, { places: filled ? [] : verticesOf(path), error: ROUNDED });
    return (at) => {
      const inside = filled && plot.holds(at, 0) && path.isPointInFill(new DOMPoint(...at));
      const found = inside
        ? { distance: BEHIND, at, rows: plot.rows(plot.values(at), plot.errors(at, 0.5)) }
        : onLine(at);
      return found && { ...found, rows: [["", filled ? band : low], ...found.rows] };
    };
  });
};
