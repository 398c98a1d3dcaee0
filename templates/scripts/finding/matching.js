// Finds the sections that hold the words of a query, and in each the passage that teaches them.
import { fold, likeness, likenessWithTypo, WORD, wordsOf } from "./words.js";

/**
 * As explorable/site/search.py writes it: passages are lines, with marks that switch the stress.
 * @typedef {[href: string, page: string, heading: string, text: string, weight?: number]} Entry
 */
/** @typedef {{text: string, spans: {stress: number, words: number[]}[]}} Passage */
/** @typedef {{entry: Entry, title: number[], passages: Passage[]}} Section The heading is first. */
/** @typedef {{sections: Section[], ids: Map<string, number>, vocabulary: string[]}} Index */

/** @type {Record<string, number>} How much more than a mention a word in italics or bold counts. */
const STRESS = { "\u2062": 1, "\u2063": 3, "\u2064": 0 };
const SWITCH = /(?=[\u2062-\u2064])/;
const HEADING_STRESS = 3;
const MOST_WORDS = 24;
// A section may lack words that say little, such as "what is": up to this share of the query.
const MAY_LACK = 0.25;

/**
 * Numbers every word, pausing so that the reader can type meanwhile.
 * @param {Entry[]} entries
 * @returns {Promise<Index>}
 */
export async function indexOf(entries) {
  /** @type {Map<string, number>[]} */
  const [ids, spelt] = [new Map(), new Map()];
  /** @param {string} written */
  const learn = (written) => {
    const word = fold(written);
    const id = ids.get(word) ?? ids.size;
    ids.set(word, id);
    spelt.set(written, id);
    return id;
  };
  /** @param {string} text */
  const numbered = (text) => (text.match(WORD) ?? []).map((word) => spelt.get(word) ?? learn(word));
  /** @type {(text: string, stress: number) => Passage} */
  const passage = (text, stress) => ({
    text,
    spans: text.split(SWITCH).map((s) => ({ stress: STRESS[s[0]] ?? stress, words: numbered(s) })),
  });
  const sections = [];
  for (const entry of entries) {
    const [, page, heading, text] = entry;
    const body = text.split("\n").map((line) => passage(line, 0));
    const passages = [passage(heading || page, HEADING_STRESS), ...body];
    if (sections.push({ entry, title: numbered(page), passages }) % 200 === 0)
      await new Promise((resume) => setTimeout(resume));
  }
  return { sections, ids, vocabulary: [...ids.keys()] };
}

/**
 * The words that a hyphen or a space parts in the book, if `typed` runs them together.
 * @type {(index: Index, typed: string, before?: string[]) => string[] | undefined}
 */
const unjoined = (index, typed, before = []) => {
  const inBook = (/** @type {string[]} */ phrase) => {
    const wanted = phrase.map((word) => index.ids.get(word));
    const startsAt = (/** @type {number[]} */ words) =>
      words.some((id, k) => id === wanted[0] && wanted.every((next, i) => words[k + i] === next));
    return (
      !wanted.includes(undefined) &&
      index.sections.some((s) => s.passages.some((p) => p.spans.some((t) => startsAt(t.words))))
    );
  };
  if (before.length && inBook([...before, typed])) return [...before, typed];
  for (let cut = Math.min(typed.length - 1, 30); cut > 0 && before.length < 2; cut--) {
    const head = typed.slice(0, cut);
    const found = index.ids.has(head) && unjoined(index, typed.slice(cut), [...before, head]);
    if (found) return found;
  }
};

/**
 * For each word of a query, how well each word of the book answers it.
 * @type {(index: Index, query: string) => Float32Array[]}
 */
