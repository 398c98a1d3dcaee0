// Redraws live marks from their coordinates, as explorable/figures/outlines.py first drew them.

import { times } from "./arrays.js";

/** @import { Arr } from "./arrays.js" */

/** @typedef {number[]} Point */

const FAR = 1e4;

/** @param {number} value */
const coordinate = (value) => Math.floor(Math.min(Math.max(value, -FAR), FAR) * 10 + 0.5001) / 10;

/** @param {Point} point */
const text = ([x, y]) => `${coordinate(x)} ${coordinate(y)}`;

/** @param {Point} point */
const isDrawn = ([x, y]) => Number.isFinite(x) && Number.isFinite(y);

/**
 * Cuts an outline at each side of the far square in turn, so that no edge changes its slope.
 * @type {(points: Point[], closed: boolean) => Point[]}
 */
const cut = (points, closed) => {
  for (const axis of [0, 1]) {
    for (const sign of [1, -1]) {
      points = points.flatMap((end, k, all) => {
        const start = all.at(k || closed ? k - 1 : 0) ?? end;
        const [before, after] = [start, end].map((point) => sign * point[axis] - FAR);
        const kept = after <= 0 ? [end] : [];
        if (before <= 0 === after <= 0) return kept;
        const [first, second] = [after / (after - before), before / (before - after)];
        return [start.map((value, i) => first * value + second * end[i]), ...kept];
      });
    }
  }
  return points;
};

/** @type {(points: Point[], closed: boolean) => string} */
const outline = (points, closed) => {
  if (points.some(([x, y]) => Math.abs(x) > FAR || Math.abs(y) > FAR)) points = cut(points, closed);
  return points.length ? `M${points.map(text).join(" ")}${closed ? "Z" : ""}` : "";
};

/**
 * Joins the data of each unbroken run of points that can be drawn.
 * @type {(drawn: boolean[], dataOf: (from: number, to: number) => string) => string}
 */
const runs = (drawn, dataOf) => {
  let [data, from] = ["", 0];
  for (let to = 0; to <= drawn.length; to++) {
    if (!drawn[to]) {
      if (to > from) data += dataOf(from, to);
      from = to + 1;
    }
  }
  return data;
};

/** @type {(shape: string, points: Point[], lengths: number[]) => string[]} */
const pathData = (shape, points, [count, length]) => {
  if (shape === "points") return points.map((point) => (isDrawn(point) ? text(point) : ""));
  const rows = times(count, (row) => points.slice(row * length, (row + 1) * length));
  if (shape === "band") {
    const [upper, lower] = rows;
    const both = upper.map((point, k) => isDrawn(point) && isDrawn(lower[k]));
    return [
      runs(both, (a, b) => outline([...upper.slice(a, b), ...lower.slice(a, b).reverse()], true)),
    ];
  }
  return rows.map((row) =>
    runs(row.map(isDrawn), (a, b) => outline(row.slice(a, b), shape === "area")),
  );
};

/** @type {(group: Element, shape: string, x: Arr, y: Arr) => void} */
export const drawMark = (group, shape, x, y) => {
  const points = x.data.map((across, k) => [across, y.data[k]]);
  const parts = pathData(shape, points, x.shape);
  const children = [...group.children];
  while (children.length < parts.length) {
    children.push(
      group.appendChild(/** @type {Element} */ (children[children.length - 1].cloneNode(true))),
    );
  }
  children.forEach((child, k) => {
    if (shape !== "points") child.setAttribute("d", parts[k] ?? "");
    else if (parts[k]) {
      child.setAttribute("transform", `translate(${parts[k]})`);
      child.removeAttribute("display");
    } else child.setAttribute("display", "none");
  });
};
