"""`build --no-solutions`, and `new --course`."""

import json
import re

import pytest
from books import Project, move, tree
from playwright.sync_api import expect

from explorable.cli import main

TEXT = r"""
> [!EXERCISE] {#task}
> Find it, with {{ k }}. CL-002
>
> > [!HINT]-
> > Kept hint.
>
> > [!SOLUTION] SECRET title {#sol}
> > SECRET {{ "SECRET" * k }} {{ 987654 + j }} [file](SECRET.csv) [@key] CL-001 CL-002 [^n]
> > A [SECRET term](define:), [move](set:j=2) and [](control:j).
> >
> > $$x = \text{SECRET} \label{inside}$$
> >
> > > [!LEMMA] SECRET {#helper}
> >
> > FIG-answer: SECRET
> >
> > ```python run
> > later = 42 + 0 * len("SECRET")
> > print("SECRET", k)
> > claim("CL-003", "SECRET", True)
> > ```

> [!QUESTION]- Kept question?
> SECRET

> [!TIP]- Show the answer
> SECRET

> [!QUIZ] Kept quiz?
> - [ ] one
>   - SECRET {{ 987654 * k }}
> - [x] two
>
>   SECRET

> [!LEMMA] {#after}
> It is {{ later }}, by [](#helper), \eqref{inside}, FIG-answer and [the rest](#sol). [Set](set:j=1) [](#after)

$$y \label{outside}$$

FIG-kept: Kept

[^n]: SECRET {{ 987654 - k }}
"""
CODE = """
k = slider(1, 1, 3, step=1)
j = slider(1, 1, 3, step=1)
claim("CL-001", "SECRET", k > 0)
claim("CL-002", "Kept claim.", k > 0)
@figure("FIG-answer")
def answer(ax): ax.set_title(f"SECRET {987654 * k}")
@figure("FIG-kept")
def kept(ax): ax.plot([0, k])
"""


def secrets(site):
    return [
        name
        for name, data in tree(site).items()
        if re.search(rb"(?i)secret|987654", name.encode() + data)
    ]


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    """Built over the whole site, with its cache."""
    book = Project(tmp_path_factory.mktemp("handout"), TEXT, CODE)
    book.write("SECRET.csv", "1")
    book.write("sources.bib", "@book{key, title={SECRET}, author={A}, year=2000}")
    book.build()
    assert {
        "01-a.html",
        "book.html",
        "notes.html",
        "glossary.html",
        "assets/search.js",
        "SECRET.csv",
    } <= {*secrets(book.site)}
    assert main(["build", str(book.path), "--no-solutions"]) == 0
    return book


def test_no_published_file_holds_an_answer(handout):
    assert secrets(handout.site) == []
    for name in ("01-a.html", "book.html"):
        options = re.findall(
            r'<div class="option.*?</div>', (handout.site / name).read_text(encoding="utf-8")
        )
        assert options[0].replace(">one<", ">two<") == options[1]


def test_the_rest_keeps_its_numbers_and_works(handout, page, axe):
    page.goto((handout.site / "01-a.html").as_uri())
    main_text = page.locator("main")
    for kept in (
        "Kept hint.",
        "Kept question?",
        "Kept quiz?",
        "It is 42, by Lemma 1.1, (1.1), Figure 1.1 and",
        "Lemma 1.2",
        "(1.2)",
        "Figure 1.2",
    ):
        expect(main_text).to_contain_text(kept)
    move(page, k=3)
    page.get_by_role("link", name="Set").click()
    expect(main_text).to_contain_text("Find it, with 3.")
    assert (
        page.evaluate(
            "[...document.querySelectorAll('a[href*=\"#\"]')].filter((a) => a.pathname === location.pathname && !document.getElementById(a.hash.slice(1))).length"
        )
        == 0
    )
    assert "Kept claim." in (handout.site / "notes.html").read_text(encoding="utf-8")
    assert axe(page) == []


def test_the_next_whole_build_has_them_again(tmp_path):
    book = Project(tmp_path, "> [!SOLUTION]\n> {{ 6 * 7 }}")
    assert main(["build", str(tmp_path), "--no-solutions"]) == 0
    assert "Solution 42" in book.text()


MYST = """---
kernelspec: {name: python3}
---
# T

```{exercise} Kept
:label: e
```

```{solution-start} e
```

```{code-cell}
print("SECRET")
```

```{solution-end}
```

:::{solution} e
SECRET
:::

```{admonition} Answer
:class: dropdown
SECRET
```
"""
CELLS = [
    {"cell_type": "markdown", "metadata": {}, "source": "# Kept\n\n> [!SOLUTION]\n> SECRET"},
    {"cell_type": "code", "metadata": {}, "source": "import explorable", "outputs": []},
]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", MYST),
        (
            "a.qmd",
            '# Kept\n\n::: {.solution}\nSECRET\n\n```{python}\nprint("SECRET")\n```\n:::\n\n::: {.callout-tip collapse="true"}\n## Solution\nSECRET\n:::\n',
        ),
        ("a.ipynb", json.dumps({"nbformat": 4, "metadata": {}, "cells": CELLS})),
    ],
    ids=["myst", "quarto", "notebook"],
)
def test_one_file_of_any_format_makes_a_handout(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    for flags in ([], ["--no-solutions"]):
        assert main(["build", str(tmp_path / name), *flags]) == 0
        html = (tmp_path / "a.html").read_text(encoding="utf-8")
        assert "Kept" in html
        assert ("SECRET" in html) == (not flags)


def test_the_starter_course_has_one_of_everything(tmp_path, page, axe):
    assert main(["new", "--course", str(tmp_path)]) == 0
    assert main(["build", str(tmp_path), "--no-solutions", "--out", str(tmp_path / "handout")]) == 0
    assert main(["build", str(tmp_path)]) == 0
    page.goto((tmp_path / "site" / "book.html").as_uri())
    for part in [
        ".opens-part",
        ".theorem",
        ".proof",
        ".exercise",
        ".solution",
        ".captioned",
        ".quiz",
        ".step",
        "dfn",
        ".term",
        ".glossary",
        ".toggle",
        ".press",
        ".entry-label",
        ".in-sentence",
    ]:
        expect(page.locator(part).first).to_be_attached()
    page.goto(
        (tmp_path / "site" / "1-growth" / "1-interest.html").as_uri() + "?rate=10&simple=true"
    )
    expect(page.locator("#FIG-balance .caption")).to_have_text("The balance ends at 400.")
    assert axe(page) == []
