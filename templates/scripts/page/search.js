// Opens the search dialog. The script that searches, finding/, is loaded on first use.
import { all, hit, one } from "./dom.js";
import { load } from "./loading.js";

const TYPED_IN = "textarea, select, input:not([type=range], [type=radio], [type=checkbox])";

export function startSearch() {
  const dialog = /** @type {HTMLDialogElement} */ (one("#site-search"));
  const input = /** @type {HTMLInputElement} */ (one("input", dialog));
  const status = one("p", dialog);

  function open() {
    dialog.showModal();
    input.select();
    Promise.all([load("search"), load("finding")]).then(
      () => dialog.dispatchEvent(new Event("loaded")),
      () => status.replaceChildren(`${status.dataset.failed}`),
    );
  }

  one("#site-search-open").onclick = open;
  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close();
  };
  dialog.onkeydown = (event) => {
    const stops = all("input, a", dialog);
    const at = stops.indexOf(/** @type {HTMLElement} */ (event.target));
    if (event.isComposing) return;
    delete dialog.dataset.entered;
    if (event.key === "ArrowDown") stops[(at + 1) % stops.length].focus();
    else if (event.key === "ArrowUp") stops.at(at - 1)?.focus();
    else if (event.key === "Enter" && at === 0) {
      // A quick reader may be ahead of the index.
      if (stops[1]) stops[1].click();
      else dialog.dataset.entered = "";
    } else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", (event) => {
    const typing = hit(event, TYPED_IN);
    if (event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !typing) {
      event.preventDefault();
      open();
    }
  });
  // The address of a result, whose passage is to be shown.
  if (location.search.includes("find-at=")) load("finding");
}
