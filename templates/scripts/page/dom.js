// Short ways to find and make elements.

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * An element that the templates always write.
 * @param {string} selector
 * @param {ParentNode} within
 */
export const one = (selector, within = document) => all(selector, within)[0];

/**
 * Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} hash */
export const named = (hash) => document.getElementById(decodeURIComponent(hash.slice(1)));

/**
 * The nearest match at or around the place where an event happened.
 * @param {Event} event
 * @param {string} selector
 */
export const hit = (event, selector) => /** @type {Element} */ (event.target).closest?.(selector);

/** Whether a click on a link means to follow it in this tab. */
export const isPlainClick = (/** @type {MouseEvent} */ event) =>
  !(event.ctrlKey || event.metaKey || event.shiftKey);

/** Opens every fold that hides an element. */
export const unfold = (/** @type {Element} */ element) => {
  for (const fold of all("main details:not([open])")) {
    if (fold.contains(element) && !one("summary", fold)?.contains(element))
      fold.setAttribute("open", "");
  }
};
