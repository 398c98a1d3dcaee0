"""Markdown as authors type it."""

import re

import pytest
from text.handmade import value


def tight(html):
    return re.sub(r"\s*(</?(?:p|[uo]l|li|div|t[a-z]+|blockquote)\b[^>]*>)\s*", r"\1", html)


@pytest.mark.parametrize(
    "text",
    [
        "A $5-$20 miss.",
        "from $200 to $500",
        "It costs 5$ or 6$, or 5$-6$.",
        "US$5 or US$6",
        "$ 5 and $ 6",
        "cost ($) and gain ($)",
        "Rated $$ by diners.",
        "Save as <run name>.csv or <data>.csv, a < b > c, a<b and c>d",
        "Type <input> and </div> here.",
        "snake_case_name, ~5 to ~6 and a[i](x + y)",
        "[Note]: important",
        "#hashtag, Cl-35, fig-1.png and me@example.org",
        "It ended in\n1986. A great year.",
        "Private use: \ue000",
    ],
)
def test_ordinary_text_is_shown_as_typed(chapter, text):
    assert chapter(text).html() == f"<p>{text.replace('<', '&lt;').replace('>', '&gt;')}</p>"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("${{ 5 }}-${{ 6 }}", "$5-$6"),
        (r"\$a\$ \{{ x }} FIG\-001 \[1\] \[sic\]", "$a$ {{ x }} FIG-001 [1] [sic]"),
        ("`{{ x }} FIG-001 $a$ [@b]`", "<code>{{ x }} FIG-001 $a$ [@b]</code>"),
        ("<code>{{ x }} $a$</code>", "<code>{{ x }} $a$</code>"),
        ("``a`b`` &copy; AT&T", "<code>a`b</code> &copy; AT&amp;T"),
        ("**a *b* c** ~~d~~", "<strong>a <em>b</em> c</strong> <del>d</del>"),
        ("a\\\nb  \nc", "a<br>\nb<br>\nc"),
        ("a <!-- {{ x }} private --> <kbd>b</kbd>", "a  <kbd>b</kbd>"),
        ("{{ '<b>&*a*' }}", "&#x27;&lt;b&gt;&amp;*a*&#x27;"),
        ("(http://a.b/c_(d)_e).", '(<a href="http://a.b/c_(d)_e">http://a.b/c_(d)_e</a>).'),
        ("[a][B]\n\n[b]: http://c.d/$e$ 'F'", '<a href="http://c.d/$e$" title="F">a</a>'),
        ("[@me](http://a.b/FIG-001)", '<a href="http://a.b/FIG-001">@me</a>'),
        (
            "[a](set:loss=Log loss,w=2)",
            '<a class="set" href="?loss=Log loss&amp;w=2" data-set>a</a>',
        ),
    ],
)
def test_spans(chapter, text, html):
    assert chapter(text).html() == f"<p>{html}</p>"


@pytest.mark.parametrize("indent", ["  ", "   ", "    ", "\t"])
@pytest.mark.parametrize(("marker", "name"), [("-", "ul"), ("1.", "ol")])
def test_any_indent_nests_a_list(chapter, indent, marker, name):
    lines = [
        "Losses:",
        f"{marker} a",
        f"{indent}{marker} b",
        f"{indent * 2}{marker} c",
        f"{marker} d",
    ]
    expected = "<p>Losses:</p><L><li>a<L><li>b<L><li>c</li></L></li></L></li><li>d</li></L>"
    assert tight(chapter("\n".join(lines)).html()) == expected.replace("L>", f"{name}>")


def test_code_is_left_alone_wherever_it_stands(chapter):
    written = chapter(
        "- a\n  ```\n  {{ x }}\n\n  $a$\n  ```\n\n> ~~~\n> FIG-001\n> ~~~\n\n    [@b]"
    )
    assert re.findall("<code>(.*?)</code>", written.html(), re.S) == [
        "{{ x }}\n\n$a$",
        "FIG-001",
        "[@b]",
    ]
    assert written.book.pages[1].requests.values == []


def test_a_table_may_follow_a_paragraph_and_hold_bars(chapter):
    html = tight(chapter("So:\na | b\n--|--\n$|y-p|$ | `c\\|d`\nAfter.").html())
    assert html.startswith('<p>So:</p><div class="scroll table"><table>')
    assert re.search(r"<td><math>.*\|.*y.*p.*\|.*</math></td><td><code>c\|d</code></td>", html)
    assert html.endswith("</table></div><p>After.</p>")


