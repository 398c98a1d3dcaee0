"""What the templates write, how a project replaces them, and how their output is cached."""

import gzip
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from explorable.cli import main


@pytest.fixture
def write(tmp_path):
    """Write files into a two-chapter project, build it, and return its site."""

    def write_and_build(files, status=0):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        assert main(["build", str(tmp_path)]) == status
        site = tmp_path / "site"
        paths = (path for path in site.rglob("*") if path.is_file())
        return {path.relative_to(site).as_posix(): path.read_bytes() for path in paths}

    write_and_build(
        {
            "content/book.toml": 'title = "Book"',
            "content/1-a.md": "# First\n\nA summary.\n\n## Part\n\nWords.",
            "content/2-b.md": "# Second\n\nAnother.",
        }
    )
    return write_and_build


def test_a_chapter_knows_its_place(site):
    html = (site / "02 more code.html").read_text(encoding="utf-8")
    assert "Chapter 2 of 2" in html
    assert re.findall(r'rel="(prev|next)" href="(.*?)"', html) == [
        ("prev", "01-errors.html"),
        ("next", "glossary.html"),
    ]
    assert '<link rel="canonical" href="https://example.org/guide/02%20more%20code.html">' in html


def test_only_a_page_with_controls_loads_the_live_script(site):
    assert b"live.js" in (site / "01-errors.html").read_bytes()
    assert b"live.js" not in (site / "glossary.html").read_bytes()


def test_the_sitemap_lists_the_pages_when_the_address_is_known(site, write):
    places = [place.text for place in ElementTree.parse(site / "sitemap.xml").iterfind(".//{*}loc")]
    names = ["", "01-errors.html", "02%20more%20code.html", "glossary.html", "notes.html"]
    assert places == [f"https://example.org/guide/{name}" for name in names]
    assert "sitemap.xml" not in write({})


def test_the_404_page_needs_no_relative_address(site):
    html = (site / "404.html").read_text(encoding="utf-8")
    assert re.findall(r'(?:href|src)="(.*?)"', html) == ["data:,", "https://example.org/guide/"]


def test_a_project_replaces_templates_styles_and_images(write):
    files = write(
        {
            "templates/parts/footer.html": "<footer>{{ book.title }} ends</footer>",
            "templates/styles/custom.css": "p { color: teal }",
            "templates/images/icon.svg": "<svg/>",
            "templates/images/.icon.svg.swp": "",
        }
    )
    assert b"<footer>Book ends</footer>" in files["1-a.html"]
    assert files["assets/style.css"].endswith(b"p { color: teal }\n")
    assert files["assets/images/icon.svg"] == b"<svg/>"
    assert not [name for name in files if "swp" in name]


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("\n{{ book.titel }}", 2, "titel"),
        ("\n\n{% iff x %}", 3, "iff"),
        ('\n{% include "nowhere.html" %}', 2, "there is no templates/nowhere.html"),
        ("\n{{ 1 / 0 }}", 2, "division by zero"),
        (b"caf\xe9", 0, "save it as UTF-8"),
    ],
)
def test_a_broken_template_is_a_fault_at_its_line(write, capsys, source, line, words):
    write({"templates/parts/footer.html": source}, status=1)
    [fault] = capsys.readouterr().err.splitlines()
    assert fault.startswith(f"templates/parts/footer.html:{line or ' '}")
    assert words in fault


@pytest.mark.parametrize(
    "edit",
    [
        {"content/1-a.md": "# First\n\nA <new> summary.\n\n## Part\n\nOther words."},
        {"content/1-a.md": "# Renamed\n\n## Other part"},
        {"content/3-c.md": "# Third"},
        {"content/book.toml": 'title = "Tome"'},
        {"templates/parts/head.html": "<meta name=x>"},
        {"templates/styles/custom.css": "p { margin: 0 }"},
    ],
)
def test_a_warm_build_equals_a_cold_one(write, tmp_path, edit):
    before, warm = write({}), write(edit)
    shutil.rmtree(tmp_path / ".cache")
    assert before != warm == write({})


def test_a_prose_edit_does_not_load_jinja(write, tmp_path, pytestconfig):
    def loads_jinja():
        code = "import sys, explorable.cli as cli; cli.main(); print('jinja2' in sys.modules)"
        command = [sys.executable, "-c", code, "build", tmp_path]
        return subprocess.check_output(command, cwd=pytestconfig.rootpath).split()[-1] == b"True"

    (tmp_path / "content/1-a.md").write_text("# Retitled\n\nOld.\n\n## Part\n\nWords.")
    assert loads_jinja()
    (tmp_path / "content/1-a.md").write_text("# Retitled\n\nNew.\n\n## Part\n\nMore.\n\nAnd more.")
    assert not loads_jinja()
    assert "And more." in (tmp_path / "site/1-a.html").read_text(encoding="utf-8")


def test_a_long_books_menu_shows_the_nearest_chapters(write):
    files = write({f"content/{n}-x.md": f"# Number {n}" for n in range(3, 61)})
    menu = re.search(r'<details class="menu">.*?</details>', files["30-x.html"].decode(), re.S)[0]
    assert re.findall(r"Number (\d+)", menu) == [str(n) for n in range(20, 41)]
    assert "index.html#site-contents" in menu
    assert b"Number 60" in files["index.html"]


def test_the_page_script_is_small(site):
    assert len(gzip.compress((site / "assets/page.js").read_bytes())) <= 5500


def test_a_filter_in_a_projects_template_reads_the_prose(write):
    template = "{{ page.summary | striptags | upper }} {{ page.body[-1].html | striptags }}"
    assert write({"templates/chapter.html": template})["1-a.html"].startswith(b"A SUMMARY. Part")
    assert write({"content/1-a.md": "# First\n\nNew.\n\nText."})["1-a.html"] == b"NEW. Text."
