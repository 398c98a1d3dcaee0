"""Theorems, titled tables, named tags, terms and the links to them."""

import random
import re
from collections import Counter

import pytest
from text.handmade import control, figure

KINDS = ["theorem", "lemma", "proposition", "corollary", "definition", "example", "exercise"]
TABLE = "| a |\n|---|\n| 1 |"


def links(html):
    return re.findall(r'<a class="(?:block-ref|figure-ref|term)" href="([^"]*)">([^<]*)', html)


@pytest.mark.parametrize("seed", range(5))
def test_blocks_are_numbered_by_chapter_and_kind(book, seed):
    rng, files, expected = random.Random(seed), {}, {}
    for number, name in enumerate(["1-a", "2-part/1-b", "2-part/2-c", "3-d"], 1):
        counts, text = Counter(), "# Title\n\nSummary.\n\n"
        for kind in rng.choices(KINDS, k=6):
            counts[kind] += 1
            anchor = f"id{len(expected)}"
            expected[anchor] = f"{name}.html#{anchor}", f"{kind.title()} {number}.{counts[kind]}"
            text += f"> [!{kind.upper()}] {{#{anchor}}}\n> Text.\n\n> [!PROOF]\n> Clear.\n\n"
        files[f"{name}.md"] = text
    files["index.md"] = "Summary.\n\n" + " ".join(f"[](#{anchor})" for anchor in expected)
    assert links(book(files).html(0)) == list(expected.values())


def test_a_theorem_has_its_title_and_a_solution_starts_folded(chapter):
    html = chapter(
        "> [!THEOREM] *Big* one {#big}\n> Yes.\n\n> [!SOLUTION]\n> So.\n\n> [!SOLUTION]+\n> Open."
    ).html()
    assert (
        'id="big"><p class="callout-title"><span class="block-name">Theorem 1.1</span> <em>Big</em> one</p>'
        in html
    )
    assert '<details class="callout solution"><summary>Solution</summary>' in html
    assert '<details class="callout solution" open>' in html


def test_other_callouts_are_numbered_only_with_an_id(chapter):
    html = chapter("> [!REMARK]\n> A.\n\n> [!REMARK] {#b}\n> B.\n\n[](#b)").html()
    assert '<p class="callout-title">Remark</p>' in html
    assert links(html) == [("#b", "Remark 1.1")]


def test_an_empty_link_takes_the_words_of_a_heading_a_page_or_an_equation(chapter):
    other = {"2-b.md": "# Other\n\n## Far away {#far}\n\n$$x \\label{e}$$"}
    html = chapter("[](#far) [](2-b.md) [](2-b.md#eq-e) [there](#far)", other).html()
    assert re.findall(r'href="(.*?)">(.*?)<', html) == [
        ("2-b.html#far", "Far away"),
        ("2-b.html", "Other"),
        ("2-b.html#eq-e", "(2.1)"),
        ("2-b.html#far", "there"),
    ]


def test_tags_with_names_get_numbers_and_those_with_digits_stay(chapter):
    text = f"FIG-001: A\n\nFIG-ramp: B\n\nTAB-007: C\n{TABLE}\n\nTAB-big_sizes: D\nMore.\n\n{TABLE}\n\n"
    written = chapter(
        text + "See _FIG-ramp_, FIG-001, TAB-007, TAB-big_sizes and [](#FIG-ramp).",
        figures=[figure("FIG-001"), figure("FIG-ramp")],
    )
    html = written.html()
    assert [name for _, name in links(html)] == [
        "Figure 1.1",
        "FIG-001",
        "TAB-007",
        "Table 1.1",
        "Figure 1.1",
    ]
    assert re.search(r'<figure class="captioned" id="TAB-big_sizes">.*More\..*<table>', html, re.S)


def test_words_that_only_look_like_tags_stay_text(chapter):
    assert (
        chapter("A TAB-separated fig-tree in FIG-ramp.png").html()
        == "<p>A TAB-separated fig-tree in FIG-ramp.png</p>"
    )


def test_terms_link_to_their_definitions_and_fill_the_glossary(book):
    written = book(
        {
            "1-p/1-a.md": "# A\n\nSum.\n\nA [zebra](define:) has stripes. [Äpfel](define:Apfel) ![x](x.svg)\n\n> [!DEFINITION] Metric space\n> A set with $d$.",
            "1-p/x.svg": "<svg/>",
            "2-b.md": "# B\n\nSum.\n\n[Zebra](term:), [spaces](term:metric space), [](glossary.md)",
        }
    )
    assert links(written.html(3)) == [
        ("1-p/1-a.html#term-zebra", "Zebra"),
        ("1-p/1-a.html#term-metric-space", "spaces"),
    ]
    assert written.prose.articles[4].title == "Glossary"
    glossary = written.html(4)
    assert re.findall("<dt>(.*?)</dt>", glossary) == ["Apfel", "Metric space", "zebra"]
    assert 'src="1-p/x.svg"' in glossary
    assert '<a class="way-back" href="1-p/1-a.html#term-zebra">A</a>' in glossary
    assert (
        '<mi>d</mi></math>.</p> <a class="way-back" href="1-p/1-a.html#term-metric-space">Definition 1.1'
        in glossary
    )


def test_a_books_own_glossary_keeps_its_text(chapter):
    written = chapter("A [cat](define:) purrs.", {"glossary.md": "# Words\n\nSum.\n\nMine."})
    assert [article.title for article in written.prose.articles[1:]] == ["Title", "Words"]
    assert written.html(2).startswith('<p>Mine.</p>\n<dl class="glossary">\n<dt>cat')


