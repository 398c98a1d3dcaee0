"""The pictures for link cards, against the browser's drawing of the same figure."""

import io
import re

import numpy as np
from books import Project
from PIL import Image

from explorable.cli import main

CODE = r"""
k = slider(2, 0, 5, step=1)
@figure("FIG-second")
def second(ax): ax.set_facecolor("red")
@figure("FIG-first")
def first(ax):
    ax.bar([1, 2, 3], [1, 3, 2], color=["C0", "C2", "0.5"])
    ax.plot([1, 3], [0, k], color="C1", linewidth=8)
    ax.set(title=f"a < b & {k}", xlabel=r"$\frac{x^2}{\sqrt y}$", ylabel="height $h$")
    ax.text(1, 2, "small\x1b", fontsize=8)
"""


def pixels(image, size=(60, 42)):
    return np.asarray(image.convert("RGB").resize(size, Image.Resampling.BOX), float)


def test_the_card_shows_the_first_figure_of_the_text(tmp_path, page):
    book = Project(tmp_path, "FIG-first\n\nFIG-second", CODE)
    book.write("book.toml", "title = 'B'\nurl = 'https://example.org/b/'")
    (path,) = re.findall(r'property="og:image" content="https://example.org/b/(.*?)"', book.html())
    card = Image.open(book.site / path)
    assert (card.format, card.size) == ("PNG", (1200, 630))
    page.goto(book.url())
    drawn = Image.open(io.BytesIO(page.locator("#FIG-first .panel > svg").screenshot()))
    half = 558 * drawn.width / drawn.height / 2
    middle = card.crop((600 - half, 36, 600 + half, 594))
    assert np.abs(pixels(middle) - pixels(drawn)).mean() < 2
    assert pixels(middle).std() > 30
    assert "og:image" not in book.html("index")


def test_a_plot_will_do_and_a_handout_skips_the_figures_of_answers(tmp_path):
    text = "> [!SOLUTION]\n> FIG-a\n\n```python run\nimport matplotlib.pyplot as plt\nplt.imshow([[0, 1]], cmap='winter')\n```"
    book = Project(tmp_path, text, '@figure("FIG-a")\ndef a(ax): ax.set_facecolor("red")')
    book.write("book.toml", "title = 'B'\nurl = 'https://example.org/'")
    for flags, colour in [([], (255, 0, 0)), (["--no-solutions"], (0, 0, 255))]:
        assert main(["build", str(tmp_path), *flags]) == 0
        assert Image.open(book.site / "assets/cards/01-a.png").getpixel((480, 300))[:3] == colour


def test_a_book_without_an_address_has_no_cards(tmp_path):
    book = Project(tmp_path, "FIG-first\n\nFIG-second", CODE)
    assert "og:image" not in book.html()
    assert not list(book.site.rglob("*.png"))
