"""One file built alone, and notebooks as the chapters of a book."""

import gzip
import re
import subprocess
import sys
import time
from urllib.request import urlopen

from books import COMMAND, ROOT, Project, move, tree
from cells import WIDGETS, Single, built, code, markdown, notebook
from PIL import Image
from playwright.sync_api import expect

WAVE = """
@interact(amp=(0.5, 3.0, 0.5))
def wave(amp):
    plt.contourf(amp * np.eye(4))
    plt.title(f"amp {amp}")
"""


def command(*arguments):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], cwd=ROOT, capture_output=True, text=True
    )


def test_one_light_file_works_wherever_it_is_moved(tmp_path, new_page, axe):
    (source := tmp_path / "source").mkdir()
    Image.new("RGB", (7, 5)).save(tmp_path / "a b.png")
    text = notebook(markdown("# Waves\n\n$y = a x$\n\n![up](<../a b.png>)"), WIDGETS, WAVE)
    (source / "notes.ipynb").write_text(text, "utf-8")
    assert command("build", source / "notes.ipynb").returncode == 0
    assert tree(source).keys() == {"notes.ipynb", "notes.html"}
    assert (source / "notes.ipynb").read_text("utf-8") == text
    (tmp_path / "a b.png").unlink()
    mailed = (source / "notes.html").rename(tmp_path / "mailed.html")
    assert len(gzip.compress(mailed.read_bytes())) < 250_000
    assert str(tmp_path) not in mailed.read_text("utf-8")

    page, asked = new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(mailed.as_uri())
    move(page, amp=3)
    expect(page.locator(".panel")).to_contain_text("amp 3.0")
    assert page.locator("main img").evaluate("image => image.naturalWidth") == 7
    assert {url for url in asked if not url.startswith("data:")} == {mailed.as_uri()}
    assert axe(page) == []
    still = new_page(java_script_enabled=False)
    still.goto(mailed.as_uri())
    expect(still.locator(".panel")).to_contain_text("amp 1.5")


def test_the_readmes_notebook(tmp_path, page):
    out = tmp_path / "s.html"
    assert command("build", "examples/spring.ipynb", "--out", out).returncode == 0
    page.goto(f"{out.as_uri()}?damping=0.7")
    expect(page.locator(".output")).to_have_text("The swing halves every 0.99 s.")
    quoted = re.search(
        r"(?s)```python\n(@interact.*?)```", (ROOT / "README.md").read_text("utf-8")
    )[1]
    assert quoted in page.inner_text("main")


def test_only_our_own_file_is_replaced(tmp_path):
    talk = built(tmp_path, "1").build()
    page = talk.out.read_bytes()
    talk.file.write_text(notebook("1 / 0"))
    assert talk.faults()
    assert talk.out.read_bytes() == page
    talk.out.write_text("mine")
    assert "explorable did not write this" in talk.faults()[0]
    assert talk.out.read_text() == "mine"
    assert "did not write" in command("build", talk.file, "--out", talk.file).stderr
    assert "no such file" in command("build", tmp_path / "gone.ipynb").stderr


def test_our_markdown_builds_alone_with_its_script_claims_and_sources(tmp_path, page):
    (tmp_path / "essay.py").write_text(
        "from explorable import *\nn = slider(2, 1, 5, step=1)\n"
        "claim('CL-001', 'Positive.', n > 0)\n@figure('FIG-001')\ndef f(ax):\n    ax.plot([0, n])\n"
    )
    (tmp_path / "sources.bib").write_text("@book{k, author={Ann Lee}, title={T}, year=2001}")
    text = "# E\n\nIt is {{ n }} (CL-001) [@k].\n\nFIG-001: Line\n\n```python run hide\nprint(n * 111)\n```"
    essay = Single(tmp_path, text, "essay.md").build()
    assert "111" not in essay.main
    page.goto(f"{essay.url}?n=3")
    expect(page.locator(".output")).to_have_text("333")
    for target in re.findall(r'<a [^>]*href="([^"]+)"', essay.main):
        assert page.locator(f'[id="{target.removeprefix("#")}"]').count() == 1


def test_notebooks_are_chapters(tmp_path):
    book = Project(tmp_path, "See [](2-waves.ipynb#fast-waves) and [](3-q.qmd).")
    waves = notebook(
        markdown("# Waves\n\n## Fast waves\n\nRipples, as in [one](01-a.md)."),
        code("hidden_word = open('n.txt').read()", "remove-input"),
        "1 + 1",
    )
    book.write("2-waves.ipynb", waves.encode())
    book.write("3-q.qmd", "---\ntitle: Quarto\n---\n\n```{python}\n6 * 7\n```\n")
    book.write("scratch.ipynb", notebook("1 / 0").encode())
    book.write("n.txt", "1")
    summary = book.build()
    assert [note.file for note in summary.skipped] == ["content/scratch.ipynb"]
    assert "See Fast waves and Quarto." in book.text()
    assert 'href="01-a.html">one' in book.html("2-waves")
    assert "42" in book.text("3-q")
    files = tree(book.site)
    assert b"Ripples" in files["assets/search.js"]
    assert not any(b"hidden_word" in data for data in files.values())
    book.write("2-waves.ipynb", waves.replace("Ripples", "Swell").encode())
    assert book.build().computed == 0
    book.write("n.txt", "2")
    assert book.build().computed == 1


def test_a_book_without_notebooks_imports_none_of_their_libraries(tmp_path):
    probe = "import sys\nfound = {'IPython', 'ipywidgets', 'nbformat'} & sys.modules.keys()"
    assert "Found 0." in Project(tmp_path, "Found {{ len(found) }}.", probe).text()
    script = f"from explorable.cli import main; main(['build', {str(tmp_path)!r}])\n{probe}\nprint(found)"
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout.endswith("set()\n")


def test_the_preview_follows_one_file(tmp_path):
    talk = Single(tmp_path, notebook("'one' * 2"))
    arguments = [*COMMAND, "serve", str(talk.file), "--port", "0"]
    with subprocess.Popen(arguments, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(m[0] for line in server.stdout if (m := re.search(r"http\S+", line)))

            def eventually(word):
                for _ in range(300):
                    with urlopen(address) as response:
                        if word in response.read():
                            return True
                    time.sleep(0.1)
                return False

            assert eventually(b"oneone")
            talk.file.write_text(notebook("'two' * 2"))
            assert eventually(b"twotwo")
        finally:
            server.terminate()
    assert tree(tmp_path).keys() == {"talk.ipynb"}
