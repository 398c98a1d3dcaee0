"""Figures, claims, sources, controls, links and linked files."""

import re

import pytest
from text.handmade import Written, claim, control, figure, value

from explorable.site.articles import LooseControls, PlacedFigure, Run

ONE = {"figures": [figure("FIG-001")], "claims": [claim("CL-005")]}


def parts(written, kind):
    assert written.faults == []
    return [part for part in written.article.body if isinstance(part, kind)]


def test_a_figure_with_its_caption_and_references(chapter):
    text = "## Part\n\nFIG-001: At {{ w }}\nSee CL-005 and [@huber1964].\n\n"
    text += "- FIG-001: [FIG-001](#part)"
    written = chapter(text, {"2 b.md": "# B\n\nFIG-001 again"}, **ONE, controls=[control("w")])
    [placed] = parts(written, PlacedFigure)
    assert placed.svg_title == 'At <span class="live" data-text="0">0.5</span>'
    assert placed.svg_description == "See CL-005 and (Huber, 1964)."
    assert [shown.control["name"] for shown in placed.controls] == ["w"]
    assert parts(written, LooseControls) == []
    assert written.article.figure_titles == {"FIG-001": "At …"}
    assert written.article.mentions == [
        ("CL-005", "mention-1", "Part"),
        ("source-huber1964", "mention-2", "Part"),
    ]
    assert [source.key for source, _ in written.prose.sources] == ["huber1964"]
    assert 'href="#FIG-001">FIG-001</a>: <a href="#part">FIG-001</a>' in written.html()
    assert 'href="1-a.html#FIG-001"' in written.prose.articles[2].summary


def test_a_description_reads_its_math_and_stays_text(chapter):
    description = [value(r"2*x*y </desc> $\hat y^2 = "), value("1", 3), value("$")]
    written = chapter("FIG-001", figures=[figure("FIG-001", description=description)])
    assert parts(written, PlacedFigure)[0].svg_description == (
        '2*x*y &lt;/desc&gt; ŷ² = <span class="live" data-text="3">1</span>'
    )


def test_other_controls_follow_their_first_mention(chapter):
    controls = [control("w", "*slope* $w_1$"), control("b"), control("unmentioned")]
    written = chapter("one\n\n{{ w }}\n\n[two](set:b=1)\n\n{{ w }}", controls=controls)
    order = [
        part.controls[0].label_text if isinstance(part, LooseControls) else part.striptags()
        for part in written.article.body
    ]
    assert order == ["one", "0.5", "slope w₁", "two", "b", "0.5", "unmentioned"]


def test_a_block_runs_inside_a_callout(chapter):
    before, run, after = chapter("> [!TIP]-\n> ```python run\n> 1\n> ```").article.body
    assert isinstance(run, Run)
    assert ("<details" in before, run.printed, "</details>" in after) == (True, "&lt;2&gt;", True)


def test_statements_are_markdown_in_the_order_of_their_tags(chapter):
    claims = [claim("CL-1000"), claim("CL-200", statement="*a* <x y> [@huber1964]")]
    assert [statement for _, statement in chapter("", claims=claims).prose.claims] == [
        '<em>a</em> &lt;x y&gt; (<a class="cite" href="#source-huber1964">Huber, 1964</a>)',
        "True.",
    ]


def test_citations_and_the_bibliography(chapter):
    bib = r"""% from me@example.org
@book{a, author = {G{\"o}del, Kurt and van der Waals, J.}, title = {On {PCA} \& $L_1$ </script>},
  year = 1931, url = {javascript:alert(1)}}
@misc{b, author = {A, X and B, Y and C, Z}, title = {50\% of \emph{it}}, date = {2020-01-02}}
@misc{c, author = {A, X and others}, title = {T}, year = 2020, url = {https://a.b/~c%20d}}
@misc{uncited, title = {U}}"""
    written = chapter("[see @a, p. 3; @b; -@c]", {"sources.bib": bib})
    assert re.sub("<.*?>", "", written.html()) == (
        "(see Gödel and van der Waals, 1931, p. 3; A et al., 2020a; 2020b)"
    )
    assert [reference for _, reference in written.prose.sources] == [
        "X A, Y B and Z C (2020a). <cite>50% of it</cite>.",
        'X A et al. (2020b). <cite>T</cite>. <a href="https://a.b/~c%20d">https://a.b/~c%20d</a>',
        "Kurt Gödel and J. van der Waals (1931). <cite>On PCA &amp; <math><msub>"
        "<mi>L</mi><mn>1</mn>"
        "</msub></math> &lt;/script&gt;</cite>. javascript:alert(1)",
    ]