def test_a_term_that_the_glossary_links_to_is_not_listed_again(chapter):
    own = {"glossary.md": "# Words\n\nSum.\n\n[Cat](term:): a pet."}
    glossary = chapter("A [cat](define:) purrs at a [dog](define:).", own).html(2)
    assert re.findall("<dt>(.*?)</dt>", glossary) == ["dog"]


def test_markup_in_an_id_a_term_or_a_word_stays_text(chapter):
    toml = {"book.toml": "title = 'B'\n[words]\ntheorem = '<i>T</i>'\nsection_link = '\"><i>'"}
    html = chapter(
        '## H\n\n> [!THEOREM] {#a"><i>}\n> [x](<define:\\<i\\>>) [y](<term:\\<i\\>>)', toml
    ).html()
    assert "<i>" not in html


@pytest.mark.parametrize(
    ("text", "line", "cause", "remedy"),
    [
        ("> [!QUIZ] Q\n> - [ ] a\n> - [ ] b", 5, "no right option", "mark one with [x]"),
        ("> [!QUIZ] Q\n> Which?", 5, "no options", "- [x] right"),
        ("> [!QUIZ] Q\n> - [x] a\n> - b", 7, "no box", "start it with [ ] or [x]"),
        ("> [!QUIZ] Q\n> - [x] a\n> - [ ]", 7, "is empty", "after the box"),
        ("> [!STEP]\n> Look.", 5, "names no control", "[!STEP] k=5"),
        ("> [!STEP] Look here", 5, "names no control", "[!STEP] k=5"),
        ("> [!LEMMA] {#x}\n\n> [!THEOREM] {#x}", 7, "id x is used twice", "rename one"),
        ("## A {#x}\n\n> [!THEOREM] {#x}", 7, "id x is used twice", "rename one"),
        (f"TAB-a: A\n{TABLE}\n\nTAB-a: B\n{TABLE}", 10, "id TAB-a is used twice", "rename one"),
        ("TAB-001: Lost\n\nText.", 5, "no table follows TAB-001", "put one below it"),
        (
            f"TAB-sizes: A\n{TABLE}\n\nSee TAB-size.",
            10,
            "unknown tag TAB-size",
            "did you mean TAB-sizes?",
        ),
        ("See TAB-001.", 5, "unknown tag TAB-001", "above the table"),
        ("See FIG-ramp.", 5, "unknown tag FIG-ramp", '@figure("FIG-ramp")'),
        ("> [!LEMMA] {#first}\n\n[](#frist)", 7, "no anchor #frist", "did you mean first?"),
        ('<span id="x">a</span> [](#x)', 5, "has no name", "put words between"),
        ("[cat](define:) [cats](term:)", 5, "unknown term cats", "did you mean cat?"),
        (
            "[cat](define:)\n\n[Cat](define:)",
            7,
            "already defined at content/1-a.md:5",
            "[Cat](term:)",
        ),
        ("[](define:)", 5, "names no term", "[the term](define:)"),
        ("Move [](control:ww).", 5, "named 'ww'", "did you mean w?"),
        ("[](control:w)\n\nOr [](control:w).", 7, "placed twice", "drop one"),
        ("A[^n]\n\n[^n]: Move [](control:w).", 7, "cannot stand here", "running text"),
    ],
)
def test_a_fault_has_its_line_cause_and_remedy(chapter, text, line, cause, remedy):
    fault = chapter(text, controls=[control("w")]).fault()
    assert fault.startswith(f"1-a.md:{line}: ")
    assert cause in fault
    assert remedy in fault


@pytest.mark.parametrize("block", ["> [!THEOREM] {#x}", f"TAB-x: T\n{TABLE}"])
def test_an_id_is_unique_in_the_book(chapter, block):
    fault = chapter(block, {"2-b.md": f"# B\n\n{block}"}).fault()
    assert re.fullmatch(
        r"2-b.md:3: duplicate id \S*x, first used at content/1-a.md:5; rename one of them", fault
    )


def test_a_heading_id_on_two_pages_needs_its_page(chapter):
    files = {"2-b.md": "# B\n\n## X {#x}", "3-c.md": "# C\n\n## X {#x}"}
    assert "say which, as in 2-b.md#x" in chapter("[](#x)", files).fault()


@pytest.mark.parametrize("seed", range(4))
def test_no_mixture_of_blocks_breaks_the_build(chapter, seed):
    starts = ["", "", "> ", "> > ", "- ", "> - [x] ", "> - [ ] ", ">   - ", "[^n]: ", "## "]
    rests = [
        "",
        "[!QUIZ] q",
        "[!STEP] w=1",
        "[!DEFINITION] d {#d}",
        "[!SOLUTION]",
        "TAB-t: t",
        "FIG-f",
        "| a |",
        "|---|",
    ]
    rests += [
        "[](#d)",
        "[t](define:)",
        "[t](term:)",
        "[](control:w)",
        "{{ w }}",
        "[^n]",
        "[{{ w }}](define:)",
    ]
    rng = random.Random(seed)
    for _ in range(60):
        text = "\n".join(rng.choice(starts) + rng.choice(rests) for _ in range(7))
        written = chapter(text, figures=[figure("FIG-f")], controls=[control("w")])
        assert all(re.match(r"1-a\.(md|py):\d+: .*[;?]", fault) for fault in written.faults), text
        assert "\ufdd0" not in repr(written.prose.articles).replace("\\ufdd0", "\ufdd0"), text
