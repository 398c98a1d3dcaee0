"""MyST and Quarto, as the matching features of our own."""

import random
import re

import pytest
from books import Project
from cells import Single, built, markdown
from PIL import Image

from explorable.placeholders import QUARTO
from explorable.site.prose.drafting import draft_page
from explorable.sources.cells import cell_text

MATTER = "---\nkernelspec:\n  name: python3\n  language: python\n---\n"
BIB = "@book{lee, author={Ann Lee}, title={T}, year=2001}"
MYST = r"""
(start)=
# Growth

% a comment
+++ {"tags": []}

See {ref}`model`, {ref}`the start <start>`, {eq}`law`, {eq}`other`, {numref}`curve`, {numref}`sizes`,
{prf:ref}`big`, {ref}`ex1`, [that](model), {cite}`lee` and {cite:t}`lee`. H{sub}`2`O, `{ref}`.

(Model)=
## The model

```{math}
:label: law

a = \argmax b

```

$$
c = d
$$ (other)

```{code-cell} ipython3
---
mystnb:
  figure:
    caption: A *curve*
    name: curve
tags: [hide-input]
---
import matplotlib.pyplot as plt
plt.plot([1, 2]);
```

:::{figure} /dot.png
:width: 20px

A dot
:::

```{list-table} Sizes
:header-rows: 1
:name: sizes

* - n
  - size
* - 1
  - $x$
```

::::{note}
:class: dropdown
Outer--`a--b`.
:::{warning} Inner
text.
:::
::::

```{prf:theorem} Big
:label: big
It holds.
```

```{exercise}
:label: ex1
Add.
```

```{solution-start} ex1
```

```{code-cell}
:tags: [remove-input]
20 + 22
```

```{solution-end}
```

After.
"""
QMD = r"""
---
title: "Growth"
subtitle: A study
bibliography: refs.bib
execute:
  echo: false
---

## The model {#sec-model .unnumbered}

See @sec-model, @fig-curve, [@tbl-sizes], @eq-law, @thm-big, @fig-dot, @lee and [@lee, p. 3].^[A note.]
Mail a@b.org about `@this` or [that]{.underline}: `{python} 6 * 7`.

$$
a = b^2 + c^2
$$ {#eq-law}

```{python}
#| label: fig-curve
#| fig-cap: "A curve"
#| echo: true
#| code-fold: true

import matplotlib.pyplot as plt
plt.plot([1, 2]);
```

```{python}
#| include: false
print("secret")
x = 5
```

```{python}
#| eval: false
#| echo: true
never()
```

```{python}
#| output: asis
print(f"**{x}**")
```

![A dot](dot.png){#fig-dot width=50%}

| n | size |
|---|------|
| 1 | 2    |

: Sizes {#tbl-sizes}

::: {.callout-tip collapse="true"}
## Outer
::: {#thm-big}
It holds.
:::
Still outer.
:::
"""


def test_myst(tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "dot.png")
    (tmp_path / "refs.bib").write_text(BIB)
    (tmp_path / "_config.yml").write_text(
        "bibtex_bibfiles:\n  - refs.bib\nsphinx:\n  config:\n    mathjax3_config:\n      tex:\n"
        "        macros:\n          argmax: 'zz'\n"
    )
    page = Single(tmp_path, MATTER + MYST, "growth.md").build()
    assert page.notes == []
    assert page.text.startswith(
        "Growth See The model, the start, (1), (2), Figure 1, Table 1, Theorem 1, Exercise 1, that, "
        "(Lee, 2001) and Lee (2001). H2O, {ref}."
    )
    assert "a=zzb" in page.text
    assert "Figure 2 A dot" in page.text
    assert (
        "Table 1 Sizes n size 1 x Note Outer–a--b. Warning Inner text. Theorem 1 Big It holds."
        in page.text
    )
    assert re.search(
        r'(?s)<details class="callout solution">.*>42<.*</details>\s*<p>After', page.main
    )
    assert not re.search(r"comment|\+\+\+|:::|20 \+", page.text)


def test_quarto(tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "dot.png")
    (tmp_path / "refs.bib").write_text(BIB)
    page = Single(tmp_path, QMD, "growth.qmd").build()
    assert page.notes == []
    assert page.text.startswith(
        "Growth A study The model See The model, Figure 1, Table 1, (1), Theorem 1, Figure 2, "
        "Lee (2001) and (Lee, 2001, p. 3)."
    )
    assert "Mail a@b.org about @this or that: 42." in page.text
    assert "Outer Theorem 1 It holds. Still outer." in page.text
    for part in (
        'id="sec-model"',
        'id="eq-law"',
        "<strong>5</strong>",
        "never",
        "A note.",
        '<details class="fold">',
    ):
        assert part in page.main
    assert "secret" not in page.html
    assert not re.search(r"#\||:::|\{#|print", page.text)


def test_labels_and_pages_are_found_across_a_book(tmp_path):
    book = Project(tmp_path, "As [](#far) says.")
    book.write(
        "2-b.md", MATTER + "# B\n\n{doc}`3-c`, {doc}`it <3-c>`, {ref}`far`, {ref}`nowhere`.\n"
    )
    book.write("3-c.md", MATTER + "# Sea\n\n(far)=\n## Far away\n")
    assert "As Far away says." in book.text()
    assert "Sea, it, Far away, nowhere." in book.text("2-b")
    assert 'href="3-c.html#far"' in book.html("2-b")
    (note,) = book.build().skipped
    assert str(note).startswith("content/2-b.md:8: note: dead link")


