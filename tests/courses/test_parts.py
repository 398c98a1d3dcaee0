"""Parts, and a book that lists its chapters."""

import re
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from books import Project, move
from playwright.sync_api import expect


def outline(written):
    assert written.faults == []
    return [(a.page.name, a.page.number, a.title_text) for a in written.prose.articles[1:]]


def listing(*entries):
    return "title = 'B'\nchapters = [\n" + "".join(f'  "{entry}",\n' for entry in entries) + "]\n"


def test_numbered_folders_are_parts(book):
    names = [
        "10-end",
        "2-waves/10-b",
        "2-waves/2-a",
        "2-waves/tables",
        "1-intro",
        "3-more_light/1-c",
        "data/1-x",
        "4-data/notes.txt",
    ]
    files = {name if "." in name else f"{name}.md": "" for name in names}
    written = book(files | {"2-waves/index.md": "# All waves"})
    assert outline(written) == [
        ("1-intro", 1, "Intro"),
        ("2-waves/index", None, "All waves"),
        ("2-waves/2-a", 2, "A"),
        ("2-waves/10-b", 3, "B"),
        ("2-waves/tables", None, "Tables"),
        ("3-more_light/index", None, "More light"),
        ("3-more_light/1-c", 4, "C"),
        ("10-end", 5, "End"),
    ]
    assert [note.file for note in written.book.skipped] == ["content/data/1-x.md"]


@pytest.mark.parametrize(
    "files",
    [
        {"_2-p/1-b.md": "x"},
        {"2-p/_1-b.md": "x"},
        {"2-p/1-b.md": "x", "2-p/index.md": "---\ndraft: true\n---"},
    ],
)
def test_a_part_of_drafts_is_left_out(book, files):
    assert outline(book({"1-a.md": "", **files})) == [("1-a", 1, "A")]
    assert len(outline(book({"1-a.md": "", **files}, drafts=True))) == 3


def test_chapters_gives_the_pages_and_their_order(book):
    files = dict.fromkeys(["z [1].md", "1-old.md", "w/b10.md", "w/b9.md", "w/c.md", "x/d.md"], "")
    written = book(
        files | {"w/index.md": "# W", "book.toml": listing("z [1].md", "w/c.md", "w/*.md", "x")}
    )
    assert [row[:2] for row in outline(written)] == [
        ("z [1]", 1),
        ("w/index", None),
        ("w/c", 2),
        ("w/b9", 3),
        ("w/b10", 4),
        ("x/d", 5),
    ]
    assert list(map(str, written.book.skipped)) == [
        "content/1-old.md: not built: `chapters` in book.toml does not list it; add it there"
    ]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("intor.md", "the chapters entry intor.md matches no page; did you mean intro.md?"),
        ("waves/*.ipynb", "matches no page; name a page by its path from content/"),
        ("book.toml", "matches no page"),
        ("../intro.md", "is no path inside content/; write it from there"),
        ("/etc/*.md", "is no path inside content/"),
        ("", "is no path inside content/"),
    ],
)
def test_an_entry_that_matches_nothing_is_a_fault(book, entry, message):
    fault = book({"intro.md": "", "book.toml": listing("intro.md", entry)}).fault()
    assert fault.startswith("book.toml:4: ")
    assert message in fault


@pytest.mark.parametrize("value", ["'a.md'", "[]", "[1]"])
def test_chapters_must_be_a_list_of_files(book, value):
    assert (
        book({"book.toml": f"title = 'B'\nchapters = {value}"})
        .fault()
        .startswith("book.toml:2: chapters must list files")
    )


def test_faults_in_a_part_speak_from_its_folder(book):
    written = book({"1-p/1-a.md": "![x](shape.svg)", "shape.svg": "<svg/>", "1-p/2-b.py": ""})
    assert any(fault.startswith("1-p/2-b.py: there is no 2-b.md") for fault in written.faults)
    assert any(fault.endswith("did you mean ../shape.svg?") for fault in written.faults)


@pytest.fixture(scope="module")
def nested(tmp_path_factory):
    book = Project(tmp_path_factory.mktemp("parts"), "[Down](<2-ä ö/1-b.md#far>) [Part](<2-ä ö/>)")
    text = """
        ## Far

        [Up](../01-a.md) [Cover](../index.md) ![A dot](dot.svg) <img alt="" srcset="dot.svg 1x, ../top.svg 2x">

        **{{ y }}** is zymotic.
    """
    code = """
        import own, shared, statistics
        k = slider(0, 0, 2999, step=1)
        y = repr(statistics.mean([k, own.ONE, shared.TWO, len(open("three.txt").read())])) * 30
    """
    book.chapter(text, code, name="2-ä ö/1-b")
    svg = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    for name, content in {
        "2-ä ö/own.py": "ONE = 1",
        "shared.py": "TWO = 2",
        "2-ä ö/three.txt": "abc",
        "2-ä ö/dot.svg": svg,
        "top.svg": svg,
    }.items():
        book.write(name, content)
    book.build()
    return book.site


def test_every_address_leads_somewhere(nested, course):
    for file in [*nested.rglob("*.html"), *course.rglob("*.html")]:
        html = file.read_text(encoding="utf-8")
        addresses = re.findall(r' (?:href|src)="([^"]*)"', html)
        addresses += [
            a.split()[0]
            for found in re.findall(r' srcset="([^"]*)"', html)
            for a in found.split(",")
        ]
        for address in (urlsplit(urljoin(file.as_uri(), address)) for address in addresses):
            if address.scheme == "file":
                target = type(file)(unquote(address.path)).read_bytes()
                assert (
                    not address.fragment or f'id="{unquote(address.fragment)}"'.encode() in target
                ), (file, address)


def test_a_page_in_a_part_finds_its_tables_and_the_search(nested, page):
    assert list(nested.glob("assets/tables/*"))
    page.goto((nested / "2-ä ö" / "1-b.html").as_uri())
    move(page, k=2994)
    expect(page.locator("main strong")).to_have_text("750" * 30)
    page.goto((nested / "2-ä ö" / "index.html").as_uri())
    page.keyboard.press("/")
    page.keyboard.type("zymotic")
    expect(page.locator("#site-search a")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator("main strong")).to_be_visible()
