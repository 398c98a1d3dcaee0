"""What is not published: drafts, and sources that make no page."""

import pytest
from books import Project, tree

from explorable import pipeline
from explorable.run.jobs import Options

DRAFT = "---\ndraft: true\n---\n"
SECRET = "# Zebra\n\nA zebra [@zebra], [data](zebra.csv), CL-009 and {{ zebra }}.\n"
SECRET_CODE = "zebra = 1\nclaim('CL-009', 'A zebra has stripes.', zebra == 1)"


def with_draft(path, name, matter):
    project = Project(path, "Text.")
    project.chapter("More.", name="3-c")
    project.write(f"{name}.md", matter + SECRET)
    project.chapter(code=SECRET_CODE, name=name)
    project.write("zebra.csv", "1")
    project.write("sources.bib", "@misc{zebra, title={Zebra}}")
    return project


each_draft = pytest.mark.parametrize(
    ("name", "matter"), [("2-b", DRAFT), ("_idea", ""), ("_2-b", ""), ("index", DRAFT)]
)


@each_draft
def test_the_site_is_that_of_the_book_without_its_drafts(tmp_path, name, matter):
    project, without = with_draft(tmp_path / "with", name, matter), Project(tmp_path, "Text.")
    without.chapter("More.", name="3-c")
    project.build()
    without.build()
    assert tree(project.site) == tree(without.site)


@each_draft
def test_a_draft_is_marked_where_asked_for_and_gone_afterwards(tmp_path, name, matter):
    project = with_draft(tmp_path, name, matter)
    pipeline.build(tmp_path, None, Options(drafts=True))
    assert "Draft · not published" in (project.site / f"{name}.html").read_text(encoding="utf-8")
    assert "Draft" not in (project.site / "3-c.html").read_text(encoding="utf-8")
    project.build()
    assert [name for name, data in tree(project.site).items() if b"zebra" in data.lower()] == []


def test_a_draft_takes_the_place_that_it_will_have(book):
    files = {"1-a.md": "", "_2-b.md": "", "3-c.md": DRAFT, "4-d.md": "", "_e.md": "", "_3.py": ""}
    shown, built = book(files, drafts=True), book(files)
    assert [(a.title, a.page.number, a.page.draft) for a in shown.prose.articles[1:]] == [
        ("A", 1, False),
        ("B", 2, True),
        ("C", 3, True),
        ("D", 4, False),
        ("E", None, True),
    ]
    assert [(page.name, page.number) for page in built.book.pages[1:]] == [("1-a", 1), ("4-d", 2)]
    assert (shown.faults, built.faults, shown.book.skipped) == ([], [], [])


@pytest.mark.parametrize(
    ("word", "pages"), [("True", 1), ("yes", 1), ("'true' # for now", 1), ("false", 2), ("", 2)]
)
def test_ways_to_say_it(book, word, pages):
    written = book({"1-a.md": f"---\ntitle: A\ndraft: {word}\n---\n"})
    assert (len(written.book.pages), written.faults) == (pages, [])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("---\ndraft: ture\n---", "2: draft cannot be ture"),
        ("---\nDraft: true\n---", "2: unknown front matter Draft; did you mean draft?"),
        ("---\ndraft:true\n---", "2: the front matter needs a space"),
        ("---\ndate: 2020\ndraft: true\n\n# A", "1: the front matter is never closed"),
    ],
)
def test_a_slip_does_not_publish_a_draft(book, text, fault):
    assert book({"1-a.md": text}).fault().startswith(f"1-a.md:{fault}")


def test_a_drafts_faults_wait_until_it_is_shown(book):
    files = {"1-a.md": DRAFT + "{{ x", "_b.md": b"\xff"}
    assert book(files).faults == []
    assert [fault[:7] for fault in book(files, drafts=True).faults] == ["1-a.md:", "_b.md:1"]


UNBUILT = ["b.ipynb", "part/3-c.qmd", "part/1-d.md", "part/deep/E.Markdown"]
DRAFTS = {"4-f.md": DRAFT, "4-f.py": "", "_g.md": ""}
QUIET = ["_h.ipynb", "_old/i.md", "part/.ipynb_checkpoints/j.ipynb", "part/k.csv"]


def test_the_book_names_what_it_skipped(chapter):
    written = chapter("", dict.fromkeys(UNBUILT + QUIET, "") | DRAFTS)
    assert written.faults == []
    assert [str(note).removeprefix("content/").split(";")[0] for note in written.book.skipped] == [
        "4-f.md: not built: a draft",
        "_g.md: not built: a draft",
        "b.ipynb: not built: a notebook needs a number at the start of its name, or a place in `chapters`",
        "part/1-d.md: not built: a page must stand in content/ or in a numbered folder",
        "part/3-c.qmd: not built: a page must stand in content/ or in a numbered folder",
        "part/deep/E.Markdown: not built: a page must stand in content/ or in a numbered folder",
    ]


@pytest.mark.parametrize("link", ["[a]({})", '<iframe src="./{}#top"></iframe>'])
@pytest.mark.parametrize(
    ("path", "cause"),
    [(path, "is not built") for path in UNBUILT + QUIET[:3]]
    + [(path, "belongs to a draft") for path in [*DRAFTS, "4-f.html", "_G.md"]],
)
def test_a_link_to_what_is_not_built(chapter, link, path, cause):
    written = chapter(link.format(path), dict.fromkeys(UNBUILT + QUIET, "") | DRAFTS)
    assert written.fault().startswith("1-a.md:5: ")
    assert f"{path} {cause}" in written.fault()
    assert written.prose.linked == {}
