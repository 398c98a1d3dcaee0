// The site's other files, wherever this page stands in it.
import { make } from "./dom.js";

const SCRIPT = /** @type {HTMLScriptElement} */ (document.currentScript).src;

/** The address of a path from the site's root, which is above the folder of this script. */
export const inSite = (/** @type {string} */ path) =>
  SCRIPT ? new URL(`../${path}`, SCRIPT) : new URL(path, location.href);

/** @type {Map<string, Promise<unknown>>} */
const asked = new Map();

/**
 * Runs a script of the site once. If that fails, the next call tries again.
 * @param {string} name
 */
export function load(name) {
  const loaded =
    asked.get(name) ??
    new Promise((onload, fail) => {
      const onerror = () => fail(asked.delete(name));
      document.head.append(
        make("script", { src: inSite(`assets/${name}.js`).href, onload, onerror }),
      );
    });
  asked.set(name, loaded);
  return loaded;
}
