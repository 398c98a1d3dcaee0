// Opens a search result at its paragraph, with the words marked.
//
// Paragraphs have no ids. A result's address names the section, the paragraph's first words and the
// words to mark, under names that no control can have.
import { all, make, named, one, unfold } from "../page/dom.js";
import { fold, WORD, wordsOf } from "./words.js";

const [OPENING, MARKED] = ["find-at", "find-words"];
const BETWEEN_WORDS = new RegExp(`(${WORD.source})`, "iu");
const OPENING_WORDS = 10;
const PASSAGES = "h1, h2, h3, h4, h5, h6, p, li, dt, dd, tr, pre, summary, figcaption, .equation";
// What is drawn, rewritten by a control, or a copy.
const UNMARKED = "math, svg, [data-text], .controls, .sidenote";

/**
 * A text in parts, with each match in a <mark>.
 * @type {(text: string, isMatch: (word: string) => boolean) => (Node | string)[]}
 */
export const marked = (text, isMatch) =>
  text.split(BETWEEN_WORDS).reduce(
    (parts, part, k) => {
      if (k % 2 && isMatch(fold(part))) parts.push(make("mark", {}, part), "");
      else parts.push(parts.pop() + part);
      return parts;
    },
    /** @type {(Node | string)[]} */ ([""]),
  );

/** @type {(section: URL, passage: string, isMatch: (word: string) => boolean) => string} */
export function addressOfPassage(section, passage, isMatch) {
  const words = wordsOf(passage);
  section.searchParams.set(OPENING, words.slice(0, OPENING_WORDS).join(" "));
  section.searchParams.set(MARKED, [...new Set(words.filter(isMatch))].join(" "));
  return section.href;
}

/** @type {(block: Element, skipped: string) => Text[]} */
const textsIn = (block, skipped) =>
  [...block.childNodes].flatMap((node) => {
    if (node instanceof Element) return node.matches(skipped) ? [] : textsIn(node, skipped);
    return node instanceof Text ? [node] : [];
  });

/** @type {(from: Element, opening: string[], wanted: string[]) => HTMLElement | undefined} */
const likeliest = (from, opening, wanted) => {
  let [best, most] = [/** @type {HTMLElement | undefined} */ (undefined), 0];
  for (const block of all(PASSAGES, one("main"))) {
    const after = from.compareDocumentPosition(block) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (!after && block !== from) continue;
    const words = textsIn(block, ".sidenote, .footnote-ref").flatMap(({ data }) => wordsOf(data));
    // Formulas and numbers read differently here, so the words need not be in the same places.
    const near = (/** @type {string} */ word, /** @type {number} */ k) =>
      words.slice(Math.max(0, k - 3), k + 9).includes(word);
    const score = opening.filter(near).length + wanted.filter((w) => words.includes(w)).length;
    if (score > most) [best, most] = [block, score];
  }
  return best;
};

/** @param {URL | HTMLAnchorElement} address */
export function showPassage({ search, hash }) {
  const query = new URLSearchParams(search);
  const [opening, wanted] = [OPENING, MARKED].map((name) => wordsOf(query.get(name) ?? ""));
  for (const mark of all("main mark.found")) mark.replaceWith(...mark.childNodes);
  const block = likeliest(named(hash) ?? one("main"), opening, wanted);
  if (!block) return;
  block.normalize();
  for (const text of textsIn(block, UNMARKED)) {
    const parts = marked(text.data, (word) => wanted.includes(word));
    for (const part of parts) if (part instanceof Element) part.className = "found";
    text.replaceWith(...parts);
  }
  const first = one("mark.found", block) ?? block;
  unfold(first);
  first.scrollIntoView({ block: "center" });
  // The keyboard and a screen reader go on from here.
  first.tabIndex = -1;
  first.focus({ preventScroll: true });
}

export function showPassageInAddress() {
  const [asked, address] = [new URL(location.href), new URL(location.href)];
  if (!asked.searchParams.has(OPENING)) return;
  for (const name of [OPENING, MARKED]) address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
  showPassage(asked);
  // Until the page has loaded, the browser may go back to the heading.
  const again = () => document.fonts.ready.then(() => showPassage(asked));
  if (document.readyState === "complete") again();
  else addEventListener("load", again);
}