const answers = (index, query) => {
  const { vocabulary } = index;
  const typed = wordsOf(query).slice(0, MOST_WORDS);
  const rows = [];
  for (let k = 0; k < typed.length; k++) {
    const [word, last] = [typed[k], k === typed.length - 1];
    const row = likeness(word, vocabulary, last);
    const joined = last ? undefined : likeness(word + typed[k + 1], vocabulary, false);
    if (joined?.some((value) => value > 0.5)) {
      // "over-fitting" is answered by both words, or by the one.
      const next = likeness(typed[++k], vocabulary, k === typed.length - 1);
      for (const half of [row, next])
        rows.push(half.map((value, id) => (joined[id] > 0.5 ? joined[id] : value)));
    } else if (row.some((value) => value > 0.3)) rows.push(row);
    else {
      const parts = unjoined(index, word)?.map((part) => likeness(part, vocabulary, false));
      rows.push(
        ...(parts ?? [likenessWithTypo(word, vocabulary).map((v, id) => Math.max(v, row[id]))]),
      );
    }
  }
  return rows.slice(0, MOST_WORDS);
};

/**
 * The sections that answer a query, best first, and a test for the words to mark.
 * @param {Index} index
 * @param {string} query
 */
export function rank(index, query) {
  const rows = answers(index, query);
  // Bit k of a book's word says that it answers word k of the query; so too for a section.
  const bits = Int32Array.from(index.vocabulary, (_, id) =>
    rows.reduce((sum, row, k) => sum | (row[id] ? 1 << k : 0), 0),
  );
  const held = index.sections.map(({ title, passages }) => {
    let found = 0;
    for (const { spans } of passages)
      for (const { words } of spans) for (const id of words) found |= bits[id];
    return found && title.reduce((sum, id) => sum | bits[id], found);
  });
  const rarity = rows.map((_, k) =>
    Math.log(1 + held.length / (0.5 + held.filter((found) => found & (1 << k)).length)),
  );
  const total = rarity.reduce((sum, value) => sum + value, 0);
  const best = new Float32Array(rows.length);

  /** @param {Passage} passage */
  function score({ spans }) {
    let [previous, inOrder, mentions] = [0, 0, 0];
    best.fill(0);
    for (const { stress, words } of spans) {
      // A term counts for most when the query is the whole of it.
      const share = stress && words.filter((id) => bits[id]).length / words.length;
      for (const id of words) {
        const answered = bits[id];
        inOrder |= answered & ((previous | answered) << 1);
        previous = answered;
        if (!answered) continue;
        mentions++;
        for (let k = 0; k < rows.length; k++)
          best[k] = Math.max(best[k], rows[k][id] * (1 + (stress * (1 + share)) / 2));
      }
    }
    let [sum, pairs] = [0, 0];
    for (let k = 0; k < rows.length; k++) {
      sum += best[k] * rarity[k];
      pairs += (inOrder >> k) & 1;
    }
    return (sum / total) * (1 + pairs / rows.length) + Math.log1p(mentions) / 50;
  }

  const found = index.sections.flatMap(({ entry, passages }, at) => {
    const lacking = rarity.reduce((sum, value, k) => sum + (held[at] & (1 << k) ? 0 : value), 0);
    if (!held[at] || lacking > MAY_LACK * total) return [];
    const scores = passages.map(score);
    const inBody = scores.slice(1).reduce((a, b) => Math.max(a, b));
    const [chosen, top] = [scores.indexOf(inBody, 1), Math.max(scores[0], inBody)];
    const others = scores.reduce((a, b) => a + b) - top;
    const worth = (top + Math.log1p(others) / 10) * (entry[4] ?? 1);
    return [{ entry, text: passages[chosen].text, atHeading: scores[0] > inBody, worth }];
  });
  return {
    found: found.sort((a, b) => b.worth - a.worth),
    isMatch: (/** @type {string} */ word) => bits[index.ids.get(word) ?? -1] > 0,
  };
}

/**
 * The words around the first match, or the first that is stressed.
 * @param {string} passage
 * @param {(word: string) => boolean} isMatch
 */
export function excerpt(passage, isMatch) {
  const matches = [...passage.matchAll(WORD)].filter(([word]) => isMatch(fold(word)));
  const first = matches.find(({ index }) => STRESS[passage[index - 1]]) ?? matches[0];
  const start = Math.max(0, (first?.index ?? 0) - 60);
  const end = start + 190;
  let words = passage.slice(start, end).replace(/[\u2062-\u2064]/g, "");
  if (start) words = words.replace(/^\S{0,20}\s?/, "… ");
  return end < passage.length ? words.replace(/\s?\S{0,20}$/, " …") : words;
}
