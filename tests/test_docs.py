"""The manual's examples build and do what it says, and its links lead somewhere.

In the tutorial, the line above a fence says what to do with it (see EDIT), a quotation is text that
the chapter shows after that step, and a `text` fence is the fault that the build stops with.
"""

import re
import shlex
import subprocess
import sys
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest
import yaml
from books import ROOT, Project, move
from markdown_it import MarkdownIt
from playwright.sync_api import expect

MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EDIT = re.compile(
    r"(?P<verb>Save as|Add to|In) `content/(?P<file>[^`]+)`"
    r"(, replace the line that starts `(?P<start>[^`]+)`)?"
)


def tokens(path):
    return MarkdownIt("commonmark").enable("table").parse(path.read_text(encoding="utf-8"))


def fences(name, language):
    found = tokens(ROOT / "docs" / name)
    return [token.content for token in found if token.type == "fence" and token.info == language]


def edit(project, instruction, block):
    order = EDIT.match(instruction)
    assert order, f"the tutorial does not say where a block goes: {instruction}"
    file = project.path / "content" / order["file"]
    if order["verb"] == "Add to":
        block = f"{file.read_text(encoding='utf-8')}\n{block}"
    elif order["verb"] == "In":
        line = re.compile(rf"^{re.escape(order['start'])}.*\n", re.M)
        block, count = line.subn(block.replace("\\", r"\\"), file.read_text(encoding="utf-8"))
        assert count == 1
    file.write_text(block, encoding="utf-8")


def run(script, folder):
    """Run the lines that call explorable, except for the server, which would not return."""
    entry = f"import sys; sys.path.insert(0, {str(ROOT)!r}); import explorable.cli as c; sys.exit(c.main())"
    for line in script.splitlines():
        program, *arguments = shlex.split(line, comments=True)
        if program == "explorable" and arguments[0] != "serve":
            subprocess.run([sys.executable, "-c", entry, *arguments], cwd=folder, check=True)


class Started(Project):
    """The book that `explorable new` writes."""

    def __init__(self, path):
        self.path, self.site = path, path / "site"


@pytest.fixture(scope="module")
def tutorial(tmp_path_factory):
    """Follow the tutorial, check what it says each step shows, and return the finished book."""
    folder = tmp_path_factory.mktemp("tutorial")
    project, words = Started(folder / "throw"), ""
    for token in tokens(ROOT / "docs" / "tutorial.md"):
        if token.type == "inline":
            words = token.content
            if words.startswith("Delete "):
                for name in re.findall(r"`([^`]+)`", words.partition(",")[0]):
                    (project.path / name).unlink()
        elif token.type == "blockquote_close":
            assert words in project.text("02-ball")
        elif token.type == "fence" and token.info == "sh":
            run(token.content, folder)
        elif token.type == "fence" and token.info == "text":
            (fault,) = project.faults()
            assert " ".join(token.content.split()) in " ".join(fault.split())
        elif token.type == "fence":
            edit(project, words, token.content)
    return project


@pytest.fixture
def ball(page, tutorial):
    page.goto((tutorial.site / "02-ball.html").as_uri())
    return page


def test_the_tutorial_publishes_its_own_chapter_alone(tutorial):
    assert [path.name for path in tutorial.site.glob("0*.html")] == ["02-ball.html"]
    assert "Your Name" in (tutorial.site / "index.html").read_text(encoding="utf-8")


def test_the_tutorials_slider_moves_the_sentence_and_the_equation(ball):
    move(ball, angle=45)
    expect(ball.locator("main")).to_contain_text("Thrown at 45°, the ball lands 40.8 m away.")
    expect(ball.locator(".equation .live")).to_have_text(["90", "40.8"])


def test_the_tutorials_target_can_be_dragged_under_the_ball(ball):
    ball.locator("#FIG-002").scroll_into_view_if_needed()
    ticks = [ball.locator("#FIG-002 .panel").get_by_text(x, exact=True) for x in ("30", "40")]
    at_30, at_40 = (box["x"] + box["width"] / 2 for box in (t.bounding_box() for t in ticks))
    dot = ball.locator("#FIG-002 .handle").bounding_box()
    y = dot["y"] + dot["height"] / 2
    ball.mouse.move(dot["x"] + dot["width"] / 2, y)
    ball.mouse.down()
    ball.mouse.move(at_30 - 0.4 * (at_40 - at_30), y, steps=3)
    ball.mouse.up()
    expect(ball.locator('input[name="target"]')).to_have_value("26")
    expect(ball.locator("main")).to_contain_text("The throw hits the target.")


