"""Pages, front matter, settings and the bibliography as files, and their cache."""

import subprocess
import sys
from pathlib import Path

import pytest
from text.handmade import BIB, Written

from explorable.cache import Cache
from explorable.faults import BuildFailed
from explorable.sources import read

PAGE = "---\nsummary: S\n---\n# Title\n\n- a\n\n$$\nx\n$$\n```python\n1\n```\n*b* [@huber1964]\n"


def test_the_order_of_pages(book):
    ignored = [".1-a.md.swp", ".#1-a.md", "~$1-a.md", "1-a.md~", "#1-a.md#", "drafts/3-c.md"]
    names = ["glossary.md", "10-b.md", "2-a.md", "2-a.py", "helpers.py", *ignored]
    written = book(dict.fromkeys(names, ""))
    assert written.faults == []
    assert [(page.name, page.number, page.script) for page in written.book.pages] == [
        ("index", None, ""),
        ("2-a", 1, "content/2-a.py"),
        ("10-b", 2, ""),
        ("glossary", None, ""),
    ]
    assert [article.title for article in written.prose.articles] == ["Book", "A", "B", "Glossary"]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + PAGE,
        PAGE.replace("\n", "\r\n"),
        PAGE.replace("\n", "\r"),
        PAGE[:-1],
        "\n\n" + PAGE,
    ],
    ids=["bom", "crlf", "cr", "no final newline", "blank lines first"],
)
def test_however_a_page_is_saved(book, saved):
    clean, other = (book({"1-a.md": text, "sources.bib": BIB}) for text in (PAGE, saved))
    assert other.faults == []
    assert other.article[1:] == clean.article[1:]


@pytest.mark.parametrize(
    ("text", "title", "summary"),
    [
        ("---\ntitle: Loss: a guide\n---\nOne.", "Loss: a guide", "One."),
        ("---\ntitle: Loss #1\ntags: [a]\n---", "Loss #1", ""),
        ("---\ntitle:\xa0Loss\n---", "Loss", ""),
        ("---\ntitle: 1.10\nsummary: >\n  a\n  b\n---\nOne.", "1.10", "a b"),
        ("---\ntitle: '$L_2$'\n---\n# $L_2$\nOne.", "L₂", "One."),
        ("Warning: outliers ahead.", "A", "Warning: outliers ahead."),
        ("<!-- draft -->\nTitle\n=====\nOne\ntwo.", "Title", "One two."),
        ("## Waves\n\nOne.", "Waves", "One."),
        ("<!-- a -->\n\nWaves\n---\nOne.", "Waves", "One."),
        ("# Title #\n\nSo $$x$$", "Title", ""),
    ],
)
def test_title_and_summary(book, text, title, summary):
    written = book({"1-a.md": text})
    assert (written.article.title_text, written.article.summary_text) == (title, summary)
    assert "<h" not in written.html()


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("index.md", "## Waves", "Book"),
        ("1-a.md", "One.\n\n## Waves", "A"),
        ("1-a.md", "---\ntitle: Sound\n---\n## Waves", "Sound"),
    ],
)
def test_a_lower_heading_that_is_no_title(book, name, text, title):
    article = book({name: text}).article
    assert (article.title_text, article.sections[-1].heading_text) == (title, "Waves")


def test_settings(book):
    toml = 'title="A"\r\nauthor=["B","C"]\nlanguage="pt_BR"\nurl="https://a.b/c"\ntimeout=1.5'
    settings = book({"book.toml": "\ufeff" + toml}).book.settings
    assert settings[:8] == ("A", "", "B, C", "pt-BR", "https://a.b/c/", 1.5, {}, False)


