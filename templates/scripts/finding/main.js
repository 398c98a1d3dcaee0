// Search proper: lists the results in the dialog, and shows the passage that one leads to.
import { isPlainClick, make, one } from "../page/dom.js";
import { inSite } from "../page/loading.js";
import { addressOfPassage, marked, showPassage, showPassageInAddress } from "./marking.js";
import { excerpt, indexOf, rank } from "./matching.js";

const LISTED = 20;
const dialog = /** @type {HTMLDialogElement} */ (one("#site-search"));
const input = /** @type {HTMLInputElement} */ (one("input", dialog));

/** @param {import("./matching.js").Index} index */
function list(index) {
  const { found, isMatch } = rank(index, input.value);
  const rows = found.slice(0, LISTED).map(({ entry: [path, page, heading], text, atHeading }) => {
    const title = make("b", {}, ...marked(heading || page, isMatch));
    const place = make("small", {}, heading && heading !== page ? page : "");
    const words = make("p", {}, ...marked(excerpt(text, isMatch), isMatch));
    const href = addressOfPassage(inSite(path), atHeading ? heading || page : text, isMatch);
    return make("li", {}, make("a", { href, onclick: follow }, title, " ", place, words));
  });
  one("ul", dialog).replaceChildren(...rows);
  const status = one("p", dialog);
  const report = found.length ? `${status.dataset.found} ${found.length}` : status.dataset.none;
  status.textContent = input.value.trim() ? `${report}` : "";
}

/** @param {MouseEvent} event */
function follow(event) {
  if (!isPlainClick(event)) return;
  dialog.close();
  const link = /** @type {HTMLAnchorElement} */ (event.currentTarget);
  if (link.pathname !== location.pathname) return;
  // On this page, the controls stay as they are.
  event.preventDefault();
  history.pushState(null, "", location.pathname + location.search + link.hash);
  showPassage(link);
}

async function start() {
  const index = await indexOf(Reflect.get(window, "siteIndex"));
  input.oninput = () => list(index);
  list(index);
  if (dialog.open && "entered" in dialog.dataset) one("a", dialog)?.click();
}

dialog.addEventListener("loaded", start, { once: true });
showPassageInAddress();