@pytest.mark.parametrize(
    ("name", "text", "cell"),
    [
        ("a.md", MATTER + "```{include} _b.md\n```", "code-cell"),
        ("a.qmd", "{{< include _b.md >}}", "python"),
    ],
)
def test_an_included_file_runs_in_its_place(tmp_path, name, text, cell):
    (tmp_path / "_b.md").write_text(f"Inside\n\n```{{{cell}}}\nx = 6\n```")
    page = Single(tmp_path, f"{text}\n\n```{{{cell}}}\nx * 7\n```", name)
    assert page.build().text == "A Inside x = 6 x * 7 42"
    (tmp_path / "_b.md").write_text(f"Inside\n\n```{{{cell}}}\n1 / 0\n```")
    assert page.faults()[0].startswith(f"{name}, in _b.md, line 4: ZeroDivisionError")


def test_plain_markdown_keeps_its_percent_signs_and_its_strictness(tmp_path):
    book = Project(tmp_path, "% of them\n\n(a)=\n\n{math}`x^2`")
    assert "% of them (a)= x2" in book.text()
    book.chapter("{ref}`nowhere`")
    assert "dead link" in book.faults()[0]


def test_a_notebook_may_hold_myst_across_its_cells(tmp_path):
    cells = markdown("```{exercise-start}\n```"), "6 * 7", markdown("```{exercise-end}\n```\n\nEnd")
    assert re.search(r"(?s)callout exercise.*>42<.*</div>\s*<p>End", built(tmp_path, *cells).main)


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("a.md", "x\n\n```{nope}\n```", "a.md:3: unknown directive {nope}; did you mean note?"),
        (
            "a.md",
            "```{note}\nx\ny {reff}`a`\n```",
            "a.md:3: unknown role {reff}; did you mean ref?",
        ),
        ("a.md", "```{solution-start} a\n```", "a.md:1: this never ends"),
        ("a.md", "```{code-cell}\n:tags: []\n\nx = 1\n1 / 0\n```", "a.md:5: ZeroDivisionError"),
        ("a.md", "```{code-cell} julia\n1\n```", "a.md:1: this cell is in julia"),
        ("a.qmd", "x\n\n```{python}\n#| echo: true\n1 / 0\n```", "a.qmd:5: ZeroDivisionError"),
        ("a.qmd", "```{r}\n1\n```", "a.qmd:1: only Python cells can run, not r"),
        ("a.qmd", "{{< video b.mp4 >}}", "a.qmd:1: unknown shortcode video"),
        ("a.qmd", "{{< include b.qmd >}}", "a.qmd:1: there is no b.qmd to include"),
        ("a.md", "```{include} a.md\n```", "a.md, in a.md, line 1: a.md includes itself"),
    ],
)
def test_faults(tmp_path, name, text, fault):
    (found,) = Single(tmp_path, text, name).faults()
    assert found.startswith(fault)


def test_no_mixture_of_their_syntax_breaks_the_reader():
    rng, lines = random.Random(0), (MYST + QMD).split("\n")
    for _ in range(300):
        picked = rng.choices(lines, k=rng.randrange(25))
        text = "\n".join(rng.choice(["", "", "", "> ", "- ", "  "]) + line for line in picked)
        for whole in (MATTER + text, QUARTO + text, cell_text("markdown", [], text)):
            assert not re.search("[\ufdd3\ufdd4]", "".join(draft_page(whole, {})["blocks"]))


def test_pandocs_blocks(tmp_path, page):
    text = """
        ---
        title: T
        author: [{name: Ann Lee}, Bo Wu]
        date: 2020-01-02
        abstract: In *short*.
        ---

        Term
        :   First.

            More.
        :   Second.

        +-----+-----+
        | a   | b   |
        +=====+=====+
        | $x$ | - p |
        |     | - q |
        +-----+-----+

        : Sizes {#tbl-s}

        ::: {#def-d}
        Said.
        :::

        | one
        | two

        a. first
        b. second

        \\newpage

        ```{python}
        #| label: fig-p
        #| fig-cap: Both.
        #| fig-subcap: [Left, Right]
        #| echo: false
        k = 7
        ```

        See @tbl-s, @fig-p-2 and $k = `{python} k`$.
    """
    talk = Single(tmp_path, text, "a.qmd").build()
    assert talk.notes == []
    assert talk.text.startswith("T Ann Lee, Bo Wu · 2020-01-02 In short. Term")
    assert "Definition 1 Said. one" in talk.text
    assert talk.text.endswith("Both. (a) Left (b) Right See Table 1, Figure 1 (b) and k=7.")
    page.goto(talk.url)
    for selector, texts in {
        "main dl > dt": ["Term"],
        "main dl > dd": ["First. More.", "Second."],
        "#tbl-s th": ["a", "b"],
        "#tbl-s td li": ["p", "q"],
        "main p:has(br)": ["one two", "a. first b. second"],
    }.items():
        assert [" ".join(t.split()) for t in page.locator(selector).all_inner_texts()] == texts


def test_mysts_extensions(tmp_path):
    text = (
        "---\nmyst:\n  substitutions:\n    who: '*Ann*'\nkernelspec: {}\n---\n(top)=\n"
        "```{raw} html\n<div>Logo</div>\n```\n# Top\n\n## Far\n\n{{ who }}, <project:#far>, {{ nobody }}\n\n"
        "Term\n: Meaning\n\n```{math}\na &= b\n\nc &= d\n```"
    )
    talk = Single(tmp_path, text, "a.md").build()
    assert "Ann, Far, {{ nobody }} Term Meaning" in talk.text
    assert talk.main.count("<mtr") == 2 and "<dd>" in talk.main
    assert talk.notes == [
        "a.md:15: note: `{{ nobody }}` has no meaning here, so it is shown as typed"
    ]
