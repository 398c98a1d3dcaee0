// Shows what is behind a link to a note, a figure or a term: on hover, on focus and on a first tap.
import { all, hit, make, one } from "./dom.js";
import { answerOtherPages, targetOf } from "./targets.js";

const PREVIEWED =
  "main :is(.claim, .cite, .figure-ref, .equation-ref, .footnote-ref, .term, .block-ref)[href]:not(.preview *)";
const LEFT_OUT = ".controls, .handle, .caption, .behind, .uses, .check, .footnote-back, template";
const MARGIN = 8;

export function startPreviews() {
  const card = make("div", { id: "site-preview", className: "preview", role: "tooltip" });
  /** @type {Element | null | undefined} */
  let wanted;
  const open = `${one("main").dataset.open}`;
  let [timer, byTouch, byKeys] = [0, false, false];

  /** @param {HTMLAnchorElement} link */
  async function show(link) {
    const html = await targetOf(link);
    if (!html || link !== wanted) return;
    card.innerHTML = html;
    for (const part of all(LEFT_OUT, card)) part.remove();
    for (const part of all("*", card)) {
      // A drawing from another page needs its ids; a copy from this one uses the original's.
      if (document.getElementById(part.id)) part.removeAttribute("id");
      part.removeAttribute("data-text");
      const href = part.matches("a") && part.getAttribute("href");
      if (href && /^[#?]/.test(href)) part.removeAttribute("href");
      else if (href) part.setAttribute("href", new URL(href, link.href).href);
    }
    if (byTouch) card.append(make("a", { href: link.href, className: "onward" }, open));
    one("main").append(card);
    link.setAttribute("aria-describedby", card.id);
    placeBeside(card, link);
  }

  /**
   * @param {Element | null} link
   * @param {number} delay lets the pointer pass by, or cross over to the card
   */
  function want(link, delay) {
    clearTimeout(timer);
    if (link === wanted) return;
    timer = setTimeout(() => {
      wanted?.removeAttribute("aria-describedby");
      card.remove();
      wanted = link;
      if (link && !isInMargin(link)) show(/** @type {HTMLAnchorElement} */ (link));
    }, delay);
  }

  // Only a pointer that moves asks for a preview, not a page that arrives or scrolls under it.
  addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch") return;
    if (hit(event, ".preview")) clearTimeout(timer);
    else want(hit(event, PREVIEWED), 150);
  });
  addEventListener("pointerdown", (event) => {
    [byTouch, byKeys] = [event.pointerType === "touch", false];
  });
  addEventListener("click", (event) => {
    const link = hit(event, PREVIEWED);
    const firstTap = byTouch && link && link !== wanted && !isInMargin(link);
    if (firstTap) event.preventDefault();
    if (firstTap || hit(event, "a") || !hit(event, ".preview")) want(firstTap ? link : null, 0);
  });
  // A link also gets the focus when an address names it.
  addEventListener("focusin", (event) => {
    const arrived = hit(event, ":target") === event.target && !byKeys;
    if (!byTouch && !hit(event, ".preview"))
      want(arrived ? null : hit(event, `${PREVIEWED}:focus-visible`), 0);
  });
  addEventListener("keydown", (event) => {
    [byTouch, byKeys] = [false, event.key === "Tab"];
    if (event.key === "Escape") want(null, 0);
  });
  for (const leaving of ["hashchange", "pageshow"]) addEventListener(leaving, () => want(null, 0));
  answerOtherPages();
  for (const note of all(".sidenote"))
    note.dataset.number = note.previousSibling?.textContent ?? "";
}

/** @param {Element} link */
const isInMargin = ({ nextElementSibling: next }) =>
  next?.matches(".sidenote") && next.clientHeight;

/**
 * Below the link or above it, widened if that makes it fit; failing that, over it.
 * @type {(card: HTMLElement, link: Element) => void}
 */
const placeBeside = (card, link) => {
  const { left, top, bottom } = link.getBoundingClientRect();
  const [above, below] = [top - 2 * MARGIN, innerHeight - bottom - 2 * MARGIN];
  card.style.left = "0";
  card.classList.remove("long");
  card.classList.toggle("long", card.offsetHeight > Math.max(above, below));
  const { offsetWidth: width, offsetHeight: height } = card;
  const wish = height > below && above > below ? top - MARGIN - height : bottom + MARGIN;
  /** @type {(at: number, room: number) => number} */
  const within = (at, room) => Math.max(MARGIN, Math.min(at, room - MARGIN));
  card.style.left = `${within(left - 24, document.body.clientWidth - width)}px`;
  card.style.top = `${scrollY + within(wish, innerHeight - height)}px`;
};