@pytest.mark.parametrize(
    ("name", "data", "fault"),
    [
        ("2-b.md", "a\nbé".encode("latin-1"), ":2: the file is not UTF-8"),
        ("2-b.md", "a".encode("utf-16-le"), ":1: the file is not UTF-8"),
        ("2-b.md", "a\nb\0", ":2: the file is not UTF-8 text, or holds a NUL"),
        ("2-b.md", "a" * 5_000_001, ": the file has 5,000,001 bytes"),
        ("2-b.md", "---\ntitle: 'a\n---", ":3: the front matter is not valid YAML"),
        (
            "2-b.md",
            "---\na: b\nTitel: c\n---",
            ":3: unknown front matter Titel; did you mean title?",
        ),
        ("2-b.md", '---\ntitle: "$\\beta$"\n---', ":2: YAML does not read this title as typed"),
        ("2-b.py", "", ": there is no 2-b.md"),
        ("Notes.md", "", ": the site has a notes.html"),
        ("404.md", "", ": the site has a 404.html"),
        ("1-a.markdown", "", None),
        ("book.toml", "", ": the book has no title"),
        (
            "book.toml",
            'title = "a"\nautor = "b"',
            ":2: unknown setting autor; did you mean author?",
        ),
        ("book.toml", "title = 1.10", ":1: title must be text"),
        ("book.toml", "\ntitle = “a”", ":2: this is not valid TOML"),
        ("book.toml", 'title = "a"\ntimeout = true', ":2: timeout must be"),
        ("book.toml", 'title = "a"\nurl = "a.org"', ":2: url must be"),
        ("book.toml", 'title = "a"\nlanguage = "English"', ':2: "English" is not a language'),
        ("book.toml", 'title = "a"\n[macros]\nauthor = "b"', ":3: author stands under [macros]"),
        ("book.toml", 'title = "a"\n[macros]\nb = "\\beta"', ":3: TOML reads a backslash"),
        ("book.toml", 'title = "a"\n[macros]\nb = "\\nabla"', ":3: TOML reads a backslash"),
    ],
    ids=lambda given: str(given)[:30],
)
def test_faults(book, name, data, fault):
    expected = name + fault if fault else "1-a.md: this and 1-a.markdown would be one page"
    assert book({"1-a.md": "", name: data}).fault().startswith(expected)


def test_a_broken_file_causes_no_faults_elsewhere(book):
    broken = {"book.toml": "[macros", "sources.bib": "@misc{a b", "2-b.md": b"\xff"}
    written = book({"1-a.md": r"$\R$ [@a] [b](2-b.md#c) \eqref{d}", **broken})
    assert sorted({fault.split(":")[0] for fault in written.faults}) == sorted(broken)


def test_no_content_folder(tmp_path):
    with pytest.raises(BuildFailed, match="explorable new"):
        read(tmp_path, Cache(tmp_path, ""), [])


def test_a_cached_page_follows_the_rest_of_the_book(tmp_path):
    pages = {"2-b.md": "# B\n\nb\n\n$$\\R \\label{r}$$ [c](3-c.md#c) $\\no$", "3-c.md": "# C"}
    Written(tmp_path / "warm", {**pages, "book.toml": "title='a'\nmacros.R='x'"})
    for edit in ({"1-a.md": ""}, {"3-c.md": "# D"}, {"book.toml": "title='a'\nmacros.R='y'"}):
        pages = {"book.toml": "title='a'\nmacros.R='x'", **pages, **edit}
        warm, cold = Written(tmp_path / "warm", pages), Written(tmp_path / next(iter(edit)), pages)
        assert (warm.prose.articles, warm.faults) == (cold.prose.articles, cold.faults)


def test_a_cached_book_imports_no_parser(tmp_path):
    script = f"""
import sys
from pathlib import Path
from text.handmade import BIB, Written, claim, control
Written(Path({str(tmp_path)!r}), {{"1-a.md": {PAGE!r}, "sources.bib": BIB}},
        claims=[claim("CL-001", statement="*a*")], controls=[control("w", "$w$")])
heavy = ["markdown", "math_core", "numpy", "pybtex", "pygments", "yaml"]
print(*(name for name in heavy if name in sys.modules))
"""
    tests = Path(__file__).parent.parent
    command = [sys.executable, "-c", f"import sys; sys.path += [{str(tests)!r}]{script}"]
    runs = [subprocess.check_output(command, cwd=tests.parent, text=True) for _ in range(2)]
    assert runs == ["markdown math_core pybtex pygments yaml\n", "\n"]
