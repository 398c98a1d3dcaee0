// Puts a page back as the reader left it, after Back or a "Used in" link from the notes.
import { all, hit, named, unfold } from "./dom.js";

const LAST_MENTION = "mention";

/**
 * Storage may be forbidden; then nothing is kept.
 * @type {(use: (storage: Storage) => void) => void}
 */
const withStorage = (use) => {
  try {
    use(sessionStorage);
  } catch {}
};

/** This runs before the live script reads the address. */
export function keepPlace() {
  if (window !== top) return;
  const folds = /** @type {HTMLDetailsElement[]} */ (all("main details"));
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const toMention = location.hash.startsWith("#mention-") && !location.search;
  withStorage((storage) => {
    const { search, open } = JSON.parse(storage.getItem(location.pathname) ?? "{}");
    if (open?.length === folds.length && (toMention || arrival?.type === "back_forward"))
      for (const [k, fold] of folds.entries()) fold.open = open[k];
    if (toMention && search) history.replaceState(history.state, "", search + location.hash);
  });
  const target = toMention && named(location.hash);
  if (target) unfold(target);

  addEventListener("pagehide", () => {
    const state = { search: location.search, open: folds.map((fold) => fold.open) };
    withStorage((storage) => storage.setItem(location.pathname, JSON.stringify(state)));
  });
  addEventListener("click", (event) => {
    const mention = hit(event, "a[id^=mention-]");
    if (mention) withStorage((s) => s.setItem(LAST_MENTION, `${location.pathname}#${mention.id}`));
  });
  // Of a note's many ways back, point out the one that the reader came by.
  withStorage((storage) => {
    for (const link of /** @type {HTMLAnchorElement[]} */ (all(".uses a")))
      if (link.pathname + link.hash === storage.getItem(LAST_MENTION)) link.ariaCurrent = "true";
  });
}
