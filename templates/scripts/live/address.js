// The state as the query of an address, so that a link reproduces it.

import { all, hit, isPlainClick } from "../page/dom.js";

/** @import { Store } from "./store.js" */

// Browsers stop heeding replaceState after a burst: Safari after 100 calls in 30 seconds.
const PAUSE_MS = 350;
const AT_ONCE = 10;

/**
 * Moves the controls that a query names. Whatever does not fit a control is ignored.
 * @type {(store: Store, query: string) => void}
 */
const applyQuery = (store, query) => {
  for (const [name, text] of new URLSearchParams(query)) {
    const dial = store.dials.get(name);
    const steps = dial?.parse(text);
    if (steps) dial?.setAll(steps);
  }
};

/** @param {Store} store */
const writeAddress = (store) => {
  const address = new URL(location.href);
  for (const [name, dial] of store.dials) {
    if (`${dial.steps}` === `${dial.control.start}`) address.searchParams.delete(name);
    else address.searchParams.set(name, dial.text);
  }
  address.search = address.search.replaceAll("%2C", ",");
  if (address.href !== location.href) history.replaceState(history.state, "", address);
};

/** @param {Store} store */
export function followAddress(store) {
  let [timer, recent] = [0, 0];
  const write = () => {
    recent++;
    setTimeout(() => recent--, AT_ONCE * PAUSE_MS);
    writeAddress(store);
  };
  store.followers.push(() => {
    clearTimeout(timer);
    timer = setTimeout(write, PAUSE_MS);
  });
  for (const release of ["change", "click", "pointerup", "keyup", "reset"]) {
    addEventListener(release, (event) => {
      // A link may be about to leave the page.
      if (recent < AT_ONCE || hit(event, "a:not([data-set])")) write();
    });
  }
  // Back and Forward within the page change the place, and leave the controls alone.
  addEventListener("popstate", write);
  for (const link of all("a[data-set]")) {
    link.addEventListener("click", (event) => {
      if (!isPlainClick(event)) return;
      event.preventDefault();
      applyQuery(store, /** @type {HTMLAnchorElement} */ (link).search);
    });
  }
  applyQuery(store, location.search);
}