def test_a_citation_may_touch_another_or_a_footnote(chapter):
    assert len(chapter("[@huber1964][@huber1964][^a]\n\n[^a]: b").article.mentions) == 2


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("fig-001: Title", "1-a.md:5: unknown tag fig-001; did you mean FIG-001?"),
        ("FIG-1", "1-a.md:5: unknown tag FIG-1; did you mean FIG-001?"),
        ("FIG-001\n\nSee FIG–001.", "1-a.md:7: unknown tag FIG–001; did you mean FIG-001?"),
        ("FIG-001\n\nCL-006", "1-a.md:7: unknown tag CL-006; did you mean CL-005?"),
        ("See FIG-001.", "1-a.py:7: FIG-001 is never placed"),
        ("FIG-001\n\nFIG-001: Again", "1-a.md:7: FIG-001 is already placed at line 5"),
        ("FIG-001\n\n[@huber64]", "1-a.md:7: unknown source huber64; did you mean huber1964?"),
    ],
)
def test_faults_of_tags(chapter, text, fault):
    assert chapter(text, **ONE).fault().startswith(fault)


def test_faults_of_definitions(chapter):
    claims = [claim("CL-005", sources=["hubr1964"]), claim("CL-005", line=9)]
    written = chapter("FIG-001", {"2-b.md": "FIG-001"}, figures=ONE["figures"], claims=claims)
    assert [fault.split(",")[0] for fault in written.faults] == [
        "1-a.py:3: unknown source hubr1964; did you mean huber1964?",
        "1-a.py:9: duplicate tag CL-005",
        "2-b.md:1: FIG-001 is drawn by content/1-a.py",
    ]


def test_failed_code_hides_only_the_faults_that_follow_from_it(chapter):
    text = "FIG-001: {{ w }}\n\nCL-005 [a](set:w=1) [b](notes.html#CL-005) [c](#FIG-001)\n[d](#no)"
    written = chapter(text + "\n```python run\n1\n```", {"2-b.md": "See FIG-002"}, failed=True)
    assert written.fault().startswith("1-a.md:8: dead link")


def test_links_between_pages(chapter):
    text = "[a](<04 my notes.md#損失>) [b](04 my notes.md) "
    text += "[c](./03-損失.html) [d](./) [e](1-a.md#title)"
    html = chapter(text, {"04 my notes.md": "## 損失", "03-損失.md": ""}).html()
    assert re.findall('href="(.*?)"', html) == [
        "04%20my%20notes.html#%E6%90%8D%E5%A4%B1",
        "04%20my%20notes.html",
        "03-%E6%90%8D%E5%A4%B1.html",
        "index.html",
        "#title",
    ]


def test_only_linked_files_are_published(chapter):
    text = """![a](img/a%20b.png) [b][] `[c](unlinked.csv)` <!-- [c](unlinked.csv) -->
<img src=c.png srcset="d.png 2x" style="background: url('e.png')">

[b]: img/../b.csv"""
    linked = ["b.csv", "c.png", "d.png", "e.png", "img/a b.png"]
    written = chapter(text, dict.fromkeys([*linked, "unlinked.csv"], ""))
    assert 'src="img/a%20b.png"' in written.html()
    assert sorted(written.prose.linked) == linked


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("a\n[b](1-b.md)", "6: dead link: there is no content/1-b.md; did you mean 1-a.md?"),
        ("[b](#titel)", "5: dead link: 1-a has no anchor #titel; did you mean title?"),
        ('<img\nsrc="none.png">', "6: missing image"),
        ("[b](../secret.txt)", "5: ../secret.txt lies outside content/"),
        ("[b](%2e%2e/secret.txt)", "5: ../secret.txt lies outside content/"),
        ("![b](/home/me/a.png)", "5: /home/me/a.png would break"),
        ("![b](C:/me/a.png)", "5: C:/me/a.png would break"),
        ("[b](file:///a.png)", "5: file:///a.png would break"),
        ("![b](assets/a.png)", "5: the site keeps the name assets"),
        ("[b](book.html)", "5: the site keeps the name book.html"),
    ],
)
def test_faults_of_links(chapter, text, fault):
    written = chapter(text, {"../secret.txt": "", "assets/a.png": "", "book.html": ""})
    assert written.fault().startswith(f"1-a.md:{fault}")
    assert written.prose.linked == {}


def test_symbolic_links_cannot_lead_out(tmp_path):
    (tmp_path / "content").mkdir()
    (tmp_path / "secret.md").write_text("secret")
    (tmp_path / "content/up").symlink_to(tmp_path)
    (tmp_path / "content/2-b.md").symlink_to(tmp_path / "secret.md")
    written = Written(tmp_path, {"1-a.md": "[a](up/secret.md)"})
    assert ["outside content/" in fault for fault in written.faults] == [True, True]
    assert (written.prose.linked, written.book.pages[2].text) == ({}, "")
