"""Seeded random input: no crash, no hang and no lost words."""

import random
import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

from explorable.placeholders import CLOSE, MARK, OPEN
from explorable.site.prose.drafting import draft_page
from explorable.sources.scan import scan

OPENING = "# Title\n\nSummary.\n\n"
SIGNS = [
    *["$", "$", "$$", r"\(", r"\)", r"\[", r"\]", "\\\\", "\\", "{", "}", "{{", "}}", "`", "``"],
    *["```", "~~", "*", "**", "_", "|", "-|-", "[", "]", "(", ")", "<", ">", "&", "#", "^", "%"],
    *[r"\val{x}", r"\text{", r"\begin{align}", r"\end{align}", r"\label{a}", r"\tag{b}", "!"],
    *[r"\eqref{a}", r"\color{C0}", r"\left(", ":", "\na|b\n-|-\n", "http://a", "\n[a]:"],
    *["FIG-001", "FIG-001: ", "CL-1", "[@a]", "[^1]", "](1)", "![", "<b>", "</b>", "<br>", "&#1;"],
    *["\n", "\n", "\n\n", "\n- ", "\n  - ", "\n1. ", "\n> ", "\n    ", "\n\t", "\n## ", "\n---\n"],
    *[" ", " ", " ", "\n> [!NOTE] ", "\n[^1]: ", "\n<div>", "</div>", OPEN, CLOSE, "\x02", "5"],
]


def lost_words(seed):
    """Return the page and the words that neither show nor were reported."""
    rng = random.Random(seed)
    parts = [rng.choice([*SIGNS, *[None] * 30]) for _ in range(rng.randint(1, 25))]
    words = {index: chr(0x4E00 + index) for index, part in enumerate(parts) if part is None}
    text = OPENING + "".join(words.get(index, part) for index, part in enumerate(parts))
    problems = []
    requests = scan(text, {}, problems).requests
    draft = draft_page(text, {})
    for index in MARK.findall("".join(draft["blocks"] + draft["footnotes"])):
        assert int(index) < len(draft["slots"])
    # A fence's language, a comment in a formula and a link's definition are meant to vanish.
    if problems or draft["problems"] or re.search(r"```|~~~|%|\[a]:", text):
        return text, []
    kept = repr([draft["blocks"], draft["footnotes"], draft["figures"], draft["slots"], requests])
    return text, [word for word in words.values() if word not in kept]


@pytest.mark.parametrize("batch", range(4))
def test_no_words_are_lost(batch):
    for seed in range(batch * 1000, (batch + 1) * 1000):
        text, lost = lost_words(seed)
        assert not lost, text


def nested_blocks(rng, depth=0):
    """Return the lines of random blocks, indented as the CommonMark specification asks."""
    lines = []
    for _ in range(rng.randint(1, 3)):
        word = f"w{rng.randrange(1000)}"
        kind = rng.choice(["text", "fence", "heading"] + ["list", "list", "quote"] * (depth < 3))
        if kind == "list":
            marker = rng.choice(["- ", "* ", "1. ", "1) ", "-   "])
            for _ in range(rng.randint(1, 3)):
                first, *rest = nested_blocks(rng, depth + 1)
                lines += [marker + first, *(" " * len(marker) + line for line in rest)]
        elif kind == "quote":
            lines += [f"> {line}" for line in nested_blocks(rng, depth + 1)]
        else:
            lines += {"text": [word], "fence": ["```", word, "```"], "heading": [f"## {word}"]}[
                kind
            ]
        lines += [""] * (rng.random() < 0.4)
    return lines


def skeleton(html):
    return re.findall(r"</?(?:[uo]l|li|p|blockquote|pre|h2)\b|(?<![\"#])w\d+", unescape(html))


def test_blocks_nest_as_in_commonmark():
    for seed in range(400):
        text = "\n".join(nested_blocks(random.Random(seed)))
        ours = "".join(draft_page(OPENING + text, {})["blocks"])
        assert skeleton(ours) == skeleton(MarkdownIt().render(text)), text


@pytest.mark.parametrize(
    "unit", ["> ", "- ", "$a ", "\\[\n", "[a](", "{{", "`a``", '<a x="', "<code>", "\\val{", "*a"]
)
def test_long_runs_of_openers_neither_overflow_nor_swallow_the_page(unit):
    draft = draft_page(OPENING + unit * 10_000 + "\n\nThe end.", {})
    assert draft["blocks"][-1] == "<p>The end.</p>"