@pytest.mark.parametrize("link", ["low throw", "high throw"])
def test_both_of_the_tutorials_throws_hit(ball, link):
    ball.get_by_role("link", name=link).click()
    expect(ball.locator("main")).to_contain_text("The throw hits the target.")


def test_the_python_references_examples_work(tmp_path):
    project = Project(tmp_path, "FIG-001\n\nLoss {{ mse }}, and {{ count }} orders. CL-001, CL-002")
    project.write("01-a.py", "\n".join(fences("python.md", "python")))
    assert "Loss 3.75, and 120 orders." in project.text()


def test_the_markdown_references_example_works(tmp_path):
    project = Project(tmp_path)
    (example,) = fences("markdown.md", "markdown")
    project.write("01-a.md", example)
    text = project.text()
    for shown in ("a mean square of 3.75.", "Equation (1.1) is", "print(1 + 1) 2", "halve it"):
        assert shown in text


RECIPES = re.findall(
    r"^## ([^\n]+).*?^````markdown\n(.*?)^````\n\nAt `(\S+)`: “(.*?)”",
    (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8"),
    re.S | re.M,
)


@pytest.mark.parametrize(("title", "text", "state", "words"), RECIPES, ids=[r[0] for r in RECIPES])
def test_a_recipe_says_what_the_manual_quotes(page, tmp_path, title, text, state, words):
    assert len(RECIPES) == len(fences("recipes.md", "markdown"))
    (tmp_path / "page.md").write_text(f"# {title}\n\n{text}", encoding="utf-8")
    run("explorable build page.md", tmp_path)
    page.goto((tmp_path / "page.html").as_uri())
    expect(page.locator("main")).not_to_contain_text(words)
    page.goto((tmp_path / "page.html").as_uri() + state)
    expect(page.locator("main")).to_contain_text(words)


def test_the_settings_example_works(tmp_path):
    project = Project(tmp_path, r"$\norm{\target{y}} \in \R$")
    (example,) = fences("settings.md", "toml")
    project.write("book.toml", example)
    assert "‖y‖∈ℝ" in project.text()
    assert "A. Writer" in project.html("index")


def test_the_address_reaches_the_places_that_the_manual_names(tmp_path):
    project = Project(tmp_path, "Text.")
    (example,) = fences("publishing.md", "toml")
    project.write("book.toml", example)
    address = "https://example.org/throw/"
    assert f'rel="canonical" href="{address}01-a.html"' in project.html()
    assert f'href="{address}"' in project.html("404")
    assert f"{address}01-a.html" in (project.site / "sitemap.xml").read_text(encoding="utf-8")


def test_the_workflow_uploads_the_folder_that_it_builds(tmp_path):
    Project(tmp_path, "Text.")
    (workflow,) = fences("publishing.md", "yaml")
    *steps, upload = yaml.safe_load(workflow)["jobs"]["build"]["steps"]
    run("\n".join(step["run"] for step in steps if "run" in step), tmp_path)
    assert (tmp_path / upload["with"]["path"] / "index.html").is_file()


def anchors(path):
    """Return the ids that GitHub gives a file's headings."""
    pairs = pairwise(tokens(path))
    titles = (title.content for tag, title in pairs if tag.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def links(path):
    for block in tokens(path):
        for token in [block, *(block.children or [])]:
            if token.type in ("link_open", "image"):
                yield token.attrs.get("href") or token.attrs["src"]
            elif token.type in ("html_block", "html_inline"):
                yield from re.findall(r'(?:href|src|srcset)="([^"]+)"', token.content)


@pytest.mark.parametrize("path", MANUAL, ids=lambda path: path.name)
def test_relative_links_resolve(path):
    for link in links(path):
        address = urlsplit(link)
        if not address.scheme:
            target = path.parent / unquote(address.path) if address.path else path
            assert target.exists(), link
            if address.fragment and target.suffix == ".md":
                assert unquote(address.fragment) in anchors(target), link


def test_the_readme_quotes_a_tested_recipe():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (quoted,) = re.findall(r"````markdown\n(.*?)````", readme, re.S)
    assert RECIPES[0][1].startswith(quoted)
