// Finds the sections that hold the words of a query, and in each the passage that teaches them.
import { fold, likeness, likenessWithTypo, WORD, wordsOf } from "./words.js";

/**
 * As explorable/site/search.py writes it: passages are lines, with marks that switch the stress.
 * @typedef {[href: string, page: string, heading: string, text: string, weight?: number]} Entry
 */
/** @typedef {{text: string, spans: {stress: number, words: number[]}[]}} Passage */
/** @typedef {{entry: Entry, title: number[], passages: Passage[]}} Section The heading is first. */
/** @typedef {{sections: Section[], ids: Map<string, number>, vocabulary: string[], counts: number[]}} Index */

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
  // In how many sections each word stands.
  const counts = Array(ids.size).fill(0);
  const lastSeen = Array(ids.size);
  for (const section of sections) {
    for (const { words } of section.passages.flatMap(({ spans }) => spans)) {
      for (const id of words) {
        if (lastSeen[id] !== section) counts[id]++;
        lastSeen[id] = section;
      }
    }
  }
  return { sections, ids, vocabulary: [...ids.keys()], counts };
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
 * @type {(index: Index, query: string) => number[][]}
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
  const { vocabulary, counts } = index;
  // Bit k of a book's word says that it answers word k of the query.
  const bits = new Int32Array(vocabulary.length);
  const rarity = rows.map((row, k) => {
    let uses = 0.5;
    for (let id = 0; id < row.length; id++) {
      if (row[id]) bits[id] |= 1 << k;
      uses += row[id] * counts[id];
    }
    return Math.log(1 + index.sections.length / Math.min(uses, index.sections.length));
  });
  const total = rarity.reduce((sum, value) => sum + value, 0);
  /** @param {number} words as bits. Squared, one rare word outweighs a few common ones. */
  const meaningOf = (words) => rarity.reduce((sum, r, k) => sum + ((words >> k) & 1) * r * r, 0);
  const best = new Float32Array(rows.length);
  let held = 0; // the bits of the section in hand

  /** @param {Passage} passage */
  function score({ spans }) {
    let previous = 0;
    let inOrder = 0;
    let mentions = 0;
    for (const { stress, words } of spans) {
      // A term counts for most when the query is the whole of it.
      const share = stress && words.filter((id) => bits[id]).length / words.length;
      const weight = 1 + (stress * (1 + share)) / 2;
      for (let at = 0; at < words.length; at++) {
        const id = words[at];
        const answered = bits[id];
        if (answered) {
          mentions++;
          held |= answered;
          inOrder |= answered & ((previous | answered) << 1);
          for (let left = answered; left; left &= left - 1) {
            const k = 31 - Math.clz32(left & -left);
            if (rows[k][id] * weight > best[k]) best[k] = rows[k][id] * weight;
          }
        }
        previous = answered;
      }
    }
    let sum = 0;
    let pairs = 0;
    for (let k = 0; mentions && k < rows.length; k++) {
      sum += best[k] * rarity[k];
      pairs += (inOrder >> k) & 1;
      best[k] = 0;
    }
    return mentions && (sum / total) * (1 + pairs / rows.length) + mentions / (mentions + 3) / 20;
  }

  const found = [];
  for (const { entry, title, passages } of index.sections) {
    held = 0;
    const scores = passages.map(score);
    if (!held) continue;
    for (const id of title) held |= bits[id];
    if (meaningOf(~held) > MAY_LACK * meaningOf(-1)) continue;
    const inBody = scores.reduce((most, value, k) => (k && value > most ? value : most), 0);
    const top = Math.max(scores[0], inBody);
    const others = scores.reduce((a, b) => a + b) - top;
    const worth = (top + Math.log1p(others) / 10) * (entry[4] ?? 1);
    const { text } = passages[scores.indexOf(inBody, 1)];
    found.push({ entry, text, atHeading: scores[0] > inBody, worth });
  }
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
