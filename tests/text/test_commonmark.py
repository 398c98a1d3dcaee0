"""Plain Markdown means what it does to markdown-it, which follows CommonMark."""

import random
import re

import pytest
from markdown_it import MarkdownIt
from text.conformance import comparable, ours

from explorable.sources.blocks import RULES
from explorable.sources.nesting import DONE, Container, Parser, Rule

DEFINED = "\n\n[1]: one.md\n[2]: two.md 'Two'\n"


def theirs(text):
    return comparable(MarkdownIt().render(text)), []


@pytest.mark.parametrize(
    "text",
    [
        "See [1] [2]." + DEFINED,
        "See [1]\n[2], [[1]] and [3][1][2]." + DEFINED,
        "[As [1] says][2], or [as [this](a.md) does](b.md)" + DEFINED,
        "[a]:\n  https://a.b/c\n\n[a]",
        '[a]: https://a.b/c\n    "A long title"\n[b]: d.md\nText with [a] and [b].',
        "[The long\n  name]: <my notes.md> (Notes)\n\n[the LONG name][]",
        "[licence]: LICENSE\n\nSee the [licence].",
        "[Straße]\n\n[STRASSE]: a.md\n---",
        "[a]: b.md\nHeading\n-------\n[a]",
        "[`f(x)`] and [*it*]\n\n[`f(x)`]: a.md\n[*it*]: b.md",
        '[a]\n\n[a]: b.md "Say \\"[a]\\""',
        "[a](https://a.b/f(g(x))) [b](c\\).md) [d](e.md (A title))",
        '[a](b.md "The \\"best\\" 2*(3)")',
        "![The *loss* of **one** ![point](p.png)](a.png)",
        "<tel:+15550100> <MAILTO:a@b.org> <mailto:a@b.org?subject=Hi>",
        "2*(a+b)*c, p*(1-p) + q*(1-q) and x**(1/2) + y**(1/3)",
        "2*`n` + 3*`m`, `a`*x + `b`*y",
        "**Apple (*Malus*) trees**, _**both**_ and **_both_**",
        "&copy; &copyright; and a&notes;",
        "-     code\n\n  text",
        "1. a\n  2. b\n3. c",
        "-\n\n  text",
        "\tif a:\n\t\tb",
        "- a\n\n\t```\n\tall:\n\t\tmake\n\t```",
        ">\t\tcode",
        '<a href="a.md">\n\n![b](c.png)\n\n</a>',
        "## Title\t##\n### ###",
    ],
)
def test_as_markdown_it(text):
    assert ours(text) == theirs(text)


@pytest.mark.parametrize(
    "signs",
    [
        ["a", "é", "2", " ", " ", "*", "*", "_", "(", ")", ".", '"', "+", r"\*", "`c`"],
        ["a", " ", "[", "] ", "[1]", "[2]", "[3]", "[]", "](b.md)", '](c.md "d")', "*"],
    ],
    ids=["emphasis", "links"],
)
def test_random_spans_as_markdown_it(signs):
    for seed in range(600):
        text = "x " + "".join(random.Random(seed).choices(signs, k=8)) + DEFINED
        # Emphases look alike in either order, and markdown-it alone lets a label hold brackets.
        if not re.search(r"\*\*\*|___|\]\[[^\]]*\[", text):
            assert ours(text) == theirs(text), text


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("これは**「重要」**です", "<p>これは<strong>「重要」</strong>です</p>"),
        ("[Note]:\nimportant", "<p>[Note]:\nimportant</p>"),
        ("</a href=b>", "<p>&lt;/a href=b&gt;</p>"),
        ('<?xml version="1.0"?>\n<!DOCTYPE svg>\n<svg></svg>', "<svg></svg>"),
        ("<video autoplay loop muted></video>", "<video autoplay loop muted></video>"),
    ],
)
def test_where_an_author_means_something_else(chapter, text, html):
    assert chapter(text).html() == html


def test_a_definitions_fault_has_its_line(chapter):
    assert chapter("[b]\n\n[a]:\n  #title\n[b]: no.md").fault().startswith("1-a.md:9: dead link")


def test_a_footnote_may_follow_a_named_link(chapter):
    html = chapter("[a][^b]\n\n[a]: #title\n[^b]: c").html()
    assert html.startswith('<p><a href="#title">a</a><a class="footnote-ref"')


def test_a_dialect_adds_a_block_with_one_row():
    def colons(parser, line, found):
        if found[1]:
            parser.push(Container(parser.append("callout", line.number, found[1])))
        else:
            parser.close([inner.node.kind for inner in parser.open].index("callout"))
        return DONE

    rules = [Rule(re.compile(r":::(\w*)"), colons), *RULES]
    callout, after = Parser([":::tip", "- a", ":::", "b"], rules, []).parse(0).children
    assert (callout.info, [node.kind for node in callout.children]) == ("tip", ["list"])
    assert (after.line, after.lines) == (4, ["b"])
