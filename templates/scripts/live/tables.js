// Numbers that the build worked out: constants, and tables with a row for each state.

import { blank, sizeOf, times } from "./arrays.js";
import { decode } from "./numbers.js";

/** @import { Arr } from "./arrays.js" */
/** @import { Value } from "./graph.js" */
/**
 * @typedef {object} Table Its rows stand in the page, or in files.
 * @property {any[]} [rows]
 * @property {number[]} [order] Where rows repeat, the one for each state.
 * @property {number[]} counts How many rows each file has.
 * @property {string[]} names
 */

const KEPT_FILES = 64;
const ASSETS = document.currentScript?.getAttribute("src")?.replace(/[^/]*$/, "") ?? "assets/";

/** @type {(exact: boolean, shape: number[], numbers: any) => Arr} */
export const constant = (exact, shape, numbers) => {
  const size = sizeOf(shape);
  let sum = 0;
  /** @param {number | null} step */
  const coordinate = (step) => {
    sum += step ?? 0;
    return step === null ? NaN : sum / numbers.parts;
  };
  const entries = Array.isArray(numbers)
    ? numbers
    : (numbers.steps?.map(coordinate) ??
      times(size, (k) => (k === size - 1 ? numbers.last : k * numbers.step + numbers.first)));
  const data = blank(size, !exact);
  for (let k = 0; k < size; k++) data[k] = exact ? decode(entries[k]) : Number(entries[k]);
  return { shape, data };
};

/**
 * Loads a file as a script, which a page on disk may do though it may not fetch.
 * @type {(name: string, folder?: string) => Promise<any>}
 */
export const loadPacked = async (name, folder = "tables/") => {
  const script = Object.assign(document.createElement("script"), { packed: "" });
  const embedded = document.getElementById(`site-${name}`); // in a page that is one file
  if (embedded) {
    script.text = JSON.parse(embedded.textContent ?? "");
    document.head.appendChild(script).remove();
    return script.packed;
  }
  // The page was built whole, so the first file can wait until all else has loaded.
  if (document.readyState !== "complete") {
    await new Promise((done) => addEventListener("load", () => setTimeout(done)));
  }
  script.src = `${ASSETS}${folder}${name}.js`;
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(script, { onload, onerror }));
  }).finally(() => script.remove());
  return script.packed;
};

/** @type {(name: string) => Promise<any[]>} */
const loadRows = async (name) => {
  const bytes = Uint8Array.from(atob(await loadPacked(name)), (character) =>
    character.charCodeAt(0),
  );
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(text).json();
};

/**
 * Returns a function from a state's number to its row.
 * @type {(exact: boolean, words: boolean, table: Table, arrived: () => void) => (state: number) => Value}
 */
export const lookup = (exact, words, { rows, order, counts, names }, arrived) => {
  /** @type {(row: any) => Value} */
  const read = (row) => {
    if (row === null) return null;
    const [shape, data] = Array.isArray(row) ? row : [[], [row]];
    return words ? { shape, data } : constant(exact, shape, data);
  };
  if (rows) return (state) => read(rows[order ? (order[state] ?? 0) : state]);

  /** @type {Map<string, any[]>} */
  const loaded = new Map();
  let busy = false;
  // One file at a time, so that a quick drag asks only for where it ends.
  const load = async (/** @type {string} */ name) => {
    busy = true;
    loaded.set(name, await loadRows(name).catch(() => []));
    if (loaded.size > KEPT_FILES) loaded.delete([...loaded.keys()][0]);
    busy = false;
    arrived();
  };
  return (state) => {
    let [file, index] = [0, state];
    while (index >= counts[file]) index -= counts[file++];
    const found = loaded.get(names[file]);
    if (!found && !busy) load(names[file]);
    // A file that could not be had leaves no stale number, and is asked for again next time.
    if (found?.length === 0) loaded.delete(names[file]);
    return found && read(found[index] ?? null);
  };
};
