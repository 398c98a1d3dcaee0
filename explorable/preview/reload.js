// Added to pages by the preview alone: reloads after a rebuild, leaving the page as the reader had
// it, and shows over the page why it is not up to date.

(() => {
  const { version } = /** @type {HTMLElement} */ (document.currentScript).dataset;
  const KEPT = "explorable-preview";
  const STOPPED =
    "The preview has stopped, so this page may be out of date. Start `explorable serve` again.";

  const tray = document.createElement("div");
  tray.style.cssText = `position: fixed; inset: auto 1rem 1rem; z-index: 1000; display: grid;
    gap: 0.5rem; justify-items: start; pointer-events: none`;

  /**
   * Returns a function that shows a text in a box, or takes the box away if there is none.
   * @type {(properties: object, look: string) => (text: string) => void}
   */
  const box = (properties, look) => {
    const element = Object.assign(document.createElement("pre"), properties);
    element.style.cssText = `box-sizing: border-box; max-width: 100%; max-height: 70vh; margin: 0;
      overflow: auto; white-space: pre-wrap; border-radius: 8px; color: #fff; pointer-events: auto;
      box-shadow: 0 4px 24px #0006; ${look}`;
    return (text) => {
      if (element.textContent !== text) element.textContent = text;
      if (!text) element.remove();
      else if (!element.isConnected) document.body.appendChild(tray).append(element);
    };
  };
  const showFaults = box(
    { id: "site-faults", role: "alert", tabIndex: 0 },
    "width: 100%; padding: 1rem 1.25rem; font: 14px/1.5 ui-monospace, monospace; background: #7a1c1c",
  );
  const showNote = box(
    { id: "site-preview-note", role: "status" },
    "padding: 0.5rem 1rem; font: 14px/1.5 system-ui, sans-serif; background: #39414b",
  );

  // This runs before the page's own scripts, so each fold is still as it was built.
  const folds = [...document.querySelectorAll("details")].map((element) => ({
    element,
    text: element.textContent,
    open: element.open,
  }));

  /** @param {string} name */
  const slidersOf = (name) =>
    /** @type {HTMLInputElement[]} */ ([
      ...document.querySelectorAll(`input[type="range"][name="${CSS.escape(name)}"]`),
    ]);

  // The address keeps the controls, except one that is playing: it never rests to be written down.
  const readersState = () => ({
    path: location.pathname,
    scroll: scrollY,
    count: folds.length,
    turned: folds.flatMap(({ element, text, open }, index) =>
      element.open === open ? [] : [{ index, text, open: element.open }],
    ),
    playing: [...document.querySelectorAll('[data-play][aria-pressed="true"]')]
      .map((button) => `${button.getAttribute("data-play")}`)
      .map((name) => ({ name, values: slidersOf(name).map(({ value }) => value) })),
  });

  /** @param {ReturnType<typeof readersState>} state */
  const restore = ({ path, scroll, count, turned, playing }) => {
    for (const { index, text, open } of turned) {
      const fold = count === folds.length ? folds[index] : folds.find((f) => f.text === text);
      if (fold) fold.element.open = open;
    }
    addEventListener("DOMContentLoaded", () => {
      for (const { name, values } of playing) {
        slidersOf(name).forEach((slider, k) => {
          slider.value = values[k] ?? slider.value;
          slider.dispatchEvent(new Event("input", { bubbles: true }));
        });
        const paused = `[data-play="${CSS.escape(name)}"][aria-pressed="false"]`;
        /** @type {HTMLElement | null} */ (document.querySelector(paused))?.click();
      }
    });
    // The browser keeps the scroll position, unless the page was renamed.
    if (path !== location.pathname) {
      addEventListener("load", () => scrollTo({ top: scroll, behavior: "instant" }));
    }
  };

  /** @type {EventSource | undefined} */
  let source;
  // A browser allows a host few connections, so only the tabs in view hold one.
  const listen = () => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource("/.preview/events");
    source.onerror = () => showNote(STOPPED);
    source.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      showFaults(news.faults);
      showNote(news.note);
      if (news.version !== version) {
        location.reload(); // first, since storage may be forbidden
        sessionStorage.setItem(KEPT, JSON.stringify(readersState()));
      }
    };
  };

  if (window !== top) return;
  document.addEventListener("visibilitychange", listen);
  listen();
  const kept = sessionStorage.getItem(KEPT);
  sessionStorage.removeItem(KEPT);
  if (kept) restore(JSON.parse(kept));
})();
