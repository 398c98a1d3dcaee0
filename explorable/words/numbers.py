"""Numbers as a language writes them. The script's language.js gives the same characters."""

import re
from html import escape

from explorable.document.results import Panel, Results, Saying, Text
from explorable.words import Words, say

_PART = re.compile(r"(?<=\d)[.,](?=\d)|[,;] |True|False|undefined")
_NAMED = re.compile(r"(?:(?:True|False|undefined)(?:[,;] |$))+")
# In a figure, only a text that is one number can be told from the author's own words.
_NUMBER = re.compile(r"[-−+]?(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e[-−+]?\d+|%)?")
_LETTERED = re.compile(r"(<t(?:ext|span)\b[^<>]*>)([^<>]+)")


def spellings(words: Words) -> dict[str, str]:
    """Return what a language writes for those parts of Python's numbers that it does not share."""
    spelt = {".": words["decimal_sign"], ",": words["thousands_sign"]}
    spelt |= {name: words[name.lower()] for name in ("True", "False", "undefined")}
    if words["decimal_sign"] == ",":  # it can no longer part the entries of an array
        spelt |= {", ": "; ", "; ": " | "}
    return {part: other for part, other in spelt.items() if other != part}


def in_language(text: str, spelt: dict[str, str]) -> str:
    return _PART.sub(lambda found: spelt.get(found[0], found[0]), text) if spelt else text


def said(saying: Saying | str, words: Words) -> str:
    """Return a sentence of the ledger. A plain string is a number, or some numbers."""
    spelt = spellings(words)
    if isinstance(saying, str):
        return in_language(saying, spelt)
    numbers = {name: in_language(text, spelt) for name, text in saying["numbers"].items()}
    return say(words[saying["word"]], **numbers, **saying["names"])


def translated(results: Results, spelt: dict[str, str]) -> Results:
    """Return a page's results with the numbers respelt. What code prints stays Python's."""

    def text(given: Text) -> Text:
        is_ours = given["number"] or _NAMED.fullmatch(given["text"])
        # A matrix is still to be split at the marks between its entries.
        own = {k: v for k, v in spelt.items() if not (k[-1] == " " and "form" in given)}
        return {**given, "text": in_language(given["text"], own)} if is_ours else given

    def label(found: re.Match[str]) -> str:
        is_ours = _NUMBER.fullmatch(found[2]) or _NAMED.fullmatch(found[2])
        return found[1] + escape(in_language(found[2], spelt)) if is_ours else found[0]

    def panels(given: list[Panel]) -> list[Panel]:
        return [{**panel, "markup": _LETTERED.sub(label, panel["markup"])} for panel in given]

    return {
        **results,
        "values": [*map(text, results["values"])],
        "controls": [{**c, "readouts": [*map(text, c["readouts"])]} for c in results["controls"]],
        "outputs": [{**output, "plots": panels(output["plots"])} for output in results["outputs"]],
        "figures": [
            {**f, "description": [*map(text, f["description"])], "panels": panels(f["panels"])}
            for f in results["figures"]
        ],
    }