def test_markdown_inside_raw_html(chapter):
    html = chapter(
        "<details>\n<summary>{{ 1 }}</summary>\n\n*a*\n\n</details>\n"
        '<div markdown="1">\n*b*\n</div>'
    ).html()
    assert tight(html) == (
        "<details>\n<summary>1</summary><p><em>a</em></p></details><div><p><em>b</em></p></div>"
    )


def test_callouts(chapter):
    html = chapter("> [!NOTE]\n> a\n\n> [!QUESTION]- Why *so*?\n> b").html()
    assert tight(html) == (
        '<div class="callout note"><p class="callout-title">Note</p><p>a</p></div>'
        '<details class="callout question"><summary>Why <em>so</em>?</summary><p>b</p></details>'
    )


def test_headings_get_readable_entries_and_distinct_ids(chapter):
    titles = [
        "The $L_2$ loss",
        "The set {a, b}",
        "Example",
        "Example",
        "損失",
        "Site plan",
        "Huber",
    ]
    sections = chapter("\n".join(f"## {t}" for t in [*titles, "Robust {#huber}"])).article.sections
    assert [(section.heading_text, section.anchor) for section in sections[1:]] == [
        ("The L₂ loss", "the-l2-loss"),
        ("The set {a, b}", "the-set-a-b"),
        ("Example", "example"),
        ("Example", "example-1"),
        ("損失", "損失"),
        ("Site plan", "section-site-plan"),
        ("Huber", "huber-1"),
        ("Robust", "huber"),
    ]


def test_footnotes_stay_in_their_chapter_and_copy_to_the_margin(chapter):
    text = "a[^n] b[^n]\n\n[^n]: [@huber1964] {{ w }}\n\n    - more"
    written = chapter(text, {"2-b.md": "# B\n\nb\n\nc"})
    html = written.html()
    margin = re.search('<span class="sidenote" aria-hidden="true">(.*?) b<a', html, re.S)[1]
    assert 'tabindex="-1"' in margin
    assert "more" in margin
    assert not re.search("<p|<ul|<li| id=|data-drags", margin)
    assert re.findall(' id="(.*?)"', html) == ["fnref-1", "fn-1", "mention-1"]
    assert written.html(2) == "<p>c</p>"


def test_requests_carry_true_lines(chapter):
    text = (
        "a\n{{ x:.2f }} `\n` [b](set:w=1)\n\n> $$\n> a\n> - \\val{y}\n> $$\n\n```python run\nz\n```"
    )
    assert chapter(text).book.pages[1].requests == (
        [("x:.2f", 6, False, ""), ("y", 11, True, "math")],
        [("z", 15, [])],
        [("w=1", 7)],
    )


def test_a_live_value_is_shown_only_where_it_can_follow(book):
    article = book(
        {"1-a.md": "# At {{ w }}\n\n[Now](#at) {{ w }} of {{ 3 }}.\n\n## $\\val{w}$"}
    ).article
    assert (
        '<span class="live" data-text="0" style="--width:4.5ch" data-drags="w">' in article.summary
    )
    assert (article.title_text, article.summary_text, article.teaser) == (
        "At …",
        *["Now … of 3."] * 2,
    )
    assert "0.5" not in repr(article.sections)


def test_a_value_in_an_attribute_stays_text(chapter):
    html = chapter("![{{ x }}](a.png)", {"a.png": ""}, values=[value('"><b>')]).html()
    assert html == '<p><img alt="&quot;&gt;&lt;b&gt;" src="a.png"></p>'


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("a|b\n-|-\n1|2\n1|2|3", "8: this table row has 3 cells but the header has 2"),
        ("a\n{{ x", "6: this {{ is never closed"),
        ("a\n\n```python\nb", "7: this block is never closed"),
        ("<!-- a\n\nb", "5: this comment is never closed"),
        ('<div class="a">\n\nb', "5: this <div> is never closed"),
        ("a[^b]", "5: unknown footnote"),
        ("[^b]: lost words", "5: nothing refers to this footnote"),
        ("## A {#a}\n## B {#a}", "6: the id a is used twice"),
        ("## A {#site-a}", "5: ids that start with site-"),
        ("```r run\n1\n```", "5: only Python blocks can run"),
        ("![{{ w }}](http://a.b/c.png)", "5: a live value cannot follow"),
        ('<abbr title="{{ w }}">a</abbr>', "5: a live value cannot follow"),
        ("<svg><text>{{ w }}</text></svg>", "5: a live value cannot follow"),
        ("[a](http://a.b/{{w}})", "5: an address cannot hold"),
        ("*a* " * 3000, "5: this paragraph has too many"),
    ],
    ids=lambda text: text[:30],
)
def test_faults(chapter, text, fault):
    assert chapter(text).fault().startswith(f"1-a.md:{fault}")
