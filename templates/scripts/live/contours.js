// The levels and the outlines of contours, as in explorable/live/plotting.py.

import { placeAmong, sizeOf, stretched, times, vector } from "./arrays.js";
import { roundNumbers } from "./locating.js";

/** @import { Arr } from "./arrays.js" */

/** @type {(arrays: Arr[], below: boolean, above: boolean) => Arr} */
export const levelsFor = ([extent, count], below, above) => {
  const [low, high] = extent.data.map((x) => x || 0);
  const spare = high - low > 1e-14 * Math.abs(low) ? 0 : 1e-13 * (Math.abs(low) || 1);
  const levels = roundNumbers(low - spare, high + spare, { bins: count.data[0] + 1, fewest: 1 });
  const first = Math.max(levels.filter((x) => x < low).length - 1, 0) + +below;
  const last = Math.min(levels.filter((x) => x <= high).length + 1, levels.length) - +above;
  return vector(last - first >= 3 ? levels.slice(first, last) : levels);
};

/**
 * Marching squares. The grid has a border of unknown values, so every outline closes.
 * @type {(arrays: Arr[], filled: boolean) => Arr}
 */
export const contoursOf = ([x, y, z, { data: levels }], filled) => {
  const [rows, columns] = z.shape;
  const width = columns + 2;
  const [xs, ys, zs] = [x, y, z].map((array) => {
    const [values, padded] = [
      stretched(array, z.shape, sizeOf(z.shape)),
      new Float64Array((rows + 2) * width).fill(NaN),
    ];
    for (let r = 0; r < rows; r++)
      padded.set(values.slice(r * columns, (r + 1) * columns), (r + 1) * width + 1);
    return padded;
  });
  // How many levels each node is above. The lowest band includes its own level.
  const ranks = zs.map((v) => {
    const rank = Number.isFinite(v) ? placeAmong(levels, v) : 0;
    return rank - +(levels[rank - 1] === v && (rank > 1 || !filled));
  });
  // For each level, the edge by which an outline leaves the cell that it enters by another.
  const links = levels.map(() => /** @type {Map<number, number[]>} */ (new Map()));
  for (let node = 0; node < (rows + 1) * width - 1; node++) {
    const rank = ranks[node];
    if (
      rank === ranks[node + 1] &&
      rank === ranks[node + width] &&
      rank === ranks[node + width + 1]
    )
      continue;
    const corners = [node, node + 1, node + width + 1, node + width];
    const edges = [2 * node, 2 * node + 3, 2 * (node + width), 2 * node + 1];
    const own = corners.map((corner) => ranks[corner]);
    const middle = corners.reduce((sum, corner) => sum + zs[corner], 0) / 4;
    for (let side = 0; side < 4; side++) {
      for (let level = own[side]; level < own[(side + 1) % 4]; level++) {
        const turn = middle > levels[level] ? 3 : 1;
        let out = side;
        do out = (out + turn) % 4;
        while (!(own[out] > level && own[(out + 1) % 4] <= level));
        links[level].set(edges[side], [edges[out], +Number.isFinite(middle)]);
      }
    }
  }
  const outlines = links.map((next, level) => {
    /** @type {number[][]} */
    const [across, down] = [[], []];
    const add = (/** @type {number} */ edge) => {
      const [a, b] = [edge >> 1, (edge >> 1) + (edge & 1 ? width : 1)];
      const share = (levels[level] - zs[a]) / (zs[b] - zs[a]);
      const known = Number.isFinite(zs[a]) ? a : b;
      const whole = Number.isFinite(zs[a] + zs[b]);
      across.push(whole ? xs[a] + share * (xs[b] - xs[a]) : xs[known]);
      down.push(whole ? ys[a] + share * (ys[b] - ys[a]) : ys[known]);
    };
    for (let [edge] of next) {
      add(edge);
      for (let link = next.get(edge); link; link = next.get(edge)) {
        next.delete(edge);
        edge = link[0];
        if (!filled && !link[1]) add(0); // which lies in the border, and so breaks the line
        add(edge);
      }
      add(0);
    }
    return [across, down];
  });
  const parts = [0, 1].flatMap((axis) =>
    times(levels.length - +filled, (k) =>
      outlines[k][axis].concat(filled ? outlines[k + 1][axis] : []),
    ),
  );
  const longest = Math.max(0, ...parts.map((part) => part.length));
  const data = new Array(parts.length * longest).fill(NaN);
  parts.forEach((part, row) => {
    for (let k = 0; k < part.length; k++) data[row * longest + k] = part[k];
  });
  return { shape: [2, parts.length / 2, longest], data };
};
