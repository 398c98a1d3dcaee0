// Numbers as the book's language writes them, character for character as in words/numbers.py.

/** @type {Record<string, string>} */
const SPELT = JSON.parse(document.documentElement.dataset.spellings ?? "{}");
const NAMED = /^((True|False|undefined)([,;] |$))+$/;
const NUMBER = /^[-−+]?([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d+)?(e[-−+]?\d+|%)?$/;

/** @param {string} numbers */
export const inLanguage = (numbers) =>
  numbers.replace(/(?<=\d)[.,](?=\d)|[,;] |True|False|undefined/g, (part) => SPELT[part] ?? part);

/**
 * A text for an element. Words, and what code prints, stay as they are.
 * @type {(text: string, element: Element) => string}
 */
export const respelt = (text, element) => {
  const isNumber = element.closest("text") ? NUMBER.test(text) : !element.matches(".words");
  return (isNumber || NAMED.test(text)) && !element.closest("pre") ? inLanguage(text) : text;
};
