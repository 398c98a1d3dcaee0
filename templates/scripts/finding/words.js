// Splits a text into words, and says which words of the book a reader may have meant.

// Chinese and Japanese have no spaces, so each of their signs is a word. A possessive is ignored.
const SIGN = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}";
export const WORD = new RegExp(
  `[${SIGN}]\\p{M}*|(?:(?![${SIGN}])[\\p{L}\\p{N}\\p{M}])+(?:['’]s\\b)?`,
  "giu",
);
// Singular and plural endings, in English and its neighbours.
const ENDINGS = "/s /es y/ies ix/ices ex/ices is/es um/a on/a us/i /e /n /en al/aux"
  .split(" ")
  .map((pair) => pair.split("/"));

/** @param {string} word */
export const fold = (word) =>
  word
    .normalize("NFKD")
    .toLowerCase()
    .replace(/['’]s$|([a-zα-ω])\p{M}+/gu, "$1")
    .replaceAll("ß", "ss");

/** @param {string} text */
export const wordsOf = (text) => (text.match(WORD) ?? []).map(fold);

/** @param {string} word */
const singularsAndPlurals = (word) =>
  ENDINGS.flatMap(([singular, plural]) =>
    [
      [singular, plural],
      [plural, singular],
    ]
      .filter(([from]) => word.endsWith(from) && word.length > from.length + 2)
      .map(([from, to]) => word.slice(0, word.length - from.length) + to),
  );

/**
 * Whether one letter was added, dropped, changed or swapped with the next.
 * @type {(a: string, b: string) => boolean}
 */
const oneSlipApart = (a, b) => {
  if (Math.abs(a.length - b.length) > 1) return false;
  let k = 0;
  while (k < a.length && a[k] === b[k]) k++;
  const same = (/** @type {number} */ i, /** @type {number} */ j) =>
    a.slice(k + i) === b.slice(k + j);
  return (
    same(1, 1) || same(1, 0) || same(0, 1) || (a[k] === b[k + 1] && a[k + 1] === b[k] && same(2, 2))
  );
};

/**
 * How well each word of the book answers one of a query, from 0 to 1.
 * @param {string} typed
 * @param {string[]} vocabulary
 * @param {boolean} unfinished whether the reader may still be typing it
 * @returns {number[]}
 */
export function likeness(typed, vocabulary, unfinished) {
  const forms = new Set(singularsAndPlurals(typed));
  const long = typed.length > 3;
  return vocabulary.map((word) => {
    if (word === typed) return 1;
    if (forms.has(word)) return 0.9;
    if ((long || unfinished) && word.startsWith(typed)) return 0.4;
    return long && word.includes(typed) ? 0.2 : 0;
  });
}

/**
 * The same for a word that the book lacks, and that may have a typo.
 * @param {string} typed
 * @param {string[]} vocabulary
 */
export function likenessWithTypo(typed, vocabulary) {
  const forgiven = typed.length > 3 && !/\d/.test(typed);
  const forms = singularsAndPlurals(typed).filter(
    (form) => form.length > 4 && form.length < typed.length,
  );
  return vocabulary.map((word) => {
    if (!forgiven) return 0;
    if (oneSlipApart(typed, word)) return 1;
    const begun = typed.length > 5 && oneSlipApart(typed, word.slice(0, typed.length));
    return begun || forms.some((form) => oneSlipApart(form, word)) ? 0.5 : 0;
  });
}
